//! What was noted of each object during a preview, and what it adds up to.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde_json::Value;

use super::{Rehearsal, is_unknown};
use crate::cluster::Cluster;
use crate::status::Outcome;
use crate::{Change, FieldChange, Halt, Key, Object, Policy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Create,
    Update,
    /// An existing resource becomes the object's own. It may be updated too.
    Adopt,
    /// An existing resource is looked up, and not owned.
    Read,
    Unchanged,
    Delete,
    /// The object goes, and no resource goes with it.
    Keep,
    /// The object is paused, or the operator leaves it alone.
    Skip,
    /// By a resource that is not the object's own or, in a deletion, by what uses the object.
    Blocked,
    /// For something that nothing in the preview brings about.
    Waiting,
    Failed,
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub key: Key,
    pub action: Action,
    pub id: Option<String>,
    /// Work in one round can overlap, and comes after that of lower rounds.
    pub round: usize,
    /// One list for each call that changes an existing resource.
    pub changes: Vec<Vec<FieldChange>>,
    pub spec: Value,
    /// The objects that this one names, and whose IDs are not known yet.
    pub after: Vec<Key>,
    /// What holds up a deletion.
    pub used_by: Vec<Key>,
    /// Why the action is what it is, or what else stands in its way.
    pub messages: Vec<String>,
    /// The operator holds the object to be in sync, so it makes these changes only at a resync.
    pub drift: bool,
}

/// An object that had a pass.
pub(super) struct Subject {
    /// As it was before the first.
    pub before: Arc<Object>,
    asked_for: bool,
    /// Something that was applied makes the operator read its resource again.
    pub prompted: bool,
}

impl Subject {
    pub fn new(before: Arc<Object>, asked_for: bool) -> Self {
        Self { before, asked_for, prompted: false }
    }
}

#[derive(Default)]
pub(super) struct Record {
    pub created: bool,
    pub deleted: Option<String>,
    pub unavailable: Option<String>,
    adopted: bool,
    detached: Option<String>,
    id: Option<String>,
    changes: Vec<Vec<FieldChange>>,
    notes: Vec<String>,
    outcome: Option<Outcome>,
    /// The first in which something was written.
    round: Option<usize>,
}

impl Record {
    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The cloud never shows a change, so a later pass may plan it again.
    pub fn change(&mut self, id: &str, change: &Change) {
        self.id = Some(id.to_owned());
        if !self.changes.contains(&change.fields) {
            self.changes.push(change.fields.clone());
        }
    }

    pub fn passed(&mut self, round: usize) {
        if self.writes() {
            self.round.get_or_insert(round);
        }
    }

    fn writes(&self) -> bool {
        self.created || self.adopted || self.deleted.is_some() || !self.changes.is_empty()
    }
}

impl Rehearsal {
    /// Takes the place of an Event.
    pub(crate) fn announced(&self, key: &Key, reason: &str, message: &str) {
        self.record(key, |record| match reason {
            "Adopted" => record.adopted = true,
            "Detached" => record.detached = Some(message.to_owned()),
            "DeletedExternally" => record.note(message.to_owned()),
            _ => {}
        });
    }

    pub(crate) fn reported(&self, key: &Key, outcome: &Outcome, redact: impl Fn(&str) -> String) {
        self.record(key, |record| {
            record.outcome = Some(outcome.clone());
            for message in record.notes.iter_mut().chain(&mut record.unavailable) {
                *message = redact(message);
            }
        });
    }
}

pub(super) fn all(
    cluster: &Cluster,
    subjects: &BTreeMap<Key, Subject>,
    mut records: HashMap<Key, Record>,
) -> Vec<Forecast> {
    let asked_for = |key: &Key| subjects.get(key).is_some_and(|subject| subject.asked_for);
    let mut forecasts = Vec::new();
    for (key, subject) in subjects {
        let record = records.remove(key).unwrap_or_default();
        let owners = subject.before.declaration().into_iter().flat_map(|declaration| &declaration.references);
        let mut owners = owners.map(|it| it.target(key)).filter(|target| subject.before.is_owned_by(target));
        if subject.asked_for || record.writes() || (record.outcome.is_some() && owners.any(|owner| asked_for(&owner))) {
            forecasts.push(forecast(cluster, subject, record));
        }
    }
    forecasts.sort_by_key(|forecast| forecast.round);
    forecasts
}

