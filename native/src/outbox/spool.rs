//! Batches of named results, kept in a file until the server acknowledges them.
//!
//! A batch is written, with its stream and sequence, before it is sent. So when a later run delivers the file, the
//! server can tell which batches it already has.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use unity_mcp_protocol::home::write_private;
use unity_mcp_protocol::wire::{Batch, FromUnity, NamedAction, NamedWrite};

use super::named::size;
use super::{batch_length, new_stream, WINDOW_BYTES};

/// The file is rewritten when it has grown by its own size and this much.
const SLACK_BYTES: usize = 1 << 20;

pub struct Spool {
    path: PathBuf,
    stream: String,
    sequence: u64,
    batches: VecDeque<Batch>,
    bytes: usize,
    /// How many of `batches` have gone out on the present link.
    sent: usize,
    /// What may still be appended to the file; nothing while the file is in doubt.
    room: usize,
}

impl Spool {
    /// Takes over what earlier runs left. A line that a crash cut short was never sent, and is passed over.
    pub fn open(path: PathBuf) -> Self {
        let file = fs::read(&path).unwrap_or_default();
        let batches: VecDeque<Batch> =
            file.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect();
        let bytes = batches.iter().map(weight).sum();
        Self { path, stream: new_stream(), sequence: 0, batches, bytes, sent: 0, room: 0 }
    }

    /// After an error the writes are still delivered, unless Unity ends first.
    pub fn add(&mut self, mut writes: Vec<NamedWrite>) -> io::Result<()> {
        let first = self.batches.len();
        drop_superseded(&mut writes, &mut HashSet::new());
        let mut writes = VecDeque::from(writes);
        while !writes.is_empty() {
            self.sequence += 1;
            let named = writes.drain(..batch_length(writes.iter().map(size))).collect();
            let batch = Batch { stream: self.stream.clone(), sequence: self.sequence, logs: Vec::new(), named };
            self.bytes += weight(&batch);
            self.batches.push_back(batch);
        }
        let lines = self.lines(first)?;
        match std::mem::take(&mut self.room).checked_sub(lines.len()) {
            Some(room) => {
                File::options().append(true).open(&self.path)?.write_all(&lines)?;
                self.room = room;
                Ok(())
            }
            None => self.compact(),
        }
    }

    /// The next message, unless enough are on their way.
    pub fn next_message(&mut self) -> Option<String> {
        let batch = self.batches.get(self.sent)?;
        if self.batches.range(..self.sent).map(weight).sum::<usize>() >= WINDOW_BYTES {
            return None;
        }
        self.sent += 1;
        Some(FromUnity::Batch(batch.clone()).encode())
    }

    pub fn acknowledge(&mut self, stream: &str, sequence: u64) {
        let covered = |batch: &Batch| batch.stream == stream && batch.sequence <= sequence;
        while let Some(at) = self.batches.range(..self.sent).position(covered) {
            self.bytes -= self.batches.remove(at).as_ref().map_or(0, weight);
            self.sent -= 1;
            if self.batches.is_empty() {
                // If this fails, the server passes over what a later run sends again.
                let _ = File::create(&self.path);
            }
        }
    }

    /// For a new link.
    pub fn rewind(&mut self) {
        self.sent = 0;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Keeps the file small when a game writes one name every frame and no server runs.
    fn compact(&mut self) -> io::Result<()> {
        let mut unsent = self.batches.split_off(self.sent);
        let mut replaced = HashSet::new();
        unsent.iter_mut().rev().for_each(|batch| drop_superseded(&mut batch.named, &mut replaced));
        self.batches.extend(unsent.into_iter().filter(|batch| !batch.named.is_empty()));
        self.bytes = self.batches.iter().map(weight).sum();
        let lines = self.lines(0)?;
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_private(&self.path, &lines)?;
        self.room = lines.len() + SLACK_BYTES;
        Ok(())
    }

    fn lines(&self, first: usize) -> io::Result<Vec<u8>> {
        let mut lines = Vec::new();
        for batch in self.batches.range(first..) {
            serde_json::to_writer(&mut lines, batch)?;
            lines.push(b'\n');
        }
        Ok(lines)
    }
}

/// Removes what a later write or clear makes pointless. `replaced` has the names that later batches replace.
fn drop_superseded(writes: &mut Vec<NamedWrite>, replaced: &mut HashSet<String>) {
    writes.reverse();
    writes.retain(|write| {
        !replaced.contains(&write.name) && (write.action == NamedAction::Append || replaced.insert(write.name.clone()))
    });
    writes.reverse();
}

fn weight(batch: &Batch) -> usize {
    size_of::<Batch>() + batch.named.iter().map(size).sum::<usize>()
}
