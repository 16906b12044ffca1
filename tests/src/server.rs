//! The real server, and HTTP calls to it.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;

use crate::world::read_log;
use crate::{PATIENCE, Process, World, programs, wait_for};

#[derive(Clone)]
pub struct Server {
    pub url: String,
    pub token: String,
    pub process: Process,
    log: PathBuf,
    agent: Agent,
}

impl World {
    /// A server on a free port. After a kill, another call starts the next one on the same history.
    pub fn server(&self) -> Server {
        self.server_with(&[])
    }

    pub fn server_with(&self, arguments: &[&str]) -> Server {
        self.server_from(self.command(programs::server()).args(arguments))
    }

    /// Starts a command made by [`Self::command`] whose process is, or becomes, the server.
    pub fn server_from(&self, command: &mut Command) -> Server {
        let (log, file) = self.log_file("server");
        let process = self.spawn(command.stdout(file.try_clone().unwrap()).stderr(file));
        let info = wait_for("the server to listen", || {
            assert!(process.is_running(), "the server exited");
            self.home().running_server().ok().flatten().filter(|info| info.pid == process.pid())
        });
        let config = Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE));
        Server { url: info.url, token: info.token, process, log, agent: config.build().into() }
    }
}

impl Server {
    pub fn pid(&self) -> u32 {
        self.process.pid()
    }

    pub fn kill(&self) {
        self.process.kill();
    }

    /// What it has printed.
    pub fn log(&self) -> String {
        read_log(&self.log)
    }

    /// `host:port`.
    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> (u16, Value) {
        self.request("GET", path, &[("authorization", &self.bearer())], b"")
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> (u16, Value) {
        self.try_post(path, body).unwrap_or_else(|error| panic!("POST {path}: {error}"))
    }

    /// For a call that the server may not survive.
    pub fn try_post(&self, path: &str, body: Value) -> anyhow::Result<(u16, Value)> {
        let headers = [("authorization", &*self.bearer()), ("content-type", "application/json")];
        self.try_request("POST", path, &headers, body.to_string().as_bytes())
    }

    /// Sends only these headers, so no token unless given. An answer that is not JSON comes back as a string.
    #[track_caller]
    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> (u16, Value) {
        self.try_request(method, path, headers, body).unwrap_or_else(|error| panic!("{method} {path}: {error}"))
    }

    /// The value of the `Authorization` header.
    pub fn bearer(&self) -> String {
        format!("Bearer {}", self.token)
    }

    pub fn instances(&self) -> Vec<Value> {
        self.get("/api/instances").1["instances"].as_array().expect("a list of instances").clone()
    }

    fn try_request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> anyhow::Result<(u16, Value)> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let mut response = match method {
            "GET" => self.agent.run(request.body(())?)?,
            _ => self.agent.run(request.body(body)?)?,
        };
        let bytes = response.body_mut().with_config().limit(u64::MAX).read_to_vec()?;
        let value = serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        Ok((response.status().as_u16(), value))
    }
}