fn forecast(cluster: &Cluster, subject: &Subject, mut record: Record) -> Forecast {
    let (before, key) = (&subject.before, &subject.before.key);
    let now = cluster.get(key);
    let used_by = if now.as_ref().is_some_and(|now| now.terminating) { users(cluster, key) } else { Vec::new() };
    let (action, reason) = match &now {
        None => ending(before, &mut record),
        Some(now) => action(cluster, before, now, &record),
    };
    let is_settled = before.summary().settled_at == Some(before.generation) && !subject.prompted;
    let obstacle = before.summary().obstacle.as_ref().filter(|_| is_settled && action == Action::Create);
    // The operator has given up on this very spec.
    let (action, reason) = obstacle.map_or((action, reason), |obstacle| (Action::Failed, Some(obstacle.clone())));

    let known = now.as_ref().unwrap_or(before).summary().id.clone();
    let references = before.declaration().into_iter().flat_map(|declaration| &declaration.references);
    let mut after: Vec<Key> = references.map(|reference| reference.target(key)).collect();
    after.retain(|key| cluster.get(key).is_some_and(|it| it.summary().id.as_deref().is_some_and(is_unknown)));
    after.sort();
    after.dedup();
    let unavailable = record.unavailable.filter(|_| matches!(action, Action::Unchanged | Action::Read));
    Forecast {
        key: key.clone(),
        action,
        id: record.deleted.or(known).or(record.id).filter(|id| action != Action::Create && !is_unknown(id)),
        round: record.round.unwrap_or_default(),
        changes: record.changes,
        spec: before.spec().unwrap_or_default(),
        after,
        messages: reason.filter(|_| used_by.is_empty()).into_iter().chain(record.notes).chain(unavailable).collect(),
        used_by,
        drift: is_settled && (action == Action::Create || (action == Action::Update && record.round == Some(0))),
    }
}

/// For an object that would be gone.
fn ending(before: &Object, record: &mut Record) -> (Action, Option<String>) {
    let reason = match before.declaration().map(|declaration| &declaration.policy) {
        _ if record.deleted.is_some() => return (Action::Delete, None),
        _ if before.ids().is_empty() => "It has no resource".into(),
        Some(Policy::ManageThenDetach) => "Its onDelete is detach".into(),
        Some(Policy::ImportById(_) | Policy::ImportByFilter) => "It is only imported".into(),
        _ if before.stored_claim().is_none() && record.detached.is_none() => "It did not create its resource".into(),
        _ => record.detached.take().unwrap_or_else(|| "Its resource is gone already".into()),
    };
    (Action::Keep, Some(reason))
}

fn action(cluster: &Cluster, before: &Object, now: &Object, record: &Record) -> (Action, Option<String>) {
    let descriptor = cluster.kind(now.key.kind).map(|kind| *kind.descriptor());
    let halt = match &record.outcome {
        Some(Outcome::Converged) => None,
        Some(Outcome::Halted(halt)) => Some(halt),
        Some(Outcome::Paused) => return (Action::Skip, Some("It is paused".into())),
        // A kind without a finalizer has no resources.
        None if descriptor.is_some_and(|it| it.finalizer.is_empty()) => return (Action::Unchanged, None),
        None => return (Action::Skip, Some("The operator does not act on it as it stands".into())),
    };
    let is_new_assembly = now.declaration().is_some_and(|it| it.assembly) && before.finalizers.is_empty();
    let only_reads = !now.is_managed() || descriptor.is_some_and(|it| it.relation);
    let action = match halt {
        Some(Halt::Fail(_)) => Action::Failed,
        Some(_) if now.terminating => Action::Blocked,
        _ if record.created || (is_new_assembly && !record.changes.is_empty()) => Action::Create,
        _ if record.adopted => Action::Adopt,
        _ if !record.changes.is_empty() => Action::Update,
        Some(wait) if matches!(wait.reason(), Some("AdoptionRequired" | "AdoptionRefused")) => Action::Blocked,
        Some(_) => Action::Waiting,
        None if only_reads && before.ids().is_empty() => Action::Read,
        None => Action::Unchanged,
    };
    (action, halt.map(Halt::message))
}

fn users(cluster: &Cluster, key: &Key) -> Vec<Key> {
    let mut users = cluster.cache().guardians_of(key);
    users.sort();
    users.dedup();
    users
}
