//! Packs what was built.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use unity_mcp_package::{FOLDER, Files, NAME, checkout, guid_in};
use unity_mcp_protocol::VERSION;

use super::cross::Target;
use super::{folder, write};
use crate::run;

impl Target {
    /// The one folder in the target's archive.
    pub fn archive_folder(&self) -> String {
        format!("unity-mcp-{VERSION}-{}", self.name)
    }

    pub fn archive(&self) -> PathBuf {
        let extension = if self.platform().os == "windows" { "zip" } else { "tar.gz" };
        folder().join(format!("{}.{extension}", self.archive_folder()))
    }
}

pub fn upm_tarball_path() -> PathBuf {
    folder().join(format!("{NAME}-{VERSION}.tgz"))
}

pub fn unity_package_path() -> PathBuf {
    folder().join(format!("UnityMCP-{VERSION}.unitypackage"))
}

pub fn programs(target: &Target, programs: &[PathBuf], stage: &Path) -> Result<()> {
    let name = target.archive_folder();
    write(&stage.join(&name).join("INSTALLING.md"), fs::read(checkout().join("docs/installing.md"))?)?;
    for file in programs.iter().chain([&checkout().join("LICENSE")]) {
        fs::copy(file, stage.join(&name).join(file.file_name().unwrap_or_default()))?;
    }
    if target.platform().os == "windows" {
        run(Command::new("python3").args(["-m", "zipfile", "-c"]).arg(target.archive()).arg(name).current_dir(stage))
    } else {
        tar(&target.archive(), stage, [name])
    }
}

pub fn upm_tarball(package: &Files, stage: &Path) -> Result<()> {
    package.iter().try_for_each(|(path, bytes)| write(&stage.join("package").join(path), bytes))?;
    tar(&upm_tarball_path(), stage, ["package"])
}

/// One folder for each asset, named by its GUID.
pub fn unity_package(package: &Files, stage: &Path) -> Result<()> {
    let mut guids = Vec::new();
    for (path, meta) in package {
        let Some(path) = path.strip_suffix(".meta") else { continue };
        let guid = guid_in(meta).with_context(|| format!("{path}.meta has no guid"))?;
        write(&stage.join(guid).join("pathname"), format!("{FOLDER}/{path}"))?;
        write(&stage.join(guid).join("asset.meta"), meta)?;
        package.get(path).map_or(Ok(()), |asset| write(&stage.join(guid).join("asset"), asset))?;
        guids.push(guid);
    }
    // Unity's own packages hold a tar of this name.
    tar(Path::new("archtemp.tar"), stage, guids)?;
    run(Command::new("gzip").arg("archtemp.tar").current_dir(stage))?;
    Ok(fs::copy(stage.join("archtemp.tar.gz"), unity_package_path()).map(drop)?)
}

pub fn checksums() -> Result<()> {
    run(Command::new("sh").args(["-c", "sha256sum -- * > SHA256SUMS"]).current_dir(folder()))
}

/// Unpacks any of these archives.
pub fn unpack(archive: &Path, into: &Path) -> Result<()> {
    fs::create_dir_all(into)?;
    if archive.extension().is_some_and(|extension| extension == "zip") {
        run(Command::new("python3").args(["-m", "zipfile", "-e"]).args([archive, into]))
    } else {
        run(Command::new("tar").arg("-xzf").arg(archive).current_dir(into))
    }
}

/// In the plainest format, so that every reader takes it.
fn tar(archive: &Path, stage: &Path, names: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> Result<()> {
    let options =
        ["--format=ustar", "--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--auto-compress", "-cf"];
    run(Command::new("tar").args(options).arg(archive).args(names).current_dir(stage))
}
