//! Edits one server's entry in a JSON or TOML file, and keeps the rest of the file as it is.

mod json;
mod toml;

use anyhow::{Context, Result};
use serde_json::Value;

/// Our entry's name. Some assistants put it before each tool's name, and limit the length.
pub const SERVER: &str = "unity";

const BOM: &str = "\u{feff}";

trait Document {
    fn entry(&self, key: &str) -> Option<Value>;
    fn set(&mut self, key: &str, field: &str, value: &Value) -> Result<()>;
    fn remove(&mut self, key: &str);
    fn text(&self, original: &str) -> String;
}

pub struct Config {
    original: String,
    document: Box<dyn Document>,
    /// The table of servers.
    key: &'static str,
}

impl Config {
    pub fn parse(bytes: Vec<u8>, is_toml: bool, key: &'static str) -> Result<Self> {
        let original = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let original = original.context("it is not UTF-8, as assistants need; save it so, then run setup again")?;
        let text = original.trim_start_matches(BOM);
        let document = if is_toml { toml::parse(text) } else { json::parse(text) };
        Ok(Self { document: document.context("fix its syntax, then run setup again")?, original, key })
    }

    pub fn entry(&self) -> Option<Value> {
        self.document.entry(self.key)
    }

    pub fn set(&mut self, fields: &[(String, Value)]) -> Result<()> {
        fields.iter().try_for_each(|(field, value)| self.document.set(self.key, field, value))
    }

    pub fn remove(&mut self) {
        self.document.remove(self.key);
    }

    /// Whether it holds no setting, server or comment.
    pub fn is_blank(&self) -> bool {
        let text: String = self.document.text("").split_whitespace().collect();
        text.is_empty() || text == format!("{{\"{}\":{{}}}}", self.key)
    }

    pub fn text(&self) -> String {
        let bom = if self.original.starts_with(BOM) { BOM } else { "" };
        format!("{bom}{}", self.document.text(self.original.trim_start_matches(BOM)))
    }
}
