//! Generated snippets mean the same with and without recording, and both Undo and `revert` take them back exactly.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use unity_mcp_tests::EditorOptions;

use super::{difference, revert, scene, start, steps, unrecorded, user};

const RESET: &str = r#"
foreach (var root in UnityEngine.SceneManagement.SceneManager.GetActiveScene().GetRootGameObjects()) Object.DestroyImmediate(root);
var all = Enumerable.Range(0, 6).Select(at => new GameObject("o" + at, typeof(Rigidbody), typeof(Inventory))).ToArray();
for (int at = 0; at < all.Length; at++)
{
    var bag = all[at].GetComponent<Inventory>();
    (bag.owner, bag.part, bag.gold) = (all[(at + 1) % 6], all[(at + 2) % 6].GetComponent<Inventory>(), at);
    bag.items.Add(new Item { name = "rope", count = at });
    all[at].transform.SetPositionAndRotation(new Vector3(at, 0.1f, -at), Quaternion.Euler(0, 25 * at, 0));
    if (at > 2) all[at].transform.SetParent(all[at / 5 * 3].transform);
}
Undo.ClearAll();"#;

/// Every operand notes that it was evaluated, so `trace` shows any change of order or count.
const HEAD: &str = r#"var trace = new List<object>();
var all = Enumerable.Range(0, 6).Select(at => GameObject.Find("o" + at)).ToList();
GameObject G(int at) { trace.Add("G" + at); return all[at % all.Count]; }
int N(int number) { trace.Add(number); return number; }
GameObject Keep(GameObject made) { all.Insert(1, made); return made; }
"#;

/// `#G` is a GameObject, `#B` an inventory, `#N` a number and `#n` a digit.
const STATEMENTS: &[&str] = &[
    "#B.gold = #N;",
    "trace.Add(#B.gold += #N);",
    "trace.Add(#B.slots[#N % 4]++);",
    "#B.offset.x -= #N;",
    "(#B.gold, #B.slots[0]) = (#N, #N);",
    "#B.owner = #G;",
    "#B.part = #B;",
    "#B.owner ??= #G;",
    "#B?.items.Add(new Item { count = #N });",
    "#B.items.RemoveAt(0);",
    "foreach (var item in #B.items) item.count *= #N;",
    "{ var items = #B.items; Object.DestroyImmediate(#G); items.Clear(); }",
    "{ void Set() { ref int gold = ref #B.gold; gold = #N; } Set(); }",
    "trace.Add(int.TryParse(\"7\", out #B.gold));",
    "trace.Add(#B.Spend(#N));",
    "#B.name += #N;",
    "#G.SetActive(#N > 4);",
    "#G.GetComponent<Rigidbody>().mass *= #N;",
    "#G.transform.position += Vector3.up * #N;",
    "#G.transform.Rotate(#N, #N, 0);",
    "#G.transform.parent = #G.transform;",
    "#G.transform.SetParent(#G.transform, #N > 4);",
    "#G.transform.parent?.SetParent(null);",
    "#G.transform.SetSiblingIndex(#N % 3);",
    "#G.transform.SetAsLastSibling();",
    "#G.transform.DetachChildren();",
    "#G.AddComponent<Thruster>().power = #N;",
    "#G.AddComponent(typeof(Inventory));",
    "Object.DestroyImmediate(#G);",
    "Object.DestroyImmediate(#B);",
    "Object.DestroyImmediate(#G.GetComponent<Rigidbody>());",
    "#G.layer = #N;",
    "#G.transform.localScale = #G.transform.localScale * 2;",
];
const GAME_OBJECTS: &[&str] = &[
    "Keep(new GameObject(\"n\" + #N, typeof(Inventory)))",
    "Keep(Object.Instantiate(G(#n)))",
    "Keep(Object.Instantiate(G(#n), G(#n).transform))",
    "(#N > 4 ? G(#n) : null)",
];

fn filled(form: &'static str) -> BoxedStrategy<String> {
    let mut pieces = form.split('#');
    let start = Just(pieces.next().unwrap().to_owned()).boxed();
    let holes = pieces.map(|piece| {
        let hole = match &piece[..1] {
            "G" => prop_oneof![4 => filled("G(#n)"), 1 => select(GAME_OBJECTS).prop_flat_map(filled)].boxed(),
            "B" => filled("#G.GetComponent<Inventory>()"),
            "N" => prop_oneof![9 => filled("N(#n)"), 1 => filled("++G(#n).GetComponent<Inventory>().gold")].boxed(),
            _ => (0..10u8).prop_map(|digit| digit.to_string()).boxed(),
        };
        hole.prop_map(move |inside| inside + &piece[1..]).boxed()
    });
    std::iter::once(start).chain(holes).collect::<Vec<_>>().prop_map(|pieces| pieces.concat()).boxed()
}

fn snippet() -> impl Strategy<Value = String> {
    let statement = (select(STATEMENTS).prop_flat_map(filled), prop::bool::weighted(0.1)).prop_map(|(code, awaits)| {
        let pause = if awaits { "await Task.Yield(); " } else { "" };
        format!("{pause}try {{ {code} }} catch (Exception error) {{ trace.Add(error.GetType().Name); }}\n")
    });
    vec(statement, 1..10).prop_map(|statements| format!("{HEAD}{}return trace;", statements.concat()))
}

fn essence(answer: &Value) -> Value {
    let logs = answer["logs"].as_array().into_iter().flatten().map(|entry| &entry["message"]);
    json!([answer["success"], answer["result"], logs.collect::<Vec<_>>()])
}

#[test]
fn recording_changes_no_meaning_and_reverts_exactly() {
    let stack = start(EditorOptions::default());
    let cases = std::env::var("PROPTEST_CASES").map_or(120, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() };
    let changed = Cell::new(0);

    let outcome = TestRunner::new(Config { max_shrink_iters: 60, ..config }).run(&snippet(), |code| {
        let expect = |expected: &str, when: &str| match difference(&scene(&stack), expected) {
            Some(difference) => Err(TestCaseError::fail(format!("{when}:\n{difference}"))),
            None => Ok(()),
        };
        unrecorded(&stack, RESET);
        let before = scene(&stack);
        let plain = unrecorded(&stack, &code);
        let after = scene(&stack);
        unrecorded(&stack, RESET);
        let recorded = stack.execute(&code);
        prop_assert_eq!(essence(&recorded), essence(&plain));
        expect(&after, "with recording")?;

        let made = steps(&stack);
        (0..made).for_each(|_| drop(user(&stack, "Undo")));
        expect(&before, "after Undo")?;
        (0..made).for_each(|_| drop(user(&stack, "Redo")));
        expect(&after, "after Redo")?;
        prop_assert!(made <= 1 + code.matches("await").count());
        if recorded["changes"].is_null() {
            return expect(&before, "with no changes reported");
        }

        changed.set(changed.get() + 1);
        let reverted = revert(&stack, &recorded);
        prop_assert!(reverted["success"] == true, "{}", reverted);
        expect(&before, "after revert")?;
        user(&stack, "Undo");
        expect(&after, "after undoing the revert")?;
        user(&stack, "Redo");
        let again = revert(&stack, &reverted);
        prop_assert!(again["success"] == true, "{}", again);
        expect(&after, "after reverting the revert")
    });

    outcome.unwrap_or_else(|failure| panic!("{}", failure.to_string().replace("\\n", "\n")));
    assert!(changed.get() * 4 > cases * 3, "only {} of {cases} changed anything", changed.get());
}
