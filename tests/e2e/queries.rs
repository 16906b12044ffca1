//! What users see of queries: which need no compiler, how they find objects, and how they fail.

use serde_json::{Value, json};
use unity_mcp_tests::{EditorOptions, Stack};

const SCENE: &str = r#"
    GameObject Make(string name, GameObject parent = null, bool active = true)
    {
        var made = new GameObject(name);
        made.transform.SetParent(parent?.transform);
        made.SetActive(active);
        return made;
    }
    var level = Make("Level", active: false);
    Make("Key", Make("Chest", level));
    Make("Player", level);
    Make("In/Out", level);
    Make("A");
    Make("Twin", level);
    Make("Twin", Make("Cave"));
    Probe.destroyed = Make("Gone");
    Object.DestroyImmediate(Probe.destroyed);
"#;

fn stack() -> Stack {
    let stack = Stack::start_with(EditorOptions::default().script("Assets/Probe.cs", include_str!("scripts/Probe.cs")));
    stack.value(SCENE);
    stack
}

fn cases() -> Vec<(&'static str, Value)> {
    vec![
        ("Scene['Player'].transform.position", json!({"x": 0, "y": 1, "z": 0})),
        ("Scene[\"Player\"].GetComponent<Rigidbody>().mass * 2", json!(2)),
        ("Scene['Level'].activeSelf", json!(false)),
        ("Scene['Level/Chest/Key'].name + Scene['Chest/Key/'].name + Scene[' Key '].name", json!("KeyKeyKey")),
        ("Scene['/Player'].transform.parent", json!(null)),
        ("Scene['Level/Player'].transform.parent.name", json!("Level")),
        ("Scene['Level/In/Out'].name + Scene['A'].name", json!("In/OutA")),
        ("Scene['/Key'] == null && Scene['ey'] == null", json!(true)),
        ("Scene['Nobody']?.transform.position.y ?? -1", json!(-1)),
        ("GameObject.Find('Player').transform.position + Vector3.up * 0.5f", json!({"x": 0, "y": 1.5, "z": 0})),
        ("UnityEngine.Camera.main.CompareTag('MainCamera')", json!(true)),
        ("EditorApplication.isPlaying || !Application.isEditor", json!(false)),
        ("Object.ReferenceEquals(null, null)", json!(true)),
        ("Probe.dog.m_Secret", json!(42)),
        ("Probe.Rest(1) + Probe.Rest(1, 2L, 3)", json!("optional 1 Calm 5 0longs 6")),
        ("'a/b'.Split('/')", json!(["a", "b"])),
    ]
}

#[test]
fn everyday_queries_need_no_compiler_and_mean_the_same_to_it() {
    let stack = stack();
    for (query, expected) in cases() {
        let shown = stack.query(&format!("Probe.Show(true, {query})"));
        assert_eq!(
            (&shown["result"]["seen"]["value"], &shown["result"]["reflected"]),
            (&expected, &json!(true)),
            "{query}: {shown}"
        );
        for form in [format!("\u{feff} {query};\r\n"), format!("{query} // compiled")] {
            let answer = stack.query(&form);
            assert_eq!((&answer["success"], &answer["result"]), (&json!(true), &expected), "{form}: {answer}");
        }
    }

    let reference = stack.query("Scene['Cave/Twin']")["result"]["ref"].clone();
    assert_eq!(stack.query(&format!("Scene[{reference}].transform.parent.name"))["result"], "Cave");

    // What the evaluator hands over has had no effect yet, and a struct is changed in its place.
    assert_eq!(stack.query("Probe.Count() + Probe.numbers.Sum()")["result"], 7);
    assert_eq!(stack.query("Probe.counter.Next() + Probe.counter.Next() + Probe.calls")["result"], 4);
    assert_eq!(stack.query("$\"{Scene['Key'].name}'s\"")["result"], "Key's");
    assert_eq!(stack.query("Scene['Level'].SetActive(true)")["success"], true);
    assert_eq!(stack.query("Scene['Key'].activeInHierarchy")["result"], true);
    assert_eq!(stack.query(&format!("{}1{}", "(".repeat(200), ")".repeat(200)))["result"], 1);
}

#[test]
fn a_failure_names_its_cause() {
    let stack = stack();
    for (query, kind, parts) in [
        (
            "Probe.dog.friend.friend.Label.Length",
            "exception",
            &["NullReferenceException", "`Probe.dog.friend.friend` is null"][..],
        ),
        ("Scene['Player'].transform.parent.GetChild(0)", "exception", &["`Scene['Player'].transform.parent` is null"]),
        ("Scene['Chset'].name", "exception", &["`Scene['Chset']` is null", "Did you mean 'Level/Chest'?"]),
        ("Probe.destroyed.name", "exception", &["`Probe.destroyed` is missing or destroyed"]),
        ("Scene['Twin']", "rejected", &["2 objects", "/Level/Twin", "/Cave/Twin", "ref"]),
        ("Scene['Player'].transform.postion", "compile", &["Transform", "Did you mean 'position'"]),
        ("Probe.dog.secret", "compile", &["'m_Secret'"]),
        ("Vector3.Distanse(Vector3.up, Vector3.up)", "compile", &["'Distance'"]),
        ("Scene['Player'].GetComponnet<Rigidbody>()", "compile", &["GetComponent"]),
        ("Vectr3.up", "compile", &["Vector3"]),
        ("Probe.Throw()", "exception", &["InvalidOperationException: as asked"]),
    ] {
        let answer = stack.query(query);
        assert_eq!(answer["errorKind"], kind, "{query}: {answer}");
        assert!(parts.iter().all(|part| answer["error"].as_str().unwrap().contains(part)), "{query}: {answer}");
    }

    let place = |query| ["line", "column", "code"].map(|key| stack.query(query)["diagnostics"][0][key].clone());
    assert_eq!(place("Scene['Player']\n  .nmae"), place("Scene['Player']\n  .nmae // compiled"));
    for query in ["Scene['player']", "Scene['player'] // compiled"] {
        let answer = stack.query(query);
        assert!(answer["result"].is_null() && answer["message"].as_str().unwrap().contains("Player'?"), "{answer}");
    }
}
