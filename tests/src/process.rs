//! A child process that is reaped as soon as it ends, since a zombie still looks alive to others.

use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::wait_for;

#[derive(Clone)]
pub struct Process(Arc<Mutex<Child>>);

impl Process {
    pub(crate) fn adopt(child: Child) -> Self {
        let process = Self(Arc::new(Mutex::new(child)));
        let watched = process.clone();
        thread::spawn(move || {
            while watched.is_running() {
                thread::sleep(Duration::from_millis(50));
            }
        });
        process
    }

    /// Gives access to the child's pipes.
    pub fn with<T>(&self, action: impl FnOnce(&mut Child) -> T) -> T {
        action(&mut self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }

    pub fn pid(&self) -> u32 {
        self.with(|child| child.id())
    }

    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.with(|child| child.try_wait().expect("a child can be waited for"))
    }

    pub fn is_running(&self) -> bool {
        self.exit_status().is_none()
    }

    #[track_caller]
    pub fn wait(&self) -> ExitStatus {
        wait_for("a process to exit", || self.exit_status())
    }

    /// Ends it as a crash would, and returns once it is gone.
    pub fn kill(&self) {
        self.with(|child| child.kill().and_then(|()| child.wait())).expect("a child can be killed");
    }
}
