//! The latest operations, for the editor's window.

use std::collections::VecDeque;

use serde::Serialize;
use unity_mcp_protocol::operation::{preview, Outcome, Request};
use unity_mcp_protocol::{now, Timestamp};

const KEPT: usize = 30;
const PREVIEW_CHARS: usize = 120;

/// Newest first.
#[derive(Debug, Default, Serialize)]
pub struct Recent(VecDeque<Entry>);

#[derive(Debug, Serialize)]
struct Entry {
    #[serde(skip)]
    id: String,
    kind: String,
    preview: String,
    timestamp: Timestamp,
    state: &'static str,
}

impl Recent {
    pub fn begin(&mut self, id: &str, Request { kind, arguments }: &Request) {
        let preview = preview(arguments, PREVIEW_CHARS);
        self.0.truncate(KEPT - 1);
        self.0.push_front(Entry { id: id.to_owned(), kind: kind.clone(), preview, timestamp: now(), state: "pending" });
    }

    pub fn end(&mut self, id: &str, outcome: &Outcome) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.id == id) {
            entry.state = if outcome.success { "completed" } else { "failed" };
        }
    }
}
