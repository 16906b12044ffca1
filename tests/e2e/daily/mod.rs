//! The daily loop: compile, play, test and look.

mod compile;
mod input;
mod play;
mod profile;
mod run_tests;
mod screenshot;
mod whole;

use serde_json::{Value, json};
use unity_mcp_tests::{EditorOptions, Stack, wait_until};

/// The result of a call that must succeed.
#[track_caller]
fn result(stack: &Stack, tool: &str, arguments: Value) -> Value {
    let mut answer = stack.call(tool, arguments);
    assert_eq!(answer["success"], true, "{answer:#}");
    answer["result"].take()
}

#[track_caller]
fn play(stack: &Stack, action: &str) -> Value {
    result(stack, "play", json!({"action": action}))
}

#[track_caller]
fn read(stack: &Stack, query: &str) -> Value {
    result(stack, "query", json!({"query": query}))
}

/// Sends an operation without waiting for it, and gives its id.
#[track_caller]
fn submit(stack: &Stack, tool: &str, mut arguments: Value) -> String {
    arguments["timeout"] = 0.into();
    let (status, answer) = stack.server.post(&format!("/api/{tool}"), arguments);
    assert_eq!(status, 200, "{answer}");
    answer["logId"].as_str().unwrap().to_owned()
}

#[track_caller]
fn cancel(stack: &Stack, id: &str) -> Value {
    stack.server.post(&format!("/api/cancel/{id}"), json!({}));
    stack.server.outcome(id)
}

/// Runs a call whose reload lasts until the server has been replaced, and gives its outcome.
#[track_caller]
fn through_a_long_reload(stack: &mut Stack, tool: &str, arguments: Value) -> Value {
    let (unloads, hold) = (stack.editor.unloads(), stack.editor.hold_next_reload());
    let id = submit(stack, tool, arguments);
    wait_until("the reload", || stack.editor.unloads() > unloads);
    restart_server(stack);
    wait_until("word of the reload", || stack.server.get(&format!("/api/result/{id}")).1["phase"] == "suspended");
    drop(hold);
    stack.server.outcome(&id)
}

fn restart_server(stack: &mut Stack) {
    stack.server.kill();
    stack.server = stack.world.server();
    stack.server.wait_for_editor(&stack.editor);
}

#[track_caller]
fn assert_failed(answer: &Value, kind: &str, words: &str) {
    assert_eq!(answer["errorKind"], kind, "{answer:#}");
    assert_says(&answer["error"], words);
}

#[track_caller]
fn assert_says(text: &Value, words: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(words)), "no {words:?} in {text}");
}
