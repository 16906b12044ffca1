//! What is different in a player.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::compiler::Origin;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Player {
    /// Takes the place of the project's `Library/UnityMCP`, which is the editor's.
    folder: PathBuf,
    loads_code: bool,
}

impl Player {
    pub fn compiler(&self, project: &Path) -> Origin {
        match self.loads_code {
            true => Origin::EditorOf(project.to_owned()),
            false => Origin::Nowhere,
        }
    }

    /// A folder that no other running copy of the game uses. A later one takes over what is left in it.
    pub fn claim_folder(&self) -> io::Result<PathBuf> {
        let mut number = 0;
        loop {
            number += 1;
            let folder = self.folder.join(number.to_string());
            fs::create_dir_all(&folder)?;
            let claim = File::create(folder.join("lock"))?;
            match claim.try_lock() {
                Ok(()) => {
                    // Held until the process ends.
                    std::mem::forget(claim);
                    return Ok(folder);
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }
}
