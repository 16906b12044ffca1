//! A Unity that needs no editor: it answers a query or snippet with the JSON that its text spells.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use unity_mcp_protocol::{PROTOCOL_HEADER, protocol_header_value};
use unity_mcp_tests::{FakeUnity, PATIENCE, Server, World, wait_until};

pub struct Peer {
    unanswered: Receiver<Value>,
    outbox: Sender<Value>,
}

impl Peer {
    pub fn connect(server: &Server) -> Self {
        Self::for_project(server, "/projects/Game")
    }

    pub fn for_project(server: &Server, project: &str) -> Self {
        let headers = [("authorization", &*server.bearer()), (PROTOCOL_HEADER, &*protocol_header_value())];
        let mut unity = FakeUnity::connect_with(server, &headers).expect("the upgrade is accepted");
        let identity =
            json!({"run": project, "project": project, "pid": std::process::id(), "unityVersion": "6000.0.1f1"});
        unity.send(json!({"type": "hello", "identity": identity}));
        let ((keep, unanswered), (outbox, to_send)) = (channel(), channel::<Value>());
        thread::spawn(move || {
            loop {
                let reply = match (unity.receive_within(Duration::from_millis(5)), to_send.try_recv()) {
                    (_, Err(TryRecvError::Disconnected)) => return,
                    (received, own) => received.and_then(|message| reply(message, &keep)).into_iter().chain(own.ok()),
                };
                for message in reply {
                    if unity.socket.send(message.to_string().into()).is_err() {
                        return;
                    }
                }
                if !unity.socket.can_read() {
                    return;
                }
            }
        });
        wait_until("the peer to be listed", || server.instances().iter().any(|one| one["project"] == project));
        Self { unanswered, outbox }
    }

    /// The next `cancel`, or operation whose text is not JSON.
    #[track_caller]
    pub fn next(&self) -> Value {
        self.unanswered.recv_timeout(PATIENCE).expect("a message from the server")
    }

    /// Whether nothing has arrived that [`Self::next`] would give.
    pub fn is_quiet(&self) -> bool {
        self.unanswered.try_recv().is_err()
    }

    pub fn send(&self, message: Value) {
        self.outbox.send(message).unwrap();
    }

    pub fn answer(&self, operation: &Value, result: Value) {
        self.send(json!({"type": "result", "logId": operation["logId"], "success": true, "result": result}));
    }

    pub fn log(&self, level: &str, message: &str, stack_trace: &str) {
        let timestamp = unity_mcp_protocol::now();
        self.send(json!({"type": "log", "level": level, "message": message, "stackTrace": stack_trace, "timestamp": timestamp}));
    }
}

fn reply(message: Value, keep: &Sender<Value>) -> Option<Value> {
    let spelled = message["query"].as_str().or(message["code"].as_str()).map(serde_json::from_str::<Value>);
    match (message["type"].as_str()?, spelled) {
        ("probe", _) => Some(json!({"type": "vitals"})),
        (_, Some(Ok(result))) => {
            Some(json!({"type": "result", "logId": message["logId"], "success": true, "result": result}))
        }
        ("ack" | "batchAck", _) => None,
        _ => keep.send(message).ok().and(None),
    }
}

/// The folders that make a Unity project.
pub fn empty_project(world: &World, name: impl AsRef<Path>) -> PathBuf {
    let project = world.path().join(name);
    for folder in ["Assets/Scripts", "ProjectSettings", "Library/UnityMCP"] {
        fs::create_dir_all(project.join(folder)).unwrap();
    }
    project
}
