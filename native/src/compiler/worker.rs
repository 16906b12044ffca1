//! One worker process. A request is a frame of JSON; a reply is a frame of JSON and a frame with an assembly.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;

use super::{lock, spawn};

const LAST_WORDS_BYTES: u64 = 600;
const FRAME_BYTES: usize = 256 << 20;

pub struct Reply {
    pub json: Vec<u8>,
    pub image: Vec<u8>,
}

pub enum Fault {
    Unavailable(String),
    /// With the start of what it wrote to stderr.
    Died(String),
    Silent(Duration),
}

/// Lets any thread watch or end the process while another waits for its reply.
#[derive(Clone)]
pub struct Process(Arc<Mutex<Child>>);

impl Process {
    /// Absent once it has exited.
    pub fn pid(&self) -> Option<u32> {
        let mut child = lock(&self.0);
        matches!(child.try_wait(), Ok(None)).then(|| child.id())
    }

    pub fn kill(&self) {
        let _ = lock(&self.0).kill();
    }
}

pub struct Worker {
    pub process: Process,
    requests: Sender<Vec<u8>>,
    replies: Receiver<Reply>,
    last_words: Receiver<String>,
}

impl Worker {
    /// The worker exits when its input closes, so it cannot outlive this process.
    pub fn start(mut command: Command, on_exit: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let (mut unread, mut input) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        let (mut errors, their_errors) = io::pipe()?;
        command.stdin(Stdio::from(unread.try_clone()?)).stdout(their_output).stderr(their_errors);
        let process = Process(Arc::new(Mutex::new(command.spawn()?)));
        drop(command);

        let (requests, to_write) = mpsc::channel::<Vec<u8>>();
        let (send_reply, replies) = mpsc::channel();
        let (send_last_words, last_words) = mpsc::channel();
        let worker = Self { process: process.clone(), requests, replies, last_words };

        spawn(move || {
            let mut start = Vec::new();
            let _ = errors.by_ref().take(LAST_WORDS_BYTES).read_to_end(&mut start);
            let _ = send_last_words.send(String::from_utf8_lossy(&start).trim().to_owned());
            let _ = io::copy(&mut errors, &mut io::sink());
        })?;
        spawn(move || {
            let mut output = BufReader::new(output);
            while let Ok(reply) = read_reply(&mut output) {
                let _ = send_reply.send(reply);
            }
            process.kill();
            let _ = lock(&process.0).wait();
            drop(send_reply);
            on_exit();
            // A write to a pipe with no reader raises SIGPIPE, which would end Unity. So we stay its reader.
            let _ = io::copy(&mut unread, &mut io::sink());
        })?;
        spawn(move || {
            let _ = to_write.iter().try_for_each(|frame| input.write_all(&frame));
        })?;
        Ok(worker)
    }

    pub fn ask(&self, request: &Value, limit: Duration) -> Result<Reply, Fault> {
        let json = request.to_string();
        let _ = self.requests.send([&(json.len() as u32).to_le_bytes(), json.as_bytes()].concat());
        self.replies.recv_timeout(limit).map_err(|error| match error {
            RecvTimeoutError::Timeout => Fault::Silent(limit),
            RecvTimeoutError::Disconnected => {
                Fault::Died(self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default())
            }
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.process.kill();
    }
}

fn read_reply(output: &mut impl Read) -> io::Result<Reply> {
    let mut read_frame = || {
        let mut length = [0; 4];
        output.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length) as usize;
        // Text that the runtime prints as it crashes reads as a huge length.
        if length > FRAME_BYTES {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut frame = vec![0; length];
        output.read_exact(&mut frame).map(|()| frame)
    };
    Ok(Reply { json: read_frame()?, image: read_frame()? })
}
