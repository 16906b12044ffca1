//! Compiled snippets, for as long as the assemblies that they were compiled against stay the same.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Snippet, Source};

const GENERATION_BYTES: usize = 16 << 20;

/// Holds two generations. When the recent one is full, what was not used during it is dropped.
#[derive(Default)]
pub struct Cache {
    fingerprint: u64,
    recent: HashMap<Source, Arc<Snippet>>,
    recent_bytes: usize,
    older: HashMap<Source, Arc<Snippet>>,
}

impl Cache {
    pub fn get(&mut self, fingerprint: u64, source: &Source) -> Option<Arc<Snippet>> {
        if fingerprint != self.fingerprint {
            return None;
        }
        if let Some((source, snippet)) = self.older.remove_entry(source) {
            self.insert(fingerprint, source, snippet);
        }
        self.recent.get(source).cloned()
    }

    pub fn insert(&mut self, fingerprint: u64, source: Source, snippet: Arc<Snippet>) {
        if fingerprint != self.fingerprint {
            *self = Self { fingerprint, ..Self::default() };
        }
        if self.recent_bytes >= GENERATION_BYTES {
            self.older = std::mem::take(&mut self.recent);
            self.recent_bytes = 0;
        }
        self.recent_bytes += source.code.len() + snippet.image.len();
        self.recent.insert(source, snippet);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compiler::Form;

    #[test]
    fn keeps_what_is_in_use_within_its_bound_and_for_one_environment() {
        let source = |number: usize| Source { code: number.to_string(), form: Form::Statements };
        let megabyte = Arc::new(Snippet { description: ().into(), image: vec![0; 1 << 20].into() });
        let mut cache = Cache::default();
        for number in 0..100 {
            cache.insert(1, source(number), megabyte.clone());
            assert!(cache.get(1, &source(0)).is_some());
        }
        assert!(cache.recent.len() + cache.older.len() <= 32);
        assert!(cache.get(1, &source(1)).is_none());
        assert!(cache.get(2, &source(0)).is_none());
    }
}
