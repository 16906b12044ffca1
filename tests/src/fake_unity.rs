//! A WebSocket peer that plays Unity's part by hand. Dropping it drops the link.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::http::HeaderName;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use crate::{PATIENCE, Server, wait_until};

pub struct FakeUnity {
    pub socket: WebSocket<TcpStream>,
}

impl FakeUnity {
    /// Connects as a minimal peer, and returns once the server lists it.
    #[track_caller]
    pub fn connect(server: &Server) -> Self {
        Self::connect_as(server, "")
    }

    /// The same, for a project whose path needs no escaping in a URL.
    #[track_caller]
    pub fn connect_as(server: &Server, project: &str) -> Self {
        let before = server.instances();
        let peer =
            Self::open(server, project, &[("authorization", &server.bearer())]).expect("the upgrade is accepted");
        wait_until("the peer to be listed", || server.instances() != before);
        peer
    }

    /// Sends only these headers, and returns at once. A refusal gives its status and body.
    pub fn connect_with(server: &Server, headers: &[(&str, &str)]) -> Result<Self, (u16, Value)> {
        Self::open(server, "", headers)
    }

    fn open(server: &Server, project: &str, headers: &[(&str, &str)]) -> Result<Self, (u16, Value)> {
        let query = if project.is_empty() { "" } else { "?project=" };
        let url = format!("ws://{}/{query}{project}", server.address());
        let mut request = url.into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        let stream = TcpStream::connect(server.address()).expect("the server listens");
        stream.set_nodelay(true).and_then(|()| stream.set_read_timeout(Some(PATIENCE))).unwrap();
        let unlimited = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
        match client_with_config(request, stream, Some(unlimited)) {
            Ok((socket, _)) => Ok(Self { socket }),
            Err(HandshakeError::Failure(Error::Http(response))) => {
                let body = serde_json::from_slice(response.body().as_deref().unwrap_or_default());
                Err((response.status().as_u16(), body.unwrap_or_default()))
            }
            Err(error) => panic!("the upgrade failed: {error}"),
        }
    }

    #[track_caller]
    pub fn send(&mut self, message: Value) {
        self.send_text(&message.to_string());
    }

    #[track_caller]
    pub fn send_text(&mut self, text: &str) {
        self.socket.send(Message::text(text)).expect("the link is up");
    }

    #[track_caller]
    pub fn receive(&mut self) -> Value {
        self.receive_within(PATIENCE).expect("a message from the server")
    }

    /// The next message of this type, skipping others.
    #[track_caller]
    pub fn receive_type(&mut self, kind: &str) -> Value {
        loop {
            let message = self.receive();
            if message["type"] == kind {
                return message;
            }
        }
    }

    /// Gives `None` after the wait, or when the link has closed.
    pub fn receive_within(&mut self, wait: Duration) -> Option<Value> {
        let deadline = std::time::Instant::now() + wait;
        loop {
            let left = deadline.checked_duration_since(std::time::Instant::now())?;
            self.socket.get_ref().set_read_timeout(Some(left)).ok()?;
            match self.socket.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).expect("the server sends JSON")),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => return None,
            }
        }
    }

    /// Answers a received operation with success.
    #[track_caller]
    pub fn answer(&mut self, operation: &Value, result: Value) {
        self.send(json!({"type": "result", "logId": operation["logId"], "success": true, "result": result}));
    }
}
