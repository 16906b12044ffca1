//! Whose compiler a Unity process uses.

use std::io;
use std::path::PathBuf;

use serde::Deserialize;
use unity_mcp_protocol::home::read_json;

pub enum Origin {
    /// An editor's own, in this contents folder.
    Own(PathBuf),
    /// For a player: that of the editor that has this project open.
    EditorOf(PathBuf),
    /// For a player that cannot load code.
    Nowhere,
}

#[derive(Deserialize)]
struct EditorInstance {
    app_contents_path: PathBuf,
}

impl Origin {
    pub(super) fn editor_contents(&self) -> io::Result<PathBuf> {
        match self {
            Self::Own(contents) => Ok(contents.clone()),
            Self::EditorOf(project) => {
                let editor: Option<EditorInstance> = read_json(&project.join("Library").join("EditorInstance.json"))?;
                editor.map(|editor| editor.app_contents_path).ok_or_else(|| {
                    io::Error::other(format!(
                        "a player borrows it from its project's editor. Open {} in Unity on the player's machine, and \
                         send this again. Simple queries need no compiler.",
                        project.display()
                    ))
                })
            }
            Self::Nowhere => Err(io::Error::other(
                "this player was built with IL2CPP, which cannot load new code. Use a query without lambdas, a watch, \
                 an event or an [AITool] method, or build with the Mono scripting backend.",
            )),
        }
    }
}
