//! The cloud's part in a preview: reads go through, and writes are noted and then taken as done.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::Rehearsal;
use crate::{
    Assessment, Change, Class, Driver, Glimpse, Halt, Identity, Inputs, Job, Key, KindId, Notes, Object, Plan, Resource,
};

/// How the IDs that do not exist yet begin. They have the form of a UUID, which some kinds check.
const UNKNOWN: &str = "ffffffff-ffff-4fff-8fff-";

/// Whether a text is, or is built from, an ID that will be known only after the apply.
pub fn is_unknown(text: &str) -> bool {
    text.contains(UNKNOWN)
}

/// How the clouds would differ by now.
#[derive(Default)]
pub(super) struct Cloud {
    unknown_ids: u64,
    /// By kind, scope and adoption key.
    created: HashMap<(KindId, String, String), String>,
    deleted: HashSet<(KindId, String)>,
    /// The last segment of each deleted ID. That of a relation is the ID of what it joined.
    parted: HashSet<String>,
    /// The objects that something deleted had named.
    released: HashSet<Key>,
}

impl Cloud {
    fn unknown_id(&mut self) -> String {
        self.unknown_ids += 1;
        format!("{UNKNOWN}{:012x}", self.unknown_ids)
    }
}

impl Rehearsal {
    pub(crate) fn disarm(self: &Arc<Self>, real: Box<dyn Driver>, object: &Arc<Object>) -> Box<dyn Driver> {
        let (changed, adoption_key) = Default::default();
        Box::new(Disarmed { real, rehearsal: self.clone(), object: object.clone(), changed, adoption_key })
    }
}

struct Disarmed {
    real: Box<dyn Driver>,
    rehearsal: Arc<Rehearsal>,
    object: Arc<Object>,
    /// The resource is as its spec says from here on, whatever the cloud shows.
    changed: AtomicBool,
    adoption_key: Mutex<String>,
}

impl Disarmed {
    fn kind(&self) -> KindId {
        self.object.key.kind
    }

    fn note(&self, halt: &Halt) {
        self.rehearsal
            .record(&self.object.key, |record| record.note(format!("As the cloud is now: {}", halt.message())));
    }

    /// The `status.resource` of something new, for those who read it: a server has to know a new flavor's size.
    fn expected(&self) -> Value {
        let mut resource = json!({});
        if let Ok(spec @ Value::Object(_)) = self.object.spec::<Value>().map(|mut spec| spec["resource"].take()) {
            resource["name"] = json!(self.object.key.name);
            json_patch::merge(&mut resource, &spec);
        }
        resource
    }

    fn is_deleted(&self, id: &str) -> bool {
        self.rehearsal.cloud.lock().deleted.contains(&(self.kind(), id.to_owned()))
    }
}

fn unknown(id: String) -> Resource {
    Resource { id, marker: None, body: Value::Null }
}

#[deny(clippy::missing_trait_methods, reason = "a default would hide what the real driver does")]
#[async_trait]
impl Driver for Disarmed {
    fn scope(&self) -> String {
        self.real.scope()
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        if self.is_deleted(id) {
            Ok(None)
        } else if is_unknown(id) {
            Ok(Some(unknown(id.to_owned())))
        } else {
            self.real.read(id).await
        }
    }

    /// A plan rests on fresh reads only.
    async fn glimpse(&self, _id: &str, _since: Duration) -> Glimpse {
        Glimpse::Unlisted
    }

    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt> {
        let text = query.to_string();
        let mut found = if is_unknown(&text) { Vec::new() } else { self.real.find(query).await? };
        found.retain(|resource| !self.is_deleted(&resource.id));
        let mut cloud = self.rehearsal.cloud.lock();
        if is_unknown(&text) && !self.object.is_managed() {
            // What an import finds in something new can be known only afterwards.
            found.push(unknown(cloud.unknown_id()));
        } else {
            found.extend(cloud.created.get(&(self.kind(), self.scope(), text)).cloned().map(unknown));
        }
        Ok(found)
    }

