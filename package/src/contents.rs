//! The list in an installed package that tells its files from the user's.

use std::collections::BTreeSet;
use std::fmt;

use crate::Files;

pub const FILE: &str = "Contents.txt";

/// Paths with their checksums. During an upgrade a path has both its old one and its new one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents(BTreeSet<(String, u32)>);

impl Contents {
    pub(crate) fn of(files: &Files) -> Self {
        Self(files.iter().map(|(path, bytes)| (path.clone(), checksum(bytes))).collect())
    }

    /// Skips what is no entry, such as the marks of a merge conflict, and any path that leads out of the package.
    pub fn parse(text: &[u8]) -> Self {
        let entry = |line: &str| {
            let (sum, path) = line.split_once(' ')?;
            let stays_inside = path.split('/').all(|name| !name.starts_with('.') && !name.is_empty());
            let sum = u32::from_str_radix(sum, 16).ok()?;
            (stays_inside && !path.contains(['\\', ':'])).then(|| (path.to_owned(), sum))
        };
        Self(String::from_utf8_lossy(text).lines().filter_map(entry).collect())
    }

    pub fn union(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    /// Whether a release had these bytes at that path.
    pub fn has(&self, path: &str, bytes: &[u8]) -> bool {
        self.0.contains(&(path.to_owned(), checksum(bytes)))
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "# The files of Unity-MCP. `unity-mcp setup` replaces and removes only these.")?;
        self.0.iter().try_for_each(|(path, sum)| writeln!(formatter, "{sum:08x} {path}"))
    }
}

/// Ignores line ends, which version control converts.
pub fn checksum(text: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    text.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}
