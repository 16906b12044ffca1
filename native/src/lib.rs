//! The library that Unity loads: whatever must outlive a script reload, or answer while Unity is stuck.

pub mod compiler;
pub mod query;
