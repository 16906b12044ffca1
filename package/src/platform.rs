//! The systems that Unity's editor runs on.

use std::env::consts;

pub(crate) const FOLDER: &str = "Native";

#[derive(Debug, PartialEq)]
pub struct Platform {
    pub name: &'static str,
    /// Rust's name for the system.
    pub os: &'static str,
    /// Rust's name for the processor.
    pub arch: &'static str,
}

pub const PLATFORMS: &[Platform] = &[
    Platform { name: "linux-x64", os: "linux", arch: "x86_64" },
    Platform { name: "macos-arm64", os: "macos", arch: "aarch64" },
    Platform { name: "macos-x64", os: "macos", arch: "x86_64" },
    Platform { name: "windows-arm64", os: "windows", arch: "aarch64" },
    Platform { name: "windows-x64", os: "windows", arch: "x86_64" },
];

impl Platform {
    pub fn find(os: &str, arch: &str) -> Option<&'static Self> {
        PLATFORMS.iter().find(|platform| platform.os == os && platform.arch == arch)
    }

    pub fn current() -> Option<&'static Self> {
        Self::find(consts::OS, consts::ARCH)
    }

    /// The name that cargo gives the library, which `DllImport` finds unchanged.
    pub fn library_name(&self) -> &'static str {
        match self.os {
            "windows" => "unity_mcp_native.dll",
            "macos" => "libunity_mcp_native.dylib",
            _ => "libunity_mcp_native.so",
        }
    }

    /// The library's folder in the package.
    pub fn folder(&self) -> String {
        format!("{FOLDER}/{}", self.name)
    }

    pub fn library_path(&self) -> String {
        format!("{}/{}", self.folder(), self.library_name())
    }

    /// Names this platform's library to the build of `unity-mcp`, which otherwise builds its own.
    pub fn variable(&self) -> String {
        format!("UNITY_MCP_LIBRARY_{}", self.name.to_uppercase().replace('-', "_"))
    }
}
