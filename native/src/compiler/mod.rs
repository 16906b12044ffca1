//! Compiles snippets in a resident process that runs the editor's own Roslyn and outlives script reloads.

mod build;
mod cache;
mod environment;
mod service;
mod toolchain;
mod worker;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{json, Value};
use unity_mcp_protocol::home::Home;
use unity_mcp_protocol::instance::CompilerState;
use unity_mcp_protocol::operation::{Diagnostic, ErrorKind, Outcome, Request};

use cache::Cache;
pub use environment::{Assembly, Environment};
use service::Service;
use worker::Fault;

/// Ordinary snippets take milliseconds. Large ones get more time, by `TIME_PER_BYTE`.
const TIME_LIMIT: Duration = Duration::from_secs(30);
const TIME_PER_BYTE: Duration = Duration::from_micros(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Statements,
    /// One expression, which can use `Scene[...]`.
    Query,
}

/// Everything about a request that decides what is compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub code: String,
    pub form: Form,
}

impl Source {
    /// The C# of an `execute` or `query` request.
    pub fn of(request: &Request) -> Self {
        let text = |name| request.arguments.get(name).and_then(Value::as_str).unwrap_or_default();
        match request.kind.as_str() {
            "query" => Self { code: crate::query::to_csharp(text("query")), form: Form::Query },
            _ => Self { code: text("code").to_owned(), form: Form::Statements },
        }
    }
}

#[derive(Debug)]
pub struct Snippet {
    /// What `SnippetRunner` needs besides the image, with the assembly's unique `name`.
    pub description: Value,
    pub image: Arc<[u8]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Compiled {
    Snippet(Value),
    Failure { error: String, diagnostics: Vec<Diagnostic> },
}

#[derive(Clone)]
pub struct Compiler {
    service: Arc<Service>,
    cache: Arc<Mutex<Cache>>,
}

impl Compiler {
    /// Returns at once; the worker is built, started and warmed in the background.
    pub fn start(home: &Home, editor_contents: &Path) -> Self {
        Self { service: Service::start(home.clone(), editor_contents.to_owned()), cache: Arc::default() }
    }

    /// Returns at once.
    pub fn set_environment(&self, environment: Environment) {
        self.service.set_environment(environment);
    }

    pub fn cached(&self, source: &Source) -> Option<Arc<Snippet>> {
        let fingerprint = self.service.environment()?.fingerprint;
        lock(&self.cache).get(fingerprint, source)
    }

    /// Blocks until the worker has answered.
    pub fn compile(&self, source: &Source) -> Result<Arc<Snippet>, Box<Outcome>> {
        if let Some(snippet) = self.cached(source) {
            return Ok(snippet);
        }
        let name = format!("Snippet_{}", uuid::Uuid::new_v4().simple());
        let request = json!({"type": "compile", "name": name, "code": source.code, "form": source.form});
        let limit = TIME_LIMIT + TIME_PER_BYTE * source.code.len() as u32;
        let (reply, fingerprint) = self.service.ask(&request, limit).map_err(explain)?;
        let compiled = serde_json::from_slice(&reply.json)
            .map_err(|error| explain(Fault::Unavailable(format!("its answer cannot be read: {error}"))))?;
        match compiled {
            Compiled::Snippet(description) => {
                let snippet = Arc::new(Snippet { description, image: reply.image.into() });
                lock(&self.cache).insert(fingerprint, source.clone(), snippet.clone());
                Ok(snippet)
            }
            Compiled::Failure { error, diagnostics } => {
                Err(Box::new(Outcome { diagnostics, ..Outcome::failure(ErrorKind::Compile, error) }))
            }
        }
    }

    pub fn state(&self) -> CompilerState {
        self.service.state()
    }

    pub fn pid(&self) -> Option<u32> {
        self.service.pid()
    }

    /// Ends the worker for good.
    pub fn shutdown(&self) {
        self.service.shutdown();
    }
}

fn explain(fault: Fault) -> Box<Outcome> {
    let (kind, error) = match fault {
        Fault::Unavailable(cause) => {
            (ErrorKind::Rejected, format!("Nothing ran, because the C# compiler is not available: {cause}"))
        }
        Fault::Died(last_words) => (
            ErrorKind::Compile,
            format!(
                "Nothing ran: the C# compiler crashed twice on this code, as it does when code is nested too deeply. \
                 Split long expressions into statements. {last_words}"
            ),
        ),
        Fault::Silent(limit) => (
            ErrorKind::Compile,
            format!(
                "Nothing ran: the C# compiler did not finish within {} s and was restarted. Send the code again; if \
                 this repeats, split deeply nested lambdas and expressions into statements.",
                limit.as_secs()
            ),
        ),
    };
    Box::new(Outcome::failure(kind, error.trim_end()))
}

/// A panic elsewhere must not take the compiler away for the rest of the editor's life.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn(job: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().name("unity-mcp-csc".into()).spawn(job).map(drop)
}
