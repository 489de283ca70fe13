//! One pass over one object: resolve references, guard them, observe, plan, act, and write status once.
//!
//! Recovery has no path of its own. Whatever a crash left behind, the next pass finds by observing.

mod acquire;
mod companions;
mod converge;
mod delete;
mod guards;
mod ownership;
mod polling;
mod references;
mod report;
mod surroundings;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::claim::Claim;
use crate::engine::Engine;
use crate::memo::{Memo, jittered};
use crate::status::Outcome;
use crate::{Assessment, Declaration, Descriptor, Halt, Key, Kind, Object, SecretData, Stage, Stance, annotations};

struct Pass<'a> {
    began: Instant,
    engine: &'a Engine,
    kind: &'a dyn Kind,
    descriptor: &'a Descriptor,
    /// The generation and the declaration that the whole pass works from.
    generation: i64,
    declaration: &'a Declaration,
    memo: &'a mut Memo,
    /// The object as of our last write to it.
    object: Arc<Object>,
    /// The claim as it should be stored.
    claim: Claim,
    /// What `status.id` will say.
    id: Option<String>,
    assessment: Option<Assessment>,
    /// The Secrets read for this pass, whose values no message may repeat.
    secrets: Vec<Arc<SecretData>>,
    /// In a poll or a resync, the time since the last.
    routine: Option<Duration>,
    /// The resource came from a list, which is too old to act on.
    glimpsed: bool,
    /// The pass gave up, to come back for the next list.
    postponed: Option<Duration>,
}

/// Returns when to come back, if no event comes first.
pub(crate) async fn reconcile(engine: &Engine, key: &Key, memo: &mut Memo) -> Option<Duration> {
    let mut object = engine.cluster.get(key)?;
    if memo.uid != object.uid {
        let is_new = object.summary().id.is_none() && !object.summary().available;
        *memo = Memo { uid: object.uid.clone(), refresh: memo.refresh, is_new, ..Memo::default() };
    }
    if std::mem::replace(&mut memo.generation, object.generation) != object.generation {
        (memo.failures, memo.unsettled_since, memo.job_failure) = (0, None, None);
        (memo.polled, memo.was_in_sync) = (None, false);
    }
    let mut lifted = Ok(());
    if object.terminating && !object.is_paused() {
        lifted = guards::lift(engine, &object).await;
        object = engine.cluster.get(key).filter(|now| now.uid == object.uid)?;
    }
    let Some(kind) = engine.cluster.kind(key.kind) else {
        return lifted.err().map(|failure| report::retry_quietly(memo, &failure));
    };

    let unreadable = Declaration::default();
    let mut pass = Pass {
        began: Instant::now(),
        engine,
        kind,
        descriptor: kind.descriptor(),
        generation: object.generation,
        declaration: object.declaration().unwrap_or(&unreadable),
        memo,
        object: object.clone(),
        claim: Claim::new(key),
        id: object.summary().id.clone(),
        assessment: None,
        secrets: Vec::new(),
        routine: None,
        glimpsed: false,
        postponed: None,
    };
    if let Err(failure) = lifted {
        return Some(report::retry_quietly(pass.memo, &failure));
    }
    pass.run().await
}

impl Pass<'_> {
    async fn run(&mut self) -> Option<Duration> {
        match self.kind.stance(&self.surroundings()) {
            Stance::Reconcile if !self.object.is_paused() => {}
            Stance::Reconcile | Stance::Pause => {
                self.memo.job = None;
                return self.report(Outcome::Paused).await;
            }
            Stance::Publish(status) if status != self.object.status() => {
                let written = self.engine.cluster.write_status(self.kind, &self.object, &status).await;
                return written.err().map(|failure| report::retry_quietly(self.memo, &failure));
            }
            Stance::Publish(_) | Stance::Ignore => return None,
        }
        let result = match self.object.defect().map_or_else(|| self.load_claim(), |defect| Err(defect.into())) {
            Err(halt) => Err(halt),
            Ok(()) if self.object.terminating => {
                self.memo.unsettled_since.get_or_insert_with(Instant::now);
                match self.delete().await {
                    Ok(()) => return None,
                    halted => halted,
                }
            }
            Ok(()) if self.is_at_rest() => return self.rest().await,
            Ok(()) => {
                let summary = self.object.summary();
                let in_sync = summary.settled_at == Some(self.generation) && summary.last_sync.is_some();
                // A refresh follows a change in another object, such as a new password.
                self.memo.was_in_sync = (self.memo.was_in_sync || in_sync) && !self.memo.refresh;
                self.note_routine(in_sync);
                self.memo.unsettled_since.get_or_insert_with(Instant::now);
                self.converge().await
            }
        };
        self.report(result.map_or_else(Outcome::Halted, |()| Outcome::Converged)).await
    }

    /// Whether the cloud can be left unread.
    fn is_at_rest(&mut self) -> bool {
        self.memo.refresh |= self.kind.is_outdated(&self.surroundings());
        let summary = self.object.summary();
        let told_to_adopt = self.id.is_none() && self.object.annotation(annotations::ADOPT).is_some();
        if !std::mem::replace(&mut self.memo.compared, true) {
            self.memo.refresh |= self.mentions().iter().any(|mention| self.kind.lags(&self.object.status(), mention));
            self.memo.refresh |= self.missed_a_secret();
        }
        summary.settled_at == Some(self.generation)
            && !self.memo.refresh
            && !told_to_adopt
            && self.until_resync() != Some(Duration::ZERO)
    }

    /// Keeps a settled object's finalizer, claim and guards in place. That is all that a takeover needs.
    async fn rest(&mut self) -> Option<Duration> {
        let kept: Result<(), Halt> = async {
            self.guard_references().await?;
            if self.id.is_some() {
                self.sync_companions()
                    .await
                    .or_else(|halt| if let Halt::Wait(_) = halt { Ok(()) } else { Err(halt) })?;
            }
            if self.owns_resource() && self.claim.id.is_none() && self.id.is_some() {
                self.claim.id.clone_from(&self.id);
                let inputs = self.resolve(Stage::Update).await?.inputs;
                self.claim.add_notes(self.kind.inherited_notes(&self.object, &inputs));
            }
            self.save_claim().await
        }
        .await;
        match kept {
            Err(Halt::Fail(failure)) => Some(report::retry_quietly(self.memo, &failure)),
            _ => self.until_resync().map(|due| due + self.resync_jitter()),
        }
    }

    fn resync_period(&self) -> Option<Duration> {
        Some(self.declaration.resync.unwrap_or(self.engine.options.default_resync)).filter(|period| !period.is_zero())
    }

    fn resync_jitter(&self) -> Duration {
        self.resync_period().map(|period| jittered(period).saturating_sub(period)).unwrap_or_default()
    }

    fn until_resync(&self) -> Option<Duration> {
        let period = self.resync_period()?;
        let elapsed = self.object.summary().last_sync.map(|last| jiff::Timestamp::now().duration_since(last));
        Some(elapsed.map_or(Duration::ZERO, |elapsed| period.saturating_sub(elapsed.try_into().unwrap_or_default())))
    }

    fn waiting_for_cloud(&self, state: &str) -> Halt {
        Halt::for_resource(self.descriptor.cloud, state)
    }
}
