//! A plan, fit to be shown.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use keelson_engine::preview::{Action, Forecast, Preview, is_unknown};
use keelson_engine::{FieldChange, Key, KindId};
use serde_json::{Value, json};

use super::scenario::Wanted;
use super::secrecy::{hide_in_text, hide_in_value};
use crate::cli::terminal::identify;

pub const UNKNOWN: &str = "(known after apply)";

pub struct Report {
    /// In the order of the work.
    pub entries: Vec<Entry>,
    pub names: HashMap<String, Key>,
    pub warnings: Vec<String>,
    pub deleting: bool,
}

pub struct Entry {
    pub key: Key,
    /// `None` when the API server refuses the manifest.
    pub action: Option<Action>,
    pub id: Option<String>,
    /// Counted from 1, for an object whose resource changes.
    pub step: Option<usize>,
    pub changes: Vec<FieldChange>,
    pub after: Vec<Key>,
    pub used_by: Vec<Key>,
    pub messages: Vec<String>,
    pub drift: bool,
    /// `file:line`.
    pub place: Option<String>,
}

fn changes_cloud(action: Action) -> bool {
    matches!(action, Action::Create | Action::Update | Action::Adopt | Action::Delete)
}

impl Report {
    pub fn new(preview: Preview, mut wanted: Wanted, hidden: &BTreeSet<KindId>, deleting: bool) -> Self {
        let rounds: BTreeSet<usize> =
            preview.forecasts.iter().filter(|it| changes_cloud(it.action)).map(|it| it.round).collect();
        let mut entries = Vec::new();
        for (key, reason) in wanted.refused {
            entries.push(Entry::refused(wanted.places.remove(&key), key, &reason));
        }
        for forecast in preview.forecasts {
            let step = changes_cloud(forecast.action).then(|| rounds.range(..=forecast.round).count());
            entries.push(Entry::new(wanted.places.remove(&forecast.key), forecast, step, hidden));
        }
        entries.sort_by(|a, b| (a.step, &a.key).cmp(&(b.step, &b.key)));
        Self { entries, names: preview.names, warnings: wanted.warnings, deleting }
    }

    pub fn exit_status(&self) -> u8 {
        if self.entries.iter().any(Entry::is_stuck) {
            1
        } else if self.entries.iter().any(|entry| entry.step.is_some()) {
            2
        } else {
            0
        }
    }

    pub fn to_json(&self) -> Value {
        let mut summary = BTreeMap::<_, usize>::new();
        for entry in &self.entries {
            *summary.entry(entry.action_name()).or_default() += 1;
        }
        let objects: Vec<Value> = self.entries.iter().map(Entry::to_json).collect();
        json!({"objects": objects, "summary": summary, "warnings": self.warnings})
    }
}

impl Entry {
    fn new(place: Option<String>, forecast: Forecast, step: Option<usize>, hidden: &BTreeSet<KindId>) -> Self {
        let Forecast { key, action, id, changes, spec, after, used_by, mut messages, drift, .. } = forecast;
        let mut changes = changes.concat();
        if action == Action::Create && changes.is_empty() {
            changes = new_fields(&spec);
        }
        for FieldChange { name, from, to } in &mut changes {
            hide_in_value(name, from);
            hide_in_value(name, to);
        }
        let is_awaited = |kind: &&KindId| {
            let (object, guard) =
                (format!("for {}/", kind.kind), format!("/{} to be removed", kind.kind.to_lowercase()));
            messages.iter().any(|message| message.contains(&object) || message.contains(&guard))
        };
        if let Some(kind) = hidden.iter().find(is_awaited) {
            messages.push(format!("This may be wrong, since you may not list the kind {}", kind.kind));
        }
        let messages = messages.iter().map(|message| hide_in_text(message)).collect();
        Self { key, action: Some(action), id, step, changes, after, used_by, messages, drift, place }
    }

    fn refused(place: Option<String>, key: Key, reason: &str) -> Self {
        let ((id, step, changes, after, used_by), messages) = (Default::default(), vec![hide_in_text(reason)]);
        Self { key, action: None, id, step, changes, after, used_by, messages, drift: false, place }
    }

    pub fn is_stuck(&self) -> bool {
        matches!(self.action, None | Some(Action::Blocked | Action::Waiting | Action::Failed))
    }

    fn action_name(&self) -> &'static str {
        match self.action {
            Some(Action::Create) => "create",
            Some(Action::Update) => "update",
            Some(Action::Adopt) => "adopt",
            Some(Action::Read) => "read",
            Some(Action::Unchanged) => "unchanged",
            Some(Action::Delete) => "destroy",
            Some(Action::Keep) => "keep",
            Some(Action::Skip) => "skipped",
            Some(Action::Blocked) => "blocked",
            Some(Action::Waiting) => "waiting",
            Some(Action::Failed) => "failed",
            None => "refused",
        }
    }

    fn to_json(&self) -> Value {
        let change = |it: &FieldChange| json!({"field": it.name, "from": it.from, "to": without_stand_ins(&it.to)});
        let mut entry = identify(&self.key);
        entry["changes"] = self.changes.iter().map(change).collect();
        let details = json!({
            "action": self.action_name(),
            "id": self.id,
            "step": self.step,
            "after": self.after.iter().map(identify).collect::<Value>(),
            "usedBy": self.used_by.iter().map(identify).collect::<Value>(),
            "messages": self.messages,
            "drift": self.drift,
            "source": self.place,
        });
        json_patch::merge(&mut entry, &details);
        entry
    }
}

/// What a spec asks of a new resource. Kinds without `resource` have it beside the credentials.
fn new_fields(spec: &Value) -> Vec<FieldChange> {
    let fields = spec.get("resource").unwrap_or(spec).as_object().into_iter().flatten();
    let fields = fields.filter(|(name, _)| !matches!(name.as_str(), "dependsOn" | "resyncPeriod"));
    let id = FieldChange { name: "id".into(), from: Value::Null, to: UNKNOWN.into() };
    let id = spec["resource"].get("id").is_none().then_some(id);
    let fields = fields.map(|(name, to)| FieldChange { name: name.clone(), from: Value::Null, to: to.clone() });
    id.into_iter().chain(fields).collect()
}

fn without_stand_ins(value: &Value) -> Value {
    match value {
        Value::String(text) if is_unknown(text) => UNKNOWN.into(),
        Value::Array(items) => items.iter().map(without_stand_ins).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), without_stand_ins(field))).collect(),
        other => other.clone(),
    }
}
