//! The one table of routes. It feeds the router, the reading of arguments and the OpenAPI description.

use std::sync::LazyLock;

use axum::http::Method;
use axum::response::Response;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use unity_mcp_protocol::tools::Shape::{Count, Text};
use unity_mcp_protocol::tools::{Parameter, TOOLS, Tool};

use super::call::Call;
use super::{dashboard, history, openapi, operations, status, tools};
use crate::refusal::Refusal;

pub type Reply = Result<Response, Refusal>;

pub struct Route {
    pub method: Method,
    pub path: String,
    pub description: &'static str,
    /// The tool that it runs in Unity.
    pub tool: Option<&'static Tool>,
    /// The parameters that the server reads itself.
    pub options: &'static [Parameter],
    /// The name of its answer's schema.
    pub answer: &'static str,
    pub handler: Box<dyn Fn(Call) -> BoxFuture<'static, Reply> + Send + Sync>,
}

const PROJECT: Parameter = Parameter::optional("project", Text, "A project's path or folder name, or a Unity's pid.");
const COUNT: Parameter = Parameter::optional("count", Count, "How many to give; 10 by default.");
const OFFSET: Parameter = Parameter::optional("offset", Count, "How many of the newest to skip.");
const SINCE: Parameter = Parameter::optional("since", Count, "Only from this timestamp on.");
const KIND: Parameter = Parameter::optional("kind", Text, "Only this kind, such as `execute`.");
const KNOWN: Parameter = Parameter::optional("known", Text, "A `version`; waits until the list has another.");
const WAIT: Parameter = Parameter::optional("timeout", Count, "Milliseconds to wait; 0 by default.");
const TIMEOUT: Parameter =
    Parameter::optional("timeout", Count, "Milliseconds to wait for the outcome; 1000 by default. The work goes on.");

pub fn all() -> &'static [Route] {
    static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
        let tools = TOOLS.iter().filter_map(|tool| {
            let route = post(&format!("/api/{}", tool.kind()?), operations::submit);
            Some(Route { tool: Some(tool), ..route.about(tool.description, tool.options(), "Answer") })
        });
        let logs = Tool::named("get_logs").expect("the tool is in the table");
        let others = [
            get("/api/result/{logId}", operations::result).about("An operation's outcome.", &[WAIT], "Answer"),
            post("/api/cancel/{logId}", operations::cancel).about("Stops an operation.", &[TIMEOUT], "Answer"),
            get("/api/operations", operations::list).about(
                "Operations, newest first.",
                &[COUNT, OFFSET, PROJECT, KIND],
                "Operations",
            ),
            get("/api/logs", history::logs).about("Log entries, newest first.", logs.parameters, "Logs"),
            get("/api/log/{logId}", history::details).about(
                "A log entry with its stack trace, or an operation with its request, outcome and logs.",
                &[],
                "Details",
            ),
            get("/api/named", history::names).about("The named results, without values.", &[PROJECT], "Names"),
            get("/api/named/{name}", history::named).about("A named result.", &[PROJECT, WAIT, SINCE], "Named"),
            get("/api/instances", status::instances).about(
                "Each Unity, and what it is doing.",
                &[PROJECT],
                "Instances",
            ),
            get(tools::PATH, tools::list).about("The projects' own tools.", &[PROJECT, KNOWN, WAIT], "Tools"),
            post("/api/dashboard", dashboard::invite).about(
                "A code that opens /dashboard/#code=CODE once.",
                &[],
                "Invitation",
            ),
            get("/api/health", status::health).about("The server's version, and its storage's state.", &[], "Health"),
            post("/api/shutdown", status::shutdown).about("Stops the server.", &[], "Health"),
            get("/api/openapi.json", openapi::serve).about("This description.", &[], "Description"),
        ];
        tools.chain(others).collect()
    });
    &ROUTES
}

fn get<Handling: Future<Output = Reply> + Send + 'static>(path: &str, handler: fn(Call) -> Handling) -> Route {
    let handler = Box::new(move |call| handler(call).boxed());
    Route { method: Method::GET, path: path.into(), description: "", tool: None, options: &[], answer: "", handler }
}

fn post<Handling: Future<Output = Reply> + Send + 'static>(path: &str, handler: fn(Call) -> Handling) -> Route {
    Route { method: Method::POST, ..get(path, handler) }
}

impl Route {
    fn about(self, description: &'static str, options: &'static [Parameter], answer: &'static str) -> Self {
        Self { description, options, answer, ..self }
    }

    pub fn arguments(&self) -> &'static [Parameter] {
        self.tool.map_or(&[], |tool| tool.parameters)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> {
        self.arguments().iter().chain(self.options)
    }
}
