//! The project's chores, run as `cargo xtask`.

mod demo;
mod dist;
mod editor;
mod lint;
mod metas;
mod real_unity;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use unity_mcp_tests::programs;
use unity_mcp_tests::toolbox::Dotnet;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the programs and the native library into target/release
    Build,
    /// Run the stand-in editor on a project until it is terminated
    Editor(editor::Options),
    /// Show an MCP client running C# in the stand-in editor
    Demo,
    /// Run every check and test
    Test {
        /// Run only the end-to-end scenarios, in this Unity editor: the path of its program
        #[arg(long, value_name = "PATH")]
        unity: Option<PathBuf>,
    },
    /// Time the release build beside other ways of doing the same work
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Check formatting, lints, .meta files and the package under each Unity's defines
    Lint {
        /// Format the code and write missing .meta files first
        #[arg(long)]
        fix: bool,
    },
    /// Build the release files for every platform into target/dist
    Dist(dist::Options),
    /// Try the release files, and an install from git, as a new user
    CheckDist {
        /// By default, all
        checks: Vec<dist::check::Check>,
    },
    /// Write the package's missing .meta files and remove orphaned ones
    Metas,
    /// Print the path of the dotnet that the checks use, installing it if need be
    Dotnet,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Build => build(),
        Task::Editor(options) => editor::run(options),
        Task::Demo => demo::run(),
        Task::Test { unity: None } => test(),
        Task::Test { unity: Some(program) } => real_unity::test(&program),
        Task::Bench { arguments } => {
            run(programs::cargo().args(["run", "--release", "--package", "unity-mcp-bench", "--"]).args(arguments))
        }
        Task::Lint { fix } => lint::run(fix),
        Task::Dist(options) => dist::run(options),
        Task::CheckDist { checks } => dist::check::run_checks(&checks),
        Task::Metas => metas::write(),
        Task::Dotnet => {
            println!("{}", Dotnet::current().host().display());
            Ok(())
        }
    }
}

fn build() -> Result<()> {
    programs::use_release();
    for file in [programs::library(), programs::server(), programs::client()] {
        println!("{}", file.display());
    }
    Ok(())
}

fn test() -> Result<()> {
    lint::run(false)?;
    // One build of everything, since building a package alone picks other features and so builds its crates again.
    run(programs::cargo().args(["build", "--workspace", "--all-targets"]))?;
    run(programs::cargo().args(["test", "--workspace", "--no-fail-fast"]).env("UNITY_MCP_TEST_NO_BUILD", "1"))
}

/// Runs a command with its output shown.
fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status}); see its messages above");
    Ok(())
}
