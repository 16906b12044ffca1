//! The stand-in behaves as Unity does, where other tests rely on it.

use serde_json::json;
use unity_mcp_tests::Stack;

#[test]
fn a_snippet_reads_the_sample_scene() {
    let stack = Stack::start();
    assert_eq!(stack.value(r#"return GameObject.Find("Player").transform.position;"#), json!({"x": 0, "y": 1, "z": 0}));
}
