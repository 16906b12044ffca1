//! The stand-in editor, and what a test can do to it.

mod install;
mod options;
mod player;
mod real;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Mutex;

use serde_json::{Value, json};
use unity_mcp_protocol::project::canonical;

pub use install::{Layout, NEWEST_UNITY, OLDEST_UNITY, defines as unity_defines};
pub use options::{EditorOptions, write_sample_project};
pub use player::Player;

pub use real::UNITY_VARIABLE;

use crate::world::read_log;
use crate::{Process, World, toolbox, wait_for, wait_until};

pub struct Editor {
    pub project: PathBuf,
    pub process: Process,
    log: PathBuf,
    answers: PathBuf,
    is_real: bool,
    /// How many commands have been sent.
    sent: Mutex<usize>,
}

/// Keeps the editor in a dialog or a reload until it is dropped.
#[must_use]
pub struct Hold(PathBuf);

impl Drop for Hold {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

impl World {
    /// The stand-in on a fresh sample project, once its first domain has loaded.
    pub fn editor(&self) -> Editor {
        self.editor_with(EditorOptions::default())
    }

    pub fn editor_with(&self, options: EditorOptions) -> Editor {
        let editor = self.launch_editor(options);
        editor.status();
        editor
    }

    /// Returns at once, for an editor that is not expected to finish starting.
    pub fn launch_editor(&self, options: EditorOptions) -> Editor {
        let fresh = |name: &str| (1..).map(|n| self.path().join(format!("{name}{n}"))).find(|path| !path.exists());
        let project = options.project.clone().or_else(|| fresh("Game")).unwrap();
        fs::create_dir_all(&project).expect("a project folder");
        let project = PathBuf::from(canonical(&project));
        let answers = fresh("answers").unwrap();
        fs::write(&answers, "").expect("a file for answers");
        if !options.own_compiler_cache {
            let shared = install::cache().join("workers");
            fs::create_dir_all(&shared).expect("a cache folder");
            // It is there already if this is not the world's first editor.
            let _ = install::link(&shared, &self.home().join("compiler"));
        }

        let unity = options.unity.clone().or(std::env::var_os(UNITY_VARIABLE).map(PathBuf::from));
        let program = unity.clone().unwrap_or_else(toolbox::mono);
        let words: Vec<_> = options.wrapper.iter().map(PathBuf::from).chain([program]).collect();
        let mut command = self.command(&words[0]);
        command.args(&words[1..]);
        let log = match unity {
            Some(_) => real::configure(&options, &mut command, &project, &answers),
            None => options.set("answers", json!(answers)).configure(&mut command, &project),
        };
        let log = log.expect("a project");
        self.show_on_failure(&log);
        let process = self.spawn(command.stdin(Stdio::piped()));
        Editor { project, process, log, answers, is_real: unity.is_some(), sent: Mutex::new(0) }
    }
}

impl Editor {
    pub fn pid(&self) -> u32 {
        self.process.pid()
    }

    /// Its log file.
    pub fn log(&self) -> String {
        read_log(&self.log)
    }

    pub fn kill(&self) {
        self.process.kill();
    }

    #[track_caller]
    pub fn quit(&self) {
        self.send(json!(["Quit"]));
        assert!(self.process.wait().success(), "the editor failed while quitting");
    }

    /// Changes a file of the project, which the editor notices at its next refresh.
    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        options::write(&self.project.join(path), text.as_ref()).expect("a file in the project");
    }

    /// `domain` (counted from 1), `ticks`, `frame`, `playing`, `paused`, `compiling`, `scriptErrors`, `safeMode`,
    /// `settled` and `assemblies`. Like every command, it waits for the main thread.
    #[track_caller]
    pub fn status(&self) -> Value {
        self.command(json!(["Status"]))
    }

