//! Starting and stopping: the home, the token and the port.

use std::net::TcpListener;

use serde_json::json;
use unity_mcp_tests::{World, programs, wait_until};

use super::peer::Peer;
use super::{check, expect, failed_start, stop};

#[test]
fn a_home_has_one_server_and_keeps_its_token() {
    let world = World::new();
    let first = world.server();
    assert!(first.url.starts_with("http://127.0.0.1:"));
    expect(&failed_start(&world, &[]), json!(format!("*already running*{}*unity-mcp stop*", first.url)));
    #[cfg(unix)]
    for name in ["server.json", "token", "history.db", "history.db-wal"] {
        let mode = std::os::unix::fs::MetadataExt::mode(&world.home().join(name).metadata().unwrap());
        assert_eq!(mode & 0o077, 0, "{name} is private");
    }
    let _link = Peer::connect(&first);
    first.kill();

    let port = first.address().rsplit_once(':').unwrap().1;
    let second = world.server_from(world.command(programs::server()).env("PORT", port));
    assert_eq!((&second.url, &second.token), (&first.url, &first.token));
    stop(&second);
    assert_eq!(world.home().running_server().unwrap(), None);

    let third = world.server_from(world.command(programs::server()).env("UNITY_MCP_TOKEN", " chosen\r\n"));
    assert_eq!(third.token, "chosen");
    check(third.get("/api/health"), 200, json!({"pid": third.pid()}));
    check(third.request("GET", "/api/health", &[("authorization", &first.bearer())], b""), 401, json!({}));
}

#[test]
fn of_servers_that_start_together_one_remains() {
    let world = World::new();
    let start = |_| world.spawn(world.command(programs::server()).stderr(world.log_file("server").1));
    let servers = [0; 5].map(start);
    wait_until("four to give way", || servers.iter().filter(|server| server.is_running()).count() == 1);
    let survivor = servers.iter().find(|server| server.is_running()).unwrap().pid();
    wait_until("the fifth to serve", || world.home().running_server().unwrap().is_some_and(|own| own.pid == survivor));
}

#[test]
fn a_taken_port_is_named_or_passed_over() {
    let world = World::new();
    let stranger = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = stranger.local_addr().unwrap().port().to_string();
    expect(&failed_start(&world, &["--port", &port]), json!(format!("*cannot listen*:{port}*PORT*")));
    assert_eq!(world.home().running_server().unwrap(), None);
    let server = world.server_with(&["--port", &port, "--port-fallback"]);
    assert!(!server.url.ends_with(&format!(":{port}")));
    check(server.get("/api/health"), 200, json!({"success": true}));
}

#[test]
fn a_server_exits_when_idle_but_not_while_it_has_a_unity() {
    let world = World::new();
    let server = world.server();
    let _expected = unity_mcp_tests::FakeUnity::connect(&server);
    server.kill();
    // The Unity that it expects back keeps it alive until that one connects, however slow this machine is.
    let server = world.server_with(&["--idle-exit", "0"]);
    let unity = unity_mcp_tests::FakeUnity::connect(&server);
    check(server.get("/api/named/nothing?timeout=300"), 404, json!({}));
    assert!(server.process.is_running());
    drop(unity);
    assert!(server.process.wait().success());
    assert!(server.log().contains("idle"));
}
