//! A project's own tools: the static methods that it has marked `[AITool]`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Shape, Tool};
use crate::operation::{Arguments, Request};

/// The tool, and the kind of operation, that calls one.
pub const CALL_TOOL: &str = "call_tool";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectTool {
    pub name: String,
    pub description: String,
    pub read_only: bool,
    pub input_schema: Value,
}

impl ProjectTool {
    pub fn find<'a>(tools: &'a [Self], name: &str) -> Result<&'a Self, String> {
        tools.iter().find(|tool| tool.name == name).ok_or_else(|| {
            let known = match listed(tools.iter().map(|tool| &tool.name)) {
                Some(names) => format!("Its tools are: {names}."),
                None => "It has none: mark a static method [UnityMCP.AITool], and compile.".into(),
            };
            format!("The project has no tool `{name}`. {known}")
        })
    }

    /// Why no assistant could call it by its name.
    pub fn fault(&self) -> Option<&'static str> {
        let is_plain = self.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        if !is_plain || !(1..=64).contains(&self.name.len()) {
            return Some("a name is 1 to 64 ASCII letters, digits, `_` or `-`");
        }
        Tool::named(&self.name).map(|_| "a built-in tool has that name")
    }

    /// Each parameter's name and schema.
    pub fn parameters(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.input_schema["properties"].as_object().into_iter().flatten()
    }

    pub fn takes(&self, name: &str) -> bool {
        self.input_schema["properties"].get(name).is_some()
    }

    pub fn request(&self, arguments: Arguments) -> Request {
        let arguments = [("name".to_owned(), json!(self.name)), ("arguments".to_owned(), arguments.into())];
        Request { kind: CALL_TOOL.into(), arguments: Arguments::from_iter(arguments) }
    }

    /// Checks a request of the kind [`CALL_TOOL`], as far as that needs no C# type.
    pub fn check(tools: &[Self], request: &Request) -> Result<(), String> {
        let argument = |name| request.arguments.get(name).unwrap_or(&Value::Null);
        let tool = Self::find(tools, argument("name").as_str().unwrap_or_default())?;
        let given = argument("arguments");
        let known = || listed(tool.parameters().map(|(name, _)| name)).unwrap_or("none".into());
        for (name, value) in given.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            let shape = match tool.input_schema["properties"][name]["type"].as_str() {
                None => return Err(format!("`{name}` is not an argument of {}. It takes: {}.", tool.name, known())),
                Some("integer" | "number") => Shape::Number,
                Some("boolean") => Shape::Boolean,
                Some(_) => continue,
            };
            shape.read(value.clone(), name).map_err(|refusal| refusal.error)?;
        }
        let mut required = tool.input_schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        match required.find(|name| given[name].is_null()) {
            Some(name) => Err(format!("`{name}` is missing. {} takes: {}.", tool.name, known())),
            None => Ok(()),
        }
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    Some(names.map(String::as_str).collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}
