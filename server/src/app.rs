//! What every task shares, and the tasks that run for as long as the server does.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use rusqlite::Connection;
use tokio::sync::Notify;

use crate::http::Sessions;
use crate::hub::Hub;
use crate::refusal::Refusal;
use crate::store::Reader;

const TICK: Duration = Duration::from_millis(100);
/// The library answers a probe from its own thread, so one that takes longer has a link in trouble.
const PROBE_WAIT: Duration = Duration::from_millis(250);

pub struct App {
    hub: Mutex<Hub>,
    reader: Reader,
    /// Cloned by each request in flight, so that its count tells whether there is one.
    requests: Arc<Mutex<Instant>>,
    pub shutdown: Notify,
    pub dashboard: Mutex<Sessions>,
}

impl App {
    pub fn new(hub: Hub, reader: Reader) -> Self {
        Self {
            hub: Mutex::new(hub),
            reader,
            requests: Arc::new(Mutex::new(Instant::now())),
            shutdown: Notify::new(),
            dashboard: Mutex::default(),
        }
    }

    pub fn hub(&self) -> MutexGuard<'_, Hub> {
        lock(&self.hub)
    }

    /// Keeps the server from counting as idle while the returned value lives.
    pub fn busy(&self) -> impl Send + use<> {
        *lock(&self.requests) = Instant::now();
        self.requests.clone()
    }

    /// Reads one snapshot of the history, off the serving thread.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let app = self.clone();
        let done = tokio::task::spawn_blocking(move || app.reader.read(read)).await;
        Ok(done
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("Reading failed: {error}.")))??)
    }

    /// Gets fresh vitals from the instance that has this operation, or from all.
    pub async fn probe(&self, log_id: Option<&str>) {
        let probes = self.hub().probe(log_id);
        let answered = async {
            for mut probe in probes {
                let _ = probe.changed().await;
            }
        };
        let _ = tokio::time::timeout(PROBE_WAIT, answered).await;
    }

    /// Being a task of its own, this runs after the others that are ready, and so commits all their changes at once.
    pub async fn commit_forever(self: Arc<Self>) {
        let changed = self.hub().changed.clone();
        loop {
            changed.notified().await;
            self.hub().commit();
        }
    }

    /// Watches the clock until the server is to stop, and says why it is.
    pub async fn run(&self, idle_exit: Option<Duration>) -> &'static str {
        while tokio::time::timeout(TICK, self.shutdown.notified()).await.is_err() {
            self.hub().tick();
            if Arc::strong_count(&self.requests) > 1 || !self.hub().is_empty() {
                self.busy();
            } else if idle_exit.is_some_and(|limit| lock(&self.requests).elapsed() >= limit) {
                return "stopping, as it has been idle";
            }
        }
        "stopping, as asked"
    }
}

/// A panic in one request must not take every later one with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
