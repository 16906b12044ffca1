//! The `help` tool: guides, C# recipes and each tool's reference.

use anyhow::{Result, bail};
use unity_mcp_protocol::tools::{MAX_CHARS, OPERATION_PARAMETERS, TOOLS, Tool};

use super::reference;

/// Name, what it covers, and text. A recipe is a C# file in `stdio/help/` that runs as a snippet.
const TOPICS: &[(&str, &str, &str)] =
    &[("answers", "waiting, errors, cancelling and paging", include_str!("../../help/answers.md"))];

pub fn topic(name: Option<&str>) -> Result<String> {
    let Some(name) = name.map(|name| name.trim().to_lowercase()) else { return Ok(index()) };
    if let Some((.., text)) = TOPICS.iter().find(|(topic, ..)| *topic == name) {
        return Ok(text.replace("\r\n", "\n"));
    }
    match Tool::named(&name) {
        Some(tool) => Ok(reference::of_tool(tool)),
        None if name == "tools" => Ok(all_tools()),
        None => bail!("There is no topic `{name}`.\n{}", index()),
    }
}

fn index() -> String {
    let topics: String = TOPICS.iter().map(|(name, summary, _)| format!("- {name}: {summary}\n")).collect();
    let tools: Vec<&str> = TOOLS.iter().map(|tool| tool.name).collect();
    format!("Topics:\n{topics}- tools: the whole reference; or one of {}\n", tools.join(", "))
}

/// The text of `docs/tools.md`.
fn all_tools() -> String {
    let tools: Vec<String> = TOOLS.iter().map(reference::of_tool).collect();
    format!(
        "# Tools\n\nEvery tool takes `{}`, the length to which its answer is cut. Every operation also takes:\n{}\n{}",
        MAX_CHARS.name,
        reference::table(OPERATION_PARAMETERS),
        tools.join("\n")
    )
}
