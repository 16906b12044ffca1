//! MCP on standard input and output, for as long as the assistant lives.

use std::process::{self, ExitCode};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::io::stdio_pipes;
use sysinfo::Pid;
use unity_mcp_protocol::limits::MESSAGE_BYTES;

use super::{Session, Transport};
use crate::diagnosis::live_process;
use crate::tools::Client;

pub async fn serve(client: Arc<Client>) -> Result<ExitCode> {
    thread::spawn(exit_with_parent);
    // Unity never starts the server, and can connect while the assistant thinks. The first call reports a failure.
    let early = client.clone();
    tokio::spawn(async move { early.api.endpoint().await });

    let (input, output) = stdio_pipes();
    let transport = AsyncRwTransport::new_server(input, output).with_max_line_length(MESSAGE_BYTES);
    match Session::new(client, Transport::Stdio, Arc::default()).serve(transport).await {
        Ok(session) => drop(session.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(ExitCode::SUCCESS)
}

/// Our input stays open after the assistant dies if another of its children inherited the pipe.
fn exit_with_parent() {
    let parent = || live_process(process::id(), |own| own.parent().map(Pid::as_u32)).flatten();
    let Some(first) = parent() else { return };
    // Unix gives an orphan a new parent, and Windows keeps the id of the dead one.
    while parent().is_none_or(|now| now == first) && (cfg!(unix) || live_process(first, |_| ()).is_some()) {
        thread::sleep(Duration::from_secs(1));
    }
    process::exit(0);
}
