//! `unity-mcp dashboard`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use unity_mcp_protocol::dashboard;
use unity_mcp_protocol::operation::Arguments;

use super::print;
use crate::api::Api;

#[derive(clap::Args)]
pub struct Options {
    /// Only print the link
    #[arg(long)]
    no_open: bool,
}

pub async fn open(api: &Api, Options { no_open }: Options) -> Result<ExitCode> {
    let answer = api.post("/api/dashboard", &Arguments::new()).await?;
    let code: String = answer.get("code").with_context(|| format!("the server gave no link: {}", answer.json()))?;
    let link = dashboard::link(&api.url(), &code);
    print(&format!("{link}\n"))?;
    if no_open || open::that_detached(&link).is_err() {
        eprintln!("Open this link in a browser. It works once, within five minutes.");
    }
    Ok(ExitCode::SUCCESS)
}
