//! The link to the server. It has its own thread, so it stays up through reloads and answers while Unity is stuck.

mod dial;
mod lamp;
mod session;

use std::cell::RefCell;
use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::time::sleep;
use unity_mcp_protocol::home::{Endpoint, Home};

use dial::Failure;
pub use lamp::Lamp;

use crate::outbox::LogStream;
use crate::plugin::{Host, Plugin};

/// How often the home is looked at while the link is down. A look costs a few system calls.
const LOOK: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);
/// Asking a server again that has turned us away rarely helps. A new server or new settings are tried at once.
const RETRY_AFTER_REFUSAL: Duration = Duration::from_secs(30);
/// Gathers a stream of logs into batches, and bounds how late an expiry is noticed.
const CHORE_PACE: Duration = Duration::from_millis(20);

/// The server to use, and the local server's process, which tells a restarted server from the one before.
type Target = (Endpoint, Option<u32>);

/// Returns only if the thread cannot have a runtime.
pub fn run(plugin: &Plugin, host: &Host, home: &Home) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
    runtime.block_on(async { tokio::join!(stay_linked(plugin, host, home), do_chores(plugin, host)) });
    Ok(())
}

async fn stay_linked(plugin: &Plugin, host: &Host, home: &Home) {
    let mut lamp = Lamp::new(plugin, &host.beacon, home.path());
    let logs = RefCell::new(LogStream::default());
    let mut retry = Duration::ZERO;
    loop {
        let target = match find(plugin, home) {
            Ok(target) => target,
            Err(problem) => {
                lamp.show(None, Some(problem));
                retry = Duration::ZERO;
                sleep(LOOK).await;
                continue;
            }
        };
        let url = &target.0.url;
        let failure = match dial::dial(&target.0).await {
            Ok(socket) => {
                lamp.show(Some(url), None);
                plugin.linked.store(true, Ordering::Relaxed);
                let began = Instant::now();
                let failure = session::run(plugin, host, &logs, socket).await;
                plugin.linked.store(false, Ordering::Relaxed);
                if began.elapsed() > LONGEST_RETRY {
                    retry = Duration::ZERO;
                }
                failure
            }
            Err(failure) => failure,
        };
        let (problem, pause) = match failure {
            Failure::Refused(why) => (format!("The server at {url} refused this editor: {why}"), RETRY_AFTER_REFUSAL),
            Failure::Broken(why) => (format!("The link to the server at {url} is down: {why}."), retry),
        };
        lamp.show(Some(url), Some(problem));
        retry = (retry * 2).clamp(LOOK, LONGEST_RETRY);
        let failed_at = Instant::now();
        while failed_at.elapsed() < pause && find(plugin, home).as_ref() == Ok(&target) {
            sleep(LOOK).await;
        }
    }
}

fn find(plugin: &Plugin, home: &Home) -> Result<Target, String> {
    if let Some(reason) = plugin.quietly(|queue| queue.closed().map(str::to_owned)) {
        return Err(format!("The link is closed, because of {reason}."));
    }
    match home.endpoint() {
        Ok(Some(endpoint)) => Ok((endpoint, home.running_server().ok().flatten().map(|server| server.pid))),
        Ok(None) => Err(format!("No server is running for {}.", home.path().display())),
        Err(error) => Err(format!("The server cannot be found: {error}.")),
    }
}

/// What goes on whether the link is up or down. With no work, it never wakes.
async fn do_chores(plugin: &Plugin, host: &Host) {
    loop {
        drop(plugin.spool(host));
        let idle = plugin.update(|queue| {
            queue.sweep();
            queue.is_empty()
        });
        plugin.sending.notify_one();
        sleep(CHORE_PACE).await;
        if idle {
            plugin.chores.notified().await;
        }
    }
}
