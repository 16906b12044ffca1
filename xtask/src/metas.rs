//! Unity ignores a package's file or folder that has no `.meta`, and references rely on its GUID never changing.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use unity_mcp_package::{guid_in, meta_for, sources};
use walkdir::WalkDir;

pub fn write() -> Result<()> {
    let (missing, orphaned) = survey()?;
    for path in missing {
        let (name, text) = meta_for(&path, sources().join(&path).is_dir());
        fs::write(sources().join(&name), text)?;
        println!("wrote {name}");
    }
    for path in orphaned {
        fs::remove_file(&path)?;
        println!("removed {}", path.display());
    }
    Ok(())
}

pub fn check() -> Result<()> {
    let (missing, orphaned) = survey()?;
    ensure!(
        missing.is_empty() && orphaned.is_empty(),
        "run `cargo xtask metas`. Without a .meta: {missing:?}. Orphaned: {orphaned:?}"
    );
    Ok(())
}

/// The paths in the package that lack a `.meta`, and the `.meta` files that describe nothing.
fn survey() -> Result<(Vec<String>, Vec<PathBuf>)> {
    let (mut missing, mut orphaned, mut guids) = (Vec::new(), Vec::new(), HashMap::new());
    let is_imported = |name: &str| !name.starts_with('.') && !name.ends_with('~');
    let entries = WalkDir::new(sources()).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| is_imported(&entry.file_name().to_string_lossy())) {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "meta") {
            if !PathBuf::from(format!("{}.meta", path.display())).exists() {
                missing.push(path.strip_prefix(sources())?.to_string_lossy().replace('\\', "/"));
            }
        } else if !path.with_extension("").exists() {
            orphaned.push(path);
        } else {
            let twin = guids.insert(guid_in(&fs::read(&path)?).map(str::to_owned), path.clone());
            ensure!(twin.is_none(), "{path:?} has the GUID of {twin:?}; delete the newer and run `cargo xtask metas`");
        }
    }
    Ok((missing, orphaned))
}
