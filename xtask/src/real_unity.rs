//! Runs the end-to-end scenarios in a real editor.

use std::path::{Path, absolute};

use anyhow::{Result, ensure};
use unity_mcp_tests::{UNITY_VARIABLE, programs};

/// The tests that use none of the stand-in's switches and commands.
const SCENARIOS: &[&str] = &[
    "snippets::snippets_run_as_written",
    "snippets::worker",
    "queries::",
    "query_equality::",
    "values::values_are_bounded",
    "values::arguments_are_read",
    "plugin::events",
    "plugin::faults",
    "plugin::link::a_killed_server",
    "plugin::outbox::an_answer_carries",
    "plugin::outbox::a_flood",
    "plugin::queue::operations_start_in_order",
    "plugin::steps",
    "daily::compile::tests_and_play",
    "daily::whole::a_crate",
    "sdk::",
    "watch::",
];

pub fn test(program: &Path) -> Result<()> {
    ensure!(
        program.is_file(),
        "{} is not a file. Give the editor's program: Editor/Unity.exe, Editor/Unity or Unity.app/Contents/MacOS/Unity",
        program.display()
    );
    let mut cargo = programs::cargo();
    cargo.args(["test", "--package", "unity-mcp-tests", "--test", "e2e", "--", "--test-threads=1"]).args(SCENARIOS);
    crate::run(cargo.env(UNITY_VARIABLE, absolute(program)?))
}
