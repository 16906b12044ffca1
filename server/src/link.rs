//! One WebSocket to one Unity.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, Query, State};
use axum::http::HeaderMap;
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde::Deserialize;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{MissedTickBehavior, interval_at, timeout};
use unity_mcp_net::Caller;
use unity_mcp_protocol::limits::{HEARTBEAT_MS, LINK_SILENCE_MS, MESSAGE_BYTES};
use unity_mcp_protocol::log::LogEntry;
use unity_mcp_protocol::operation::{ErrorKind, Outcome};
use unity_mcp_protocol::project::canonical;
use unity_mcp_protocol::wire::{FromUnity, Hello};
use uuid::Uuid;

use crate::app::{App, lock};
use crate::http::announced;
use crate::hub::LinkId;
use crate::{process, report};

const LIBRARY_SILENCE: Duration = Duration::from_millis(LINK_SILENCE_MS);
/// A minimal peer may answer pings only between operations, and a large message may cross a network slowly.
const LONG_SILENCE: Duration = Duration::from_secs(30);
/// Small, as each link has one and it is zeroed before each read.
const READ_BUFFER_BYTES: usize = 16 * 1024;
/// How much of what has arrived is taken in before other tasks get a turn.
const TURN_BYTES: usize = 64 * 1024;

#[derive(Deserialize)]
pub struct Greeting {
    /// How a minimal peer can name its project.
    project: Option<String>,
}

pub async fn upgrade(
    State(app): State<Arc<App>>,
    ConnectInfo(from): ConnectInfo<Caller>,
    Query(greeting): Query<Greeting>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let version = announced(&headers).map(|(_, version)| version.to_owned());
    let upgrade =
        upgrade.read_buffer_size(READ_BUFFER_BYTES).max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    upgrade.on_upgrade(move |mut socket| async move {
        let nearby = from.is_on_this_machine;
        let silence = if version.is_some() && nearby { LIBRARY_SILENCE } else { LONG_SILENCE };
        let Some(hello) = (if version.is_some() { hello(&mut socket).await } else { Some(stand_in(greeting)) }) else {
            return report("closed a link that announced our protocol but did not begin with `hello`");
        };
        let local = version.is_some() && nearby && process::is_alive(hello.identity.pid);
        let (id, outgoing) = app.hub().connect(hello, version, local);
        let (sink, stream) = socket.split();
        // Two loops, so that a large message on its way out never keeps one from coming in.
        let cause = tokio::select! {
            biased;
            cause = write(sink, outgoing) => cause,
            cause = read(&app, &id, stream, silence) => cause,
        };
        app.hub().disconnect(&id, &cause);
    })
}

async fn hello(socket: &mut WebSocket) -> Option<Hello> {
    let message = timeout(LIBRARY_SILENCE, socket.recv()).await.ok()??.ok()?;
    match FromUnity::decode(message.to_text().ok()?).ok()?? {
        FromUnity::Hello(hello) if !hello.identity.run.is_empty() => Some(hello),
        _ => None,
    }
}

/// The `hello` that a minimal peer does not send.
fn stand_in(greeting: Greeting) -> Hello {
    let mut hello = Hello::default();
    hello.identity.run = Uuid::new_v4().to_string();
    hello.identity.project = match greeting.project.unwrap_or_default() {
        path if Path::new(&path).is_absolute() => canonical(Path::new(&path)),
        name => name,
    };
    hello
}

/// Ends only when the hub gives the link up. After a failed write, reading goes on: outcomes may have arrived.
async fn write(mut sink: SplitSink<WebSocket, Message>, mut outgoing: UnboundedReceiver<String>) -> String {
    let period = Duration::from_millis(HEARTBEAT_MS);
    let mut heartbeat = interval_at((Instant::now() + period).into(), period);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut texts = Vec::new();
    loop {
        tokio::select! {
            count = outgoing.recv_many(&mut texts, 256) => if count == 0 {
                return "the link was given up".into();
            },
            _ = heartbeat.tick() => drop(sink.feed(Message::Ping(Default::default())).await),
        }
        for text in texts.drain(..) {
            let _ = sink.feed(Message::text(text)).await;
        }
        let _ = sink.flush().await;
    }
}

/// Gives the cause of the link's end.
async fn read(app: &App, id: &LinkId, mut stream: SplitStream<WebSocket>, silence: Duration) -> String {
    let mut intake = Intake { app, id, logs: Vec::new(), complained: false };
    loop {
        let Ok(mut next) = timeout(silence, stream.next()).await else {
            return format!("silent for {} s", silence.as_secs());
        };
        app.hub().linked(id).into_iter().for_each(|instance| instance.heard = Instant::now());
        let mut bytes = 0;
        let end = loop {
            match next {
                Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => {
                    let text = message.to_text().unwrap_or_default();
                    bytes += text.len();
                    intake.take(text);
                }
                Some(Ok(_)) => {}
                Some(Err(error)) => break Some(error.to_string()),
                None => break Some("closed".into()),
            }
            let Some(ready) = (bytes < TURN_BYTES).then(|| stream.next().now_or_never()).flatten() else { break None };
            next = ready;
        };
        intake.store_logs();
        match end {
            Some(cause) => return cause,
            None if bytes >= TURN_BYTES => tokio::task::yield_now().await,
            None => {}
        }
    }
}

struct Intake<'a> {
    app: &'a App,
    id: &'a LinkId,
    /// Single entries that arrived together share a commit.
    logs: Vec<LogEntry>,
    complained: bool,
}

impl Intake<'_> {
    fn take(&mut self, text: &str) {
        match FromUnity::decode(text) {
            Ok(Some(FromUnity::Log(entry))) => self.logs.push(entry),
            Ok(Some(FromUnity::Batch(batch))) => self.app.hub().take_batch(self.id, batch),
            Ok(Some(FromUnity::Result { log_id, outcome })) => self.finish(log_id, outcome),
            Ok(Some(FromUnity::Vitals(vitals))) => {
                if let Some(instance) = self.app.hub().linked(self.id) {
                    instance.vitals.send_replace(vitals);
                }
            }
            Ok(Some(FromUnity::Tools(list))) => self.app.hub().take_tools(self.id, list.tools),
            Ok(Some(FromUnity::Invitation(invitation))) => lock(&self.app.dashboard).invite(invitation.code),
            Ok(Some(FromUnity::Hello(_)) | None) => {}
            Err(error) => self.unreadable(text, &error),
        }
    }

    fn finish(&mut self, log_id: String, outcome: Outcome) {
        self.store_logs();
        self.app.hub().take_outcome(self.id, log_id, outcome);
    }

    fn store_logs(&mut self) {
        if !self.logs.is_empty() {
            self.app.hub().take_logs(self.id, std::mem::take(&mut self.logs));
        }
    }

    /// No second result will come, so an unreadable one still ends its operation.
    fn unreadable(&mut self, text: &str, error: &serde_json::Error) {
        if let Some(log_id) = FromUnity::result_id(text) {
            let error = format!("Unity answered, but with a result message that cannot be read: {error}.");
            self.finish(log_id, Outcome::failure(ErrorKind::Exception, error));
        } else if !std::mem::replace(&mut self.complained, true) {
            report(format_args!("ignoring unreadable messages from a Unity; the first: {error}"));
        }
    }
}
