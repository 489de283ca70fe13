//! Deletion: wait for whatever uses the object, remove the resource if it is ours, then let the object go.

use tokio::time::Instant;

use super::Pass;
use super::converge::RESEND_AFTER;
use super::ownership::Recovery;
use crate::cache::Wake;
use crate::{Class, Driver, Failure, Halt, Plan, Policy, Resource};

impl Pass<'_> {
    pub(super) async fn delete(&mut self) -> Result<(), Halt> {
        self.memo.job = None;
        self.finish_deleting().await.map_err(|halt| match halt {
            // No edit can follow a deletion, so nothing may wait for one.
            Halt::Fail(failure) if failure.is_terminal() => Failure { class: Class::Transient, ..failure }.into(),
            other => other,
        })
    }

    async fn finish_deleting(&mut self) -> Result<(), Halt> {
        let own = self.own_finalizers();
        let others = self.object.finalizers.iter().filter(|finalizer| !own.contains(&finalizer.as_str()));
        let blocked =
            Halt::all(others.map(|it| Halt::until_event(format!("Waiting for finalizer {it} to be removed"))));
        let blocked = match blocked {
            Ok(()) => self.sync_companions().await,
            blocked => blocked,
        };
        if let Err(halt) = blocked {
            self.memo.unsettled_since = None;
            return Err(self.refresh().await.err().into_iter().fold(halt, Halt::and));
        }
        if own.is_empty() {
            return Ok(());
        }
        if self.id.is_none() && self.claim.id.is_none() {
            // An object can be taken over in the middle of its deletion.
            let pinned = self.declaration.pinned.clone().filter(|id| self.holder(id, None).is_none());
            self.id = pinned.or_else(|| self.declaration.assembly.then(|| self.claim.token.clone()));
        }
        let may_exist = self.id.is_some() || self.claim.id.is_some() || self.claim.attempt.is_some();
        match self.declaration.policy {
            Policy::Manage if may_exist => self.remove_resource().await?,
            Policy::ManageThenDetach if may_exist => self.announce("Detached", "Left the resource in the cloud"),
            _ => {}
        }
        self.engine.cluster.remove_finalizers(&self.object, &own).await?;
        Ok(())
    }

    /// Keeps the status true while the deletion is held up.
    async fn refresh(&mut self) -> Result<(), Halt> {
        if self.id.is_some() || self.claim.id.is_some() {
            let driver = self.connect().await?;
            if let Some(resource) = self.read_known(&*driver).await? {
                self.observe(&*driver, &mut self.inputs(), &resource)?;
            }
        }
        Ok(())
    }

    async fn remove_resource(&mut self) -> Result<(), Halt> {
        let driver = self.connect().await?;
        let driver = &*driver;
        if let Some(attempt) = self.claim.attempt.clone()
            && let Recovery::TooSoon = self.recover(driver, &attempt).await?
        {
            return Err(self.waiting_for_lost_create());
        }
        let under_way = self.memo.delete_sent.is_some_and(|sent| sent.elapsed() < RESEND_AFTER);
        if under_way {
            self.note_routine(false);
        }
        let Some(resource) = self.read_known(driver).await? else { return self.finish_gone(driver).await };
        // These credentials can see it, so they can be believed when it is gone.
        self.claim.scope = Some(driver.scope());

        // Objects taken over from ORC can share a resource. The last one to go deletes it.
        let holders = self.holders(&resource.id, Some(&driver.scope()));
        if let Some(holder) = holders.iter().find(|holder| !holder.terminating || holder.finalizers.len() > 1) {
            self.announce("Detached", &format!("Left {} to {}, which also holds it", resource.id, holder.key));
            return Ok(());
        }
        if let Some(user) = driver.needed_by(&resource) {
            self.announce("Detached", &format!("Left {} to {user}, which needs it", resource.id));
            return Ok(());
        }
        // A resource that cannot be described can still be deleted.
        let _ = self.observe(driver, &mut self.inputs(), &resource);
        if !under_way && self.send_delete(driver, &resource).await? && driver.read(&resource.id).await?.is_none() {
            return self.finish_gone(driver).await;
        }
        Err(self.waiting_for_cloud("deleted"))
    }

    /// Returns whether the deletion itself was sent, and not only a step before it.
    async fn send_delete(&mut self, driver: &dyn Driver, resource: &Resource) -> Result<bool, Halt> {
        let plan = driver.plan_delete(&self.inputs(), resource)?;
        self.claim.add_notes(plan.notes);
        self.save_claim().await?;
        for change in &plan.changes {
            self.make(driver, resource, change).await?;
            self.save_claim().await?;
        }
        if !plan.changes.is_empty() {
            return Ok(false);
        }
        driver.delete(resource).await?;
        self.memo.delete_sent = Some(Instant::now());
        Ok(true)
    }

    async fn finish_gone(&mut self, driver: &dyn Driver) -> Result<(), Halt> {
        if self.claim.notes.contains_key(Plan::CREATING) && self.memo.waited() < self.engine.options.lost_create_wait {
            return Err(self.waiting_for_lost_create());
        }
        if let Some(id) = &self.id {
            driver.sweep(id).await?;
            self.announce("Deleted", &format!("Deleted {id}"));
            if self.descriptor.relation {
                let sharers = self.engine.cluster.cache().with_id(self.descriptor.id, id);
                self.engine.cluster.wake(sharers.iter().map(|sharer| Wake { key: sharer.key.clone(), refresh: true }));
            }
        }
        Ok(())
    }
}
