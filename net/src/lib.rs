//! Both ends of a connection to a server. What leaves the machine is encrypted, unless the user has allowed otherwise.

mod connect;
#[cfg(feature = "listen")]
mod listen;

use std::io;
use std::path::Path;
use std::sync::Arc;

pub use connect::{Address, Unusable, connect};
#[cfg(feature = "listen")]
pub use listen::{Caller, Exposure, Listener};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};

pub trait Io: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

pub type Stream = Box<dyn Io>;

fn stays_on_this_machine(socket: &TcpStream) -> io::Result<bool> {
    let (own, other) = (socket.local_addr()?.ip().to_canonical(), socket.peer_addr()?.ip().to_canonical());
    Ok(other.is_loopback() || other == own)
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it cross-compiles with a plain C compiler")]
fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let read = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    read.and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) })
        .map_err(|error| format!("{} is not a PEM file of certificates ({error})", path.display()))
}
