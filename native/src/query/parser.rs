//! Parses tokens by C#'s grammar for expressions, as far as the evaluator follows it.

use std::ops::Range;

use super::lexer::{tokens, Token};
use super::tree::{Form, Node};

/// Bounds the recursion here and in the evaluator.
pub const MAX_DEPTH: usize = 48;

/// From the loosest to the tightest.
const BINARY: &[&[&str]] = &[
    &["??"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// C# reads `a<b>` as a generic name only before one of these.
const AFTER_TYPES: &[&str] = &["(", ")", "]", ":", ";", ",", ".", "?", "==", "!=", "|", "^", "&&", "||", "&", "["];

pub fn parse(query: &str) -> Option<Node<'_>> {
    let mut parser = Parser { query, tokens: tokens(query)?, next: 0, depth: 0 };
    let tree = parser.expression()?;
    parser.take(";");
    (parser.next == parser.tokens.len()).then_some(tree)
}

struct Parser<'a> {
    query: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn expression(&mut self) -> Option<Node<'a>> {
        let first = self.next;
        let condition = self.binary(0)?;
        if !self.take("?") {
            return Some(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        let otherwise = self.nested(Self::expression)?;
        self.node(first, Form::Conditional, vec![condition, then, otherwise])
    }

    fn binary(&mut self, loosest: usize) -> Option<Node<'a>> {
        let first = self.next;
        let mut left = self.unary()?;
        loop {
            let shift = self.symbol(0) == ">"
                && self.symbol(1) == ">"
                && self.tokens[self.next].1.end == self.tokens[self.next + 1].1.start;
            let symbol = if shift { ">>" } else { self.symbol(0) };
            let Some(level) = (loosest..BINARY.len()).find(|level| BINARY[*level].contains(&symbol)) else {
                return Some(left);
            };
            self.next += 1 + usize::from(shift);
            // Only `??` groups from the right.
            let right = self.nested(|parser| parser.binary(level + usize::from(symbol != "??")))?;
            left = self.node(first, Form::Operator { symbol }, vec![left, right])?;
        }
    }

    fn unary(&mut self) -> Option<Node<'a>> {
        let first = self.next;
        if let symbol @ ("-" | "+" | "!" | "~") = self.symbol(0) {
            self.next += 1;
            let operand = self.nested(Self::unary)?;
            return self.node(first, Form::Operator { symbol }, vec![operand]);
        }
        let start = self.primary()?;
        self.chain(first, start)
    }

    fn primary(&mut self) -> Option<Node<'a>> {
        let first = self.next;
        let token = self.tokens.get(first)?.0.clone();
        self.next += 1;
        let (form, operands) = match token {
            Token::Literal(literal) => (Form::Literal(literal), vec![]),
            Token::Symbol("(") => {
                let inner = self.nested(Self::expression)?;
                self.expect(")")?;
                (Form::Group, vec![inner])
            }
            Token::Word("typeof") => {
                self.expect("(")?;
                let named = self.type_name()?;
                self.expect(")")?;
                (Form::TypeOf, vec![named])
            }
            Token::Word("new") => {
                let named = self.type_name()?;
                self.expect("(")?;
                (Form::New, self.list(vec![named], ")", Self::expression)?)
            }
            _ => {
                self.next = first;
                return self.name(first, None, false);
            }
        };
        self.node(first, form, operands)
    }

    fn chain(&mut self, first: usize, mut target: Node<'a>) -> Option<Node<'a>> {
        loop {
            target = if self.take(".") {
                self.name(first, Some(target), false)?
            } else if self.take("(") {
                let operands = self.list(vec![target], ")", Self::expression)?;
                self.node(first, Form::Call, operands)?
            } else if self.take("[") {
                let operands = self.list(vec![target], "]", Self::expression).filter(|all| all.len() > 1)?;
                self.node(first, Form::Index, operands)?
            } else if self.symbol(0) == "?" && matches!(self.symbol(1), "." | "[") {
                let receiver = self.node(first, Form::Receiver, vec![])?;
                self.next += 1;
                let rest = self.nested(|parser| parser.chain(first, receiver))?;
                return self.node(first, Form::IfNotNull, vec![target, rest]);
            } else {
                return Some(target);
            };
        }
    }

    fn name(&mut self, first: usize, owner: Option<Node<'a>>, in_type: bool) -> Option<Node<'a>> {
        let (Token::Word(name), span) = self.tokens.get(self.next)?.clone() else { return None };
        self.next += 1;
        let after_name = self.next;
        let mut types = Vec::new();
        if self.take("<") {
            match self.list(vec![], ">", Self::type_name).filter(|found| !found.is_empty()) {
                Some(found) if in_type || self.next == self.tokens.len() || AFTER_TYPES.contains(&self.symbol(0)) => {
                    types = found;
                }
                _ if in_type => return None,
                _ => self.next = after_name,
            }
        }
        let before = &self.query[..span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next()?.encode_utf16().count() + 1;
        self.node(first, Form::Name { name, types, line, column }, owner.into_iter().collect())
    }

    fn type_name(&mut self) -> Option<Node<'a>> {
        let first = self.next;
        let mut named = self.name(first, None, true)?;
        while self.take(".") {
            named = self.name(first, Some(named), true)?;
        }
        while self.take("[") {
            self.expect("]")?;
            named = self.node(first, Form::Array, vec![named])?;
        }
        Some(named)
    }

    fn list(
        &mut self,
        mut items: Vec<Node<'a>>,
        close: &str,
        item: fn(&mut Self) -> Option<Node<'a>>,
    ) -> Option<Vec<Node<'a>>> {
        let given = items.len();
        while !self.take(close) {
            if items.len() > given {
                self.expect(",")?;
            }
            items.push(self.nested(item)?);
        }
        Some(items)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Option<Node<'a>>) -> Option<Node<'a>> {
        self.depth += 1;
        let node = if self.depth <= MAX_DEPTH { parse(self) } else { None };
        self.depth -= 1;
        node
    }

    /// A node for the tokens from `first` to here.
    fn node(&self, first: usize, form: Form<'a>, operands: Vec<Node<'a>>) -> Option<Node<'a>> {
        let types = if let Form::Name { types, .. } = &form { &types[..] } else { &[] };
        let height = 1 + operands.iter().chain(types).map(|operand| operand.height).max().unwrap_or(0);
        let text = &self.query[self.tokens[first].1.start..self.tokens[self.next - 1].1.end];
        (height <= MAX_DEPTH).then_some(Node { form, text, operands, height })
    }

    /// The symbol so many tokens ahead, or nothing.
    fn symbol(&self, ahead: usize) -> &'static str {
        match self.tokens.get(self.next + ahead) {
            Some((Token::Symbol(symbol), _)) => symbol,
            _ => "",
        }
    }

    fn take(&mut self, symbol: &str) -> bool {
        let found = self.symbol(0) == symbol;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &str) -> Option<()> {
        self.take(symbol).then_some(())
    }
}
