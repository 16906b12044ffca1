//! A peer that speaks the library's protocol by hand. A thread keeps its link alive and answers probes.

use std::io::ErrorKind;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Error, Message};
use unity_mcp_protocol::{PROTOCOL_HEADER, protocol_header_value};
use unity_mcp_tests::{FakeUnity, PATIENCE, Server};

pub struct Peer {
    outgoing: Sender<Value>,
    incoming: Receiver<Value>,
    vitals: Arc<Mutex<Value>>,
    thread: JoinHandle<()>,
}

/// A link that has said `hello`, and says nothing more by itself.
pub fn greet(server: &Server, hello: Value) -> FakeUnity {
    let headers = [("authorization", &*server.bearer()), (PROTOCOL_HEADER, &protocol_header_value())];
    let mut unity = FakeUnity::connect_with(server, &headers).unwrap();
    unity.send(json!({"type": "hello", "identity": hello["identity"], "unfinished": hello["unfinished"]}));
    unity
}

pub fn hello(run: &str, project: &str) -> Value {
    let identity = json!({"run": run, "project": project, "pid": std::process::id(), "unityVersion": "6000.0.1f1"});
    json!({"identity": identity, "unfinished": []})
}

impl Peer {
    pub fn connect(server: &Server) -> Self {
        Self::connect_as(server, hello("run", "/projects/Game"))
    }

    /// Returns once the server has taken it in.
    pub fn connect_as(server: &Server, hello: Value) -> Self {
        let mut unity = greet(server, hello);
        // The server acknowledges a result that it does not know, and reads it only after the greeting.
        unity.send(json!({"type": "result", "logId": "greeted"}));
        let ((outgoing, to_send), (received, incoming), (greeted, is_greeted)) = (channel(), channel(), channel());
        let vitals = Arc::new(Mutex::new(json!({"type": "vitals"})));
        let current = vitals.clone();
        let thread = thread::spawn(move || {
            unity.socket.get_ref().set_read_timeout(Some(Duration::from_millis(2))).unwrap();
            loop {
                let sent = match to_send.try_recv() {
                    Ok(message) => unity.socket.send(Message::text(Value::to_string(&message))),
                    Err(TryRecvError::Disconnected) => return,
                    Err(TryRecvError::Empty) => unity.socket.read().and_then(|message| {
                        let message: Value = serde_json::from_slice(&message.into_data()).unwrap_or_default();
                        match message["type"].as_str() {
                            Some("probe") => return unity.socket.send(current.lock().unwrap().to_string().into()),
                            Some("ack") if message["logIds"][0] == "greeted" => greeted.send(()).unwrap(),
                            Some(_) => drop(received.send(message)),
                            None => {}
                        }
                        Ok(())
                    }),
                };
                let waited = [ErrorKind::WouldBlock, ErrorKind::TimedOut, ErrorKind::Interrupted];
                if sent.is_err_and(|error| !matches!(error, Error::Io(error) if waited.contains(&error.kind()))) {
                    return;
                }
            }
        });
        is_greeted.recv_timeout(PATIENCE).expect("the server answers the greeting");
        Self { outgoing, incoming, vitals, thread }
    }

    pub fn send(&self, message: Value) {
        self.outgoing.send(message).expect("the link is up");
    }

    #[track_caller]
    pub fn receive(&self) -> Value {
        self.incoming.recv_timeout(PATIENCE).expect("a message from the server")
    }

    pub fn answer(&self, log_id: &str, result: Value) {
        self.send(json!({"type": "result", "logId": log_id, "success": true, "result": result}));
    }

    /// Sends a batch, and waits for it to be acknowledged.
    #[track_caller]
    pub fn deliver(&self, stream: &str, sequence: u64, logs: Value, named: Value) {
        self.send(json!({"type": "batch", "stream": stream, "sequence": sequence, "logs": logs, "named": named}));
        assert_eq!(self.receive(), json!({"type": "batchAck", "stream": stream, "sequence": sequence}));
    }

    /// Asserts that the server has sent nothing since the last message received.
    #[track_caller]
    pub fn expect_nothing(&self) {
        self.answer("nothing", Value::Null);
        assert_eq!(self.receive(), json!({"type": "ack", "logIds": ["nothing"]}));
    }

    /// Sets what it answers to probes.
    pub fn report(&self, mut vitals: Value) {
        vitals["type"] = json!("vitals");
        *self.vitals.lock().unwrap() = vitals.clone();
        self.send(vitals);
        self.expect_nothing();
    }

    pub fn is_linked(&self) -> bool {
        !self.thread.is_finished()
    }

    /// Drops the link, and returns once the server has noticed.
    pub fn disconnect(self, server: &Server) {
        let disconnects = || server.log().matches("disconnected").count();
        let before = disconnects();
        drop(self.outgoing);
        unity_mcp_tests::wait_until("the server to notice", || disconnects() > before);
    }
}
