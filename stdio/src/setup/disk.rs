//! Every change that setup makes to a file. Each is one step, so a killed setup leaves no file half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use unity_mcp_protocol::home::if_found;

pub struct Disk {
    pub dry_run: bool,
    /// Takes a library that Unity has loaded: Windows lets it be moved, but not replaced or deleted.
    pub trash: PathBuf,
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    if_found(fs::read(path)).with_context(|| format!("cannot read {}", path.display()))
}

impl Disk {
    /// Never writes into the old file, since changing a loaded library crashes the editor.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.change("write", path, || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let draft = draft_of(path)?;
            let mut file = File::create_new(&draft)?;
            let old = if_found(fs::metadata(path))?;
            old.as_ref().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            file.write_all(bytes)?;
            // Slow, so only where a power cut could otherwise lose what the file held.
            old.map_or(Ok(()), |_| file.sync_all())?;
            drop(file);
            fs::rename(&draft, path).or_else(|error| self.discard(path, error).and_then(|()| fs::rename(&draft, path)))
        })
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        self.change("remove", path, || {
            draft_of(path)?;
            if_found(fs::remove_file(path)).map(drop).or_else(|error| self.discard(path, error))
        })
    }

    /// Removes those of a file's folders below `top` that hold nothing now.
    pub fn remove_emptied_folders(&self, file: &Path, top: &Path) {
        for folder in file.ancestors().skip(1).take_while(|folder| !self.dry_run && *folder != top) {
            let _ = fs::remove_dir(folder);
        }
    }

    fn change(&self, verb: &str, path: &Path, action: impl FnOnce() -> io::Result<()>) -> Result<()> {
        if self.dry_run { Ok(()) } else { action().with_context(|| format!("cannot {verb} {}", path.display())) }
    }

    fn discard(&self, path: &Path, error: io::Error) -> io::Result<()> {
        if path.extension().is_none_or(|extension| extension != "dll") {
            return Err(error);
        }
        fs::create_dir_all(&self.trash)?;
        fs::rename(path, self.trash.join(format!("unity-mcp-{}.old", uuid::Uuid::new_v4())))
    }
}

/// A free name that Unity ignores. It is always the same, so that the next run clears what a killed one left.
fn draft_of(path: &Path) -> io::Result<PathBuf> {
    let draft = path.with_file_name(format!(".{}.unity-mcp.tmp", path.file_name().unwrap_or_default().display()));
    if_found(fs::remove_file(&draft))?;
    Ok(draft)
}
