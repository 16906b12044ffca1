//! The MCP server of CoplayDev/unity-mcp, the most used other bridge, attached to a Unity that answers at once.

use std::fs;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use serde_json::json;
use unity_mcp_tests::{World, programs};

use crate::relay::ANSWER;

pub const NAME: &str = "CoplayDev/unity-mcp 10.3.0";
const PACKAGE: &str = "mcpforunityserver==10.3.0";

/// Starts the peer's Unity, and gives the maker of commands that start the peer.
pub fn prepare(world: &World) -> impl Fn() -> Command {
    let program = install();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || listener.incoming().flatten().for_each(|link| drop(thread::spawn(|| answer(link)))));

    // It finds editors through these files. Without the second, it would try its default port.
    let folder = world.path().join(".unity-mcp");
    fs::create_dir_all(&folder).unwrap();
    let editor = json!({"unity_port": port, "project_path": world.path().join("Game/Assets")});
    for name in ["unity-mcp-status-00000001.json", "unity-mcp-port-00000001.json"] {
        fs::write(folder.join(name), editor.to_string()).unwrap();
    }
    move || {
        let mut command = world.command(&program);
        command.args(["--transport", "stdio"]).env("HOME", world.path());
        command.env("DISABLE_TELEMETRY", "1").env("FASTMCP_CHECK_FOR_UPDATES", "off");
        command
    }
}

fn install() -> PathBuf {
    let environment = programs::target().join(PACKAGE.replace("==", "-"));
    let program = environment.join("bin/mcp-for-unity");
    if !program.exists() {
        let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
        assert!(
            succeeds(Command::new("python3").args(["-m", "venv"]).arg(&environment))
                && succeeds(Command::new(environment.join("bin/pip")).args(["install", "--quiet", PACKAGE])),
            "cannot install {PACKAGE}; the comparison needs Python 3.10 or later, with venv"
        );
    }
    program
}

fn answer(mut link: TcpStream) -> io::Result<()> {
    link.set_nodelay(true)?;
    link.write_all(b"WELCOME UNITY-MCP 1 FRAMING=1\n")?;
    loop {
        let mut length = [0; 8];
        link.read_exact(&mut length)?;
        let mut request = vec![0; u64::from_be_bytes(length) as usize];
        link.read_exact(&mut request)?;
        let result = match &request[..] {
            b"ping" => json!({"message": "pong"}),
            _ => json!({"success": true, "data": {"result": ANSWER}}),
        };
        let reply = json!({"status": "success", "result": result}).to_string();
        link.write_all(&[&(reply.len() as u64).to_be_bytes(), reply.as_bytes()].concat())?;
    }
}
