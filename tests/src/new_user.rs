//! Someone who has only just got the programs.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::{EditorOptions, PATIENCE, World, write_sample_project};

impl World {
    /// The new user's home folder, which starts out empty.
    pub fn user_folder(&self) -> PathBuf {
        self.path().join("user")
    }

    /// A command that sees none of the real user's assistants.
    pub fn as_new_user(&self, program: impl AsRef<OsStr>) -> Command {
        let (mut command, home) = (self.command(program), self.user_folder());
        command.env_remove("XDG_CONFIG_HOME").env("HOME", &home).env("USERPROFILE", &home);
        command.env("APPDATA", home.join("AppData/Roaming")).env("LOCALAPPDATA", home.join("AppData/Local"));
        command
    }

    /// The sample project, without the package.
    pub fn new_project(&self, name: &str) -> PathBuf {
        let project = self.path().join(name);
        write_sample_project(&project).expect("a project");
        project
    }

    /// Has this `unity-mcp` set up the project for Claude Code, and gives what it printed.
    #[track_caller]
    pub fn set_up(&self, client: &Path, project: &Path) -> String {
        let output = self.as_new_user(client).arg("setup").arg(project).args(["--client", "claude-code"]).output();
        let output = output.expect("unity-mcp starts");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Opens the project with nothing from the checkout, and does the main job as its `.mcp.json` says.
    #[track_caller]
    pub fn run_a_snippet_as_configured(&self, project: &Path) {
        let editor = self.editor_with(EditorOptions::default().project(project).without_bridge());
        assert_eq!(editor.status()["scriptErrors"], false);
        let (program, arguments) = configured_command(project);
        let mut mcp = self.mcp_from(self.as_new_user(program).args(arguments).env("PATH", "/nowhere").current_dir("/"));
        mcp.initialize("2025-11-25", json!({}));
        let code = r#"return GameObject.Find("Player").transform.position;"#;
        let answer = mcp.call("execute_code", json!({"code": code, "timeout": PATIENCE.as_millis()}));
        assert_eq!(answer["result"], json!({"x": 0, "y": 1, "z": 0}), "{answer}");
    }
}

/// The program and arguments that setup gave Claude Code.
pub fn configured_command(project: &Path) -> (String, Vec<String>) {
    let config: Value = serde_json::from_slice(&fs::read(project.join(".mcp.json")).expect("a config")).expect("JSON");
    let entry = &config["mcpServers"]["unity"];
    serde_json::from_value(json!([entry["command"], entry["args"]])).expect("a command with arguments")
}
