//! Ends a pass: one status write, the Events, and the time of the next pass.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::Pass;
use crate::cluster::Severity;
use crate::memo::{Memo, jittered, poll_delay, retry_delay};
use crate::status::{Outcome, Report, paused_message};
use crate::{Class, Failure, Halt};

/// How often a running job's progress reaches the status.
const JOB_POLL: Duration = Duration::from_secs(10);
/// Time for the watch to bring the change that made a pass stale.
const STALE_RETRY: Duration = Duration::from_millis(20);
/// After this many stale passes in a row, something else is wrong and users should hear of it.
const STALE_PATIENCE: u32 = 8;
const SHORTEST_WITHHELD: Duration = Duration::from_secs(2);
const LONGEST_WITHHELD: Duration = Duration::from_mins(1);

/// For a failure that cannot or need not reach the status.
pub(super) fn retry_quietly(memo: &mut Memo, failure: &Failure) -> Duration {
    memo.failures = memo.failures.saturating_add(1);
    if failure.class == Class::Stale && memo.failures <= STALE_PATIENCE {
        tracing::debug!("{}", failure.message);
        return STALE_RETRY * memo.failures;
    }
    tracing::warn!("{}", failure.message);
    retry_delay(memo.failures)
}

impl Pass<'_> {
    pub(super) async fn report(&mut self, mut outcome: Outcome) -> Option<Duration> {
        if self.postponed.is_some() {
            return self.postponed;
        }
        self.memo.polled = None;
        if let Err(failure) = self.fill_spec().await {
            // Nobody may read the status before the fields that it vouches for.
            self.assessment = None;
            outcome = Outcome::Halted(failure.into());
        }
        match &mut outcome {
            Outcome::Halted(Halt::Fail(failure))
                if failure.class == Class::Stale && self.memo.failures < STALE_PATIENCE =>
            {
                return Some(retry_quietly(self.memo, failure));
            }
            Outcome::Halted(Halt::Fail(failure)) => {
                failure.message = self.redact(&failure.message);
                self.emit(Severity::Warning, failure.reason.unwrap_or(failure.class.reason()), &failure.message);
            }
            // A wait for the cloud may quote it.
            Outcome::Halted(Halt::Wait(wait)) if wait.poll => {
                wait.lines = wait.lines.iter().map(|line| self.redact(line)).collect();
            }
            _ => {}
        }
        if let Some(rehearsal) = &self.engine.cluster.rehearsal {
            rehearsal.reported(&self.object.key, &outcome, |message| self.redact(message));
        }
        let (previous, status) = self.render(&outcome);
        if status != previous
            && let Some(again_in) = self.withhold(&outcome, &status)
        {
            self.engine.metrics.pass_ended(self.descriptor.id, &outcome, self.began.elapsed());
            self.memo.refresh = false;
            return Some(self.pace(&outcome).map_or(again_in, |due| due.min(again_in)));
        }
        self.memo.withheld_since = None;
        match self.write_status(&previous, &status).await {
            Ok(true) if outcome == Outcome::Paused => {
                let message = if self.object.is_paused() { paused_message() } else { "Paused".into() };
                self.announce("Paused", &message);
            }
            Ok(_) => {}
            Err(failure) => return Some(retry_quietly(self.memo, &failure)),
        }
        self.engine.metrics.pass_ended(self.descriptor.id, &outcome, self.began.elapsed());
        if self.assessment.as_ref().is_some_and(|assessment| assessment.available)
            && std::mem::take(&mut self.memo.is_new)
            && let Some(created) = self.object.created()
        {
            self.engine.metrics.became_available(self.descriptor.id, created);
        }
        self.memo.refresh = false;
        self.pace(&outcome)
    }

    async fn fill_spec(&mut self) -> Result<(), Failure> {
        if let Some(assessment) = self.assessment.as_ref().filter(|it| !it.spec.is_empty() && !self.object.terminating)
        {
            self.object = self.engine.cluster.merge_spec(&self.object, assessment.spec.clone().into()).await?;
        }
        Ok(())
    }

    /// The status as it is, and as it should be.
    fn render(&self, outcome: &Outcome) -> (Value, Value) {
        let previous = self.object.status();
        let status = self.kind.render(&Report {
            cloud: self.descriptor.cloud,
            generation: self.generation,
            previous: &previous,
            now: jiff::Timestamp::now(),
            id: self.id.as_deref(),
            assessment: self.assessment.as_ref(),
            outcome,
        });
        (previous, status)
    }

    /// While the API server is busy, news of an ordinary wait gives way to the writes that end waits. Most such
    /// news is then out of date before its turn comes. Returns when to try again.
    fn withhold(&mut self, outcome: &Outcome, status: &Value) -> Option<Duration> {
        if !matches!(outcome, Outcome::Halted(Halt::Wait(_))) || !self.engine.cluster.is_busy() {
            return None;
        }
        let since = *self.memo.withheld_since.get_or_insert_with(Instant::now);
        let routine = self.object.summary().is_routinely_followed_by(&self.kind.summarize(status), self.generation);
        let left = LONGEST_WITHHELD.checked_sub(since.elapsed()).filter(|_| routine)?;
        Some(since.elapsed().max(SHORTEST_WITHHELD).min(left))
    }

    /// Returns whether the status changed.
    async fn write_status(&self, previous: &Value, status: &Value) -> Result<bool, Failure> {
        if status != previous {
            self.engine.cluster.write_status(self.kind, &self.object, status).await?;
        }
        Ok(status != previous)
    }

    fn pace(&mut self, outcome: &Outcome) -> Option<Duration> {
        let failures = std::mem::take(&mut self.memo.failures).saturating_add(1);
        // Trouble with one part must not leave the rest unwatched for longer than if all were well.
        let longest = self.resync_period().unwrap_or(Duration::MAX);
        match outcome {
            Outcome::Halted(Halt::Fail(failure)) if !failure.is_terminal() => {
                self.memo.failures = failures;
                let job_retry =
                    self.memo.job_failure.as_ref().and_then(|failed| failed.1.checked_duration_since(Instant::now()));
                return Some(job_retry.unwrap_or_else(|| retry_delay(failures).min(longest)));
            }
            Outcome::Halted(Halt::Wait(_)) if self.memo.job.is_some() => return Some(JOB_POLL),
            Outcome::Halted(Halt::Wait(wait)) if wait.poll => {
                // Looking for a failed create is part of retrying it, and must not reset its backoff.
                if self.claim.attempt.is_some() {
                    self.memo.failures = failures - 1;
                }
                self.memo.polled = Some(Instant::now());
                return Some(poll_delay(self.memo.waited()).min(longest));
            }
            _ => self.memo.unsettled_since = None,
        }
        if *outcome != Outcome::Converged {
            // The parts that could be read are still looked after.
            return self.resync_period().filter(|_| self.declaration.assembly && self.assessment.is_some());
        }
        self.memo.noticed = Vec::new();
        self.resync_period().map(jittered)
    }

    fn redact(&self, message: &str) -> String {
        if self.secrets.is_empty() {
            return message.to_owned();
        }
        keelson_http::redact(message, self.secrets.iter().flat_map(|secret| secret.values()))
    }

    pub(super) fn emit(&self, severity: Severity, reason: &'static str, message: &str) {
        if let Some(rehearsal) = &self.engine.cluster.rehearsal {
            rehearsal.announced(&self.object.key, reason, message);
        }
        self.engine.events.emit(self.descriptor, &self.object, severity, reason, message);
    }

    pub(super) fn announce(&self, reason: &'static str, message: &str) {
        self.emit(Severity::Normal, reason, message);
    }

    /// For a cause that every poll would find again.
    pub(super) fn warn_once(&mut self, reason: &'static str, message: &str) {
        let mut hasher = DefaultHasher::new();
        message.hash(&mut hasher);
        if !self.memo.noticed.contains(&hasher.finish()) {
            self.memo.noticed.push(hasher.finish());
            self.emit(Severity::Warning, reason, &self.redact(message));
        }
    }
}
