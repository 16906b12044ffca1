//! Embeds the package and the native library, since cargo installs only executables.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use unity_mcp_package::{Library, PLATFORMS, Platform, assemble, checkout, sources};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rustc-check-cfg=cfg(embedded)");
    watch(Path::new("build.rs"));
    // A debug build reads the checkout when it runs, so that editing C# or the library rebuilds nothing here.
    if env::var("PROFILE")? != "release" {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    watch(&sources());
    let mut table = String::new();
    for (index, (path, bytes)) in assemble(&libraries(&out)?)?.iter().enumerate() {
        fs::write(out.join(index.to_string()), bytes)?;
        writeln!(table, "({path:?}, include_bytes!(\"{index}\")),")?;
    }
    fs::write(out.join("package.rs"), format!("&[{table}]"))?;
    println!("cargo::rustc-cfg=embedded");
    Ok(())
}

/// The libraries that variables name; with none named, the target's own.
fn libraries(out: &Path) -> Result<Vec<Library>> {
    let mut libraries = Vec::new();
    for platform in PLATFORMS {
        println!("cargo::rerun-if-env-changed={}", platform.variable());
        if let Some(library) = env::var_os(platform.variable()).map(PathBuf::from) {
            watch(&library);
            libraries.push((platform, library));
        }
    }
    let target = Platform::find(&env::var("CARGO_CFG_TARGET_OS")?, &env::var("CARGO_CFG_TARGET_ARCH")?);
    // Unity runs on no musl system.
    let target = target.filter(|_| env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|libc| libc != "musl"));
    if let (true, Some(platform)) = (libraries.is_empty(), target) {
        libraries.push((platform, build_library(out)?.join(platform.library_name())));
    }
    Ok(libraries)
}

/// Uses a target folder of its own, since the cargo that runs this script has locked the usual one.
fn build_library(out: &Path) -> Result<PathBuf> {
    ["native", "net", "protocol", "Cargo.toml", "Cargo.lock"].iter().for_each(|source| watch(&checkout().join(source)));
    let (target, folder) = (env::var("TARGET")?, out.join("native"));
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--release", "--package", "unity-mcp-native", "--target", &target])
        .envs([("CARGO_TARGET_DIR", &folder), ("CARGO_BUILD_BUILD_DIR", &folder)])
        .current_dir(checkout())
        .status()?;
    if !status.success() {
        return Err("the native library does not build; see cargo's errors above".into());
    }
    Ok(folder.join(target).join("release"))
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
