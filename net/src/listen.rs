//! One port that takes TLS from anywhere, and clear text from this machine.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::extract::connect_info::Connected;
use axum::serve::IncomingStream;
use clap::builder::BoolishValueParser;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use unity_mcp_protocol::access::Denial;

use crate::{Stream, certificates, cryptography, stays_on_this_machine};

const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(10);
/// A TLS handshake starts with this byte, and no HTTP request does.
const TLS_HANDSHAKE: u8 = 22;

/// How other machines may reach a listening program.
#[derive(clap::Args)]
pub struct Exposure {
    /// Also answer requests made to this host name
    #[arg(long, env = "UNITY_MCP_ALLOW_HOST", value_name = "NAME", value_delimiter = ',')]
    pub allow_host: Vec<String>,
    /// Serve TLS with this PEM certificate chain
    #[arg(long, env = "UNITY_MCP_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(long, env = "UNITY_MCP_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve other machines without TLS
    #[arg(long, env = "UNITY_MCP_ALLOW_CLEAR_TEXT", value_parser = BoolishValueParser::new())]
    allow_clear_text: bool,
}

pub struct Listener {
    sockets: TcpListener,
    tls: Option<TlsAcceptor>,
    allow_clear_text: bool,
    /// Apart, so that a slow peer holds up no other.
    handshakes: JoinSet<Option<(Stream, Caller)>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub is_on_this_machine: bool,
    may_send_token: bool,
}

impl Caller {
    pub fn check(self) -> Result<(), Denial> {
        let error = "Other machines may not call this server in clear text, which exposes the token. Use https://, \
            with the server started with --tls-cert and --tls-key; on a network that you trust, start it with \
            --allow-clear-text.";
        if self.may_send_token { Ok(()) } else { Err(Denial { status: 403, error: error.into() }) }
    }
}

impl Listener {
    pub fn new(sockets: TcpListener, exposure: &Exposure) -> anyhow::Result<Self> {
        let tls = exposure.tls_cert.as_ref().zip(exposure.tls_key.as_ref()).map(|(chain, key)| {
            let chain = certificates(chain).map_err(anyhow::Error::msg).context("--tls-cert")?;
            let secret = PrivateKeyDer::from_pem_file(key)
                .with_context(|| format!("--tls-key: {} is not a PEM file of a private key", key.display()))?;
            let config = ServerConfig::builder_with_provider(cryptography()).with_safe_default_protocol_versions()?;
            let config = config.with_no_client_auth().with_single_cert(chain, secret);
            anyhow::Ok(Arc::new(config.context("--tls-key is not a usable key of --tls-cert")?).into())
        });
        let allow_clear_text = exposure.allow_clear_text;
        Ok(Self { sockets, tls: tls.transpose()?, allow_clear_text, handshakes: JoinSet::new() })
    }

    pub fn has_tls(&self) -> bool {
        self.tls.is_some()
    }

    /// Whether it listens for other machines, and will refuse them all.
    pub fn is_open_in_vain(&self) -> bool {
        let is_open = self.sockets.local_addr().is_ok_and(|address| !address.ip().is_loopback());
        is_open && !self.has_tls() && !self.allow_clear_text
    }
}

impl axum::serve::Listener for Listener {
    type Io = Stream;
    type Addr = Caller;

    async fn accept(&mut self) -> (Stream, Caller) {
        loop {
            let socket = tokio::select! {
                (socket, _) = axum::serve::Listener::accept(&mut self.sockets) => socket,
                Some(done) = self.handshakes.join_next() => match done {
                    Ok(Some(accepted)) => return accepted,
                    _ => continue,
                },
            };
            // A socket that refuses the option still works, only slower.
            let _ = socket.set_nodelay(true);
            let is_on_this_machine = stays_on_this_machine(&socket).unwrap_or(false);
            let caller = Caller { is_on_this_machine, may_send_token: is_on_this_machine || self.allow_clear_text };
            let Some(tls) = self.tls.clone() else { return (Box::new(socket), caller) };
            self.handshakes
                .spawn(async move { timeout(HANDSHAKE_PATIENCE, greet(socket, tls, caller)).await.ok()?.ok() });
        }
    }

    fn local_addr(&self) -> io::Result<Caller> {
        Ok(Caller { is_on_this_machine: true, may_send_token: true })
    }
}

async fn greet(socket: TcpStream, tls: TlsAcceptor, caller: Caller) -> io::Result<(Stream, Caller)> {
    let mut first = [0];
    socket.peek(&mut first).await?;
    Ok(match first {
        [TLS_HANDSHAKE] => (Box::new(tls.accept(socket).await?), Caller { may_send_token: true, ..caller }),
        _ => (Box::new(socket), caller),
    })
}

impl Connected<IncomingStream<'_, Listener>> for Caller {
    fn connect_info(stream: IncomingStream<'_, Listener>) -> Self {
        *stream.remote_addr()
    }
}
