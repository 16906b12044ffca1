//! `logs --follow`.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;
use tokio::time::sleep;
use unity_mcp_protocol::operation::Arguments;

use super::{print, render};
use crate::answer::Answer;
use crate::tools::{Call, entry_id};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
const FIRST_PAGE: usize = 10;
const LATER_PAGES: usize = 1_000;

/// Prints the latest entries and then each new one, oldest first. Returns only a failure.
pub async fn logs(call: &Call<'_>, filters: Arguments, is_json: bool) -> Result<Answer> {
    // The newest entries at the last look, and how often each had repeated.
    let mut seen: Option<HashMap<Value, Value>> = None;
    loop {
        let (mut arguments, mut entries) = (filters.clone(), Vec::new());
        if seen.is_some() {
            arguments.insert("count".into(), FIRST_PAGE.into());
        }
        loop {
            let answer = call.run("get_logs", arguments.clone()).await;
            let Some(page) = answer.get::<Vec<Value>>("logs") else { return Ok(answer) };
            let has_caught_up = |seen: &HashMap<_, _>| page.iter().any(|entry| seen.contains_key(entry_id(entry)));
            let cursor = answer.get::<Value>("before").filter(|_| !seen.as_ref().is_none_or(has_caught_up));
            entries.extend(page);
            let Some(cursor) = cursor else { break };
            arguments.extend([("before".into(), cursor), ("count".into(), LATER_PAGES.into())]);
        }
        let known = seen.take().unwrap_or_default();
        let new = entries.iter().take_while(|entry| !known.contains_key(entry_id(entry))).count();
        let has_repeated = |entry: &&Value| known.get(entry_id(entry)).is_some_and(|count| *count != entry["count"]);
        for entry in entries[new..].iter().filter(has_repeated).rev().chain(entries[..new].iter().rev()) {
            print(&if is_json { format!("{entry}\n") } else { render::log_line(entry) })?;
        }
        let newest = entries.iter().take(FIRST_PAGE);
        seen = Some(newest.map(|entry| (entry_id(entry).clone(), entry["count"].clone())).collect());
        sleep(POLL_INTERVAL).await;
    }
}
