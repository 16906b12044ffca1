//! Opens the WebSocket, straight to the server and never through a proxy.

use std::fmt::Display;
use std::time::Duration;

use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error};
use tokio_tungstenite::{client_async_with_config, WebSocketStream};
use unity_mcp_net::{connect, Address, Stream};
use unity_mcp_protocol::home::Endpoint;
use unity_mcp_protocol::limits::{LINK_SILENCE_MS, MESSAGE_BYTES};
use unity_mcp_protocol::{protocol_header_value, PROTOCOL_HEADER};

pub const SILENCE: Duration = Duration::from_millis(LINK_SILENCE_MS);
/// The buffer is zeroed before each read, and most messages are small.
const READ_BYTES: usize = 16 * 1024;

pub type Socket = WebSocketStream<Stream>;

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
    let address = Address::parse(&endpoint.url)?;
    let request = ClientRequestBuilder::new(format!("ws://{}/", address.authority).parse()?)
        .with_header("authorization", format!("Bearer {}", endpoint.token))
        .with_header(PROTOCOL_HEADER, protocol_header_value())
        .into_client_request()?;
    let stream = connect(&address, endpoint).await?;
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
