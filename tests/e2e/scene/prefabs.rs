//! Making, placing, applying and opening prefabs.

use serde_json::json;

use super::{Project, xyz};

const PREFAB: &str = "Assets/Prefabs/Enemy.prefab";

#[test]
fn prefabs_are_made_placed_applied_and_opened() {
    let project = Project::open();
    project.edit(json!([
        {"action": "create", "name": "Enemy", "components": ["Rigidbody"]},
        {"action": "create", "name": "Gun", "parent": "$0"},
        {"action": "create_prefab", "target": "$0", "path": PREFAB},
        {"action": "instantiate", "target": "$2", "name": "Boss", "parent": "Player", "properties": {"mass": 50, "scale": [3, 3, 3]}},
        {"action": "duplicate", "target": "Enemy", "name": "Twin"},
        {"action": "rename", "target": "Twin/Gun", "name": "Sword"},
    ]));
    for instance in ["Enemy", "Boss", "Twin"] {
        assert_eq!(project.inspect(json!({ "target": instance }))["prefab"], PREFAB);
    }

    project.set(PREFAB, json!({"mass": 2}));
    assert!(project.read(PREFAB).contains(r#""m_Mass":2"#));
    assert_eq!((project.get("Twin", "mass"), project.get("Boss", "mass")), (json!(2), json!(50)));
    assert_eq!(project.get("Boss", "scale"), xyz(3, 3, 3));
    assert_eq!(project.find(json!({"name": "Sword"})), ["Twin/Sword"]);

    project.edit(json!([
        {"action": "add_component", "target": "Enemy/Gun", "component": "Light", "properties": {"range": 4}},
        {"action": "apply_prefab", "target": "Enemy"},
    ]));
    assert_eq!(
        (project.get(&format!("{PREFAB}/Gun"), "range"), project.get("Boss/Gun", "range")),
        (json!(4), json!(4))
    );

    for (change, words) in [
        (json!({"action": "apply_prefab", "target": "Player"}), "not a prefab instance"),
        (json!({"action": "instantiate", "target": "Player"}), "not a prefab"),
        (json!({"action": "create_prefab", "target": "Player", "path": PREFAB}), "already exists"),
        (
            json!({"action": "create_prefab", "target": "Boss/Gun", "path": "Assets/Gun.prefab"}),
            "inside a prefab instance",
        ),
        (json!({"action": "move", "target": "Boss/Gun", "parent": "/"}), "Open the prefab"),
        (json!({"action": "add_component", "target": PREFAB, "component": "Light"}), "between `open`"),
        (json!({"action": "close"}), "No prefab is open"),
    ] {
        project.refuses(json!([change]), words);
    }

    project.edit(json!([{"action": "open", "target": PREFAB}, {"action": "create", "name": "Shield"}]));
    let stage = project.inspect(json!({}))["scenes"][0].take();
    assert_eq!((&stage["prefabStage"], &stage["unsaved"]), (&json!(PREFAB), &json!(true)));
    for (change, words) in [
        (json!({"action": "close"}), "Unsaved changes"),
        (json!({"action": "delete", "target": "Player"}), "close the prefab"),
        (json!({"action": "delete", "target": "Enemy"}), "root of the open prefab"),
        (json!({"action": "delete", "target": PREFAB}), "is open"),
        (json!({"action": "set", "target": "Enemy", "properties": {"name": "Foe"}}), "named after its file"),
        (json!({"action": "set", "target": PREFAB, "properties": {"mass": 1}}), "open with unsaved changes"),
        (json!({"action": "instantiate", "target": PREFAB}), "cannot contain itself"),
    ] {
        project.refuses(json!([change]), words);
    }
    project.editor.reload();
    project.edit(json!([{"action": "delete", "target": "Gun"}, {"action": "save"}, {"action": "close"}]));
    assert_eq!(project.find(json!({"target": "Boss", "name": "*"})), ["Player/Boss", "Player/Boss/Shield"]);

    project.edit(json!([
        {"action": "create_prefab", "target": "Boss", "path": "Assets/Boss.prefab"},
        {"action": "delete", "target": "Assets/Boss.prefab"},
    ]));
    assert_eq!(project.inspect(json!({"target": "Boss"}))["missingPrefab"], true);

    // Unity opens UI under a canvas that it never saves.
    project.edit(json!([
        {"action": "create", "name": "Panel", "components": ["RectTransform"]},
        {"action": "create_prefab", "target": "$0", "path": "Assets/Panel.prefab"},
        {"action": "open", "target": "Assets/Panel.prefab"},
    ]));
    project.refuses(json!([{"action": "delete", "target": "Canvas (Environment)"}]), "root is 'Panel'");
    project.refuses(json!([{"action": "create", "parent": "Canvas (Environment)"}]), "root is 'Panel'");
    let scaled = project.execute(
        "UnityEditor.SceneManagement.PrefabStageUtility.GetCurrentPrefabStage().prefabContentsRoot.transform.localScale *= 2;",
    );
    assert!(scaled["changes"].to_string().contains("Panel"), "{scaled}");
    project.refuses(json!([{"action": "close"}]), "Unsaved changes");
    project.assert_quiet();
}
