//! Keeps the project's beacon file true.

use std::fs;
use std::path::{Path, PathBuf};

use unity_mcp_protocol::home::write_private;
use unity_mcp_protocol::instance::Beacon;
use unity_mcp_protocol::{PROTOCOL, VERSION};

use crate::lock;
use crate::plugin::Plugin;

pub struct Lamp<'a> {
    plugin: &'a Plugin,
    path: PathBuf,
    beacon: Beacon,
    written: Option<Beacon>,
}

impl<'a> Lamp<'a> {
    pub fn new(plugin: &'a Plugin, path: &Path, home: &Path) -> Self {
        let (pid, version, home) = (std::process::id(), VERSION.into(), home.into());
        let beacon = Beacon { pid, version, protocol: PROTOCOL, home, url: None, problem: None };
        Self { plugin, path: path.into(), beacon, written: None }
    }

    /// Without a `url`, the last one stays.
    pub fn show(&mut self, url: Option<&str>, problem: Option<String>) {
        self.beacon.url = url.map(str::to_owned).or(self.beacon.url.take());
        self.beacon.problem = problem;
        lock(&self.plugin.beacon).clone_from(&self.beacon);
        // The link works without it, so a failure only means another try at the next call.
        if self.written.as_ref() != Some(&self.beacon) && self.write().is_ok() {
            self.written = Some(self.beacon.clone());
        }
    }

    fn write(&self) -> std::io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_private(&self.path, &serde_json::to_vec(&self.beacon)?)
    }
}
