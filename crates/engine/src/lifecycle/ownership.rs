//! Reading and storing the claim, and finding again the resource that it names.

use std::sync::Arc;

use serde_json::json;
use tokio::sync::OwnedMutexGuard;
use tokio::time::Instant;

use super::Pass;
use crate::claim::{Attempt, Claim};
use crate::{Driver, Halt, Object, Proof, Resource, annotations};

/// What became of a create whose outcome was unknown.
pub(super) enum Recovery {
    Found,
    /// Nothing yet, but the cloud may still be working on it.
    TooSoon,
    Absent,
}

/// An ID that users choose, such as a name, can stand for different resources in different scopes.
fn is_global(id: &str) -> bool {
    id.split('/').any(|part| uuid::Uuid::try_parse(part).is_ok())
}

impl Pass<'_> {
    pub(super) fn load_claim(&mut self) -> Result<(), Halt> {
        let Some(stored) = self.object.stored_claim().filter(|_| self.declaration.policy.is_managed()) else {
            return Ok(());
        };
        let key = &self.object.key;
        // A claim moves with its object to another namespace only when the original is seen to be gone.
        let is_ours = stored.namesake(key).is_some_and(|original| {
            let visible = self.engine.options.watches(&original.namespace);
            let twin = self.engine.cluster.get(&original);
            let live = twin.is_some_and(|twin| twin.stored_claim().is_some_and(|claim| claim.token == stored.token));
            let taken = stored.id.as_ref().is_some_and(|id| self.holder(id, stored.scope.as_deref()).is_some());
            original == *key || (visible && !live && !taken)
        });
        if is_ours {
            self.claim = stored.clone();
            self.claim.owner = key.to_string();
        } else if stored.id.is_some() && self.id == stored.id {
            // The status was copied too. It has to go before the claim that gives it away is replaced.
            self.id = None;
            return Err(Halt::polling(format!("Dropping the claim and the ID copied from {}", stored.owner)));
        }
        Ok(())
    }

    /// Whether a resource that the object has is one to change and delete.
    pub(super) fn owns_resource(&self) -> bool {
        let claimed = self.claim.id.is_some() || self.claim.attempt.is_some();
        self.declaration.policy.is_managed()
            && (!self.descriptor.relation || claimed || self.object.has_finalizer(self.descriptor.finalizer))
    }

    /// The finalizers on the object that are the kind's own, in any spelling.
    pub(super) fn own_finalizers(&self) -> Vec<&'static str> {
        let spellings = self.kind.former_finalizers().iter().copied().chain([self.descriptor.finalizer]);
        spellings.filter(|finalizer| self.object.has_finalizer(finalizer)).collect()
    }

    /// Stores the finalizer and the claim, unless they are stored already.
    pub(super) async fn save_claim(&mut self) -> Result<(), Halt> {
        self.write_claim(false).await
    }

    /// Like `save_claim`, and fails if the object has changed since it was read: it may have been deleted
    /// or paused, or another process may be creating its resource.
    pub(super) async fn save_claim_if_unchanged(&mut self) -> Result<(), Halt> {
        self.write_claim(true).await
    }

    async fn write_claim(&mut self, if_unchanged: bool) -> Result<(), Halt> {
        let finalizers = self.own_finalizers();
        let has_finalizer = !finalizers.is_empty();
        let managed = self.declaration.policy.is_managed();
        let stored = has_finalizer && (!managed || self.object.stored_claim() == Some(&self.claim));
        if stored || (managed && !self.owns_resource()) || (self.object.terminating && !has_finalizer) {
            return Ok(());
        }
        // An object that is being deleted can take no new finalizer.
        let finalizers = if self.object.terminating { finalizers } else { vec![self.descriptor.finalizer] };
        let mut metadata = json!({"finalizers": finalizers});
        if managed {
            metadata["annotations"] = json!({annotations::CLAIM: self.claim.to_json()});
        }
        let cluster = &self.engine.cluster;
        self.object = if if_unchanged {
            metadata["resourceVersion"] = json!(self.object.resource_version);
            cluster.apply(&self.object, self.descriptor.manager, metadata).await?
        } else {
            cluster.apply_in_order(&self.object, self.descriptor.manager, metadata).await?
        };
        Ok(())
    }

    /// Records a resource as this object's own.
    pub(super) async fn hold(&mut self, driver: &dyn Driver, id: &str) -> Result<(), Halt> {
        self.id = Some(id.to_owned());
        (self.claim.id, self.claim.scope, self.claim.attempt) = (self.id.clone(), Some(driver.scope()), None);
        self.save_claim().await
    }

    /// The other managed objects that hold a resource.
    pub(super) fn holders(&self, id: &str, scope: Option<&str>) -> Vec<Arc<Object>> {
        let is_global = is_global(id);
        let mut others = self.engine.cluster.cache().with_id(self.descriptor.id, id);
        others.retain(|other| {
            let theirs = other.own_claim().and_then(|claim| claim.scope.as_deref());
            let same_scope = is_global || theirs.zip(scope).is_none_or(|(theirs, ours)| theirs == ours);
            other.key != self.object.key && other.is_managed() && same_scope && !self.descriptor.relation
        });
        others
    }

    pub(super) fn holder(&self, id: &str, scope: Option<&str>) -> Option<Arc<Object>> {
        self.holders(id, scope).pop()
    }

    /// Reads the resource that the claim or the status names. `None` means that there is none, or that it
    /// is really gone.
    pub(super) async fn read_known(&mut self, driver: &dyn Driver) -> Result<Option<Resource>, Halt> {
        if self.claim.id.as_deref().is_some_and(|id| !is_global(id)) {
            // Left in the status, the name would make a stranger's resource ours once the claim is removed.
            self.check_scope(driver).inspect_err(|_| self.id = None)?;
        }
        let mut ids: Vec<String> = self.claim.id.iter().chain(&self.id).cloned().collect();
        ids.dedup();
        self.id = ids.first().cloned();
        for id in &ids {
            if let Some(resource) = self.look_again(driver, id).await? {
                self.memo.expect_until = None;
                self.id = Some(id.clone());
                return Ok(Some(resource));
            }
        }
        if !ids.is_empty() {
            self.check_scope(driver)?;
            // A replica may not show a new resource yet.
            if self.claim.attempt.is_none() && self.memo.expect_until.is_some_and(|until| Instant::now() < until) {
                return Err(self.waiting_for_cloud("ready"));
            }
        }
        Ok(None)
    }

    pub(super) fn check_scope(&self, driver: &dyn Driver) -> Result<(), Halt> {
        match (&self.claim.scope, driver.scope()) {
            (Some(then), now) if *then != now => Err(Halt::transient(format!(
                "the resource is in {then}, but the credentials now reach {now}; restore them, or remove the \
                 annotation {} to give the resource up",
                annotations::CLAIM
            ))),
            _ => Ok(()),
        }
    }

    /// Starts over, with a token that no earlier resource had.
    pub(super) fn forget_resource(&mut self) {
        self.id = None;
        (self.memo.job, self.memo.job_failure, self.memo.expect_until) = (None, None, None);
        self.memo.was_in_sync = false;
        self.claim = Claim::new(&self.object.key);
    }

    /// Keeps out the other creates of this name: a running one by a lock, an unfinished one by its claim.
    pub(super) async fn take_name(
        &self,
        driver: &dyn Driver,
        name: Option<&str>,
    ) -> Result<Option<OwnedMutexGuard<()>>, Halt> {
        let Some(name) = name else { return Ok(None) };
        let scope = driver.scope();
        let turn = self.engine.locks.lock(format!("name {:?} {scope} {name}", self.descriptor.id)).await;
        let ours = self.claim.attempt.as_ref().map(|attempt| attempt.at);
        let others = self.engine.cluster.cache().attempting(self.descriptor.id, name);
        let rival = others.iter().filter(|other| other.key != self.object.key).find(|other| {
            let claim = other.own_claim().filter(|claim| claim.scope.as_ref() == Some(&scope));
            claim.and_then(|claim| claim.attempt.as_ref()).is_some_and(|it| it.is_recent() && Some(it.at) > ours)
        });
        match rival {
            Some(rival) => {
                Err(Halt::polling(format!("Waiting for {} to finish creating a resource of this name", rival.key)))
            }
            None => Ok(Some(turn)),
        }
    }

    /// Looks for what an earlier create made, and holds it.
    pub(super) async fn recover(&mut self, driver: &dyn Driver, attempt: &Attempt) -> Result<Recovery, Halt> {
        let _name = self.take_name(driver, attempt.name.as_deref()).await?;
        let mut ours = match attempt.proof {
            Proof::ChosenId => driver.read(&self.claim.token).await?.into_iter().collect(),
            Proof::Marker | Proof::Newcomer => driver.find(&attempt.query).await?,
        };
        let scope = driver.scope();
        ours.retain(|it| attempt.explains(it, &self.claim.token) && self.holder(&it.id, Some(&scope)).is_none());
        if attempt.proof == Proof::Newcomer {
            self.check_scope(driver)?;
            if ours.len() > 1 {
                return Err(self.blocked_by_strangers(&ours));
            }
        }
        let Some(resource) = ours.pop() else {
            self.check_scope(driver)?;
            let wait = self.engine.options.lost_create_wait;
            let until = *self.memo.expect_until.get_or_insert_with(|| Instant::now() + wait);
            return Ok(if attempt.is_recent() && Instant::now() < until {
                Recovery::TooSoon
            } else {
                Recovery::Absent
            });
        };
        for twin in &ours {
            driver.delete(twin).await?;
        }
        self.memo.expect_until = None;
        self.hold(driver, &resource.id).await?;
        self.announce("Created", &format!("Found {}, which an interrupted call created", resource.id));
        Ok(Recovery::Found)
    }

    pub(super) fn waiting_for_lost_create(&self) -> Halt {
        Halt::polling(format!(
            "Waiting to see whether an interrupted call created the {} resource",
            self.descriptor.cloud
        ))
    }

    pub(super) fn blocked_by_strangers(&mut self, strangers: &[Resource]) -> Halt {
        let ids: Vec<&str> = strangers.iter().take(10).map(|stranger| stranger.id.as_str()).collect();
        let message = format!(
            "A matching {} resource already exists and is not known to be this object's: {}. To adopt it, add the \
             annotation {}: {}",
            self.descriptor.cloud,
            ids.join(", "),
            annotations::ADOPT,
            if let [only] = ids[..] { only } else { "<id>" },
        );
        self.warn_once("AdoptionRequired", &message);
        Halt::polling(message).because("AdoptionRequired")
    }
}
