//! What `help` offers, used as it is given.

use serde_json::{Value, json};
use unity_mcp_tests::Mcp;

use super::{Project, assert_fails, result};

#[track_caller]
fn help(mcp: &mut Mcp, topic: &str) -> String {
    result(mcp.call("help", json!({ "topic": topic }))).as_str().expect("a whole text").to_owned()
}

#[test]
fn examples_and_recipes_work_as_they_are() {
    let project = Project::open();
    let mut mcp = project.world.mcp();
    mcp.initialize("2025-11-25", json!({}));

    for example in help(&mut mcp, "scene").split("```json").skip(1) {
        let arguments: Value = serde_json::from_str(example.split("```").next().unwrap()).expect(example);
        result(project.call("edit", arguments));
    }
    assert_eq!(project.get("Crate", "material")["path"], "Assets/Art/Red.mat");
    assert_eq!((project.get("Crate/Glow", "range"), project.get("Crate", "layer")), (json!(4), json!("Props")));

    let mut tried = Vec::new();
    let mut run = |topic: &str| {
        tried.push(help(&mut mcp, topic));
        project.execute(tried.last().unwrap())
    };
    assert_eq!(result(run("shaders"))["properties"]["_Glossiness"], "Range");
    assert_eq!(project.get("Cube", "material")["path"], "Assets/Red.mat");
    assert_eq!(project.get("Assets/Red.mat", "glossiness"), 0.8);
    assert_eq!(result(run("ScriptableObject")), json!(["Assets/Sword.asset"]));
    assert!(project.read("Assets/Sword.asset").contains(r#""damage":5"#));
    assert_eq!(result(run("import settings")), json!(["Assets/Art/Tiles.png"]));
    assert_eq!(project.get("Assets/Art/Tiles.png", "spritePixelsPerUnit"), 32);
    assert_eq!(result(run("Tags and layers")), result(run("layers")));
    project.set("Player", json!({"tag": "Enemy", "layer": "Ground"}));

    // These compile, and then reach API for which the stand-in has no behaviour.
    for topic in ["animation", "physics", "packages", "build", "UI"] {
        assert_fails(&run(topic), "The stand-in only declares");
    }

    let index = result(mcp.call("help", json!({})));
    for line in index.as_str().unwrap().lines().filter(|line| line.contains(": C# for")) {
        assert!(tried.contains(&help(&mut mcp, line[2..].split(':').next().unwrap())), "not tried: {line}");
    }
}
