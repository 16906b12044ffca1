//! The bounds that more than one part enforces.

const MB: usize = 1 << 20;

/// A snippet or query, in UTF-8 bytes.
pub const CODE_BYTES: usize = 2 * MB;
/// A result, a named result or a request's arguments, as JSON.
pub const VALUE_BYTES: usize = 32 * MB;
/// Nesting of a value. Below serde_json's own limit of 128, leaving room for the envelope.
pub const VALUE_DEPTH: usize = 64;
/// An HTTP body or WebSocket message: a value and its envelope.
pub const MESSAGE_BYTES: usize = VALUE_BYTES + 16 * MB;
/// The copy of a screenshot that travels in its answer, as Base64.
pub const IMAGE_BYTES: usize = 700_000;
/// Unfinished operations of one Unity instance.
pub const QUEUE_LENGTH: usize = 1_000;
/// A log message, and separately its stack trace. Longer text is cut and marked.
pub const LOG_TEXT_BYTES: usize = 64 * 1024;
/// Log entries carried in an operation's answer. The history holds the rest.
pub const LOGS_PER_ANSWER: usize = 50;

pub const DEFAULT_HTTP_TIMEOUT_MS: u64 = 1_000;
pub const DEFAULT_EXPIRES_IN_MS: u64 = 120_000;
/// How often the library reports its state, and the server pings it.
pub const HEARTBEAT_MS: u64 = 2_000;
/// A link that was silent this long is dead.
pub const LINK_SILENCE_MS: u64 = 7_000;
/// A main thread that has not ticked for this long is stalled.
pub const STALL_MS: u64 = 4_000;
