//! An operation: one request to Unity, which ends in exactly one outcome.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::is_default;
use crate::log::LogEntry;

pub type Arguments = Map<String, Value>;

/// What is asked. Two requests are the same when these are equal, whatever their timeouts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub kind: String,
    pub arguments: Arguments,
}

/// The values of a request's arguments on one line, cut to `chars`, for a list that people read.
pub fn preview(arguments: &Arguments, chars: usize) -> String {
    fn words(value: &Value) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
        match value {
            Value::String(text) => Box::new(text.split_whitespace().map(Cow::from)),
            Value::Array(items) => Box::new(items.iter().flat_map(words)),
            Value::Object(members) => Box::new(members.values().flat_map(words)),
            other => Box::new(std::iter::once(other.to_string().into())),
        }
    }
    let (mut line, mut room) = (String::new(), chars);
    for word in arguments.values().flat_map(words) {
        let gap = (!line.is_empty()).then_some(' ');
        line.extend(gap.into_iter().chain(word.chars()).take(room).inspect(|_| room -= 1));
        if room == 0 {
            break;
        }
    }
    line
}

impl Request {
    /// An argument `logId` becomes `target`, since on the way to Unity that name is the operation's own id.
    pub fn new(kind: &str, mut arguments: Arguments) -> Self {
        if let Some(target) = arguments.remove("logId") {
            arguments.insert("target".into(), target);
        }
        Self { kind: kind.to_owned(), arguments }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    Completed,
    Failed,
}

/// Where a pending operation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Stored, and waiting for the link to Unity.
    Stored,
    /// In Unity, and waiting for its turn.
    Queued,
    /// Its snippet is with the compiler.
    Compiling,
    Running,
    /// Started, and due to go on after a script reload.
    Suspended,
    /// Asked to stop, and still running.
    Cancelling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    Compile,
    Exception,
    Cancelled,
    /// Cut off by a reload, a crash or a lost link. Its effects may have happened.
    Interrupted,
    /// Never started, and never will.
    Expired,
    Rejected,
}

/// A compiler error, or the place where an exception was thrown. Lines and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// Absent for the snippet itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
    pub code: String,
    pub message: String,
}

/// How an operation ended. Values stay as JSON text, so that no hop parses or rounds them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Outcome {
    pub success: bool,
    pub result: Option<Box<RawValue>>,
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_kind: Option<ErrorKind>,
    /// Something the caller should know besides the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stack_trace: Option<String>,
    /// The first entries that it logged, without stack traces.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<LogEntry>,
    #[serde(skip_serializing_if = "is_default")]
    pub logs_omitted: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Box<RawValue>>,
}

impl Outcome {
    pub fn failure(kind: ErrorKind, error: impl Into<String>) -> Self {
        Self { error: Some(error.into()), error_kind: Some(kind), ..Self::default() }
    }

    /// `cause` completes "Interrupted by ...".
    pub fn interrupted(cause: &str) -> Self {
        let error = format!(
            "Interrupted by {cause}. Its effects may have happened, in whole or in part, and it will not run again. \
             Check the state before repeating it."
        );
        Self::failure(ErrorKind::Interrupted, error)
    }

    pub fn status(&self) -> Status {
        if self.success { Status::Completed } else { Status::Failed }
    }
}
