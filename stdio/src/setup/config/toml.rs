use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, anyhow};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{Document, SERVER};

pub fn parse(text: &str) -> Result<Box<dyn Document>> {
    // The library's own message quotes the line, which may hold another server's key.
    let document = text.parse::<DocumentMut>().map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        anyhow!("{} on line {}", error.message(), before.split('\n').count())
    })?;
    Ok(Box::new(document))
}

impl Document for DocumentMut {
    fn entry(&self, key: &str) -> Option<Value> {
        let field = |entry: &Item, name| entry.get(name).and_then(Item::as_value).map(to_json);
        let entry = self.get(key).and_then(|servers| servers.get(SERVER));
        entry.map(|entry| serde_json::json!({"command": field(entry, "command"), "args": field(entry, "args")}))
    }

    fn set(&mut self, key: &str, field: &str, value: &Value) -> Result<()> {
        let is_new = self.entry(key).is_none();
        let (entry, mut value) = (table(table(self.as_table_mut(), key)?, SERVER)?, to_toml(value));
        if let Some(old) = entry.get_mut(field).and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else {
            entry.insert(field, value.into());
        }
        // A new table goes last, below any closing comments, which may be settings of the table before it.
        let closing = self.trailing().as_str().unwrap_or_default().to_owned();
        if is_new && let Some(entry) = self[key][SERVER].as_table_mut() {
            entry.set_position(Some(isize::MAX));
            if !closing.is_empty() {
                entry.decor_mut().set_prefix(closing + "\n");
                self.set_trailing("");
            }
        }
        Ok(())
    }

    fn remove(&mut self, key: &str) {
        let removed = self.get_mut(key).and_then(Item::as_table_like_mut).and_then(|servers| servers.remove(SERVER));
        // The lines above a table count as part of it, but may be about anything.
        let above = removed.as_ref().and_then(|entry| entry.as_table()?.decor().prefix()?.as_str());
        if let Some(comments) = above.filter(|lines| lines.contains('#')) {
            let comments = comments.replace("\r\n", "\n");
            let comments = comments.strip_suffix("\n\n").map_or(&*comments, |rest| &comments[..=rest.len()]);
            self.set_trailing(format!("{comments}{}", self.trailing().as_str().unwrap_or_default()));
        }
    }

    /// The library ends every line with LF, so each line that was there before gets its own end back.
    fn text(&self, original: &str) -> String {
        let usual = if original.matches("\r\n").count() * 2 > original.matches('\n').count() { "\r\n" } else { "\n" };
        let mut ends = HashMap::<_, VecDeque<_>>::new();
        for (line, whole) in original.lines().zip(original.split_inclusive('\n')) {
            ends.entry(line).or_default().push_back(&whole[line.len()..]);
        }
        let mut text = String::new();
        for line in self.to_string().lines() {
            let end = ends.get_mut(line).and_then(VecDeque::pop_front).filter(|end| !end.is_empty());
            text.extend([line, end.unwrap_or(usual)]);
        }
        if !original.is_empty() && !original.ends_with('\n') {
            text.truncate(text.trim_end_matches(['\r', '\n']).len());
        }
        text
    }
}

fn table<'a>(parent: &'a mut dyn TableLike, name: &str) -> Result<&'a mut dyn TableLike> {
    if !parent.contains_key(name) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(name, table.into());
    }
    let found = parent.get_mut(name).and_then(Item::as_table_like_mut);
    found.with_context(|| format!("its `{name}` must be a table; fix that, then run setup again"))
}

fn to_json(value: &toml_edit::Value) -> Value {
    value.as_array().map_or_else(|| value.as_str().into(), |items| items.iter().map(to_json).collect())
}

fn to_toml(value: &Value) -> toml_edit::Value {
    value
        .as_array()
        .map_or_else(|| value.as_str().unwrap_or_default().into(), |items| items.iter().map(to_toml).collect())
}
