//! Writes to named results, from the SDK's call until the spool takes them.

use serde_json::value::RawValue;
use unity_mcp_protocol::limits::VALUE_BYTES;
use unity_mcp_protocol::wire::{NamedAction, NamedWrite};

/// For this list and the spool together.
const HELD_BYTES: usize = 8 * VALUE_BYTES;
const NAME_BYTES: usize = 256;

#[derive(Default)]
pub struct Named {
    writes: Vec<NamedWrite>,
    bytes: usize,
    /// What the spool holds.
    pub spooled_bytes: usize,
}

impl Named {
    /// An error completes "was not stored: ...".
    pub fn push(&mut self, name: &str, action: NamedAction, value: Option<Box<RawValue>>) -> Result<(), String> {
        if name.trim().is_empty() || name.len() > NAME_BYTES {
            return Err(format!("a name must have 1 to {NAME_BYTES} bytes."));
        }
        let write = NamedWrite { name: name.to_owned(), action, value, timestamp: unity_mcp_protocol::now() };
        if self.bytes + self.spooled_bytes + size(&write) > HELD_BYTES {
            return Err(format!("{} MB of results are already waiting for the server.", HELD_BYTES >> 20));
        }
        self.bytes += size(&write);
        self.writes.push(write);
        Ok(())
    }

    pub fn take(&mut self) -> Vec<NamedWrite> {
        self.spooled_bytes += std::mem::take(&mut self.bytes);
        std::mem::take(&mut self.writes)
    }
}

pub fn size(write: &NamedWrite) -> usize {
    size_of::<NamedWrite>() + write.name.len() + write.value.as_ref().map_or(0, |value| value.get().len())
}
