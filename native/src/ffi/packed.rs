//! Parsed JSON in the layout that the package's `Value.Unpack` reads: a tag, then little-endian content.

use serde_json::{Map, Value};

use crate::queue::{Prepared, Start};

enum Tag {
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    List,
    Map,
}

#[derive(Default)]
struct Packer(Vec<u8>);

/// `[logId, kind, arguments, prepared, saved, ticket]`.
pub fn job(start: &Start) -> Vec<u8> {
    let mut packer = Packer(Vec::with_capacity(512));
    packer.tag(Tag::List).length(6);
    packer.tag(Tag::Text).text(&start.id);
    packer.tag(Tag::Text).text(&start.request.kind);
    packer.map(&start.request.arguments);
    match &start.prepared {
        Prepared::Tree(tree) => packer.tag(Tag::Map).length(1).text("tree").value(tree),
        Prepared::Snippet(snippet) => packer.tag(Tag::Map).length(1).text("snippet").value(&snippet.description),
        Prepared::Nothing | Prepared::Answer(_) => packer.tag(Tag::Null),
    };
    packer.value(start.saved.as_deref().unwrap_or(&Value::Null)).value(&start.ticket.into());
    packer.0
}

pub fn value(value: &Value) -> Vec<u8> {
    let mut packer = Packer::default();
    packer.value(value);
    packer.0
}

impl Packer {
    fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Null => self.tag(Tag::Null),
            Value::Bool(truth) => self.tag(Tag::Boolean).bytes(&[u8::from(*truth)]),
            Value::Number(number) => match number.as_i64() {
                Some(integer) => self.tag(Tag::Integer).bytes(&integer.to_le_bytes()),
                // As digits, which the reader takes for a number too, since a double would round it.
                None if number.is_u64() => self.tag(Tag::Text).text(&number.to_string()),
                None => self.tag(Tag::Number).bytes(&number.as_f64().unwrap_or_default().to_le_bytes()),
            },
            Value::String(text) => self.tag(Tag::Text).text(text),
            Value::Array(items) => items.iter().fold(self.tag(Tag::List).length(items.len()), Self::value),
            Value::Object(members) => self.map(members),
        }
    }

    fn map(&mut self, members: &Map<String, Value>) -> &mut Self {
        let begun = self.tag(Tag::Map).length(members.len());
        members.iter().fold(begun, |packer, (name, value)| packer.text(name).value(value))
    }

    fn tag(&mut self, tag: Tag) -> &mut Self {
        self.bytes(&[tag as u8])
    }

    fn length(&mut self, length: usize) -> &mut Self {
        self.bytes(&(length as u32).to_le_bytes())
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.length(text.len()).bytes(text.as_bytes())
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }
}
