//! Walks the chain from this client to Unity's compiler. `doctor`, `status` and tool errors all report from here.

mod editor;

pub use editor::live_process;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;
use tokio::time::sleep;
use unity_mcp_protocol::VERSION;
use unity_mcp_protocol::instance::{CompilerState, Domain, Vitals};
use unity_mcp_protocol::limits::STALL_MS;

use crate::api::{Api, Denial};

/// How long editors get to find a server that has just started: when one is known to be open, and when that is unknown.
const KNOWN_EDITOR_PATIENCE: Duration = Duration::from_secs(10);
const UNKNOWN_EDITOR_PATIENCE: Duration = Duration::from_millis(1_500);

pub struct Finding {
    pub link: &'static str,
    /// For a fault, the cause and then the fix.
    pub text: String,
}

#[derive(Default)]
pub struct Report {
    pub passed: Vec<Finding>,
    /// The first broken link.
    pub fault: Option<Finding>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Instance {
    project: Option<String>,
    pid: Option<u32>,
    unity_version: Option<String>,
    state: String,
    summary: String,
    version: Option<String>,
    vitals: Option<Vitals>,
}

impl Instance {
    fn project(&self) -> &str {
        self.project.as_deref().unwrap_or_default()
    }

    fn is(&self, project: Option<&str>) -> bool {
        let is_named = |wanted: &str| self.project().rsplit(['/', '\\']).next() == Some(wanted);
        project.is_none_or(|wanted| self.project() == wanted || is_named(wanted))
    }
}

fn broken<T>(link: &'static str, text: String) -> Result<T, Finding> {
    Err(Finding { link, text })
}

async fn instances(api: &Api) -> Result<Vec<Instance>> {
    let answer = api.get("/api/instances").await?;
    match answer.get("instances") {
        Some(instances) => Ok(instances),
        None => bail!("The server at {} did not list its editors: {}", api.url(), answer.json()),
    }
}

/// Reaches the server. If it had to be started, gives an open editor time to connect, lest it be reported absent.
pub async fn await_editors(api: &Api, project: Option<&str>) -> Result<()> {
    api.connect().await?;
    if api.fresh_server_age().is_none() {
        return Ok(());
    }
    let patience = match project.map(|project| editor::live_beacon(Path::new(project))) {
        Some(Some(beacon)) if beacon.home == api.home.path() => KNOWN_EDITOR_PATIENCE,
        Some(_) => return Ok(()),
        None => UNKNOWN_EDITOR_PATIENCE,
    };
    while api.fresh_server_age().is_some_and(|age| age < patience)
        && !instances(api).await?.iter().any(|instance| instance.is(project))
    {
        sleep(Duration::from_millis(25)).await;
    }
    api.mark_settled();
    Ok(())
}

pub async fn examine(api: &Api, project: Option<&str>) -> Report {
    let mut report = Report::default();
    report.fault = report.walk(api, project).await.err();
    report
}

impl Report {
    fn pass(&mut self, link: &'static str, text: impl Into<String>) {
        self.passed.push(Finding { link, text: text.into() });
    }

    async fn walk(&mut self, api: &Api, project: Option<&str>) -> Result<(), Finding> {
        let listed = async {
            await_editors(api, project).await?;
            instances(api).await
        };
        let instances = listed.await.or_else(|error| {
            let link = match error.downcast_ref() {
                Some(Denial::Token(_)) => "token",
                Some(Denial::Version(_)) => "versions",
                None => "server",
            };
            broken(link, format!("{error:#}"))
        })?;
        let url = api.url();
        self.pass("server", &url);
        self.pass("token", "accepted");

        if instances.iter().any(|instance| instance.is(project)) {
            return instances.iter().filter(|instance| instance.is(project)).try_for_each(|one| self.connected(one));
        }
        let Some(project) = project else {
            let text = format!(
                "No editor is connected to the server at {url}. Open your project in Unity, with the package installed \
                 by `unity-mcp setup PROJECT`. If it is open, `unity-mcp doctor --project PROJECT` finds the cause."
            );
            return broken("editor", text);
        };
        let others: Vec<&str> = instances.iter().map(Instance::project).filter(|other| !other.is_empty()).collect();
        let mut fault = self.unconnected(api, project, &others);
        fault.text = format!("No editor for {project} is connected to the server at {url}. {}", fault.text);
        if !others.is_empty() {
            fault.text += &format!(" Connected are: {}.", others.join(", "));
        }
        Err(fault)
    }

    fn connected(&mut self, instance: &Instance) -> Result<(), Finding> {
        let Instance { summary, .. } = instance;
        let Some(vitals) = &instance.vitals else {
            self.pass("editor", format!("{} {summary}", instance.project()).trim());
            return Ok(());
        };
        let (unity, pid) = (instance.unity_version.as_deref().unwrap_or_default(), instance.pid.unwrap_or_default());
        if instance.state == "disconnected" {
            return broken("editor", format!("{}: {summary}", instance.project()));
        }
        self.pass("editor", format!("{}, Unity {unity}, process {pid}", instance.project()));
        self.pass("package", "loaded");
        self.pass("native library", "loaded and connected");
        self.pass(
            "versions",
            format!("client {VERSION}, package {}", instance.version.as_deref().unwrap_or("unknown")),
        );
        let is_busy = vitals.domain == Domain::Reloading || vitals.compiling || vitals.importing;
        if vitals.tick_age_ms >= STALL_MS && !is_busy {
            return broken("main thread", summary.clone());
        }
        self.pass("main thread", summary);
        if vitals.script_errors {
            let text = "The project's scripts do not compile, so Unity runs their last good build. \
                `unity-mcp logs --level error` (the get_logs tool) lists the errors to fix.";
            return broken("scripts", text.into());
        }
        self.pass("scripts", "no errors");
        match &vitals.compiler {
            CompilerState::Failed(error) => {
                return broken("compiler", format!("Snippets cannot be compiled, though queries work: {error}"));
            }
            CompilerState::Starting => self.pass("compiler", "starting"),
            CompilerState::Ready => self.pass("compiler", "ready"),
        }
        Ok(())
    }
}
