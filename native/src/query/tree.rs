//! What a query parses to. `QueryBinder` in the package reads it.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Node<'a> {
    #[serde(flatten)]
    pub form: Form<'a>,
    /// As the user wrote it, for messages.
    pub text: &'a str,
    /// In its order of evaluation.
    pub operands: Vec<Node<'a>>,
    #[serde(skip)]
    pub height: usize,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Form<'a> {
    Literal(Literal),
    /// A member of its operand, or with no operand a name that stands alone.
    Name {
        name: &'a str,
        types: Vec<Node<'a>>,
        line: usize,
        column: usize,
    },
    /// The array type of its operand.
    Array,
    TypeOf,
    Group,
    /// These three take what is called, indexed or created, and then the arguments.
    Call,
    Index,
    New,
    /// `a?.b`: `a`, then the rest of the chain with a `Receiver` in the place of `a`.
    IfNotNull,
    Receiver,
    Operator {
        symbol: &'static str,
    },
    Conditional,
}

/// Named as in .NET's `TypeCode`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "value")]
pub enum Literal {
    Empty,
    Boolean(bool),
    Char(u16),
    Int32(i64),
    UInt32(i64),
    Int64(i64),
    Single(f64),
    Double(f64),
    String(String),
}
