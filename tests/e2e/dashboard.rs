//! What people see: the dashboard in a browser, and the editor's window.

use std::env;

use serde_json::{Value, json};
use unity_mcp_tests::{Editor, EditorOptions, Stack, World, programs, toolbox, wait_for, wait_until};

const PAUSE: &str = "Pause the assistant's access";

#[test]
fn the_dashboard_shows_a_session_live_and_as_text() {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let Some(browser) = names.into_iter().find_map(toolbox::on_path) else {
        return crate::remote::skip("the dashboard's test, as there is no chromium on PATH");
    };
    let world = World::new();
    let options = crate::sdk::with_sample().project(world.path().join("Arena")).set("tickMs", json!(16));
    let Stack { server, world, .. } = &Stack::start_in(world, options);
    let link = String::from_utf8(world.cli(&["dashboard", "--no-open"]).stdout).unwrap();
    let mut node = world.command(toolbox::node());
    node.arg(toolbox::clients().join("dashboard.js")).arg(browser).args([link.trim(), &server.url, &server.token]);
    node.args(env::var_os("UPDATE_DOCS").map(|_| programs::checkout().join("docs/dashboard.png")));
    toolbox::run(&mut node).unwrap_or_else(|error| panic!("{error}"));
}

/// What the window shows, after a click on the control with that label.
fn window(editor: &Editor, click: Option<&str>) -> String {
    editor.command(json!(["Window", "Window/Unity-MCP", click])).to_string()
}

#[track_caller]
fn assert_paused(answer: &Value, kind: &str) {
    assert!(answer["errorKind"] == kind && answer.to_string().contains("paused the assistant's access"), "{answer}");
}

#[test]
fn the_window_shows_the_link_opens_the_dashboard_and_pauses_access() {
    let world = World::new();
    let editor = world.editor();
    wait_until("the window to say why there is no link", || window(&editor, None).contains("No server is running"));
    assert!(window(&editor, None).contains("Open the dashboard (disabled)"));
    let server = world.server();
    server.wait_for_editor(&editor);
    let query = || server.call("query", json!({"query": "1 + 1"}));
    query();
    let shown = window(&editor, Some("Open the dashboard"));
    assert!(
        shown.contains(&format!("Connected to {}", server.url)) && shown.contains("completed | query  1 + 1"),
        "{shown}"
    );

    let opened = format!("Opening {}/dashboard/#code=", server.url);
    let code = wait_for("a browser to open", || Some(editor.log().split_once(&opened)?.1.lines().next()?.to_owned()));
    let redeem = |header: (&str, &str)| {
        let headers = [("content-type", "application/json"), header];
        server.request("POST", "/dashboard/session", &headers, json!({"code": code}).to_string().as_bytes()).0
    };
    assert_eq!(redeem(("origin", "https://example.test")), 403);
    assert_eq!(redeem(("host", "example.test")), 403);
    wait_until("the code to open a session", || redeem(("origin", &server.url)) == 200);
    assert_eq!(redeem(("origin", &server.url)), 401);

    let endless = json!({"expressions": ["1"], "seconds": 3600, "logId": "endless", "timeout": 0});
    wait_until("the watch to start", || server.post("/api/watch", endless.clone()).1["phase"] == "running");
    assert!(window(&editor, Some(PAUSE)).contains("[x] Pause"));
    assert_paused(&server.outcome("endless"), "cancelled");
    assert_paused(&query(), "rejected");
    assert_paused(&server.call("find_api", json!({"query": "Rigidbody"})), "rejected");
    assert_eq!(server.instances()[0]["state"], "locked");

    editor.quit();
    let editor = world.editor_with(EditorOptions::default().project(&editor.project));
    server.wait_for_editor(&editor);
    assert_paused(&query(), "rejected");
    assert!(window(&editor, Some(PAUSE)).contains("[ ] Pause"));
    assert_eq!(query()["result"], 2);
}
