//! Snippets and queries of the kind that assistants write, put together at random so that no two are the same.

use fastrand::Rng;

/// Each declares `value#`. A `#` stands for the fragment's number, and a `@` for a random one.
const READS: &[&str] = &[
    r#"var value# = GameObject.Find("Player").transform.position * @;"#,
    r#"var value# = GameObject.Find("Player").GetComponent<Rigidbody>().mass + @;"#,
    r#"var value# = Camera.main != null ? Camera.main.name + "@" : "none";"#,
    r#"var value# = new { scene = Application.productName, frame = Time.frameCount + @, playing = Application.isPlaying };"#,
    r#"var value# = GameObject.Find("Player").GetComponents<Component>().Select(c => c.GetType().Name + @).ToArray();"#,
    r#"var value# = new List<string>(); foreach (Transform child# in Camera.main.transform) value#.Add(child#.name + @);"#,
    r#"float value# = 0; for (int i# = 0; i# < 8; i#++) value# += Mathf.Sin(i# * @);"#,
    r#"var target# = GameObject.Find("Enemy@"); var value# = target# == null ? "missing" : target#.tag;"#,
    r#"var value# = $"{Vector3.Distance(Camera.main.transform.position, Vector3.up * @):F2} m";"#,
    r#"var value# = new Dictionary<string, object> { ["active"] = GameObject.Find("Player").activeSelf, ["n"] = @ };"#,
    r#"int Depth#(Transform t) => t.parent == null ? @ : 1 + Depth#(t.parent); var value# = Depth#(Camera.main.transform);"#,
    r#"string value#; try { value# = GameObject.Find("Player").name.Substring(@ % 6); } catch (Exception e#) { value# = e#.Message; }"#,
    r#"var value# = Enumerable.Range(0, 6).Where(i => i % 2 == @ % 2).Sum();"#,
    r#"var text# = new System.Text.StringBuilder(); text#.Append(Application.unityVersion).Append(@); var value# = text#.ToString();"#,
    r#"var value# = GameObject.Find("Player").TryGetComponent<Rigidbody>(out var body#) && body#.mass < @;"#,
    r#"var value# = (@ % 3) switch { 0 => Vector3.left, 1 => Vector3.right, _ => Vector3.Cross(Vector3.up, Vector3.forward) };"#,
];

const CHANGES: &[&str] = &[
    r#"var value# = GameObject.Find("Player").transform; value#.position = new Vector3(@, 1, 0);"#,
    r#"var value# = GameObject.Find("Player").GetComponent<Rigidbody>(); value#.mass = @; value#.useGravity = @ % 2 == 0;"#,
    r#"var value# = new GameObject("Crate@"); value#.transform.localScale = Vector3.one * 2;"#,
    r#"var value# = new GameObject("Ball@").AddComponent<Rigidbody>(); value#.isKinematic = true;"#,
    r#"var value# = Camera.main; value#.fieldOfView = 40 + @ % 40;"#,
    r#"var value# = new GameObject("Row@"); for (int i# = 0; i# < 3; i#++) new GameObject("Cell" + i#).transform.SetParent(value#.transform);"#,
    r#"var value# = GameObject.Find("Directional Light").transform; value#.Rotate(0, @, 0);"#,
    r#"var value# = Camera.main.transform; value#.position += Vector3.back / @;"#,
];

const QUERIES: &[&str] = &[
    "Scene['Player'].transform.position.y + @",
    "GameObject.Find(\"Player\").GetComponent<Rigidbody>().mass * @",
    "Camera.main.transform.position * @",
    "Time.frameCount > @ && Application.isPlaying",
    "Vector3.Distance(Scene['Player'].transform.position, Camera.main.transform.position) < @",
    "Scene['Main Camera'].tag + @",
    "Mathf.Max(Scene['Player'].transform.childCount, @)",
    "Scene['Directional Light'].transform.parent?.name == \"Sky@\"",
];

pub struct Workload(Rng);

impl Workload {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn reading_snippets(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.snippet(READS)).collect()
    }

    pub fn changing_snippets(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.snippet(CHANGES)).collect()
    }

    pub fn queries(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.fragment(QUERIES, 0)).collect()
    }

    /// One fragment of `leading`, then up to two that read.
    fn snippet(&mut self, leading: &[&str]) -> String {
        let count = self.0.usize(1..=3);
        let lines: Vec<_> = (0..count).map(|at| self.fragment(if at == 0 { leading } else { READS }, at)).collect();
        let values: Vec<_> = (0..count).map(|at| format!("value{at}")).collect();
        let result = if count == 1 { values.concat() } else { format!("new object[] {{ {} }}", values.join(", ")) };
        format!("{}\nreturn {result};", lines.join("\n"))
    }

    fn fragment(&mut self, choices: &[&str], number: usize) -> String {
        let choice = choices[self.0.usize(..choices.len())];
        choice.replace('#', &number.to_string()).replace('@', &self.0.u32(1..1_000_000).to_string())
    }
}