    /// The Console's entries, each `{type, message}`, whatever its filters hide.
    #[track_caller]
    pub fn console(&self) -> Vec<Value> {
        self.command(json!(["Console"])).as_array().expect("a list").clone()
    }

    /// Changes a setting of the running editor.
    #[track_caller]
    pub fn set(&self, name: &str, value: Value) {
        self.command(json!(["Set", name, value]));
    }

    /// Calls a static method such as `Namespace.Type.Method` on the main thread, and gives its value.
    #[track_caller]
    pub fn invoke(&self, method: &str) -> Value {
        self.command(json!(["Invoke", method]))
    }

    /// Finds changed scripts, and waits for their compile and any reload.
    #[track_caller]
    pub fn refresh(&self) {
        self.settle_after(json!(["Refresh"]));
    }

    #[track_caller]
    pub fn reload(&self) {
        self.settle_after(json!(["ReloadScripts"]));
    }

    #[track_caller]
    pub fn play(&self) {
        self.settle_after(json!(["Play", true]));
    }

    #[track_caller]
    pub fn stop(&self) {
        self.settle_after(json!(["Play", false]));
    }

    /// Waits until no compile, reload or change of play mode is under way.
    #[track_caller]
    pub fn settle(&self) {
        wait_until("the editor to settle", || self.status()["settled"] == true);
    }

    /// Starts a reload, and returns once the old domain is gone. The new one comes when the hold is dropped.
    #[track_caller]
    pub fn hold_reload(&self) -> Hold {
        let (unloads, hold) = (self.unloads(), self.hold_next_reload());
        self.command(json!(["ReloadScripts"]));
        wait_until("the domain to be unloaded", || self.unloads() > unloads);
        hold
    }

    /// The same for a reload that something else will start. [`Self::unloads`] tells when it has.
    pub fn hold_next_reload(&self) -> Hold {
        self.write("Temp/HoldReload", "");
        Hold(self.project.join("Temp/HoldReload"))
    }

    /// Has the engine log an error in the reload that is being held.
    pub fn log_during_reload(&self, message: &str) {
        self.write("Temp/ReloadError", message);
    }

    /// How many domains have been unloaded.
    pub fn unloads(&self) -> usize {
        self.log().matches("Domain unloaded\n").count()
    }

    /// Blocks the main thread, as a modal dialog does, until the hold is dropped.
    #[track_caller]
    pub fn dialog(&self) -> Hold {
        let file = self.project.join("Temp/Dialog");
        self.send(json!(["Dialog", file]));
        wait_until("the dialog to open", || file.exists());
        Hold(file)
    }

    /// Runs `[method, arguments...]` of `tests/editor/host/User.cs`, and gives its value.
    #[track_caller]
    pub fn command(&self, words: Value) -> Value {
        let number = self.send(words);
        let mut answer: Value = wait_for("the editor to answer a command", || {
            assert!(self.process.is_running(), "the editor exited");
            let answers = read_log(&self.answers);
            let line = answers.split_inclusive('\n').nth(number).filter(|line| line.ends_with('\n'))?;
            Some(serde_json::from_str(line).expect("an answer in JSON"))
        });
        assert!(answer["error"].is_null(), "{}", answer["error"].as_str().unwrap_or_default());
        answer["value"].take()
    }

    #[track_caller]
    fn settle_after(&self, words: Value) {
        self.command(words);
        self.settle();
    }

    /// Gives the number of the line that will answer it.
    #[track_caller]
    fn send(&self, words: Value) -> usize {
        let mut sent = self.sent.lock().unwrap();
        let written = if self.is_real {
            let commands = fs::File::options().append(true).open(real::commands_beside(&self.answers));
            commands.and_then(|mut file| file.write_all(real::line(&words).as_bytes()))
        } else {
            self.process.with(|child| child.stdin.as_mut().unwrap().write_all(format!("{words}\n").as_bytes()))
        };
        written.expect("the editor runs");
        *sent += 1;
        *sent - 1
    }
}
