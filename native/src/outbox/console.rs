//! Tells which of the Console's rows the log hook has not reported: those from before we loaded, or from a reload.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The main thread reads at most this many rows at a time: the newest.
const ROWS_PER_READING: usize = 10_000;
const REMEMBERED: usize = 2 * ROWS_PER_READING;
/// The Console cuts long messages, so only the start can be compared.
const COMPARED_UNITS: usize = 256;

type Key = u64;

#[derive(Default)]
pub struct Console {
    /// How many rows there were at the last reading.
    rows: usize,
    /// The last of those rows.
    read: VecDeque<Key>,
    /// What the hook has reported since.
    heard: VecDeque<Key>,
    /// Reported before the last reading and not found in it, as when another thread's row was still on its way.
    overdue: HashMap<Key, usize>,
    /// During a reading, the rows that are no news.
    expected: HashMap<Key, usize>,
}

impl Console {
    pub fn hear(&mut self, message: &[u16]) {
        remember(&mut self.heard, key(message));
    }

    pub fn rows_known(&self) -> usize {
        self.rows
    }

    /// Gives the first row to read. `last_known` is the row that now stands where the last reading ended.
    pub fn begin(&mut self, rows: usize, last_known: &[u16]) -> usize {
        self.overdue = std::mem::take(&mut self.expected);
        let mut first = std::mem::replace(&mut self.rows, rows);
        // Rows have gone, but some may have stayed, as compiler errors do when the Console is cleared.
        if first > rows || self.read.back() != Some(&key(last_known)) {
            first = 0;
            self.read.drain(..).for_each(|key| *self.overdue.entry(key).or_default() += 1);
        }
        self.heard.drain(..).for_each(|key| *self.expected.entry(key).or_default() += 1);
        first.max(rows.saturating_sub(ROWS_PER_READING))
    }

    /// Whether the next row has not been reported yet.
    pub fn is_news(&mut self, text: &[u16]) -> bool {
        let key = key(text);
        remember(&mut self.read, key);
        // Reported after the reading began.
        self.heard.drain(..).for_each(|key| *self.expected.entry(key).or_default() += 1);
        let mut counts = [&mut self.overdue, &mut self.expected].into_iter().filter_map(|keys| keys.get_mut(&key));
        counts.find(|count| **count > 0).map(|count| *count -= 1).is_none()
    }
}

fn remember(keys: &mut VecDeque<Key>, key: Key) {
    if keys.len() == REMEMBERED {
        keys.pop_front();
    }
    keys.push_back(key);
}

/// By the first line, since a row has its stack trace after the message.
fn key(text: &[u16]) -> Key {
    let start = &text[..text.len().min(COMPARED_UNITS)];
    let mut hasher = DefaultHasher::new();
    start.split(|unit| [b'\n', b'\r', 0].map(u16::from).contains(unit)).next().hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn units(text: &str) -> Vec<u16> {
        text.encode_utf16().collect()
    }

    fn read<'a>(console: &mut Console, rows: &[&'a str]) -> Vec<&'a str> {
        let last_known = console.rows_known().checked_sub(1).and_then(|row| rows.get(row)).unwrap_or(&"");
        let first = console.begin(rows.len(), &units(last_known));
        rows[first..].iter().copied().filter(|row| console.is_news(&units(row))).collect()
    }

    #[test]
    fn each_row_is_reported_once_by_the_hook_or_by_a_reading() {
        let mut console = Console::default();
        assert_eq!(read(&mut console, &["early", "error"]), ["early", "error"]);
        console.hear(&units("twice"));
        console.hear(&units("late"));
        assert_eq!(read(&mut console, &["early", "error", "twice\nat Foo", "twice"]), ["twice"]);
        assert_eq!(read(&mut console, &["early", "error", "twice\nat Foo", "twice", "late"]), [""; 0]);
        assert_eq!(read(&mut console, &["error", "after a clear"]), ["after a clear"]);
    }
}
