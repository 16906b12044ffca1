//! Someone who has only just got the programs.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use crate::World;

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
}
