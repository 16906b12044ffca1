//! Log entries, as Unity reports them and as the history gives them back.

use serde::{Deserialize, Deserializer, Serialize};

use crate::{Timestamp, is_default, now};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", from = "String")]
pub enum Level {
    #[default]
    Info,
    Warning,
    Error,
}

impl Level {
    /// Also reads Unity's own names for log types, in any case.
    pub fn named(name: &str) -> Self {
        match &*name.trim().to_ascii_lowercase() {
            "warning" | "warn" => Self::Warning,
            "error" | "exception" | "assert" => Self::Error,
            _ => Self::Info,
        }
    }
}

impl From<String> for Level {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    /// Given by the history, unless a minimal peer chose one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log_id: Option<String>,
    #[serde(default)]
    pub level: Level,
    pub message: String,
    #[serde(default = "now", deserialize_with = "number_or_now")]
    pub timestamp: Timestamp,
    #[serde(default, deserialize_with = "text_or_null", skip_serializing_if = "String::is_empty")]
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

/// An entry is worth keeping even when its peer writes times in some other way.
fn number_or_now<'de, D: Deserializer<'de>>(from: D) -> Result<Timestamp, D::Error> {
    Ok(serde_json::Value::deserialize(from)?.as_f64().map_or_else(now, |time| time as Timestamp))
}

fn text_or_null<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}
