//! A real Unity in the stand-in's place. It runs in batch mode, and `tests/unity/Driver.cs` takes the test's commands.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde_json::Value;
use unity_mcp_package::{FOLDER, Platform, assemble};

use super::options::{EditorOptions, write};
use crate::programs;

/// Names the editor's program to every test.
pub const UNITY_VARIABLE: &str = "UNITY_MCP_TEST_UNITY";

pub fn commands_beside(answers: &Path) -> PathBuf {
    answers.with_extension("commands")
}

pub fn line(words: &Value) -> String {
    let text = |word: &Value| word.as_str().map_or_else(|| word.to_string(), str::to_owned);
    words.as_array().expect("a list").iter().map(text).collect::<Vec<_>>().join("\t") + "\n"
}

/// Prepares the project, and makes `command` open it. Gives the editor's log file.
pub fn configure(
    options: &EditorOptions,
    command: &mut Command,
    project: &Path,
    answers: &Path,
) -> io::Result<PathBuf> {
    assert!(options.settings.is_empty(), "only the stand-in has the settings {:?}", options.settings);
    options.fill(project)?;
    let library = (Platform::current().expect("a system that Unity runs on"), programs::library());
    for (path, bytes) in assemble(&[library])? {
        write(&project.join(FOLDER).join(path), &bytes)?;
    }
    write(&project.join("Assets/Editor/Driver.cs"), &fs::read(programs::checkout().join("tests/unity/Driver.cs"))?)?;
    let (log, commands) = (project.join("Logs/Editor.log"), commands_beside(answers));
    write(&log, b"").and(write(&commands, b""))?;
    command
        .current_dir(project)
        .args(["-batchmode", "-projectPath"])
        .arg(project)
        .arg("-logFile")
        .arg(&log)
        .args(&options.arguments);
    command.env("UNITY_TEST_COMMANDS", commands).env("UNITY_TEST_ANSWERS", answers).envs(options.environment.clone());
    Ok(log)
}
