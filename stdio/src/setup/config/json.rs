use anyhow::{Context, Result};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};
use serde_json::Value;

use super::{Document, SERVER};

/// Comments and trailing commas, but none of the slips that make an assistant refuse the file.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(text: &str) -> Result<Box<dyn Document>> {
    Ok(Box::new(CstRootNode::parse(text, &SYNTAX)?))
}

impl Document for CstRootNode {
    fn entry(&self, key: &str) -> Option<Value> {
        entry_in(self, key).and_then(|entry| entry.value()?.to_serde_value())
    }

    fn set(&mut self, key: &str, field: &str, value: &Value) -> Result<()> {
        let root = self.object_value_or_create().context("it must hold one object; fix that, then run setup again")?;
        let entry = object(&object(&root, key)?, SERVER)?;
        match property(&entry, field) {
            Some(old) => old.set_value(input(value)),
            None => drop(entry.append(field, input(value))),
        }
        Ok(())
    }

    fn remove(&mut self, key: &str) {
        entry_in(self, key).into_iter().for_each(CstObjectProp::remove);
    }

    fn text(&self, _: &str) -> String {
        self.to_string()
    }
}

fn entry_in(root: &CstRootNode, key: &str) -> Option<CstObjectProp> {
    property(&property(&root.object_value()?, key)?.object_value()?, SERVER)
}

/// The last of that name, which is the one that assistants read.
fn property(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|property| property.decoded_name().as_deref() == Some(name))
}

fn object(parent: &CstObject, name: &str) -> Result<CstObject> {
    let found = property(parent, name).unwrap_or_else(|| parent.append(name, CstInputValue::Object(Vec::new())));
    if found.value().is_some_and(|value| value.as_null_keyword().is_some()) {
        return Ok(found.object_value_or_set());
    }
    found.object_value().with_context(|| format!("its `{name}` must be an object; fix that, then run setup again"))
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::String(text) => text.as_str().into(),
        other => other.to_string().into(),
    }
}
