//! The official MCP clients, the Inspector and the conformance suite, against the real programs.

use std::process::Command;

use unity_mcp_tests::{EditorOptions, NEWEST_UNITY, Stack, World, programs, toolbox};

use super::http;

fn node(world: &World, script: &str) -> Command {
    let mut node = world.command(toolbox::node());
    node.arg(toolbox::clients().join(script));
    node
}

#[track_caller]
fn succeeds(command: &mut Command) {
    toolbox::run(command).unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn the_official_clients_do_the_main_job_over_stdio_and_http() {
    let stack = Stack::start_with(EditorOptions::default().version(NEWEST_UNITY));
    let (world, token) = (&stack.world, &stack.server.token);
    succeeds(
        node(world, "main-job.js")
            .arg(programs::client())
            .arg(http::serve(world))
            .arg(token)
            .arg(world.path().join("gate")),
    );
}

#[test]
fn the_inspector_and_the_conformance_suite_find_no_fault() {
    let world = World::new();
    let server = world.server();
    let mut inspector = node(&world, "node_modules/.bin/mcp-inspector");
    let home = format!("UNITY_MCP_HOME={}", world.home().path().display());
    inspector.env("HOME", world.path()).arg("--cli").arg(programs::client());
    succeeds(inspector.args(["-e", &home, "--method", "tools/list", "--strict"]));
    succeeds(node(&world, "conformance.js").arg(http::serve(&world)).arg(&server.token));
}
