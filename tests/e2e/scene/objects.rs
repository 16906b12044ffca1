//! Batches of changes to loaded objects.

use serde_json::{Value, json};
use unity_mcp_tests::{EditorOptions, OLDEST_UNITY};

use super::{Project, assert_fails, column, result, xyz};

fn rearrangement() -> Vec<Value> {
    let changes = json!([
        {"action": "create", "name": "Level", "index": 0, "properties": {"position": [10, 0, 0]}},
        {"action": "create", "name": "Crate", "type": "cube", "parent": "$0", "components": ["Thruster"], "properties": {"mass": 5}},
        {"action": "duplicate", "target": "Crate", "name": "Box", "index": 0, "properties": {"position.y": 2}},
        {"action": "move", "target": "Player", "parent": "Level"},
        {"action": "rename", "target": "Level/Player", "name": "Hero"},
        {"action": "remove_component", "target": "Hero", "component": "Rigidbody"},
        {"action": "add_component", "target": "Hero", "component": "sphere collider", "properties": {"radius": 2}},
        {"action": "set", "target": "Main Camera", "properties": {"fieldOfView": 30, "active": false}},
        {"action": "delete", "target": "Directional Light"},
        {"action": "select", "targets": ["Hero", "$2"]},
    ]);
    changes.as_array().unwrap().clone()
}

/// The scenes with each id replaced by its object's place, since `revert` makes deleted objects anew.
fn numbered(scenes: &Value) -> String {
    let objects = scenes.as_array().unwrap().iter().enumerate();
    objects.fold(scenes.to_string(), |text, (place, object)| {
        text.replace(&format!(":{}", object["id"]), &format!(":#{place}"))
    })
}

