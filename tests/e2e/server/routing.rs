//! A request reaches the project that it meant, or none.

use std::fs;

use serde_json::json;
use unity_mcp_tests::World;

use super::peer::{Peer, hello};
use super::{check, expect};

#[test]
fn each_way_to_name_a_project_reaches_only_that_one() {
    let world = World::new();
    let server = world.server();
    let path = |relative: &str| world.path().join(relative).to_string_lossy().into_owned();
    let local = ["one/Game", "two/Game", "one/Game2", "one/Game/Library/VP/mppm1"].map(path);
    for project in &local {
        fs::create_dir_all(format!("{project}/Assets/Scripts")).unwrap();
        fs::create_dir_all(format!("{project}/ProjectSettings")).unwrap();
    }
    let roles = ["editor", "editor", "editor", "clone", "editor", "player"];
    let projects = local.iter().map(String::as_str).chain([r"C:\Dev\Ünï", &local[0]]);
    let peers = projects.zip(roles).enumerate().map(|(number, (project, role))| {
        let mut greeting = hello(&number.to_string(), project);
        (greeting["identity"]["role"], greeting["identity"]["pid"]) = (json!(role), json!(2_000_000_000 + number));
        Peer::connect_as(&server, greeting)
    });
    let peers: Vec<Peer> = peers.collect();
    let call = |project: &str| server.post("/api/execute", json!({"code": project, "project": project, "timeout": 0}));

    let mut cases = vec![
        (path("one/Game"), 0),
        (path("one/Game/"), 0),
        (format!(" \"{}\" ", local[0]), 0),
        (path("two/../one/Game/Assets/Scripts"), 0),
        (path("two/Game"), 1),
        ("game2".into(), 2),
        (local[3].clone(), 3),
        ("c:/dev/ünï/".into(), 4),
        ("/mnt/c/Dev/Ünï".into(), 4),
        (path("one/Game#player"), 5),
        ("2000000001".into(), 1),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&local[0], path("link")).unwrap();
        cases.push((path("link"), 0));
    }
    for (project, peer) in cases {
        check(call(&project), 200, json!({"complete": false}));
        expect(&peers[peer].receive(), json!({"code": project}));
    }
    for project in
        [path("one/Gam"), path("one"), path("three/Game"), path("one/Game/Library/VP/gone"), "one/Game".into()]
    {
        check(call(&project), 503, json!({"message": format!("*project {project} *Connected:*")}));
    }
    check(call("Game"), 409, json!({"projects": local[..2]}));
    let unnamed = server.post("/api/execute", json!({"code": "1"}));
    check(unnamed, 409, json!({"error": format!("*{}*{}*`project`*", local[0], local[1])}));
    peers.iter().for_each(Peer::expect_nothing);
}

#[test]
fn another_editor_neither_takes_nor_answers_an_absent_ones_work() {
    let world = World::new();
    let server = world.server();
    let absent = Peer::connect_as(&server, hello("a", "/projects/A"));
    let other = Peer::connect_as(&server, hello("b", "/projects/B"));
    let call = |id: &str| server.post("/api/execute", json!({"code": "1", "logId": id, "project": "A", "timeout": 0}));
    call("sent");
    absent.disconnect(&server);
    check(call("held"), 200, json!({"phase": "stored"}));
    other.answer("sent", json!("wrong"));
    expect(&other.receive(), json!({"type": "ack"}));
    check(call("sent"), 200, json!({"complete": false}));

    let back = Peer::connect_as(&server, hello("a", "/projects/A"));
    expect(&json!([back.receive(), back.receive()]), json!([{"logId": "sent"}, {"logId": "held"}]));
    other.expect_nothing();
    check(server.get("/api/operations?project=/projects/A/"), 200, json!({"total": 2}));
}
