//! Starts the real programs and the stand-in editor for end-to-end tests, the demo and the benchmark.
//!
//! Helpers panic on failure, and a [`World`] that is dropped by a panic prints the logs of all that it started.

mod fake_unity;
mod mcp;
mod new_user;
mod process;
pub mod programs;
mod relay;
mod server;
mod wait;
mod world;

pub use fake_unity::FakeUnity;
pub use mcp::{Mcp, McpOptions};
pub use process::Process;
pub use relay::Relay;
pub use server::Server;
pub use wait::{PATIENCE, wait_for, wait_until};
pub use world::World;