#[test]
fn a_batch_is_one_undo_step_and_all_or_nothing() {
    let project = Project::open_with(EditorOptions::default().version(OLDEST_UNITY));
    project.editor.command(json!(["Edit", "Player", "Rigidbody", {"m_Mass": 3}]));
    let before = project.scenes();

    let mut failing = rearrangement();
    failing.push(json!({"action": "set", "target": "Hero", "properties": {"radius": "wide"}}));
    project.refuses(json!(failing), "changes[10] (set): radius: expected");
    assert_eq!(project.inspect(json!({}))["selection"], Value::Null);

    let results = project.edit(json!(rearrangement()));
    assert_eq!(results[2]["path"], "Level/Box");
    assert_eq!(project.paths(), ["Level", "Level/Box", "Level/Crate", "Level/Hero", "Main Camera"]);
    assert_eq!((project.get("Box", "mass"), project.get("Box", "worldPosition")), (json!(5), xyz(10, 2, 0)));
    assert_eq!(project.get("Hero", "worldPosition"), xyz(0, 1, 0));
    assert_eq!(project.get(results[6]["ref"].as_str().unwrap(), "radius"), 2);
    let tree = project.inspect(json!({}));
    assert_eq!(column(&tree["selection"], "path"), ["Level/Hero", "Level/Box"]);
    assert_eq!(tree["scenes"][0]["unsaved"], true);

    let after = project.scenes();
    assert_eq!(project.editor.command(json!(["UndoSteps"])), json!(["Inspector", "AI: 10 changes"]));
    project.editor.command(json!(["Undo"]));
    assert_eq!(project.scenes(), before);
    project.editor.command(json!(["Redo"]));
    assert_eq!(project.scenes(), after);

    project.editor.command(json!(["Undo"]));
    let again = project.try_edit(json!(rearrangement()));
    assert!(again["changes"].to_string().contains("Directional Light"), "{again}");
    result(project.call("revert", json!({"logId": again["logId"]})));
    assert_eq!(numbered(&project.scenes()), numbered(&before));
    project.edit(json!(rearrangement()));

    let twin = project.edit(json!([{"action": "create", "name": "Crate", "parent": "Level"}]));
    let twin = twin[0]["ref"].as_str().unwrap();
    for (change, words) in [
        (json!({"action": "delete", "target": "Crate"}), &*format!("Level/Crate (ref {twin})")),
        (json!({"action": "move", "target": "Level", "parent": "Box"}), "under itself"),
        (json!({"action": "move", "target": "Box"}), "Give `parent`"),
        (
            json!({"action": "remove_component", "target": "Box", "component": "Rigidbody"}),
            "Thruster on 'Box' requires",
        ),
        (json!({"action": "remove_component", "target": "Box", "component": "Transform"}), "cannot be removed"),
        (json!({"action": "rename", "target": "Box"}), "`name` is missing"),
        (json!({"action": "rename", "target": "Box", "name": " "}), "empty"),
        (json!({"action": "delete", "target": "Box", "component": "Rigidbody"}), "`component` does not go with delete"),
        (json!({"action": "create", "type": "Light"}), "Put a component in `components`"),
        (json!({"action": "create", "components": ["Gadjet"]}), "Did you mean 'Gadget'"),
        (json!({"action": "select", "target": "$0"}), "not an earlier change"),
        (json!({"action": "menu", "target": "Tools/Mark Selectoin"}), "Did you mean 'Tools/Mark Selection'"),
    ] {
        project.refuses(json!([change]), words);
    }
    assert_fails(&project.try_edit(json!([])), "changes");
    assert_fails(&project.try_edit(json!(vec![json!({"action": "create"}); 10_001])), "1 to 10000");
    project.assert_quiet();
    project.refuses(json!([{"action": "add_component", "target": "Box", "component": "Rigidbody"}]), "refused to add");

    project
        .refuses(json!([{"action": "select"}, {"action": "menu", "target": "Tools/Mark Selection"}]), "disabled now");
    project.edit(json!([
        {"action": "delete", "target": twin},
        {"action": "menu", "target": "GameObject/3D Object/Cube"},
        {"action": "menu", "target": "Tools/Mark Selection"},
        {"action": "create", "name": "Panel", "components": ["RectTransform"]},
        {"action": "create", "name": "Row", "parent": "Panel", "properties": {"sizeDelta": [200, 30]}},
    ]));
    assert_eq!(project.find(json!({"name": "Cube"})), ["Cube!"]);
    assert_eq!(project.get("Panel/Row", "sizeDelta"), json!({"x": 200, "y": 30}));

    let accesses = || project.editor.status()["accesses"].as_u64().unwrap();
    let cost = |name: &str, count: usize| {
        let start = accesses();
        let unit = |n| json!({"action": "create", "name": format!("{name}{n}"), "parent": "Level"});
        let gun = |n| json!({"action": "create", "name": "Gun", "parent": format!("{name}{n}")});
        let aim = |n| json!({"action": "set", "target": format!("{name}{n}/Gun"), "properties": {"position.x": n}});
        project.edit((0..count).flat_map(|n| [unit(n), gun(n), aim(n)]).collect());
        accesses() - start
    };
    let (few, many) = (cost("A", 50), cost("B", 500));
    assert!(many < few * 12, "{few} for 150 changes, {many} for 1,500");

    project.editor.play();
    let during = project.try_edit(json!([{"action": "rename", "target": "Hero", "name": "Ghost"}]));
    assert!(during["message"].as_str().unwrap().contains("will not last"), "{during}");
    project.refuses(json!([{"action": "save"}]), "play mode");
    project.query(r#"Object.DontDestroyOnLoad(GameObject.Find("Panel"))"#);
    assert_eq!(project.inspect(json!({"target": "Panel"}))["scene"], "DontDestroyOnLoad");
    project.editor.stop();
    assert_eq!(project.find(json!({"name": "Hero"})), ["Level/Hero"]);
}

#[test]
fn changes_as_models_write_them() {
    let project = Project::open();
    let filled = |change: Value| {
        let mut all = json!({"target": "", "name": "", "type": "", "path": "", "parent": "", "index": 0, "component": "",
            "components": [], "properties": {}, "targets": [], "additive": false});
        all.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        all
    };
    let answer = project.try_edit(json!([
        filled(json!({"action": "create", "path": "Assets/Gold.mat"})),
        filled(json!({"action": "create", "type": "Cube", "parent": "Player"})),
        filled(json!({"action": "duplicate", "target": "Cube", "name": "Box"})),
        filled(json!({"action": "set", "target": "Player", "properties": {"mass": 3}})),
    ]));
    assert_eq!(answer["message"], "May have changes outside the record, which revert leaves: create Assets/Gold.mat.");
    assert_eq!(column(&result(answer), "path"), ["Assets/Gold.mat", "Player/Cube", "Player/Box", "Player"]);
    assert_eq!(project.get("Player", "mass"), 3);
    project.refuses(json!([filled(json!({"action": "delete"}))]), "`target` is missing");

    let paint = |color: Value| json!([{"action": "set", "target": "Assets/Gold.mat", "properties": {"color": color}}]);
    project.refuses(paint(json!([255, 215, 0])), "#ffd700");
    project.edit(paint(json!([4, 2, 0])));
    project.set("Assets/Gold.mat", json!({"color.g": 200}));
    assert_eq!(project.get("Assets/Gold.mat", "color"), json!({"r": 4, "g": 200, "b": 0, "a": 1}));

    let (_, misplaced) =
        project.server.post("/api/edit", json!({"changes": [{"action": "create", "position": [0, 1, 0]}]}));
    assert_fails(&misplaced, "go in `properties`");
}
