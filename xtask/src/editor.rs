//! Runs the stand-in editor for a person or an outside script.

use std::path::{PathBuf, absolute};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use unity_mcp_tests::{EditorOptions, programs};

#[derive(clap::Args)]
pub struct Options {
    /// A Unity project. An empty or missing folder gets the sample project
    #[arg(long)]
    project: PathBuf,
    /// The Unity version to stand in for, such as 2021.3.58f1
    #[arg(long)]
    unity_version: Option<String>,
    /// A setting from docs/testing.md, such as tickMs=3000
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// Unity's own arguments, such as -batchMode
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(options: Options) -> Result<()> {
    programs::use_release();
    let project: PathBuf = absolute(&options.project)?.components().collect();
    let mut editor = EditorOptions::default().arguments(&Vec::from_iter(options.arguments.iter().map(String::as_str)));
    if let Some(version) = &options.unity_version {
        editor = editor.version(version);
    }
    for setting in &options.settings {
        let (name, value) = setting.split_once('=').with_context(|| format!("write {setting} as NAME=VALUE"))?;
        editor = editor.set(name, serde_json::from_str(value).unwrap_or_else(|_| Value::from(value)));
    }
    let (mut command, log) = editor.command(&project).with_context(|| format!("cannot open {}", project.display()))?;
    ensure!(project.join("Assets").is_dir(), "{} has no Assets; name a project or an empty folder", project.display());
    println!("Running the stand-in editor on {}. Its log is {}.", project.display(), log.display());
    command.stdin(Stdio::null());
    // The editor takes this process's place, so that ending one ends the other.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command).into());
    #[cfg(not(unix))]
    crate::run(&mut command)
}
