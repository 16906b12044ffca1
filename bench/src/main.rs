//! `cargo xtask bench`: prints Markdown tables of how long Unity-MCP takes, beside other ways of doing the same work.

mod baseline;
mod peer;
mod relay;
mod report;
mod scale;
mod snippets;
mod timing;
mod tools;
mod workload;

use clap::{Parser, ValueEnum};
use unity_mcp_tests::programs;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// By default, all
    parts: Vec<Part>,
    /// Decides the snippets and queries [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Snippets,
    Bridge,
    Scale,
    Tools,
}

fn main() {
    let Options { parts, seed } = Options::parse();
    programs::use_release();
    // Built now, so that no build overlaps a measurement.
    let _ = (programs::library(), programs::client());
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Snippets => snippets::run(seed.unwrap_or_else(|| fastrand::u64(..10_000))),
            Part::Bridge => relay::run(),
            Part::Scale => scale::run(),
            Part::Tools => tools::run(),
        }
    }
}
