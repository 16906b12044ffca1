//! Opens the WebSocket, straight to the server and never through a proxy.

use std::fmt::Display;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use tokio::net::{lookup_host, TcpSocket, TcpStream};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error};
use tokio_tungstenite::{client_async_with_config, WebSocketStream};
use unity_mcp_protocol::home::Endpoint;
use unity_mcp_protocol::limits::{LINK_SILENCE_MS, MESSAGE_BYTES};
use unity_mcp_protocol::{protocol_header_value, PROTOCOL_HEADER};

pub const SILENCE: Duration = Duration::from_millis(LINK_SILENCE_MS);
/// The buffer is zeroed before each read, and most messages are small.
const READ_BYTES: usize = 16 * 1024;

pub type Socket = WebSocketStream<TcpStream>;

pub enum Failure {
    /// The server will not have us, for our token or our version.
    Refused(String),
    Broken(String),
}

impl<T: Display> From<T> for Failure {
    fn from(error: T) -> Self {
        Self::Broken(error.to_string())
    }
}

pub async fn dial(endpoint: &Endpoint) -> Result<Socket, Failure> {
    timeout(SILENCE, handshake(endpoint)).await.map_err(|_| "it does not answer")?
}

async fn handshake(endpoint: &Endpoint) -> Result<Socket, Failure> {
    let (scheme, address) = endpoint.url.split_once("://").unwrap_or(("http", &endpoint.url));
    if !scheme.eq_ignore_ascii_case("http") {
        return Err("its address must start with http://".into());
    }
    let request = ClientRequestBuilder::new(format!("ws://{address}/").parse()?)
        .with_header("authorization", format!("Bearer {}", endpoint.token))
        .with_header(PROTOCOL_HEADER, protocol_header_value())
        .into_client_request()?;
    let host = request.uri().host().unwrap_or_default().trim_matches(['[', ']']);
    let stream = connect(host, request.uri().port_u16().unwrap_or(80)).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BYTES)
        .max_message_size(Some(MESSAGE_BYTES))
        .max_frame_size(Some(MESSAGE_BYTES));
    match client_async_with_config(request, stream, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) if response.status().is_client_error() => {
            let body: serde_json::Value =
                serde_json::from_slice(response.body().as_deref().unwrap_or_default()).unwrap_or_default();
            let why = format!("{}. {}", response.status(), body["error"].as_str().unwrap_or_default());
            Err(Failure::Refused(why.trim_end().to_owned()))
        }
        Err(error) => Err(error.into()),
    }
}

async fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let addresses: Vec<SocketAddr> = match host.eq_ignore_ascii_case("localhost") {
        // Our server listens on IPv4 by default, and a stranger may have the same port on IPv6.
        true => vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()],
        false => lookup_host((host, port)).await?.collect(),
    };
    let mut first_error = None;
    for address in addresses {
        // On every system, a socket made this way is not inherited by Unity's children and raises no SIGPIPE.
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() };
        match async { socket?.connect(address).await }.await {
            Ok(stream) => return Ok(stream),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| io::Error::other("its name has no address")))
}
