//! Log entries, as Unity reports them and as the history gives them back.

use serde::{Deserialize, Serialize};

use crate::{Timestamp, is_default};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    /// Given by the history, unless a minimal peer chose one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log_id: Option<String>,
    pub level: Level,
    pub message: String,
    pub timestamp: Timestamp,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stack_trace: String,
    /// The operation whose code was running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operation_id: Option<String>,
    /// How many equal entries this one stands for; absent for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// Taken from the Console afterwards, so `timestamp` is when it was found.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recovered: bool,
}
