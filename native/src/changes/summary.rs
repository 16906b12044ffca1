//! A record as an answer shows it: short, however large the record is.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::{json, Map, Value};

use super::record::{in_same_order, is_list, referent, Entry, Label, Record, State, OWNER, PARENT};

/// Objects in each list, and properties of each object.
const LISTED: usize = 12;
/// A list takes no further object once it is this long.
const LIST_BYTES: usize = 2_000;
/// A longer value is shown by the parts that differ, or cut.
const VALUE_CHARS: usize = 120;

pub fn of(record: &Record) -> Option<Value> {
    let lists = [
        ("created", wholes(record, |entry| entry.after.as_ref().filter(|_| entry.before.is_none()))),
        ("destroyed", wholes(record, |entry| entry.before.as_ref().filter(|_| entry.after.is_none()))),
        ("modified", modified(record)),
    ];
    let (mut summary, mut omitted) = (Map::new(), Map::new());
    for (name, List { shown, rest, .. }) in lists.into_iter().filter(|(_, list)| !list.shown.is_empty()) {
        summary.insert(name.into(), shown.into());
        omitted.extend((!rest.is_empty()).then(|| (name.to_owned(), json!(rest))));
    }
    summary.extend((!omitted.is_empty()).then(|| ("omitted".to_owned(), omitted.into())));
    (!summary.is_empty()).then(|| summary.into())
}

pub fn outside(record: &Record) -> Option<String> {
    let names: Vec<_> = record.outside.iter().take(LISTED).map(String::as_str).collect();
    let more = if record.outside.len() > LISTED { " and more" } else { "" };
    (!names.is_empty()).then(|| names.join(", ") + more)
}

pub fn caveat(record: &Record) -> Option<String> {
    let outside =
        outside(record).map(|names| format!("May have changes outside the record, which revert leaves: {names}."));
    let overflow =
        record.overflowed.then(|| "It changed more than a record holds, so `changes` is partial.".to_owned());
    outside.into_iter().chain(overflow).reduce(|first, second| format!("{first} {second}"))
}

/// The first objects, and how many more there are of each type.
#[derive(Default)]
struct List {
    shown: Vec<Value>,
    bytes: usize,
    rest: IndexMap<String, usize>,
}

impl List {
    fn add(&mut self, label: &Label, describe: impl FnOnce(&mut Value)) {
        if self.shown.len() < LISTED && self.bytes < LIST_BYTES {
            let mut row = json!(label);
            describe(&mut row);
            self.bytes += row.to_string().len();
            self.shown.push(row);
        } else {
            let is_counted = self.rest.len() < LISTED || self.rest.contains_key(&label.kind);
            *self.rest.entry(if is_counted { label.kind.clone() } else { "other".into() }).or_default() += 1;
        }
    }
}

/// The objects that have such a state, each with those of its parts that have one too.
fn wholes(record: &Record, state_of: impl Fn(&Entry) -> Option<&State>) -> List {
    let (mut tops, mut parts) = (Vec::new(), HashMap::<String, Vec<&Entry>>::new());
    for (entry, state) in record.entries.values().filter_map(|entry| Some((entry, state_of(entry)?))) {
        let holder = state.get(OWNER).or(state.get(PARENT)).and_then(|text| referent(text));
        match holder.filter(|id| record.entries.get(id).and_then(&state_of).is_some()) {
            Some(id) => parts.entry(id).or_default().push(entry),
            None => tops.push(entry),
        }
    }
    let parts_of = |entry: &Entry, are_children: bool| {
        let all = parts.get(&entry.id).into_iter().flatten().copied();
        all.filter(move |part| (part.label.kind == "GameObject") == are_children)
    };
    let mut list = List::default();
    for top in tops {
        list.add(&top.label, |row| {
            let kinds = parts_of(top, false).map(|part| &part.label.kind).filter(|kind| *kind != "Transform");
            let components: Vec<_> = kinds.take(LISTED).collect();
            if !components.is_empty() {
                row["components"] = json!(components);
            }
            let (mut pending, mut descendants) = (parts_of(top, true).collect::<Vec<_>>(), 0);
            while let Some(next) = pending.pop().filter(|_| descendants < record.entries.len()) {
                descendants += 1;
                pending.extend(parts_of(next, true));
            }
            if descendants > 0 {
                row["descendants"] = descendants.into();
            }
        });
    }
    list
}

