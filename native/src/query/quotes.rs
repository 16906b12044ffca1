//! Single quotes around text, which queries allow and C# does not.

/// The query as C#: `'text'` becomes `"text"`, and all else stays in its place.
pub fn to_csharp(query: &str) -> String {
    let mut csharp = String::with_capacity(query.len());
    // The interpolated strings and braces that are open, innermost last.
    let mut open = Vec::new();
    let mut at = 0;
    while let Some(next) = query[at..].chars().next() {
        let rest = &query[at..];
        let length = match (open.last(), next) {
            (Some(&Open::Text { verbatim }), _) => step_in_text(rest, verbatim, &mut open),
            (_, '\'') => match quoted(rest) {
                Some(inside) if !is_character(&query[..at], inside) => {
                    push_text(&mut csharp, inside);
                    at += inside.len() + 2;
                    continue;
                }
                inside => Some(inside.map_or(line(rest), |inside| inside.len() + 2)),
            },
            _ => step_in_code(rest, &mut open),
        };
        let length = length.unwrap_or(next.len_utf8());
        csharp.push_str(&rest[..length]);
        at += length;
    }
    csharp
}

enum Open {
    Text { verbatim: bool },
    Brace,
}

/// The length of what `rest` starts with, if that is more than a character.
fn step_in_text(rest: &str, verbatim: bool, open: &mut Vec<Open>) -> Option<usize> {
    match rest.as_bytes() {
        [b'{', b'{', ..] => return Some(2),
        [b'"', b'"', ..] if verbatim => return Some(2),
        [b'\\', b'"' | b'\\', ..] if !verbatim => return Some(2),
        [b'"', ..] => drop(open.pop()),
        [b'{', ..] => open.push(Open::Brace),
        _ => {}
    }
    None
}

fn step_in_code(rest: &str, open: &mut Vec<Open>) -> Option<usize> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => return Some(line(rest)),
        [b'/', b'*', ..] => return Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
        [b'"', ..] => return Some(quoted(rest).map_or(line(rest), |inside| inside.len() + 2)),
        [b'@', b'"', ..] => {
            let mut end = 1;
            while rest[end..].starts_with('"') {
                end = rest[end + 1..].find('"').map_or(rest.len(), |close| end + close + 2);
            }
            return Some(end);
        }
        [b'$', b'"', ..] | [b'$', b'@', b'"', ..] | [b'@', b'$', b'"', ..] => {
            let verbatim = !rest.starts_with("$\"");
            open.push(Open::Text { verbatim });
            return Some(2 + usize::from(verbatim));
        }
        [b'{', ..] => open.push(Open::Brace),
        [b'}', ..] => drop(open.pop()),
        _ => {}
    }
    None
}

fn line(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn push_text(csharp: &mut String, inside: &str) {
    csharp.push('"');
    let mut escaped = false;
    for character in inside.chars() {
        if character == '"' && !escaped {
            csharp.push('\\');
        }
        escaped = character == '\\' && !escaped;
        csharp.push(character);
    }
    csharp.push('"');
}

/// What stands between the quote that `rest` starts with and its partner on the same line.
pub fn quoted(rest: &str) -> Option<&str> {
    let bytes = rest.as_bytes();
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(&rest[1..at]),
            _ => at += 1,
        }
    }
}

/// Whether `'inside'` is a `char`, as in `Split('/')`. In `Scene['A']` it is a name.
pub fn is_character(before: &str, inside: &str) -> bool {
    let names_object = before.trim_end().strip_suffix('[').is_some_and(|before| before.trim_end().ends_with("Scene"));
    let one_escape = match inside.as_bytes() {
        [b'\\', _] | [b'\\', b'u', _, _, _, _] => true,
        [b'\\', b'x', digits @ ..] => digits.len() <= 4 && digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    };
    !names_object && (one_escape || inside.encode_utf16().count() == 1)
}
