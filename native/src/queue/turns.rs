//! Whose turn it is, and which waiting jobs must never start.

use unity_mcp_protocol::operation::{ErrorKind, Outcome};
use unity_mcp_protocol::tools::{ProjectTool, CALL_TOOL};

use super::job::{Job, Stage};
use super::{cancelled_in_queue, not_run, Gate, Play, Prepared, Queue, ACCESS_PAUSED};

impl Queue {
    pub(super) fn next_to_start(&self) -> Option<usize> {
        if self.gate != Gate::Open {
            return None;
        }
        if let Some(suspended) = self.jobs.iter().position(|job| job.stage == Stage::Suspended) {
            return Some(suspended);
        }
        // An exclusive job that waits for another holds up only its like.
        let taken = self.jobs.iter().any(|job| job.exclusive && job.started());
        let waits = |job: &Job| job.exclusive && taken && !(job.is_cleanup() && self.play == Play::Off);
        let at = self.jobs.iter().position(|job| !job.started() && !waits(job))?;
        // On the way into play mode, a change to the scene belongs to neither side.
        (self.jobs[at].stage == Stage::Ready && self.play != Play::Entering).then_some(at)
    }

    /// The outcome of a job that has reached its turn and is not to run.
    pub(super) fn verdict(&self, job: &Job) -> Option<Outcome> {
        match &job.prepared {
            _ if job.started() => None,
            Prepared::Answer(outcome) => self.refusal(job).or_else(|| Some((**outcome).clone())),
            _ => self.refusal(job).or_else(|| self.needless(job)).or_else(|| self.misfit(job)),
        }
    }

    /// Why a waiting job must never start.
    pub(super) fn refusal(&self, job: &Job) -> Option<Outcome> {
        if job.cancelled_at.is_some() {
            Some(cancelled_in_queue())
        } else if self.access_paused && !job.is_cleanup() {
            Some(Outcome::failure(ErrorKind::Rejected, not_run(ACCESS_PAUSED)))
        } else if self.now >= job.expires_at {
            Some(Outcome::failure(
                ErrorKind::Expired,
                "It expired before Unity could start it, so nothing ran and nothing will. `status` says what Unity \
                 is doing; then send it again, with a longer `expiresIn` if need be.",
            ))
        } else if !job.exclusive && job.play.is_some_and(|session| session != self.plays_ended) {
            Some(Outcome::failure(
                ErrorKind::Rejected,
                "It was sent during play, and play ended before it could start. It did not run, since it would have \
                 hit the real scene. Send it again if it is meant for that.",
            ))
        } else {
            None
        }
    }

    /// Judged only at its turn, when the main thread has just said whether it is playing.
    fn needless(&self, job: &Job) -> Option<Outcome> {
        (job.is_cleanup() && self.play == Play::Off).then(|| Outcome { success: true, ..Outcome::default() })
    }

    /// Judged only at its turn, since a reload before that may add or change the project's tools.
    fn misfit(&self, job: &Job) -> Option<Outcome> {
        let checked = (job.request.kind == CALL_TOOL).then(|| ProjectTool::check(&self.tools, &job.request))?;
        checked.err().map(|error| Outcome::failure(ErrorKind::Rejected, error))
    }
}
