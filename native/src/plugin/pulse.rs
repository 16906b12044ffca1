//! What the main thread last said of itself, and when it should be woken.

use unity_mcp_protocol::instance::{Domain, Vitals};
use unity_mcp_protocol::limits::HEARTBEAT_MS;

use crate::ffi;
use crate::queue::{Millis, Play};

/// The pace of ticks while work is pending. It also makes up for a wake that the editor missed.
const BUSY_PACE: Millis = 4;
/// The pace that it slows to while the main thread does not answer.
const STUCK_PACE: Millis = 100;

#[derive(Default)]
pub struct Pulse {
    /// Changes whenever a domain begins or ends.
    pub domain: u32,
    pub tick_requested: bool,
    phase: Domain,
    state: u32,
    frame: u32,
    frame_at: Millis,
    tick_at: Millis,
    woken_at: Millis,
}

impl Pulse {
    pub fn change_domain(&mut self, phase: Domain, now: Millis) {
        (self.domain, self.phase, self.tick_at) = (self.domain.wrapping_add(1), phase, now);
        self.tick_requested = phase == Domain::Loaded;
    }

    /// Gives whether the state has changed.
    pub fn tick(&mut self, state: u32, frame: u32, now: Millis) -> bool {
        let changed = std::mem::replace(&mut self.state, state) != state;
        if std::mem::replace(&mut self.frame, frame) != frame || changed {
            self.frame_at = now;
        }
        self.tick_at = now;
        changed
    }

    pub fn play(&self) -> Play {
        match (self.is(ffi::STATE_PLAYING), self.is(ffi::STATE_ENTERING_PLAY)) {
            (true, _) => Play::On,
            (false, true) => Play::Entering,
            (false, false) => Play::Off,
        }
    }

    pub fn next_wake(&self, busy: bool, now: Millis) -> Millis {
        let pace = match busy {
            _ if self.tick_requested => return now,
            true => (now.saturating_sub(self.tick_at) / 4).clamp(BUSY_PACE, STUCK_PACE),
            // An editor in the background may stop ticking altogether, and must not be taken for a stalled one.
            false => HEARTBEAT_MS,
        };
        self.tick_at.max(self.woken_at) + pace
    }

    pub fn woke(&mut self, now: Millis) {
        (self.tick_requested, self.woken_at) = (false, now);
    }

    pub fn vitals(&self, now: Millis) -> Vitals {
        Vitals {
            domain: self.phase,
            tick_age_ms: now.saturating_sub(self.tick_at),
            compiling: self.is(ffi::STATE_COMPILING),
            importing: self.is(ffi::STATE_IMPORTING),
            script_errors: self.is(ffi::STATE_SCRIPT_ERRORS),
            playing: self.is(ffi::STATE_PLAYING),
            paused: self.is(ffi::STATE_PAUSED),
            focused: self.is(ffi::STATE_FOCUSED),
            frame: self.frame.into(),
            frame_age_ms: now.saturating_sub(self.frame_at),
            ..Vitals::default()
        }
    }

    fn is(&self, bit: u32) -> bool {
        self.state & bit != 0
    }
}