    fn gone_message(&self) -> Option<&'static str> {
        self.real.gone_message()
    }

    fn search(&self, inputs: &Inputs) -> Result<Value, Halt> {
        self.real.search(inputs)
    }

    fn identity(&self, inputs: &Inputs) -> Result<Identity, Halt> {
        self.real.identity(inputs).inspect(|identity| *self.adoption_key.lock() = identity.query.to_string())
    }

    fn inherits(&self, inputs: &Inputs, resource: &Resource) -> bool {
        self.real.inherits(inputs, resource)
    }

    fn adopts_relation_by_name(&self) -> bool {
        self.real.adopts_relation_by_name()
    }

    fn plan_create(&self, inputs: &Inputs, token: &str) -> Result<Plan, Halt> {
        self.real.plan_create(inputs, token)
    }

    /// A cloud that is not ready yet delays a create, and does not change it.
    async fn admit(&self, inputs: &Inputs) -> Result<(), Halt> {
        if inputs.dependencies.iter().any(|dependency| dependency.id.as_deref().is_some_and(is_unknown)) {
            return Ok(());
        }
        match self.real.admit(inputs).await {
            Err(wait @ Halt::Wait(_)) => {
                self.note(&wait);
                Ok(())
            }
            admitted => admitted,
        }
    }

    async fn create(&self, _change: &Change) -> Result<String, Halt> {
        self.rehearsal.record(&self.object.key, |record| record.created = true);
        let mut cloud = self.rehearsal.cloud.lock();
        let id = cloud.unknown_id();
        cloud.created.insert((self.kind(), self.scope(), self.adoption_key.lock().clone()), id.clone());
        Ok(id)
    }

    /// Whatever has not failed is taken to become available, so that what waits for it can be planned.
    fn assess(&self, inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt> {
        if is_unknown(&resource.id) {
            return Ok(Assessment { available: true, resource: self.expected(), ..Assessment::default() });
        }
        let assessment = self.real.assess(inputs, resource)?;
        let changed = self.changed.load(Ordering::Relaxed);
        match &assessment.halt {
            Some(Halt::Fail(failure)) if !changed || failure.class == Class::Unrecoverable => return Ok(assessment),
            Some(wait @ Halt::Wait(_)) if !assessment.available => {
                self.rehearsal.record(&self.object.key, |record| record.unavailable = Some(wait.message()));
            }
            _ => {}
        }
        Ok(Assessment { available: true, halt: None, ..assessment })
    }

    fn plan(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        if is_unknown(&resource.id) || self.changed.load(Ordering::Relaxed) {
            return Ok(Plan::default());
        }
        self.real.plan(inputs, resource)
    }

    async fn apply(&self, resource: &Resource, change: &Change) -> Result<Option<Job>, Halt> {
        self.changed.store(true, Ordering::Relaxed);
        self.rehearsal.record(&self.object.key, |record| record.change(&resource.id, change));
        Ok(None)
    }

    fn notes_after(&self, change: &Change) -> Notes {
        self.real.notes_after(change)
    }

    /// Notes the steps at once, since the cloud would never show them done.
    fn plan_delete(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        if is_unknown(&resource.id) {
            return Ok(Plan::default());
        }
        let (planned, cloud) = (self.real.plan_delete(inputs, resource), self.rehearsal.cloud.lock());
        match planned {
            Ok(plan) => {
                let is_parted = |from: &Value| from.as_str().is_some_and(|id| cloud.parted.contains(id));
                for change in plan.changes.iter().filter(|it| !it.fields.iter().any(|field| is_parted(&field.from))) {
                    self.rehearsal.record(&self.object.key, |record| record.change(&resource.id, change));
                }
            }
            // An earlier deletion may be what it waits for, as a VM waits for its shutdown.
            Err(wait @ Halt::Wait(_)) if cloud.released.contains(&self.object.key) => self.note(&wait),
            Err(halt) => return Err(halt),
        }
        Ok(Plan::default())
    }

    async fn delete(&self, resource: &Resource) -> Result<(), Halt> {
        self.rehearsal.record(&self.object.key, |record| record.deleted = Some(resource.id.clone()));
        let mut cloud = self.rehearsal.cloud.lock();
        cloud.deleted.insert((self.kind(), resource.id.clone()));
        cloud.parted.extend(resource.id.rsplit('/').next().map(str::to_owned));
        let references = self.object.declaration().into_iter().flat_map(|declaration| &declaration.references);
        cloud.released.extend(references.map(|reference| reference.target(&self.object.key)));
        Ok(())
    }

    fn needed_by(&self, resource: &Resource) -> Option<String> {
        self.real.needed_by(resource)
    }

    async fn sweep(&self, _id: &str) -> Result<(), Halt> {
        Ok(())
    }
}
