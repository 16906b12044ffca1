//! The real `unity-mcp`, driven over stdio. Dropping it closes its input.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use serde_json::{Value, json};

use crate::world::read_log;
use crate::{PATIENCE, Process, World, programs};

#[derive(Clone, Default)]
pub struct McpOptions<'a> {
    pub args: &'a [&'a str],
    pub env: &'a [(&'a str, &'a str)],
    /// The working folder; by default the world's.
    pub folder: Option<PathBuf>,
    /// Leaves `initialize` to the test.
    pub skip_handshake: bool,
}

pub struct Mcp {
    pub process: Process,
    /// Messages that arrived while a response was awaited, such as progress.
    pub skipped: VecDeque<Value>,
    input: Option<ChildStdin>,
    lines: Receiver<Vec<u8>>,
    log: PathBuf,
    last_id: u64,
}

impl World {
    /// A client that has finished its handshake.
    pub fn mcp(&self) -> Mcp {
        self.mcp_with(McpOptions::default())
    }

    pub fn mcp_with(&self, options: McpOptions) -> Mcp {
        let mut command = self.command(programs::client());
        command.args(options.args).envs(options.env.iter().copied());
        command.current_dir(options.folder.as_deref().unwrap_or(self.path()));
        let mut mcp = self.mcp_from(&mut command);
        if !options.skip_handshake {
            mcp.initialize("2025-11-25", json!({}));
        }
        mcp
    }

    /// The client that this command starts, before its handshake.
    pub fn mcp_from(&self, command: &mut Command) -> Mcp {
        let (log, file) = self.log_file("client");
        let process = self.spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(file));
        let (input, output) = process.with(|child| (child.stdin.take(), child.stdout.take().unwrap()));
        let (sender, lines) = channel();
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && sender.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        Mcp { process, skipped: VecDeque::new(), input, lines, log, last_id: 0 }
    }
}

impl Mcp {
    /// Does the handshake, and gives the result of `initialize`.
    pub fn initialize(&mut self, revision: &str, capabilities: Value) -> Value {
        let client = json!({"name": "tests", "version": "1"});
        let params = json!({"protocolVersion": revision, "capabilities": capabilities, "clientInfo": client});
        let result = self.request("initialize", params);
        self.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        result
    }

    /// Calls a tool, and gives its first content block, parsed.
    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        Self::answer_in(&self.request("tools/call", json!({"name": tool, "arguments": arguments})))
    }

    /// The parsed first content block of a tool's result.
    #[track_caller]
    pub fn answer_in(result: &Value) -> Value {
        let text = result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("no text block in {result}"));
        serde_json::from_str(text).unwrap_or_else(|_| panic!("the first block is not JSON: {text}"))
    }

    /// Gives the `result`, and panics on a JSON-RPC error.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.begin(method, params);
        let mut response = self.response(id);
        assert!(response.get("error").is_none(), "{method} failed: {response}");
        response["result"].take()
    }

    /// Sends a request without waiting, and gives its id.
    pub fn begin(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    /// The whole JSON-RPC response to that request.
    #[track_caller]
    pub fn response(&mut self, id: u64) -> Value {
        loop {
            let found = self.skipped.iter().position(|message| message["id"] == id && message["method"].is_null());
            if let Some(response) = found.and_then(|index| self.skipped.remove(index)) {
                return response;
            }
            let message = self.read_message();
            self.skipped.push_back(message);
        }
    }

    pub fn send(&mut self, message: Value) {
        self.send_bytes(format!("{message}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().expect("the input is open").write_all(bytes).expect("the client reads its input");
    }

    /// The next message, skipped ones first.
    #[track_caller]
    pub fn receive(&mut self) -> Value {
        self.skipped.pop_front().unwrap_or_else(|| self.read_message())
    }

    /// The next line of output as it was written, line ending included.
    #[track_caller]
    pub fn receive_bytes(&mut self) -> Vec<u8> {
        self.lines.recv_timeout(PATIENCE).expect("a line from the client")
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn pid(&self) -> u32 {
        self.process.pid()
    }

    /// What it has written to standard error.
    pub fn log(&self) -> String {
        read_log(&self.log)
    }

    #[track_caller]
    fn read_message(&mut self) -> Value {
        let line = self.receive_bytes();
        let message: Value = serde_json::from_slice(&line).unwrap_or_default();
        assert_eq!(message["jsonrpc"], "2.0", "not JSON-RPC: {}", String::from_utf8_lossy(&line));
        message
    }
}
