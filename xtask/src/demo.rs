//! The main job, with no Unity: MCP calls through the real client, server and library into the stand-in editor.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use unity_mcp_tests::{Mcp, Stack};

pub fn run() -> Result<()> {
    eprintln!("Building and starting the server, the stand-in editor and the MCP client...");
    let stack = Stack::start();
    let mcp = &mut stack.world.mcp();

    println!("\nC# is compiled and run on the editor's main thread.");
    let first = show(mcp, "execute_code", json!({"code": "return GameObject.Find(\"Player\").transform.position;"}))?;
    ensure!(first["result"] == json!({"x": 0, "y": 1, "z": 0}), "the Player is not where the sample scene has it");

    println!("\nA query needs no compiler.");
    show(mcp, "query", json!({"query": "Scene['Player'].GetComponent<Rigidbody>().mass"}))?;

    println!("\nWhat code logs comes back with its answer.");
    show(
        mcp,
        "execute_code",
        json!({"code": "var crate = new GameObject(\"Crate\"); Debug.Log(\"Made it\"); return crate;"}),
    )?;

    println!("\nA call sent during a script reload waits for it, and runs once.");
    let reload = stack.editor.hold_reload();
    let waiting = show(mcp, "execute_code", json!({"code": "GameObject.Find(\"Crate\").name", "timeout": 500}))?;
    drop(reload);
    show(mcp, "get_result", json!({"logId": waiting["logId"]}))?;

    println!("\nEarlier results stay retrievable.");
    show(mcp, "get_result", json!({"logId": first["logId"]})).map(drop)
}

fn show(mcp: &mut Mcp, tool: &str, arguments: Value) -> Result<Value> {
    println!("> {tool} {arguments}");
    let answer = mcp.call(tool, arguments);
    println!("< {answer}");
    ensure!(answer["success"] == true, "{tool} failed");
    Ok(answer)
}
