//! The checkout's programs and library, each built once per process when first asked for.

use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use unity_mcp_package::Platform;

static RELEASE: AtomicBool = AtomicBool::new(false);

/// Picks release builds. Call it before anything is started.
pub fn use_release() {
    RELEASE.store(true, Ordering::Relaxed);
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate lies in the checkout")
}

pub fn package() -> PathBuf {
    checkout().join("Unity/Assets/Plugins/UnityMCP")
}

pub fn target() -> PathBuf {
    checkout().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

pub fn server() -> PathBuf {
    static BUILT: OnceLock<bool> = OnceLock::new();
    built(&BUILT, "unity-mcp-server", format!("unity-mcp-server{}", consts::EXE_SUFFIX))
}

/// `unity-mcp`, with the server that it starts beside it.
pub fn client() -> PathBuf {
    static BUILT: OnceLock<bool> = OnceLock::new();
    server();
    built(&BUILT, "unity-mcp", format!("unity-mcp{}", consts::EXE_SUFFIX))
}

pub fn library() -> PathBuf {
    static BUILT: OnceLock<bool> = OnceLock::new();
    built(&BUILT, "unity-mcp-native", format!("{}unity_mcp_native{}", consts::DLL_PREFIX, consts::DLL_SUFFIX))
}

/// Cargo, in the checkout.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // What the outer cargo says of this crate would make build scripts that watch those variables run again.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(checkout());
    cargo
}

fn built(once: &OnceLock<bool>, package: &str, file: String) -> PathBuf {
    let release = RELEASE.load(Ordering::Relaxed);
    let succeeded = once.get_or_init(|| {
        env::var_os("UNITY_MCP_TEST_NO_BUILD").is_some_and(|value| value == "1") || {
            let profile: &[&str] = if release { &["--release"] } else { &["--quiet"] };
            let mut cargo = cargo();
            if let (true, Some(platform)) = (release && package == "unity-mcp", Platform::current()) {
                // It embeds the library, and would otherwise build one of its own.
                cargo.env(platform.variable(), library());
            }
            cargo.args(["build", "--package", package]).args(profile).status().is_ok_and(|status| status.success())
        }
    });
    assert!(succeeded, "{package} does not build; see cargo's errors above");
    target().join(if release { "release" } else { "debug" }).join(file)
}
