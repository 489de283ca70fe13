//! Builds the changes of a plan.

use keelson_engine::{Change, FieldChange, Notes};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::client::Call;

const NOTES: &str = "notes";

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub call: Call,
    /// Set when a conflict means that the spec is wrong: "creating" or "updating".
    pub invalid_while: Option<String>,
}

/// A change to one field, whose every failure is worth retrying.
pub(crate) fn change(field: &str, from: impl Serialize, to: impl Serialize, call: Call) -> Change {
    let fields = vec![FieldChange { name: field.into(), from: json!(from), to: json!(to) }];
    Change { fields, request: json!(Request { call, invalid_while: None }) }
}

/// A change that leaves these notes in the claim once the cloud has accepted it.
pub(crate) fn noting(mut change: Change, notes: &Notes) -> Change {
    change.request[NOTES] = json!(notes);
    change
}

pub(super) fn notes_after(change: &Change) -> Notes {
    Notes::deserialize(&change.request[NOTES]).unwrap_or_default()
}

pub(super) fn creation(call: Call) -> Change {
    Change { fields: Vec::new(), request: json!(Request { call, invalid_while: Some("creating".into()) }) }
}

/// The attributes that differ. They go in one call, because services validate the combined result.
#[derive(Default)]
pub(crate) struct Diff {
    fields: Vec<FieldChange>,
    attributes: Map<String, Value>,
}

impl Diff {
    /// `field` is the spec's spelling, and `attribute` the cloud's.
    pub fn field(self, field: &str, attribute: &str, want: impl Serialize, have: impl Serialize) -> Self {
        let (want, have) = (json!(want), json!(have));
        self.when(want != have, field, attribute, want, have)
    }

    /// A field that leaves the cloud's value alone when it is unset.
    pub fn if_set(self, field: &str, attribute: &str, want: Option<impl Serialize>, have: impl Serialize) -> Self {
        match want {
            Some(want) => self.field(field, attribute, want, have),
            None => self,
        }
    }

    /// For a field that the caller has compared.
    pub fn when(
        mut self,
        differs: bool,
        field: &str,
        attribute: &str,
        want: impl Serialize,
        have: impl Serialize,
    ) -> Self {
        if differs {
            self.attributes.insert(attribute.into(), json!(want));
            self.fields.push(FieldChange { name: field.into(), from: json!(have), to: json!(want) });
        }
        self
    }

    /// The name, and the description, which is cleared when unset.
    pub fn of_names(want: (&str, Option<&str>), have: (&str, &str)) -> Self {
        Self::default().field("name", "name", want.0, have.0).description(want.1, have.1)
    }

    pub fn description(self, want: Option<&str>, have: &str) -> Self {
        self.field("description", "description", want.unwrap_or_default(), have)
    }

    pub fn into_change(self, call: impl FnOnce(Value) -> Call) -> Option<Change> {
        (!self.fields.is_empty()).then(|| {
            let request = Request { call: call(self.attributes.into()), invalid_while: Some("updating".into()) };
            Change { fields: self.fields, request: json!(request) }
        })
    }
}

/// The attributes of a call, less those that are unset: nulls, at any depth, and empty lists.
pub(crate) fn attributes(mut all: Value) -> Value {
    all.as_object_mut().into_iter().for_each(keelson_engine::status::prune);
    all
}

pub(super) fn without_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(without_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(without_nulls),
        _ => {}
    }
}

/// A list as a set.
pub(crate) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
