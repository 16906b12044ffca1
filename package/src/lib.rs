//! The Unity package as users get it: the checkout's sources, native libraries, and a list of its contents.

pub mod contents;
mod meta;
mod platform;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use meta::{guid_in, meta_for};
pub use platform::{PLATFORMS, Platform};
use walkdir::WalkDir;

/// The package's name in Unity's Package Manager.
pub const NAME: &str = "com.unity-mcp.bridge";

/// Where the package lies in a project.
pub const FOLDER: &str = "Assets/Plugins/UnityMCP";

/// Files by their path in the package, which has forward slashes.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// A built native library.
pub type Library = (&'static Platform, PathBuf);

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate lies in the checkout")
}

pub fn sources() -> PathBuf {
    checkout().join("Unity").join(FOLDER)
}

pub fn assemble(libraries: &[Library]) -> io::Result<Files> {
    let root = sources();
    let mut files = Files::new();
    let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(&root).into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry?;
        if let (true, Ok(path)) = (entry.file_type().is_file(), entry.path().strip_prefix(&root)) {
            files.insert(path.to_string_lossy().replace('\\', "/"), read(entry.path())?);
        }
    }
    files.extend([meta::folder(platform::FOLDER), meta::text(contents::FILE)]);
    // Listed before the libraries are added, so that teammates on different systems get the same list.
    files.insert(contents::FILE.to_owned(), contents::Contents::of(&files).to_string().into_bytes().into());
    for (platform, library) in libraries {
        files.extend([meta::folder(&platform.folder()), meta::library(platform)]);
        files.insert(platform.library_path(), read(library)?);
    }
    Ok(files)
}

fn read(path: &Path) -> io::Result<Cow<'static, [u8]>> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()));
    fs::read(path).map(Cow::Owned).map_err(named)
}
