//! `unity-mcp http`.

use std::fs;

use serde_json::json;
use unity_mcp_tests::{Server, World, programs, wait_for};

/// Starts it, and gives its URL.
pub fn serve(world: &World) -> String {
    let (printed, file) = world.log_file("http");
    let errors = world.log_file("http-errors").1;
    world.spawn(world.command(programs::client()).args(["http", "--port", "0"]).stdout(file).stderr(errors));
    wait_for("its URL", || fs::read_to_string(&printed).unwrap().strip_suffix('\n').map(str::to_owned))
}

#[test]
fn only_the_token_holder_gets_in_and_no_web_page_does() {
    let world = World::new();
    let server = world.server();
    let mut mcp: Server = server.clone();
    mcp.url = serve(&world);
    let params =
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params}).to_string();
    let token = ("authorization", &*server.bearer());
    let cases: [(&[_], u16, &str); 5] = [
        (&[token], 200, "serverInfo"),
        (&[], 401, "token is missing"),
        (&[("authorization", "Bearer wrong")], 401, "token is wrong"),
        (&[token, ("origin", "https://example.test")], 403, "Origin"),
        (&[token, ("host", "example.test")], 403, "Host"),
    ];
    for (headers, status, phrase) in cases {
        let usual = [("content-type", "application/json"), ("accept", "application/json, text/event-stream")];
        let (got, answer) = mcp.request("POST", "", &[headers, &usual].concat(), body.as_bytes());
        assert!(got == status && answer.to_string().contains(phrase), "{headers:?}: {got} {answer}");
    }
}
