//! Log entries, held in memory until the server has stored them.

use std::collections::VecDeque;

use tokio_tungstenite::tungstenite::Utf8Bytes;
use unity_mcp_protocol::log::{Level, LogEntry};
use unity_mcp_protocol::wire::{Batch, FromUnity};

use super::{absorb, batch_length, new_stream, WINDOW_BYTES};

const HELD_BYTES: usize = 64 << 20;

/// The entries that are in no batch yet.
#[derive(Default)]
pub struct Logs {
    entries: VecDeque<LogEntry>,
    bytes: usize,
    dropped: u64,
}

impl Logs {
    pub fn push(&mut self, entry: LogEntry) {
        if absorb(self.entries.back_mut(), &entry) {
            return;
        }
        self.bytes += size(&entry);
        self.entries.push_back(entry);
        if self.bytes > HELD_BYTES {
            // Errors go last, since a flood must not hide the error that someone will ask about.
            self.drop_oldest(|entry| entry.level != Level::Error);
            self.drop_oldest(|_| true);
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn take_batch(&mut self) -> Vec<LogEntry> {
        let length = batch_length(self.entries.iter().map(size));
        let mut batch: Vec<_> = self.entries.drain(..length).collect();
        self.bytes -= batch.iter().map(size).sum::<usize>();
        if self.dropped > 0 {
            let message = format!(
                "Unity-MCP dropped {} log messages, because more than {} MB were waiting for the server.",
                std::mem::take(&mut self.dropped),
                HELD_BYTES >> 20
            );
            let timestamp = unity_mcp_protocol::now();
            batch.push(LogEntry { level: Level::Warning, message, timestamp, ..LogEntry::default() });
        }
        if self.entries.is_empty() {
            self.entries.shrink_to(1024);
        }
        batch
    }

    /// Frees an eighth at a time, so that the cost per entry stays constant.
    fn drop_oldest(&mut self, may_go: impl Fn(&LogEntry) -> bool) {
        self.entries.retain(|entry| {
            let goes = self.bytes > HELD_BYTES - HELD_BYTES / 8 && may_go(entry);
            if goes {
                self.bytes -= size(entry);
                self.dropped += entry.count.unwrap_or(1);
            }
            !goes
        });
    }
}

fn size(entry: &LogEntry) -> usize {
    size_of::<LogEntry>() + entry.message.len() + entry.stack_trace.len()
}

/// The batches that have been sent and not acknowledged.
pub struct LogStream {
    id: String,
    sequence: u64,
    unacknowledged: VecDeque<(u64, Utf8Bytes)>,
}

impl Default for LogStream {
    fn default() -> Self {
        Self { id: new_stream(), sequence: 0, unacknowledged: VecDeque::new() }
    }
}

impl LogStream {
    pub fn has_room(&self) -> bool {
        self.unacknowledged().map(|text| text.len()).sum::<usize>() < WINDOW_BYTES
    }

    pub fn seal(&mut self, logs: Vec<LogEntry>) -> Utf8Bytes {
        self.sequence += 1;
        let batch = Batch { stream: self.id.clone(), sequence: self.sequence, logs, named: Vec::new() };
        let text = Utf8Bytes::from(FromUnity::Batch(batch).encode());
        self.unacknowledged.push_back((self.sequence, text.clone()));
        text
    }

    pub fn acknowledge(&mut self, stream: &str, sequence: u64) {
        if stream == self.id {
            self.unacknowledged.retain(|(own, _)| *own > sequence);
        }
    }

    pub fn unacknowledged(&self) -> impl Iterator<Item = Utf8Bytes> + '_ {
        self.unacknowledged.iter().map(|(_, text)| text.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overflow_keeps_errors_and_the_newest_and_counts_the_rest() {
        let mut logs = Logs::default();
        logs.push(LogEntry { level: Level::Error, message: "the red one".into(), ..LogEntry::default() });
        for number in 0..2000 {
            logs.push(LogEntry { message: number.to_string(), stack_trace: "x".repeat(60_000), ..LogEntry::default() });
            assert!(logs.bytes() <= HELD_BYTES);
        }
        let batches = std::iter::from_fn(|| Some(logs.take_batch()).filter(|batch| !batch.is_empty()));
        let (notes, kept): (Vec<_>, Vec<_>) = batches.flatten().partition(|entry| entry.level == Level::Warning);
        assert_eq!((&*kept[0].message, &*kept[kept.len() - 1].message), ("the red one", "1999"));
        assert_eq!(notes.len(), 1);
        assert!(notes[0].message.contains(&format!("dropped {} log", 2001 - kept.len())), "{}", notes[0].message);
    }
}
