//! Project paths, which decide the Unity that a request reaches.

use std::path::{Path, PathBuf};

/// The one spelling of a project's folder: absolute, with links resolved and no trailing slash.
/// Give it the folder itself: a clone's `Assets` is a link into the main project.
pub fn canonical(project: &Path) -> String {
    let resolved = dunce::canonicalize(project).unwrap_or_else(|_| project.components().collect());
    resolved.to_string_lossy().into_owned()
}

/// The project that `path` lies in.
pub fn enclosing(path: &Path) -> Option<PathBuf> {
    let is_project = |folder: &&Path| folder.join("Assets").is_dir() && folder.join("ProjectSettings").is_dir();
    path.ancestors().find(is_project).map(Path::to_path_buf)
}
