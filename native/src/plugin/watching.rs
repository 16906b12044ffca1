//! Ends watches, however their operations end, so that what they sampled is never lost.

use serde_json::Value;
use unity_mcp_protocol::wire::NamedAction;

use super::Plugin;
use crate::lock;

impl Plugin {
    /// Stores the series as a named result, and gives the summary.
    pub fn end_watch(&self, watch: u64) -> Option<Value> {
        let recording = lock(&self.watches).take(watch)?;
        let mut summary = recording.summary();
        if let Err(error) = self.write_named(&recording.name, NamedAction::Write, Some(recording.series())) {
            summary["series"] = format!("not stored: {error}").into();
        }
        Some(summary)
    }

    /// For when the domain that was sampling goes.
    pub fn end_watches(&self) {
        let running = lock(&self.watches).handles();
        for watch in running {
            self.end_watch(watch);
        }
    }
}
