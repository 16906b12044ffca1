//! What one expression did, in a bounded size.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{json, Value};

const PREVIEW_CHARS: usize = 200;
const FIRST_CHANGES: usize = 3;

#[derive(Clone, Copy, Serialize)]
pub struct Moment {
    /// Seconds since the watch began.
    pub time: f64,
    pub frame: u32,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    expression: String,
    first: Value,
    last: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    least: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    greatest: Option<Value>,
    changes: usize,
    /// The first few changes, and the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_at: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<Failure>,
    #[serde(skip)]
    latest: Option<Arc<RawValue>>,
}

#[derive(Serialize)]
struct Change {
    #[serde(flatten)]
    moment: Moment,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
}

#[derive(Serialize)]
struct Failure {
    /// The first one.
    error: String,
    samples: u64,
}

impl Summary {
    pub fn new(expression: &str) -> Self {
        Self { expression: preview(expression), ..Self::default() }
    }

    /// Gives the value to keep in the series: null for a failure, and shared while it stays the same.
    pub fn add(&mut self, moment: Moment, mut sample: &RawValue) -> Arc<RawValue> {
        if sample.get().starts_with(r#"{"$error":"#) {
            let error =
                || parse(sample)["$error"].as_str().unwrap_or_default().chars().take(2 * PREVIEW_CHARS).collect();
            self.failed.get_or_insert_with(|| Failure { error: error(), samples: 0 }).samples += 1;
            sample = RawValue::NULL;
        }
        if let Some(latest) = self.latest.as_ref().filter(|latest| latest.get() == sample.get()) {
            return latest.clone();
        }
        self.last = if sample.get().len() <= PREVIEW_CHARS { parse(sample) } else { shortened(sample) };
        widen(&mut self.least, &self.last, Ordering::Less);
        widen(&mut self.greatest, &self.last, Ordering::Greater);
        if self.latest.is_none() {
            self.first = self.last.clone();
        } else {
            self.changes += 1;
            self.changed_at.truncate(FIRST_CHANGES);
            let scalar = !self.last.is_object() && !self.last.is_array();
            self.changed_at.push(Change { moment, value: scalar.then(|| self.last.clone()) });
        }
        self.latest.insert(sample.to_owned().into()).clone()
    }
}

fn parse(sample: &RawValue) -> Value {
    serde_json::from_str(sample.get()).unwrap_or_default()
}

fn shortened(sample: &RawValue) -> Value {
    json!({"$truncated": preview(sample.get())})
}

pub fn preview(text: &str) -> String {
    text.char_indices().nth(PREVIEW_CHARS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Moves a bound `outward`: a number's, or that of each number in a vector or the like.
fn widen(bound: &mut Option<Value>, value: &Value, outward: Ordering) {
    let step = |bound: &mut Value, value: &Value| {
        if value.as_f64().partial_cmp(&bound.as_f64()) == Some(outward) {
            bound.clone_from(value);
        }
    };
    let vector = value.as_object().filter(|parts| !parts.is_empty() && parts.values().all(Value::is_number));
    match (bound, vector) {
        (bound @ None, _) if value.is_number() || vector.is_some() => *bound = Some(value.clone()),
        (Some(bound @ Value::Number(_)), _) if value.is_number() => step(bound, value),
        (Some(Value::Object(bounds)), Some(parts)) => {
            for (bound, part) in bounds.iter_mut().filter_map(|(name, bound)| Some((bound, parts.get(name)?))) {
                step(bound, part);
            }
        }
        _ => {}
    }
}
