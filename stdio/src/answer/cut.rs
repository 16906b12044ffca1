//! Cuts a JSON value to a size, by its structure. What is kept is exact, and each gap gets a note.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

/// The least that is worth showing of a large member.
const GLIMPSE: usize = 120;
/// A note without its path, with numbers of eight digits and a comma.
const NOTE_WIDTH: usize = r#"{"path":"","offset":12345678,"total":12345678},"#.len();

/// The value at `path` has `total` items, members or characters, and those from `offset` on were left out.
#[derive(Debug, Serialize)]
pub struct Gap {
    pub path: String,
    pub offset: usize,
    pub total: usize,
}

/// One level of a value.
pub enum Node<'a> {
    Text(String),
    Items(Vec<&'a RawValue>),
    Members(IndexMap<String, &'a RawValue>),
    Scalar,
}

impl<'a> Node<'a> {
    pub fn of(value: &'a RawValue) -> Self {
        let json = value.get();
        let node = match json.as_bytes().first() {
            Some(b'"') => serde_json::from_str(json).map(Self::Text),
            Some(b'[') => serde_json::from_str(json).map(Self::Items),
            Some(b'{') => serde_json::from_str(json).map(Self::Members),
            _ => Ok(Self::Scalar),
        };
        node.unwrap_or(Self::Scalar)
    }
}

/// Length as JavaScript counts it, which is never less than the number of characters.
pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string")
}

/// A JSON Pointer one step further.
pub fn step(path: &str, key: &str) -> String {
    format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// What a value at this path takes when all of it is left out.
pub fn least(path: &str) -> usize {
    NOTE_WIDTH + width(&quoted(path))
}

/// The value from `offset` on. Together with the notes that it adds, it takes at most `room`, or [`least`].
pub fn cut(value: &RawValue, path: &str, offset: usize, room: usize, gaps: &mut Vec<Gap>) -> String {
    if offset == 0 && width(value.get()) <= room {
        return value.get().to_owned();
    }
    let room = room.saturating_sub(least(path));
    let (json, shown, total) = match Node::of(value) {
        Node::Scalar => return value.get().to_owned(),
        Node::Text(text) => {
            let kept = head(text.chars().skip(offset), room);
            (quoted(&kept), kept.chars().count(), text.chars().count())
        }
        Node::Items(items) => {
            let kept = cut_items(&items, path, offset, room, gaps);
            (format!("[{}]", kept.join(",")), kept.len(), items.len())
        }
        Node::Members(members) => {
            let rest = members.iter().skip(offset).map(|(key, value)| (key.as_str(), step(path, key), *value));
            let kept = cut_members(rest, room, gaps);
            (format!("{{{}}}", kept.join(",")), kept.len(), members.len())
        }
    };
    if offset.saturating_add(shown) < total {
        gaps.push(Gap { path: path.to_owned(), offset: offset + shown, total });
    }
    json
}

/// The first characters that fit in `room` once escaped.
fn head(characters: impl Iterator<Item = char>, mut room: usize) -> String {
    let fits = |character: &char| {
        let escaped = match character {
            '"' | '\\' | '\n' | '\r' | '\t' => 2,
            ..' ' => 6,
            other => other.len_utf16(),
        };
        room.checked_sub(escaped).map(|left| room = left).is_some()
    };
    characters.take_while(fits).collect()
}

/// Whole items while they fit. Only an item that fills a page by itself is cut.
fn cut_items(items: &[&RawValue], path: &str, offset: usize, mut room: usize, gaps: &mut Vec<Gap>) -> Vec<String> {
    let mut kept = Vec::new();
    for item in items.iter().skip(offset) {
        if let Some(left) = room.checked_sub(width(item.get()) + 1) {
            room = left;
            kept.push(item.get().to_owned());
            continue;
        }
        let path = step(path, &offset.to_string());
        if kept.is_empty() && room >= least(&path) {
            kept.push(cut(item, &path, 0, room, gaps));
        }
        break;
    }
    kept
}

/// `"key":value` for each `(key, path, value)` while they fit. Small members stay whole, and large ones share the rest.
pub fn cut_members<'a>(
    members: impl Iterator<Item = (&'a str, String, &'a RawValue)>,
    room: usize,
    gaps: &mut Vec<Gap>,
) -> Vec<String> {
    struct Share<'a> {
        key: String,
        path: String,
        value: &'a RawValue,
        wanted: usize,
        granted: usize,
    }
    let (mut shares, mut left) = (Vec::new(), room);
    for (key, path, value) in members {
        let (key, wanted) = (quoted(key), width(value.get()));
        let Some(available) = left.checked_sub(width(&key) + 2) else { break };
        let is_small = wanted <= (room / 4).min(available);
        let granted = if is_small { wanted } else { wanted.min(least(&path) + GLIMPSE).min(available) };
        // A small member that does not fit any more starts the next page.
        if granted < wanted && (wanted <= room / 4 || granted < least(&path)) {
            break;
        }
        left = available - granted;
        shares.push(Share { key, path, value, wanted, granted });
    }
    let mut hungry: Vec<&mut Share> = shares.iter_mut().filter(|share| share.granted < share.wanted).collect();
    hungry.sort_by_key(|share| share.wanted);
    for (waiting, share) in (1..=hungry.len()).rev().zip(hungry) {
        let extra = (left / waiting).min(share.wanted - share.granted);
        share.granted += extra;
        left -= extra;
    }
    let write = |share: &Share| format!("{}:{}", share.key, cut(share.value, &share.path, 0, share.granted, gaps));
    shares.iter().map(write).collect()
}
