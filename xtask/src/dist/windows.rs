//! Runs the Windows archive under Wine.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;
use unity_mcp_package::{FOLDER, checkout};
use unity_mcp_tests::{World, configured_command, programs, wait_until};

use super::archives::unpack;
use super::cross::WINDOWS;
use super::write;
use crate::run;

pub fn check() -> Result<()> {
    let wine = Wine::start()?;
    let (tools, project) = (wine.world.path().join("Tools & Apps"), wine.world.path().join("Space Game (2)"));
    unpack(&WINDOWS.archive(), &tools)?;
    fs::create_dir_all(project.join("Assets"))?;
    let client = tools.join(WINDOWS.archive_folder()).join("unity-mcp.exe");
    let setup = || run(wine.command(&client).args(["setup", &in_wine(&project), "--client", "claude-code"]));
    setup()?;

    let (program, arguments) = configured_command(&project);
    let mut mcp = wine.world.mcp_from(wine.command(program).args(arguments));
    let hello =
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "ç", "version": "1"}});
    let initialize = json!({"jsonrpc": "2.0", "id": "é", "method": "initialize", "params": hello});
    mcp.send_bytes(format!("{initialize}\r\n").as_bytes());
    let reply = String::from_utf8(mcp.receive_bytes())?;
    ensure!(reply.starts_with('{') && reply.ends_with("}\n") && reply.contains("\"é\""), "{reply:?}");
    mcp.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));

    // Bytes after its end make the library another release's, and it still loads.
    let library = project.join(FOLDER).join(WINDOWS.platform().library_path());
    let released = fs::read(&library)?;
    write(&library, [&released, b"older".as_slice()].concat())?;
    let load = json!({"load": {"project": in_wine(&project), "editorContents": in_wine(&tools)}});
    let (log, file) = wine.world.log_file("guest");
    let mut guest = wine.command(wine.compile("guest.c", "guest.exe", &[])?);
    let guest = wine
        .world
        .spawn(guest.arg(in_wine(&library)).args([load.to_string(), r#"{"environment": {}}"#.into()]).stdout(file));
    wait_until("the library to connect", || mcp.call("query", json!({"query": "Time.frameCount"}))["result"] == 42);

    setup()?;
    ensure!(fs::read(&library)? == released, "setup did not replace the loaded library");
    ensure!(fs::read_dir(project.join("Temp"))?.count() == 1, "the loaded library was not moved aside");

    let pending = mcp.call("query", json!({"query": "Time.frameCount", "timeout": 0}));
    wait_until("the guest's child", || fs::read_to_string(&log).is_ok_and(|text| text.contains("child started")));
    guest.kill();
    let outcome = mcp.call("get_result", json!({"logId": pending["logId"], "timeout": 10_000}));
    ensure!(outcome["errorKind"] == "interrupted", "an editor that was killed left {outcome}");

    mcp.close_input();
    ensure!(mcp.process.wait().success(), "the client failed when its input closed");
    run(wine.command(&client).arg("stop"))?;
    run(wine.command(&client).args(["setup", "--remove", &in_wine(&project)]))?;
    ensure!(!project.join(FOLDER).exists(), "the package was not removed");
    Ok(())
}

fn in_wine(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

struct Wine {
    world: World,
    /// Kept between runs, since Wine takes long to make one.
    prefix: PathBuf,
}

impl Wine {
    fn start() -> Result<Self> {
        let wine = Self { world: World::new(), prefix: programs::target().join("wine") };
        wine.compile("random.c", "bcryptprimitives.dll", &["-shared", "-ladvapi32"])?;
        run(wine.command("wineboot").arg("--init"))?;
        Ok(wine)
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.world.command("wine");
        command.arg(program).env("WINEPREFIX", &self.prefix).env("WINEPATH", in_wine(self.world.path()));
        // Otherwise Wine offers to download .NET and a browser, and adds menu entries for the user.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=").env("WINEDEBUG", "-all");
        command.env("UNITY_MCP_HOME", in_wine(self.world.home().path())).env("LC_ALL", "C.UTF-8");
        command
    }

    fn compile(&self, source: &str, name: &str, options: &[&str]) -> Result<PathBuf> {
        let output = self.world.path().join(name);
        let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
        gcc.args(["-Wall", "-Wextra", "-Werror", "-Inative", &format!("xtask/wine/{source}"), "-o"]).arg(&output);
        run(gcc.args(options).current_dir(checkout()))?;
        Ok(output)
    }
}

impl Drop for Wine {
    /// Ends what still runs in this prefix.
    fn drop(&mut self) {
        let _ = Command::new("wineserver").arg("--kill").env("WINEPREFIX", &self.prefix).status();
    }
}
