//! What the engine remembers of an object between passes. It only sets the pace: losing it costs time,
//! never correctness.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use crate::{Failure, FieldChange, Notes, Progress};

const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_mins(1);
const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(crate) struct Memo {
    pub uid: String,
    pub generation: i64,
    /// The object has to be read again even if it is settled.
    pub refresh: bool,
    /// Its status has been compared with what other objects say of it.
    pub compared: bool,
    /// It was first seen without a resource, and has not been Available since.
    pub is_new: bool,
    /// Its resource was as the spec says, so any difference now is someone else's doing.
    pub was_in_sync: bool,
    pub failures: u32,
    pub unsettled_since: Option<Instant>,
    /// When the last pass ended, if it ended in a wait for the cloud.
    pub polled: Option<Instant>,
    /// Since when a status that tells only of a wait has been held back.
    pub withheld_since: Option<Instant>,
    /// Until when a create may still show up in the cloud.
    pub expect_until: Option<Instant>,
    /// When the cloud accepted each change that it does not show yet.
    pub sent: Vec<(Vec<FieldChange>, Instant)>,
    pub delete_sent: Option<Instant>,
    pub job: Option<RunningJob>,
    pub job_failures: u32,
    /// The last job's failure, and when the next may start.
    pub job_failure: Option<Box<(Failure, Instant)>>,
    /// The notices already given as Events, by hash.
    pub noticed: Vec<u64>,
}

pub(crate) struct RunningJob {
    pub progress: Progress,
    pub result: Arc<OnceLock<Result<(), Failure>>>,
    /// For the claim, if the job succeeds.
    pub notes: Notes,
    pub _task: AbortOnDropHandle<()>,
}

impl Memo {
    pub fn waited(&self) -> Duration {
        self.unsettled_since.map(|since| since.elapsed()).unwrap_or_default()
    }
}

/// Doubles with each failure.
pub(crate) fn retry_delay(failures: u32) -> Duration {
    jittered(FIRST_RETRY.saturating_mul(2_u32.saturating_pow(failures.saturating_sub(1))).min(SLOWEST_RETRY))
}

/// A fraction of the time waited so far, so that polling adds at most that fraction to any wait.
pub(crate) fn poll_delay(waited: Duration) -> Duration {
    (waited / 6).clamp(FIRST_POLL, SLOWEST_POLL)
}

/// Adds up to a fifth, so that objects that started together drift apart.
pub(crate) fn jittered(delay: Duration) -> Duration {
    delay.saturating_add((delay / 5).mul_f64(fastrand::f64()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn retries_never_spin_and_never_stop(failures: u32) {
            let delay = retry_delay(failures);
            prop_assert!(delay >= FIRST_RETRY && delay <= SLOWEST_RETRY.mul_f64(1.2));
        }

        #[test]
        fn jitter_adds_at_most_a_fifth(millis in 0..u64::from(u32::MAX)) {
            let delay = Duration::from_millis(millis);
            prop_assert!((delay..=delay + delay / 5).contains(&jittered(delay)));
        }
    }
}
