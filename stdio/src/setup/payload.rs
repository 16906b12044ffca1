//! The package that this program installs.

use anyhow::Result;
use unity_mcp_package::Files;

/// The bytes stay in the executable's file, and take no memory until they are read.
#[cfg(embedded)]
pub fn files() -> Result<Files> {
    static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/package.rs"));
    Ok(FILES.iter().map(|&(path, bytes)| (path.to_owned(), bytes.into())).collect())
}

#[cfg(not(embedded))]
pub fn files() -> Result<Files> {
    use anyhow::Context;
    use unity_mcp_package::{Platform, assemble};

    let program = std::env::current_exe()?;
    let library = Platform::current().map(|platform| (platform, program.with_file_name(platform.library_name())));
    assemble(library.as_slice()).context(
        "a debug build takes the package from its checkout and the library from its own folder; \
         run `cargo build --package unity-mcp-native`, or use a release build",
    )
}
