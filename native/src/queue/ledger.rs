//! The ids that this Unity has been sent, and the outcomes that the server has not acknowledged.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use unity_mcp_protocol::operation::Outcome;

use super::recent::Recent;

/// The server never repeats what it has acknowledged, so these only guard against a message that crossed the `ack`.
const REMEMBERED: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Open,
    Acknowledged,
}

#[derive(Debug, Default)]
pub struct Ledger {
    pub recent: Recent,
    standings: HashMap<String, Standing>,
    outcomes: VecDeque<(String, Arc<Outcome>)>,
    /// How many of `outcomes` have gone out on the present link.
    sent: usize,
    acknowledged: VecDeque<String>,
}

impl Ledger {
    pub fn standing(&self, id: &str) -> Option<Standing> {
        self.standings.get(id).copied()
    }

    pub fn open(&mut self, id: &str) {
        self.standings.insert(id.to_owned(), Standing::Open);
    }

    pub fn record(&mut self, id: String, outcome: Outcome) {
        self.recent.end(&id, &outcome);
        self.outcomes.push_back((id, Arc::new(outcome)));
    }

    pub fn acknowledge(&mut self, id: &str) {
        let Some(at) = self.outcomes.iter().position(|(known, _)| known == id) else { return };
        self.outcomes.remove(at);
        self.sent -= usize::from(at < self.sent);
        self.standings.insert(id.to_owned(), Standing::Acknowledged);
        self.acknowledged.push_back(id.to_owned());
        if self.acknowledged.len() > REMEMBERED {
            let oldest = self.acknowledged.pop_front().unwrap_or_default();
            if self.standing(&oldest) == Some(Standing::Acknowledged) {
                self.standings.remove(&oldest);
            }
        }
    }

    pub fn has_unsent(&self) -> bool {
        self.sent < self.outcomes.len()
    }

    pub fn take_unsent(&mut self) -> Vec<(String, Arc<Outcome>)> {
        let first = std::mem::replace(&mut self.sent, self.outcomes.len());
        self.outcomes.range(first..).cloned().collect()
    }

    /// For a new link.
    pub fn rewind(&mut self) {
        self.sent = 0;
    }

    pub fn is_settled(&self) -> bool {
        self.outcomes.is_empty()
    }
}
