//! A tool's answer. Values stay as JSON text, so that nothing here rounds a number or parses more than it needs.

mod cut;
mod images;
mod page;

pub use cut::width;
pub use page::Paging;

use hyper::StatusCode;
use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

/// The fields that say what was asked for, even when they are empty.
const ALWAYS_KEPT: [&str; 7] = ["success", "complete", "logId", "result", "value", "instances", "names"];

#[derive(Debug, Default)]
pub struct Answer {
    pub status: StatusCode,
    pub images: Vec<images::Image>,
    fields: IndexMap<String, Box<RawValue>>,
}

impl Answer {
    pub fn parse(status: StatusCode, body: &[u8]) -> serde_json::Result<Self> {
        Ok(Self { status, images: Vec::new(), fields: serde_json::from_slice(body)? })
    }

    pub fn success(result: impl Serialize) -> Self {
        Self::default().with("success", true).with("result", result)
    }

    pub fn failure(error: impl Into<String>) -> Self {
        Self::default().with("success", false).with("error", error.into())
    }

    pub fn raw(&self, name: &str) -> Option<&RawValue> {
        self.fields.get(name).map(|value| &**value)
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(self.raw(name)?.get()).ok()
    }

    pub fn set(&mut self, name: &str, value: impl Serialize) {
        self.fields.insert(name.to_owned(), to_raw_value(&value).expect("a value with string keys"));
    }

    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.set(name, value);
        self
    }

    /// Puts a sentence in front of any `message`.
    pub fn say(&mut self, sentence: &str) {
        let earlier: String = self.get("message").unwrap_or_default();
        self.set("message", format!("{sentence} {earlier}").trim_end());
    }

    pub fn is_failure(&self) -> bool {
        !self.status.is_success() || self.get("success") == Some(false)
    }

    pub fn is_pending(&self) -> bool {
        self.status.is_success() && self.get("complete") == Some(false)
    }

    pub fn drop_empty_fields(&mut self) {
        let is_log_page = self.fields.contains_key("total");
        self.fields.retain(|name, value| {
            let is_kept = ALWAYS_KEPT.contains(&name.as_str()) || (is_log_page && name == "logs");
            is_kept || !matches!(value.get(), "null" | "\"\"" | "[]" | "{}")
        });
    }

    pub fn json(&self) -> String {
        serde_json::to_string(&self.fields).expect("string keys")
    }
}

impl From<anyhow::Error> for Answer {
    fn from(error: anyhow::Error) -> Self {
        Self::failure(format!("{error:#}"))
    }
}
