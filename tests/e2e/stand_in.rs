//! The stand-in behaves as Unity does, where other tests rely on it.

use serde_json::json;
use unity_mcp_tests::Stack;

#[test]
fn a_snippet_reads_the_sample_scene() {
    let stack = Stack::start();
    assert_eq!(stack.value(r#"return GameObject.Find("Player").transform.position;"#), json!({"x": 0, "y": 1, "z": 0}));
}

#[test]
fn a_scene_opens_as_it_was_last_saved() {
    let stack = Stack::start();
    stack.value(r#"new GameObject("Saved"); UnityEditor.SceneManagement.EditorSceneManager.SaveOpenScenes(); new GameObject("Lost");"#);
    stack.editor.reload();
    let roots = stack.value(
        r#"return UnityEditor.SceneManagement.EditorSceneManager.OpenScene("Assets/Scenes/SampleScene.unity")
            .GetRootGameObjects().Select(root => root.name);"#,
    );
    assert_eq!(roots, json!(["Main Camera", "Directional Light", "Player", "Saved"]));
}