fn modified(record: &Record) -> List {
    let mut list = List::default();
    for entry in record.entries.values() {
        let (Some(before), Some(after)) = (&entry.before, &entry.after) else { continue };
        let is_shown = |(name, old): &(&String, &String)| match is_list(name) {
            true => !in_same_order(old, &after[*name]),
            false => !name.starts_with('$') || *name == PARENT,
        };
        let changed: Vec<_> = before.iter().filter(is_shown).collect();
        if changed.is_empty() {
            continue;
        }
        list.add(&entry.label, |row| {
            let mut found = changed.iter().flat_map(|(name, old)| differences(record, name, old, &after[*name]));
            let shown = found.by_ref().take(LISTED).map(|(path, old, new)| (path, json!({"old": old, "new": new})));
            row["properties"] = Map::from_iter(shown).into();
            if let more @ 1.. = found.count() {
                row["moreProperties"] = more.into();
            }
        });
    }
    list
}

/// Where two values of a property differ: the path, and each one's value there.
pub fn differences(record: &Record, name: &str, old: &str, new: &str) -> Vec<(String, Value, Value)> {
    let read = |text| {
        let value = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
        match value {
            Value::Array(ids) if is_list(name) => ids.iter().map(|id| short_name(record, id)).collect(),
            value => readable(record, value),
        }
    };
    let mut found = Vec::new();
    compare(spell(name), &read(old), &read(new), &mut found);
    found
}

fn compare(path: String, old: &Value, new: &Value, found: &mut Vec<(String, Value, Value)>) {
    if old == new {
        return;
    }
    let is_long = [old, new].iter().any(|value| value.to_string().len() > VALUE_CHARS);
    match (old, new) {
        (Value::Object(old), Value::Object(new))
            if is_long && old.keys().eq(new.keys()) && !old.contains_key("ref") =>
        {
            old.iter().for_each(|(name, value)| compare(format!("{path}.{name}"), value, &new[name], found));
        }
        (Value::Array(old), Value::Array(new)) if is_long => {
            compare(format!("{path}.length"), &old.len().into(), &new.len().into(), found);
            for at in 0..old.len().max(new.len()) {
                let [old, new] = [old, new].map(|items| items.get(at).unwrap_or(&Value::Null));
                compare(format!("{path}[{at}]"), old, new, found);
            }
        }
        _ => found.push((path, cut(old), cut(new))),
    }
}

fn cut(value: &Value) -> Value {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match text.char_indices().nth(2 * VALUE_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => value.clone(),
    }
}

fn short_name(record: &Record, id: &Value) -> Value {
    match id.as_str().and_then(|id| record.labels.get(id)) {
        Some(label) if label.kind == "GameObject" => label.path.rsplit('/').next().into(),
        Some(label) => label.kind.as_str().into(),
        None => Value::Null,
    }
}

/// With objects in place of ids, names in place of enum numbers, and plain names of fields.
fn readable(record: &Record, value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(|item| readable(record, item)).collect(),
        Value::Object(mut fields) => match (fields.remove("$enum"), fields.get("$ref").and_then(Value::as_str)) {
            (Some(number), _) => fields.remove("name").unwrap_or(number),
            (_, Some(id)) => record.labels.get(id).map_or_else(|| json!({ "ref": id }), |label| json!(label)),
            _ => Map::from_iter(fields.into_iter().map(|(name, field)| (spell(&name), readable(record, field)))).into(),
        },
        plain => plain,
    }
}

/// `m_LocalPosition` is `localPosition`, as `inspect` and `edit` have it.
pub fn spell(name: &str) -> String {
    if name == PARENT || is_list(name) {
        return name[1..].to_owned();
    }
    if let Some(property) = name.strip_prefix('<').and_then(|rest| rest.strip_suffix(">k__BackingField")) {
        return property.to_owned();
    }
    let Some(rest) = name.strip_prefix("m_").filter(|rest| !rest.is_empty()) else { return name.to_owned() };
    let mut letters = rest.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), second) if !second.is_some_and(char::is_uppercase) => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => rest.to_owned(),
    }
}
