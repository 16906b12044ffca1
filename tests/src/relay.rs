//! A TCP relay on loopback, which a test puts between Unity and the server to break their link.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::Server;

pub struct Relay {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    target: String,
    links: Vec<Arc<Link>>,
    accepted: usize,
}

struct Link {
    /// The caller's socket, then the server's.
    sockets: [TcpStream; 2],
    /// Whether what each socket says is thrown away.
    muted: [AtomicBool; 2],
}

impl Relay {
    pub fn to(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let relay = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        relay.retarget(server);
        let state = Arc::downgrade(&relay.state);
        thread::spawn(move || {
            for caller in listener.incoming().flatten() {
                let Some(state) = state.upgrade() else { return };
                state.lock().unwrap().accept(caller);
            }
        });
        relay
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Later connections go to this server.
    pub fn retarget(&self, server: &Server) {
        self.state.lock().unwrap().target = server.address().to_owned();
    }

    /// How many connections it has been offered.
    pub fn accepted(&self) -> usize {
        self.state.lock().unwrap().accepted
    }

    /// Closes the present links.
    pub fn drop_links(&self) {
        self.state.lock().unwrap().links.drain(..).for_each(|link| link.close());
    }

    /// The present links stay open and carry nothing more, not even the news that one side has closed.
    pub fn silence(&self) {
        self.mute(0);
        self.mute_server();
    }

    /// On the present links, nothing more that the server says arrives.
    pub fn mute_server(&self) {
        self.mute(1);
    }

    fn mute(&self, side: usize) {
        self.state.lock().unwrap().links.iter().for_each(|link| link.muted[side].store(true, Ordering::SeqCst));
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.drop_links();
    }
}

impl State {
    fn accept(&mut self, caller: TcpStream) {
        self.accepted += 1;
        let Ok(server) = TcpStream::connect(&self.target) else { return };
        let link = Arc::new(Link { sockets: [caller, server], muted: Default::default() });
        for side in 0..2 {
            let link = link.clone();
            thread::spawn(move || link.carry(side));
        }
        self.links.push(link);
    }
}

impl Link {
    fn carry(&self, side: usize) {
        let (mut from, mut to) = (&self.sockets[side], &self.sockets[1 - side]);
        let is_muted = || self.muted[side].load(Ordering::SeqCst);
        let mut bytes = [0; 16 * 1024];
        let _ = to.set_nodelay(true);
        while let Ok(length @ 1..) = from.read(&mut bytes) {
            if !is_muted() && to.write_all(&bytes[..length]).is_err() {
                break;
            }
        }
        if !is_muted() {
            self.close();
        }
    }

    fn close(&self) {
        for socket in &self.sockets {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}
