//! The stand-in as a player that its editor has built.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::json;

use super::{Editor, EditorOptions};
use crate::world::read_log;
use crate::{Process, World, toolbox};

pub struct Player {
    pub process: Process,
    log: PathBuf,
}

impl Editor {
    /// Gives the build's folder. `words` are `Development`, `IL2CPP` and scripting define symbols.
    #[track_caller]
    pub fn build_player(&self, words: &str) -> PathBuf {
        let folder = self.project.join("Builds").join(format!("Game {words}"));
        self.command(json!(["BuildPlayer", folder, words]));
        folder
    }
}

impl World {
    /// Starts a build, and returns at once.
    pub fn player(&self, build: &Path) -> Player {
        let (log, _) = self.log_file("player");
        let options = EditorOptions::default()
            .arguments(&["-player", build.to_str().unwrap(), "-logFile", log.to_str().unwrap()])
            .env("UNITY_STAND_IN_MODULES", build.join("Managed"));
        let mut command = self.command(toolbox::mono());
        options.configure(&mut command, build).expect("a build");
        Player { process: self.spawn(command.stdin(Stdio::piped())), log }
    }
}

impl Player {
    pub fn log(&self) -> String {
        read_log(&self.log)
    }

    #[track_caller]
    pub fn quit(&self) {
        self.process.with(|child| child.stdin.take());
        assert!(self.process.wait().success(), "the player failed while quitting");
    }
}
