//! Holds the indexed search equal to a plain reading of every entry.

use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use unity_mcp_protocol::log::{Level, LogEntry};

use super::Store;
use super::log_search::{self, Filter};

fn level() -> impl Strategy<Value = Level> {
    select(&[Level::Info, Level::Warning, Level::Error][..])
}

fn word(words: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(words).prop_map(str::to_owned)
}

prop_compose! {
    fn entry()(
        project in word(&["/a", "/b"]),
        level in level(),
        words in prop::collection::vec(word(&["Red", "É", "%", "\n", "rEd ", "é_"]), 0..3),
        jitter in 0..12_i64,
        operation_id in option::of(word(&["one", "two"])),
        // A large stack trace soon fills a block.
        trace in select(&[0, 0, 0, 150_000][..]),
    ) -> (String, LogEntry) {
        let (message, stack_trace) = (words.concat(), "x".repeat(trace));
        (project, LogEntry { level, message, timestamp: jitter, operation_id, stack_trace, ..LogEntry::default() })
    }
}

prop_compose! {
    fn filter()(
        level in option::weighted(0.3, level()),
        contains in option::weighted(0.4, word(&["RED", "é", "%", "_", "dr", "d\n"])),
        since in option::weighted(0.3, 0..40_i64),
        before in option::weighted(0.3, (0..40_i64, 0..90_i64)),
        after in prop_oneof![Just(0), 0..90_i64],
        operation in option::weighted(0.3, word(&["one"])),
        project in option::weighted(0.3, word(&["/a"])),
    ) -> Filter {
        Filter { level, contains, since, before, after, operation, project }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_page_is_what_reading_every_entry_gives(
        mut entries in prop::collection::vec(entry(), 40..90),
        searches in prop::collection::vec((filter(), 0..25_usize, 0..12_usize), 60),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, reader) = Store::open(&folder.path().join("history.db"), 1 << 30).unwrap();
        for (row, (project, entry)) in (1..).zip(&mut entries) {
            entry.timestamp += row / 3;
            entry.message.push_str(&format!("#{row}"));
            entry.log_id = Some(format!("name-{row}"));
            store.write(|writer| writer.add_log(project, entry)).unwrap();
        }
        for (filter, offset, count) in searches {
            let Filter { level, contains, since, before, after, operation, project } = &filter;
            let matching = (1..).zip(&entries).filter(|(row, (own_project, entry))| {
                level.is_none_or(|level| level == entry.level)
                    && contains.as_ref().is_none_or(|text| entry.message.to_lowercase().contains(&text.to_lowercase()))
                    && since.is_none_or(|since| entry.timestamp >= since)
                    && before.is_none_or(|before| (entry.timestamp, *row) < before)
                    && row > after
                    && (operation.is_none() || *operation == entry.operation_id)
                    && project.as_ref().is_none_or(|project| project == own_project)
            });
            let mut expected: Vec<_> = matching.map(|(row, (_, entry))| (entry.timestamp, row)).collect();
            expected.sort_by(|one, other| other.cmp(one));
            let page = reader.read(|db| log_search::page(db, &filter, (offset, count))).unwrap();
            prop_assert_eq!(page.total, expected.len());
            let keys: Vec<_> = page.logs.iter().map(|log| log.key).collect();
            prop_assert_eq!(keys, expected.into_iter().skip(offset).take(count).collect::<Vec<_>>());
        }
        for (_, entry) in &entries {
            let found = reader.read(|db| log_search::entry(db, entry.log_id.as_ref().unwrap())).unwrap();
            prop_assert!(found.is_some_and(|log| log.entry == *entry));
        }
    }
}
