//! The cluster, as one object sees it in one pass.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::Pass;
use crate::claim::Claim;
use crate::engine::Engine;
use crate::{Context, Halt, Key, KindId, Notes, Object, SECRET, SecretData, annotations};

pub(super) struct Surroundings<'a> {
    engine: &'a Engine,
    object: &'a Object,
    claim: &'a Claim,
    waited: Duration,
}

impl Pass<'_> {
    pub(super) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { engine: self.engine, object: &self.object, claim: &self.claim, waited: self.memo.waited() }
    }
}

impl Surroundings<'_> {
    /// What was `found` at `key`, if the object may use it. One in another namespace gets the same message
    /// whether it is missing or closed, so that nobody learns what that namespace holds.
    pub fn usable(&self, key: &Key, found: Option<Arc<Object>>) -> Result<Arc<Object>, Halt> {
        let (options, from) = (&self.engine.options, &*self.object.key.namespace);
        let wait = |line: String| Err(Halt::until_event(line).because("SecretNotShared"));
        match found.filter(|target| options.may_use(target, from)) {
            Some(target) => Ok(target),
            None if key.kind != SECRET && self.engine.cluster.kind(key.kind).is_none() => {
                let KindId { group, kind } = key.kind;
                Err(Halt::until_event(format!("{kind}.{group} is not served; switch its cloud on with --cloud")))
            }
            None if *key.namespace == *from => Err(Halt::for_object(key.kind, &key.name, "created")),
            None if !options.watches(&key.namespace) => {
                wait(format!("{key} is in a namespace that is not watched; add --namespace {}", key.namespace))
            }
            None if options.allow_cross_namespace_secrets => {
                Err(Halt::until_event(format!("Waiting for {key} to be created")))
            }
            None => wait(format!(
                "{key} does not exist or is not shared with this namespace. Add {from} to its annotation {}, or run \
                 the operator with --allow-cross-namespace-secrets",
                annotations::ALLOWED_NAMESPACES
            )),
        }
    }
}

#[async_trait]
impl Context for Surroundings<'_> {
    fn object(&self) -> &Object {
        self.object
    }

    fn lookup(&self, kind: KindId, name: &str) -> Option<Arc<Object>> {
        self.engine.cluster.cache().look_up(&self.object.key.sibling(kind, name), &self.object.key)
    }

    fn referrers(&self, target: KindId, name: &str, kinds: &[KindId]) -> Vec<Arc<Object>> {
        self.engine.cluster.cache().look_up_referrers(&self.object.key.sibling(target, name), kinds, &self.object.key)
    }

    fn labelled(&self, kind: KindId, value: &str) -> Vec<Arc<Object>> {
        self.engine.cluster.cache().labelled(kind, value, &self.object.key)
    }

    async fn secret_at(&self, key: &Key) -> Result<Arc<SecretData>, Halt> {
        if let Some(rehearsal) = &self.engine.cluster.rehearsal {
            rehearsal.load_secret(&self.engine.cluster, key).await;
        }
        let found = self.engine.cluster.cache().look_up(key, &self.object.key);
        Ok(self.engine.cluster.secret_data(&*self.usable(key, found)?).await?)
    }

    fn token(&self) -> &str {
        &self.claim.token
    }

    fn notes(&self) -> &Notes {
        &self.claim.notes
    }

    fn waited(&self) -> Duration {
        self.waited
    }
}
