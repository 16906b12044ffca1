//! The tools `inspect` and `edit`, and the recipes of `help`.

mod files;
mod inspect;
mod objects;
mod prefabs;
mod properties;
mod recipes;

use std::ops::Deref;

use serde_json::{Value, json};
use unity_mcp_tests::{EditorOptions, Stack};

const SAMPLE: &str = "Assets/Scenes/SampleScene.unity";

/// An editor whose project has `scripts/Gadget.cs` and a texture.
struct Project(Stack);

impl Deref for Project {
    type Target = Stack;

    fn deref(&self) -> &Stack {
        &self.0
    }
}

impl Project {
    fn open() -> Self {
        Self::open_with(EditorOptions::default())
    }

    fn open_with(options: EditorOptions) -> Self {
        let options = options.script("Assets/Gadget.cs", include_str!("../scripts/Gadget.cs"));
        Self(Stack::start_with(options.script("Assets/Art/Tiles.png", "")))
    }

    #[track_caller]
    fn inspect(&self, arguments: Value) -> Value {
        result(self.call("inspect", arguments))
    }

    #[track_caller]
    fn get(&self, target: &str, property: &str) -> Value {
        self.inspect(json!({"target": target, "property": property}))["value"].take()
    }

    /// The paths of the objects that a search finds.
    #[track_caller]
    fn find(&self, arguments: Value) -> Vec<String> {
        column(&self.inspect(arguments)["objects"], "path")
    }

    /// Every object's path, in the order of the Hierarchy window.
    #[track_caller]
    fn paths(&self) -> Vec<String> {
        self.find(json!({"name": "*"}))
    }

    #[track_caller]
    fn try_edit(&self, changes: Value) -> Value {
        self.call("edit", json!({ "changes": changes }))
    }

    #[track_caller]
    fn edit(&self, changes: Value) -> Value {
        result(self.try_edit(changes))
    }

    #[track_caller]
    fn set(&self, target: &str, properties: Value) {
        self.edit(json!([{"action": "set", "target": target, "properties": properties}]));
    }

    /// The batch must fail with these words, and leave the open scenes as they were.
    #[track_caller]
    fn refuses(&self, changes: Value, words: &str) {
        let before = self.scenes();
        let answer = self.try_edit(changes);
        assert_fails(&answer, words);
        assert_fails(&answer, "Nothing was changed.");
        assert_eq!(self.scenes(), before, "{answer}");
    }

    #[track_caller]
    fn scenes(&self) -> Value {
        self.editor.command(json!(["Scenes"]))
    }

    fn has(&self, path: &str) -> bool {
        self.editor.project.join(path).exists()
    }

    #[track_caller]
    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.editor.project.join(path)).expect(path)
    }

    #[track_caller]
    fn assert_quiet(&self) {
        assert_eq!(self.editor.console(), Vec::<Value>::new());
        assert!(!self.editor.log().contains("Dialog:"));
    }
}

#[track_caller]
fn result(mut answer: Value) -> Value {
    assert!(answer["success"] == true, "{answer}");
    answer["result"].take()
}

#[track_caller]
fn assert_fails(answer: &Value, words: &str) {
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(words)), "no error with `{words}`: {answer}");
}

#[track_caller]
fn column(rows: &Value, name: &str) -> Vec<String> {
    rows.as_array().expect("a list").iter().map(|row| row[name].as_str().expect(name).to_owned()).collect()
}

fn xyz(x: i32, y: i32, z: i32) -> Value {
    json!({"x": x, "y": y, "z": z})
}
