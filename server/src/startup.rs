//! What a server needs before it serves: its home to itself, a token and a port.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::net::{AddrParseError, IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::ParseIntError;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use tokio::net::TcpListener;
use unity_mcp_protocol::home::{Home, variable, write_private};
use uuid::Uuid;

use crate::report;

/// A server that was just stopped or killed holds its lock for a moment longer.
const HANDOVER: Duration = Duration::from_millis(400);

pub fn parse_address(text: &str) -> Result<IpAddr, AddrParseError> {
    match text.trim().trim_matches(['[', ']']) {
        name if name.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        address => address.parse(),
    }
}

pub fn parse_port(text: &str) -> Result<u16, ParseIntError> {
    match text.trim() {
        "" => Ok(8080),
        port => port.parse(),
    }
}

pub fn unwritable(home: &Home) -> String {
    format!("cannot write in {}; free some space, or set UNITY_MCP_HOME to a writable folder", home.path().display())
}

/// Makes this the home's only server, for as long as the returned file stays open.
pub fn claim(home: &Home) -> anyhow::Result<File> {
    let lock = home.create().and_then(|()| File::create(home.join("server.lock"))).with_context(|| unwritable(home))?;
    let start = Instant::now();
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(error).with_context(|| unwritable(home)),
            Err(TryLockError::WouldBlock) if start.elapsed() < HANDOVER => std::thread::sleep(HANDOVER / 20),
            Err(TryLockError::WouldBlock) => bail!(
                "a server is already running for {}{}. Use that one, end it with `unity-mcp stop`, or set \
                 UNITY_MCP_HOME to another folder.",
                home.path().display(),
                home.running_server()?
                    .map(|other| format!(" at {} (pid {})", other.url, other.pid))
                    .unwrap_or_default()
            ),
        }
    }
}

pub fn token(home: &Home) -> anyhow::Result<String> {
    let path = home.join("token");
    let token = match variable("UNITY_MCP_TOKEN").map_or_else(|| fs::read_to_string(&path), Ok) {
        Err(error) if error.kind() != ErrorKind::NotFound => bail!("cannot read {}: {error}", path.display()),
        read => read.unwrap_or_default().trim_start_matches('\u{feff}').trim().to_owned(),
    };
    if token.is_empty() {
        let token = format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
        write_private(&path, token.as_bytes()).with_context(|| unwritable(home))?;
        return Ok(token);
    }
    ensure!(
        token.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()),
        "the token cannot travel in an HTTP header; use only printable ASCII in UNITY_MCP_TOKEN or {}",
        path.display()
    );
    Ok(token)
}

pub async fn listen(address: SocketAddr, fallback: bool) -> anyhow::Result<TcpListener> {
    let mut listener = TcpListener::bind(address).await;
    if let (Err(error), true) = (&listener, fallback) {
        report(format_args!("cannot listen on {address} ({error}); taking a free port"));
        listener = TcpListener::bind((address.ip(), 0)).await;
    }
    listener.map_err(|error| {
        anyhow::anyhow!(
            "cannot listen on {address}: {error}. Choose another port with PORT or --port (0 picks a free one), or \
             another address with --bind."
        )
    })
}

/// Where programs on this machine reach a server that listens on `address`.
pub fn url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{address}")
}
