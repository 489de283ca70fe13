//! How an object comes by its resource: by ID, import, recovery, adoption or creation.

use std::time::Duration;

use keelson_http::Effect;
use tokio::time::Instant;

use super::Pass;
use super::ownership::Recovery;
use crate::claim::Attempt;
use crate::cluster::Severity;
use crate::{Driver, Halt, Identity, Inputs, Policy, Proof, Resource, Stage, annotations};

/// How long to look for a create that the cloud answered with an error of its own. It has stopped working
/// on that one, so only its replicas can be behind.
const WAIT_AFTER_ANSWER: Duration = Duration::from_secs(3);

impl Pass<'_> {
    pub(super) async fn acquire(&mut self, driver: &dyn Driver) -> Result<Resource, Halt> {
        if self.declaration.assembly {
            self.check_scope(driver)?;
            if self.claim.id.is_none() {
                self.resolve(Stage::Create).await?.unmet?;
            }
            self.hold(driver, &self.claim.token.clone()).await?;
        }
        if let Some(resource) = self.read_known(driver).await? {
            if self.owns_resource() {
                self.hold(driver, &resource.id).await?;
            }
            return Ok(resource);
        }
        let cloud = self.descriptor.cloud;
        if let Some(id) = &self.declaration.pinned {
            if self.id.is_some() || driver.read(id).await?.is_none() {
                return Err(Halt::unrecoverable(format!("{id} does not exist in {cloud}, and will not be replaced")));
            }
            self.adopt(driver, id).await?;
            return self.read_held(driver).await;
        }
        match (&self.declaration.policy, self.id.take()) {
            (Policy::ImportById(_) | Policy::ImportByFilter, id @ Some(_)) => {
                self.id = id;
                let usual = || format!("resource has been deleted from {cloud}");
                Err(Halt::unrecoverable(driver.gone_message().map_or_else(usual, str::to_owned)))
            }
            (Policy::ImportById(id), None) => {
                self.resolve(Stage::Create).await?.unmet?;
                let missing = || Halt::unrecoverable(format!("referenced resource does not exist in {cloud}"));
                Ok(self.imported(driver.read(id).await?.ok_or_else(missing)?))
            }
            (Policy::ImportByFilter, None) => self.import_by_filter(driver).await,
            (_, Some(id)) if self.claim.attempt.is_none() => {
                // A cloud may remove what a job failed to fill. The job's failure is then the better reason.
                self.collect_job();
                let failed_job = self.memo.job_failure.take();
                self.forget_resource();
                if let Some(failed) = failed_job {
                    // Kept, so that the next resource's job waits out the backoff.
                    return Err(self.memo.job_failure.insert(failed).0.clone().into());
                }
                self.emit(Severity::Warning, "DeletedExternally", &format!("{id} is gone from {cloud}"));
                Err(Halt::polling(format!("{cloud} resource was deleted externally; will recreate on next reconcile")))
            }
            _ => self.adopt_or_create(driver).await,
        }
    }

    async fn import_by_filter(&mut self, driver: &dyn Driver) -> Result<Resource, Halt> {
        let resolved = self.resolve(Stage::Create).await?;
        resolved.unmet?;
        let mut matches = driver.find(&driver.search(&resolved.inputs)?).await?;
        match matches.pop() {
            None => Err(self.waiting_for_cloud("created externally")),
            Some(_) if !matches.is_empty() => Err(self.ambiguous("import")),
            Some(only) => {
                // A list may show less of a resource than a read does.
                let resource = driver.read(&only.id).await?;
                Ok(self.imported(resource.ok_or_else(|| self.waiting_for_cloud("created externally"))?))
            }
        }
    }

    fn imported(&mut self, resource: Resource) -> Resource {
        self.announce("Imported", &format!("Imported {}", resource.id));
        self.id = Some(resource.id.clone());
        resource
    }

    fn ambiguous(&self, during: &str) -> Halt {
        Halt::invalid(format!("found more than one matching {} resource during {during}", self.descriptor.cloud))
    }

    async fn adopt_or_create(&mut self, driver: &dyn Driver) -> Result<Resource, Halt> {
        let told = self.object.annotation(annotations::ADOPT).filter(|id| !id.is_empty()).map(str::to_owned);
        if let Some(attempt) = self.claim.attempt.clone() {
            // The cloud itself refuses a second resource with one ID, or one relation twice.
            let cannot_twin = attempt.proof == Proof::ChosenId || self.descriptor.relation;
            match self.recover(driver, &attempt).await {
                Ok(Recovery::Found) => return self.read_held(driver).await,
                Ok(_) if cannot_twin && told.is_none() => {}
                Ok(Recovery::TooSoon) => return Err(self.waiting_for_lost_create()),
                Ok(Recovery::Absent) => self.claim.attempt = None,
                // Several candidates, and the user has picked.
                Err(Halt::Wait(_)) if told.is_some() => {}
                Err(halt) => return Err(halt),
            }
        }
        if let Some(id) = told {
            self.adopt_as_told(driver, &id).await?;
            return self.read_held(driver).await;
        }

        let resolved = self.resolve(Stage::Create).await?;
        let adopts = self.engine.options.adopt_by_name || self.declaration.policy == Policy::ManageThenDetach;
        let identity = match (driver.identity(&resolved.inputs), &resolved.unmet) {
            (Ok(identity), unmet) if unmet.is_ok() || adopts => identity,
            (_, Err(unmet)) => return Err(unmet.clone()),
            (identity, _) => identity?,
        };
        let _name = self.take_name(driver, identity.name.as_deref()).await?;
        let matches = if identity.name.is_some() { driver.find(&identity.query).await? } else { Vec::new() };
        let late = self.claim.attempt.as_ref().is_some_and(|attempt| {
            attempt.proof != Proof::Newcomer && matches.iter().any(|it| attempt.explains(it, &self.claim.token))
        });
        if late {
            return Err(self.waiting_for_lost_create());
        }
        let takes_relation = self.engine.options.adopt_by_name && driver.adopts_relation_by_name();
        if let Some(existing) = matches.first().filter(|_| self.descriptor.relation && !takes_relation) {
            self.id = Some(existing.id.clone());
        } else if !self.adopt_match(driver, &resolved.inputs, &identity, &matches).await? {
            resolved.unmet?;
            let before = matches.into_iter().map(|resource| resource.id).collect();
            self.create(driver, &resolved.inputs, identity, before).await?;
        }
        self.read_held(driver).await
    }

    async fn read_held(&mut self, driver: &dyn Driver) -> Result<Resource, Halt> {
        self.read_known(driver).await?.ok_or_else(|| self.waiting_for_cloud("ready"))
    }

    async fn adopt_as_told(&mut self, driver: &dyn Driver, id: &str) -> Result<(), Halt> {
        if driver.read(id).await?.is_some() {
            return self.adopt(driver, id).await;
        }
        Err(Halt::transient(format!(
            "the annotation {} names {id}, which does not exist in {}; correct it, or remove it to create a resource",
            annotations::ADOPT,
            self.descriptor.cloud
        )))
    }

    async fn adopt(&mut self, driver: &dyn Driver, id: &str) -> Result<(), Halt> {
        let _only_us = self.engine.locks.lock(format!("adopt {id}")).await;
        if let Some(holder) = self.holder(id, Some(&driver.scope())) {
            return Err(self.blocked_by_holder(id, &holder.key.to_string()));
        }
        self.hold(driver, id).await?;
        self.announce("Adopted", &format!("Adopted {id}"));
        Ok(())
    }

    fn blocked_by_holder(&mut self, id: &str, holder: &str) -> Halt {
        let message = format!("The {} resource {id} already belongs to {holder}", self.descriptor.cloud);
        self.warn_once("AdoptionRefused", &message);
        Halt::polling(message).because("AdoptionRefused")
    }

    /// Deals with the resources that match the adoption key. `false` leaves the way clear to create.
    async fn adopt_match(
        &mut self,
        driver: &dyn Driver,
        inputs: &Inputs,
        identity: &Identity,
        matches: &[Resource],
    ) -> Result<bool, Halt> {
        let mut strangers = Vec::new();
        for resource in matches {
            match self.holder(&resource.id, Some(&driver.scope())) {
                Some(holder) if identity.unique => {
                    return Err(self.blocked_by_holder(&resource.id, &holder.key.to_string()));
                }
                Some(_) => {}
                None => strangers.push(resource.clone()),
            }
        }
        let (by_name, detaches) =
            (self.engine.options.adopt_by_name, self.declaration.policy == Policy::ManageThenDetach);
        match &strangers[..] {
            [] => return Ok(false),
            [only] if driver.inherits(inputs, only) => self.adopt(driver, &only.id).await?,
            [_, _, ..] if by_name || detaches => return Err(self.ambiguous("adoption")),
            [only] if by_name || (detaches && needs_no_change(driver, inputs, &only.id).await?) => {
                self.adopt(driver, &only.id).await?;
            }
            _ => return Err(self.blocked_by_strangers(&strangers)),
        }
        Ok(true)
    }

    async fn create(
        &mut self,
        driver: &dyn Driver,
        inputs: &Inputs,
        identity: Identity,
        before: Vec<String>,
    ) -> Result<(), Halt> {
        let plan = driver.plan_create(inputs, &self.claim.token)?;
        let [change] = &plan.changes[..] else { return Err(Halt::invalid("a create has to be exactly one call")) };
        let _turn = match identity.turn {
            Some(turn) => Some(self.engine.locks.lock(format!("turn {turn}")).await),
            None => None,
        };
        driver.admit(inputs).await?;

        let unsent = self.claim.clone();
        let Identity { query, proof, name, .. } = identity;
        let before = if proof == Proof::Newcomer { before } else { Vec::new() };
        self.claim.attempt = Some(Attempt { at: jiff::Timestamp::now(), proof, query, name, before });
        (self.claim.id, self.claim.scope) = (None, Some(driver.scope()));
        self.claim.add_notes(plan.notes);
        if let Err(halt) = self.save_claim_if_unchanged().await {
            self.claim = unsent;
            return Err(halt);
        }

        let created = driver.create(change).await;
        let effect = match &created {
            Ok(_) => Effect::InFlight,
            Err(Halt::Wait(_)) => Effect::None,
            Err(Halt::Fail(failure)) => failure.effect,
        };
        let wait = self.engine.options.lost_create_wait;
        let wait = if effect == Effect::Possible { wait.min(WAIT_AFTER_ANSWER) } else { wait };
        self.memo.expect_until = Some(Instant::now() + wait);
        match created {
            Ok(id) => {
                self.announce("Created", &format!("Created {id}"));
                // However long it had to wait for this, the wait for the resource starts now.
                self.memo.unsettled_since = Some(Instant::now());
                self.hold(driver, &id).await
            }
            Err(refusal) if effect == Effect::None => {
                self.claim = unsent;
                if self.claim.attempt.is_none() {
                    self.memo.expect_until = None;
                } else if matches!(&refusal, Halt::Fail(failure) if failure.is_terminal()) {
                    return self.settle_conflict(driver, refusal.message()).await;
                }
                Err(refusal)
            }
            Err(halt) => Err(halt),
        }
    }

    /// A repeated create met a conflict. Either the first has landed after all, or its ID is used up.
    async fn settle_conflict(&mut self, driver: &dyn Driver, message: String) -> Result<(), Halt> {
        if !self.descriptor.relation && driver.read(&self.claim.token).await?.is_none() {
            self.forget_resource();
        }
        Err(Halt::transient(message))
    }
}

async fn needs_no_change(driver: &dyn Driver, inputs: &Inputs, id: &str) -> Result<bool, Halt> {
    let Some(resource) = driver.read(id).await? else { return Ok(false) };
    Ok(driver.plan(inputs, &resource)?.changes.is_empty())
}
