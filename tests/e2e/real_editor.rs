//! The harness's way of driving a real Unity, tried on the stand-in.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use unity_mcp_tests::{EditorOptions, Stack, World};

#[test]
fn the_driver_makes_the_sample_scene_and_takes_commands() {
    let world = World::new();
    let (project, program) = (world.path().join("Game"), world.path().join("Unity"));
    fs::write(&program, "#!/bin/sh\nexec \"$MONO\" \"$LAUNCHER\" \"$@\"\n").unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let (stand_in, _) = EditorOptions::default().without_bridge().command(&project).unwrap();
    let options = EditorOptions::default().unity(program).project(project).env("MONO", stand_in.get_program());
    let mut options = options.env("LAUNCHER", stand_in.get_args().nth(1).unwrap());
    for (name, value) in stand_in.get_envs() {
        options = options.env(name.to_str().unwrap(), value.unwrap_or_default());
    }

    let stack = Stack::start_in(world, options);
    assert_eq!(stack.value(r#"GameObject.Find("Player").transform.position"#), json!({"x": 0, "y": 1, "z": 0}));
    stack.editor.write(
        "Assets/Tally.cs",
        "public static class Tally { public static int N; public static void Add() => N++; }",
    );
    stack.editor.refresh();
    stack.editor.invoke("Tally.Add");
    drop(stack.editor.dialog());
    assert_eq!(stack.value("Tally.N"), 1);
    stack.editor.reload();
    assert_eq!(stack.value("Tally.N"), 0);
    stack.editor.play();
    assert_eq!(stack.value("Application.isPlaying"), true);
    stack.editor.quit();
}
