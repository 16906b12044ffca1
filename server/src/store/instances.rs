//! The instances that a restarted server is to expect, and every project that it has seen.

use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};
use unity_mcp_protocol::instance::Identity;
use unity_mcp_protocol::tools::ProjectTool;

use super::{Writer, all, from_json, to_json};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Peer {
    pub identity: Identity,
    /// Our library's release. A minimal peer has none.
    pub version: Option<String>,
    /// Its process and its log file are on this machine.
    pub local: bool,
    #[serde(default)]
    pub tools: Vec<ProjectTool>,
}

impl Peer {
    /// Whether it remembers operations, so that sending one again is safe.
    pub fn is_library(&self) -> bool {
        self.version.is_some()
    }
}

impl Writer<'_> {
    pub fn remember(&self, peer: &Peer) -> Result<()> {
        self.run("INSERT OR IGNORE INTO projects VALUES (?)", [&peer.identity.project])?;
        self.run("REPLACE INTO instances VALUES (?, ?)", (&peer.identity.run, to_json(peer))).map(drop)
    }

    pub fn forget(&self, run: &str) -> Result<()> {
        self.run("DELETE FROM instances WHERE run = ?", [run]).map(drop)
    }
}

pub fn remembered(db: &Connection) -> Result<Vec<Peer>> {
    all(db, "SELECT peer FROM instances", [], |row| from_json(row, 0))
}

pub fn projects(db: &Connection) -> Result<Vec<String>> {
    all(db, "SELECT path FROM projects", [], |row| row.get(0))
}
