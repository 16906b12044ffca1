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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::value::to_raw_value;

    use super::*;

    type Results = BTreeMap<String, Vec<String>>;

    fn write(name: u8, action: NamedAction, value: impl serde::Serialize) -> NamedWrite {
        NamedWrite { name: name.to_string(), action, value: to_raw_value(&value).ok(), timestamp: 0 }
    }

    fn apply(results: &mut Results, write: &NamedWrite) {
        let items = results.entry(write.name.clone()).or_default();
        if write.action != NamedAction::Append {
            items.clear();
        }
        items.extend(write.value.iter().filter(|_| write.action != NamedAction::Clear).map(ToString::to_string));
    }

    #[derive(Default)]
    struct Server {
        results: Results,
        sequences: BTreeMap<String, u64>,
    }

    impl Server {
        fn receive(&mut self, spool: &mut Spool) -> Option<Batch> {
            let batch: Batch = serde_json::from_str(&spool.next_message()?).unwrap();
            let last = self.sequences.entry(batch.stream.clone()).or_default();
            if batch.sequence > *last {
                *last = batch.sequence;
                batch.named.iter().for_each(|write| apply(&mut self.results, write));
            }
            Some(batch)
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn results_arrive_once_through_lost_acknowledgements_and_crashes(
            events in prop::collection::vec((0..9u8, 0..3u8), 0..80),
        ) {
            let folder = tempfile::tempdir()?;
            let path = folder.path().join("results.jsonl");
            let (mut spool, mut server, mut wanted) = (Spool::open(path.clone()), Server::default(), Results::new());
            for (at, (event, name)) in events.into_iter().enumerate() {
                match event {
                    0..=4 => {
                        let action = [NamedAction::Write, NamedAction::Clear].get(usize::from(event)).copied();
                        let write = write(name, action.unwrap_or(NamedAction::Append), at);
                        apply(&mut wanted, &write);
                        spool.add(vec![write])?;
                    }
                    5 => {
                        while server.receive(&mut spool).is_some() {}
                        spool.rewind();
                    }
                    6 | 7 => {
                        server.receive(&mut spool).inspect(|batch| spool.acknowledge(&batch.stream, batch.sequence));
                    }
                    _ => {
                        File::options().create(true).append(true).open(&path)?.write_all(b"{\"stream\":\"torn")?;
                        spool = Spool::open(path.clone());
                    }
                }
            }
            while let Some(batch) = server.receive(&mut spool) {
                spool.acknowledge(&batch.stream, batch.sequence);
            }
            prop_assert_eq!((server.results, spool.bytes()), (wanted, 0));
        }
    }

    #[test]
    fn a_name_written_over_and_over_keeps_the_file_small() {
        let folder = tempfile::tempdir().unwrap();
        let mut spool = Spool::open(folder.path().join("results.jsonl"));
        for _ in 0..100 {
            spool.add(vec![write(0, NamedAction::Write, "x".repeat(SLACK_BYTES / 16))]).unwrap();
        }
        assert!(fs::metadata(&spool.path).unwrap().len().max(spool.bytes() as u64) < 2 * SLACK_BYTES as u64);
    }
}
