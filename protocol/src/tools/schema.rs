//! JSON Schema in the subset that every model's API accepts: one `type` each, and no references or alternatives.

use serde_json::{Map, Value, json};

use super::{Parameter, Shape};

/// The schema of an object with these members.
pub fn schema<'a>(parameters: impl IntoIterator<Item = &'a Parameter>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for parameter in parameters {
        let mut property = parameter.shape.schema();
        if !parameter.description.is_empty() {
            property["description"] = parameter.description.into();
        }
        properties.insert(parameter.name.to_owned(), property);
        required.extend(parameter.required.then_some(parameter.name));
    }
    let mut object = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        object["required"] = required.into();
    }
    object
}

impl Shape {
    pub fn schema(&self) -> Value {
        match self {
            Self::Text | Self::Code => json!({"type": "string"}),
            Self::Count => json!({"type": "integer"}),
            Self::Number => json!({"type": "number"}),
            Self::Boolean => json!({"type": "boolean"}),
            Self::Choice(choices) => json!({"type": "string", "enum": choices}),
            Self::List(item) => json!({"type": "array", "items": item.schema()}),
            Self::Record(members) => schema(*members),
            Self::Object => schema([]),
        }
    }
}
