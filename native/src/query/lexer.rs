//! Splits a query into tokens. Whatever it is not sure of, it refuses.

use std::ops::Range;

use super::quotes::{is_character, quoted};
use super::tree::Literal;

/// Longest first. `++` and `--` are here so that they are never read as two signs. `>>` is not, as it can end two
/// lists of types.
const SYMBOLS: &[&str] = &[
    "++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<", "??", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<",
    ">", "?", ":", ".", ",", ";", "(", ")", "[", "]",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Literal(Literal),
    Symbol(&'static str),
}

pub fn tokens(query: &str) -> Option<Vec<(Token<'_>, Range<usize>)>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    loop {
        let rest = query[at..].trim_start_matches([' ', '\t', '\r', '\n', '\u{a0}', '\u{feff}']);
        at = query.len() - rest.len();
        let (token, length) = match rest.as_bytes() {
            [] => return Some(tokens),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(rest)?,
            [b'"' | b'\'', ..] => text(&query[..at], rest)?,
            _ if rest.starts_with(|first: char| first.is_alphabetic() || first == '_') => word(rest),
            _ => SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map(|s| (Token::Symbol(s), s.len()))?,
        };
        tokens.push((token, at..at + length));
        at += length;
    }
}

fn word_length(rest: &str) -> usize {
    rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len())
}

fn word(rest: &str) -> (Token<'_>, usize) {
    let word = &rest[..word_length(rest)];
    let token = match word {
        "null" => Token::Literal(Literal::Empty),
        "true" | "false" => Token::Literal(Literal::Boolean(word == "true")),
        _ => Token::Word(word),
    };
    (token, word.len())
}

fn number(rest: &str) -> Option<(Token<'_>, usize)> {
    let mut length = word_length(rest);
    if let Some(digits) = rest[..length].strip_prefix("0x") {
        return Some((Token::Literal(integer(i64::from_str_radix(digits, 16).ok()?)), length));
    }
    for joints in [&b"."[..], b"+-"] {
        let may_go_on = joints == b"." || rest[..length].ends_with(['e', 'E']);
        if matches!(&rest.as_bytes()[length..], [joint, b'0'..=b'9', ..] if may_go_on && joints.contains(joint)) {
            length += 1 + word_length(&rest[length + 1..]);
        }
    }
    let digits = rest[..length].trim_end_matches(char::is_alphabetic);
    let finite = |value: &f64| value.is_finite();
    let literal = match &rest[digits.len()..length] {
        "f" | "F" => Literal::Single(digits.parse::<f32>().ok().map(f64::from).filter(finite)?),
        "l" | "L" => Literal::Int64(digits.parse().ok()?),
        "" if digits.bytes().all(|byte| byte.is_ascii_digit()) => integer(digits.parse().ok()?),
        "" | "d" | "D" => Literal::Double(digits.parse().ok().filter(finite)?),
        _ => return None,
    };
    // Rust reads `1.f` as C# does not.
    (!digits.ends_with('.')).then_some((Token::Literal(literal), length))
}

fn integer(value: i64) -> Literal {
    match value {
        ..=0x7FFF_FFFF => Literal::Int32(value),
        0x8000_0000..=0xFFFF_FFFF => Literal::UInt32(value),
        _ => Literal::Int64(value),
    }
}

fn text<'a>(before: &str, rest: &str) -> Option<(Token<'a>, usize)> {
    let inside = quoted(rest)?;
    let mut text = String::new();
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'u' => {
                    char::from_u32((0..4).try_fold(0, |code, _| Some(code * 16 + characters.next()?.to_digit(16)?))?)?
                }
                itself @ ('\\' | '\'' | '"') => itself,
                _ => return None,
            },
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => return None,
            plain => plain,
        });
    }
    let literal = if rest.starts_with('\'') && is_character(before, inside) {
        Literal::Char(text.encode_utf16().next()?)
    } else {
        Literal::String(text)
    };
    Some((Token::Literal(literal), inside.len() + 2))
}
