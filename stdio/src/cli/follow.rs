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
const PAGE: usize = 1_000;

/// Prints the latest entries and then each new one, oldest first. Returns only a failure.
pub async fn logs(call: &Call<'_>, mut filters: Arguments, is_json: bool) -> Result<Answer> {
    // The entries of the last look, and how often each had repeated.
    let mut seen: Option<HashMap<Value, Value>> = None;
    loop {
        let (mut arguments, mut entries, mut latest) = (filters.clone(), Vec::new(), None);
        loop {
            let answer = call.run("get_logs", arguments.clone()).await;
            let Some(page) = answer.get::<Vec<Value>>("logs") else { return Ok(answer) };
            entries.extend(page);
            latest = latest.or(answer.get::<u64>("latest"));
            let Some(cursor) = answer.get("before").filter(|_| seen.is_some()) else { break };
            arguments.insert("before".into(), cursor);
        }
        let known = seen.take().unwrap_or_default();
        for entry in entries.iter().rev().filter(|entry| known.get(entry_id(entry)) != Some(&entry["count"])) {
            print(&if is_json { format!("{entry}\n") } else { render::log_line(entry) })?;
        }
        seen = Some(entries.iter().map(|entry| (entry_id(entry).clone(), entry["count"].clone())).collect());
        // The last entry is read again, since a repeat only raises its count.
        let after = latest.unwrap_or_default().saturating_sub(1);
        filters.extend([("after".into(), after.into()), ("count".into(), PAGE.into()), ("offset".into(), 0.into())]);
        sleep(POLL_INTERVAL).await;
    }
}
