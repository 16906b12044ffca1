//! A command for each of a project's own tools.

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::Value;
use unity_mcp_protocol::operation::Arguments;
use unity_mcp_protocol::tools::ProjectTool;

/// Flags that every command has. A parameter of such a name is reached through `call_tool`.
const TAKEN: [&str; 3] = ["help", "json", "project"];

pub fn command(tool: &ProjectTool) -> Command {
    let flags = tool.parameters().filter(|(name, _)| !TAKEN.contains(&name.as_str())).map(|(name, schema)| {
        let text = |key: &str| schema[key].as_str().unwrap_or_default().to_owned();
        let flag = Arg::new(name).long(name).help(text("description")).value_name(text("type").to_uppercase());
        match &*text("type") {
            "boolean" => flag.num_args(0..=1).default_missing_value("true"),
            "array" => flag.action(ArgAction::Append).allow_hyphen_values(true),
            _ => flag.allow_hyphen_values(true),
        }
    });
    let timeout = Arg::new("timeout").long("timeout").help("Milliseconds to wait. The work goes on after.");
    Command::new(&tool.name)
        .about(&tool.description)
        .args(flags)
        .args((!tool.takes("timeout")).then_some(timeout))
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print the raw answer"))
}

/// Values stay text, which the package reads as leniently as it does a model's.
pub fn read(tool: &ProjectTool, matches: &ArgMatches) -> Arguments {
    let given = matches.ids().map(clap::Id::as_str).filter(|name| !TAKEN.contains(name));
    let value = |name: &str| -> Value {
        let is_list = tool.input_schema["properties"][name]["type"] == "array";
        match matches.get_many::<String>(name).unwrap_or_default().collect::<Vec<_>>()[..] {
            [one] if !is_list || one.trim_start().starts_with('[') => one.as_str().into(),
            ref items => items.iter().map(|item| item.as_str()).collect(),
        }
    };
    given.map(|name| (name.to_owned(), value(name))).collect()
}
