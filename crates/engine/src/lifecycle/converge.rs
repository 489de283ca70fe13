//! Brings a resource in line with its spec.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::Pass;
use crate::cluster::Severity;
use crate::memo::{RunningJob, retry_delay};
use crate::{Change, Driver, Failure, Halt, Inputs, Job, Notes, Resource, Stage};

/// Rounds of plan and act in one pass. A change can make room for another.
const ROUNDS: usize = 3;
/// How long the cloud may take to show a change that it accepted, before the change is sent again.
pub(super) const RESEND_AFTER: Duration = Duration::from_secs(30);
/// Starts the backoff of jobs at two seconds, since each try is costly.
const JOB_BACKOFF_HEAD_START: u32 = 3;

impl Pass<'_> {
    pub(super) async fn converge(&mut self) -> Result<(), Halt> {
        let driver = self.connect().await?;
        let secrets = self.mirrored_secrets();
        let result = match self.acquire(&*driver).await {
            Ok(resource) => self.update(&*driver, resource).await,
            Err(halt) => Err(halt),
        };
        if result.is_ok() {
            self.claim.add_notes(secrets);
        }
        let saved = self.save_claim().await;
        Halt::all(saved.err().into_iter().chain(result.err()))
    }

    async fn update(&mut self, driver: &dyn Driver, mut resource: Resource) -> Result<(), Halt> {
        if self.collect_job() {
            self.save_claim().await?;
            // The job may have ended after the resource was read.
            resource = self.read_again(driver, &resource).await?;
        }
        let resolved = self.resolve(Stage::Update).await?;
        let mut inputs = resolved.inputs;
        let mut halts: Vec<Halt> = resolved.unmet.err().into_iter().collect();
        if self.glimpsed
            && self.owns_resource()
            && driver.plan(&inputs, &resource).is_ok_and(|it| !it.changes.is_empty())
        {
            resource = self.read_again(driver, &resource).await?;
        }
        self.observe(driver, &mut inputs, &resource)?;

        for round in 1..=ROUNDS {
            if !self.owns_resource() {
                break;
            }
            let (acted, result) = self.act(driver, &inputs, &resource).await;
            if acted {
                resource = self.read_again(driver, &resource).await?;
                self.observe(driver, &mut inputs, &resource)?;
            }
            match result {
                // A reference that the plan needs has been reported already, and in better words.
                Err(Halt::Wait(wait)) if !wait.poll && !halts.is_empty() => {}
                Err(halt) => halts.push(halt),
                Ok(()) if acted && round == ROUNDS => halts.push(Halt::polling("Resource status will be refreshed")),
                Ok(()) if acted => continue,
                Ok(()) => {}
            }
            break;
        }
        halts.extend(self.sync_companions().await.err());
        if let Some(assessment) = &self.assessment {
            halts.extend(assessment.halt.clone());
            if halts.is_empty() && (!assessment.available || self.memo.job.is_some()) {
                halts.push(self.waiting_for_cloud("ready"));
            }
        }
        Halt::all(halts)
    }

    async fn read_again(&mut self, driver: &dyn Driver, resource: &Resource) -> Result<Resource, Halt> {
        driver.read(&resource.id).await?.ok_or_else(|| self.waiting_for_cloud("ready"))
    }

    pub(super) fn observe(
        &mut self,
        driver: &dyn Driver,
        inputs: &mut Inputs,
        resource: &Resource,
    ) -> Result<(), Halt> {
        inputs.notes.clone_from(&self.claim.notes);
        inputs.job = match (&self.memo.job, &self.memo.job_failure) {
            (Some(job), _) => Some(Ok(job.progress.get())),
            (None, Some(failed)) => Some(Err(failed.0.clone())),
            (None, None) => None,
        };
        let assessment = driver.assess(inputs, resource)?;
        if let Some((reason, message)) = &assessment.warning {
            self.warn_once(reason, message);
        }
        self.assessment = Some(assessment);
        Ok(())
    }

    /// Plans and makes the changes. Returns whether any was made, even if a later one failed.
    async fn act(&mut self, driver: &dyn Driver, inputs: &Inputs, resource: &Resource) -> (bool, Result<(), Halt>) {
        let mut acted = false;
        let result = async {
            if let Some((failure, retry_at)) = self.memo.job_failure.as_deref()
                && (failure.is_terminal() || Instant::now() < *retry_at)
            {
                return Err(failure.clone().into());
            }
            let plan = driver.plan(inputs, resource)?;
            self.memo.sent.retain(|(fields, _)| plan.changes.iter().any(|change| change.fields == *fields));
            self.claim.add_notes(plan.notes);
            self.save_claim().await?;
            let mut pending = Vec::new();
            for change in &plan.changes {
                let sent = self.memo.sent.iter().position(|(fields, _)| *fields == change.fields);
                match sent.map(|index| (index, self.memo.sent[index].1.elapsed() < RESEND_AFTER)) {
                    None => {
                        self.make(driver, resource, change).await?;
                        acted = true;
                    }
                    Some((_, true)) => pending.push(self.waiting_for_cloud("ready")),
                    Some((index, false)) => {
                        self.memo.sent.swap_remove(index);
                        let (cloud, fields) = (self.descriptor.cloud, change.field_names());
                        pending.push(Halt::transient(format!(
                            "{cloud} accepted a change to {fields}, but does not show it"
                        )));
                    }
                }
            }
            Halt::all(pending)
        }
        .await;
        (acted, result)
    }

    pub(super) async fn make(&mut self, driver: &dyn Driver, resource: &Resource, change: &Change) -> Result<(), Halt> {
        if let Some(job) = driver.apply(resource, change).await? {
            self.start_job(job, driver.notes_after(change));
        } else {
            self.claim.add_notes(driver.notes_after(change));
            self.memo.sent.push((change.fields.clone(), Instant::now()));
            let fields = change.field_names();
            if self.memo.was_in_sync && !self.object.terminating {
                self.emit(Severity::Warning, "DriftRepaired", &format!("Repaired drift in {fields}"));
            } else {
                self.announce("Updated", &format!("Updated {fields}"));
            }
        }
        // The cloud has new work to do, so polling starts fast again.
        self.memo.unsettled_since = Some(Instant::now());
        Ok(())
    }

    fn start_job(&mut self, Job { progress, work }: Job, notes: Notes) {
        let result = Arc::new(OnceLock::new());
        let (slot, cluster, key) = (result.clone(), self.engine.cluster.clone(), self.object.key.clone());
        let task = tokio::spawn(async move {
            let _ = slot.set(work.await);
            cluster.wake([key.into()]);
        });
        self.memo.job_failure = None;
        self.memo.job = Some(RunningJob { progress, result, notes, _task: AbortOnDropHandle::new(task) });
    }

    /// Returns whether a job has ended since the last pass.
    pub(super) fn collect_job(&mut self) -> bool {
        let Some(job) = self.memo.job.take_if(|job| job.result.get().is_some()) else { return false };
        let failure: Option<Failure> = job.result.get().and_then(|result| result.clone().err());
        if failure.is_none() {
            self.claim.add_notes(job.notes);
        }
        self.memo.job_failures = if failure.is_some() { self.memo.job_failures + 1 } else { 0 };
        let retry_at = Instant::now() + retry_delay(self.memo.job_failures + JOB_BACKOFF_HEAD_START);
        self.memo.job_failure = failure.map(|failure| Box::new((failure, retry_at)));
        true
    }
}
