//! Finds the .NET host and the Roslyn that an editor ships.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use unity_mcp_protocol::home::read_json;

type Version = [u32; 3];

pub struct Toolchain {
    /// The folder of the `dotnet` host.
    root: PathBuf,
    /// The folder of `csc.dll`.
    pub roslyn: PathBuf,
    /// The class libraries of the runtime that Roslyn runs on.
    pub runtime: PathBuf,
    /// `csc.runtimeconfig.json`.
    pub runtime_config: Value,
}

impl Toolchain {
    pub fn find(editor_contents: &Path) -> io::Result<Self> {
        let (root, roslyn) = [editor_contents.join("Resources").join("Scripting"), editor_contents.to_owned()]
            .iter()
            .flat_map(|scripting| layouts(scripting))
            .find(|(root, roslyn)| host(root).is_file() && roslyn.join("csc.dll").is_file())
            .ok_or_else(|| {
                io::Error::other(format!(
                    "{} holds neither DotNetSdk nor NetCoreRuntime with DotNetSdkRoslyn. Use Unity 2021.3 or later, \
                     or reinstall this editor.",
                    editor_contents.display()
                ))
            })?;
        let runtime_config: Value = read_json(&roslyn.join("csc.runtimeconfig.json"))?.unwrap_or_default();
        let named = runtime_config["runtimeOptions"]["framework"]["version"].as_str().and_then(version);
        let runtimes = root.join("shared").join("Microsoft.NETCore.App");
        let (_, runtime) = named
            .and_then(|named| versions_in(&runtimes).filter(|(found, _)| *found >= named).min())
            .ok_or_else(|| {
                io::Error::other(format!(
                    "{} lacks the .NET runtime that csc.runtimeconfig.json in {} names. Reinstall this editor.",
                    runtimes.display(),
                    roslyn.display()
                ))
            })?;
        Ok(Self { root, roslyn, runtime, runtime_config })
    }

    /// Runs a .NET program, whatever other .NET the user has installed.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(host(&self.root));
        command.arg("exec").arg(program);
        command.env("DOTNET_ROOT", &self.root).env("DOTNET_MULTILEVEL_LOOKUP", "0");
        // No need for ICU, which some Linux systems lack, and no debugger sockets left in the temporary folder.
        command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1").env("COMPlus_EnableDiagnostics", "0");
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command
    }
}

/// Pairs of host folder and compiler folder. The SDK is first: the `NetCoreRuntime` beside it is too old for it.
fn layouts(scripting: &Path) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let sdk = scripting.join("DotNetSdk");
    let compilers = versions_in(&sdk.join("sdk")).map(|(_, folder)| folder.join("Roslyn").join("bincore"));
    compilers
        .map(move |roslyn| (sdk.clone(), roslyn))
        .chain([(scripting.join("NetCoreRuntime"), scripting.join("DotNetSdkRoslyn"))])
}

fn host(root: &Path) -> PathBuf {
    root.join(format!("dotnet{EXE_SUFFIX}"))
}

fn versions_in(folder: &Path) -> std::vec::IntoIter<(Version, PathBuf)> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut found: Vec<_> =
        entries.filter_map(|entry| Some((version(entry.file_name().to_str()?)?, entry.path()))).collect();
    found.sort();
    found.into_iter()
}

/// Reads `8.0.15`, ignoring a suffix such as `-rc.1`.
fn version(text: &str) -> Option<Version> {
    let numbers: Option<Vec<u32>> = text.split('-').next()?.split('.').map(|part| part.parse().ok()).collect();
    numbers?.try_into().ok()
}
