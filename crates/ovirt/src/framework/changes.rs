//! Building plans, and making their changes.

use keelson_engine::{Change, Class, Failure, FieldChange, Halt, Notes, Plan};
use keelson_http::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::client::xml::Tree;
use crate::client::{Call, Refusal};

/// What a [`Change`] carries.
#[derive(Default, Serialize, Deserialize)]
pub struct Request {
    /// `None` stands for the kind's job.
    pub call: Option<Call>,
    /// For the claim, once the change is made.
    pub notes_after: Notes,
}

impl Request {
    pub fn of(change: &Change) -> Self {
        Self::deserialize(&change.request).unwrap_or_default()
    }
}

/// A change to one field.
pub fn change(name: &str, from: impl Serialize, to: impl Serialize, call: Option<Call>, notes_after: Notes) -> Change {
    let field = FieldChange { name: name.into(), from: json!(from), to: json!(to) };
    Change { fields: vec![field], request: json!(Request { call, notes_after }) }
}

/// A change that is one call and leaves no note.
pub fn step(name: &str, from: impl Serialize, to: impl Serialize, call: Call) -> Change {
    change(name, from, to, Some(call), Notes::new())
}

pub fn note(name: &str, value: impl Serialize) -> Notes {
    Notes::from([(name.to_owned(), json!(value))])
}

/// Compares the fields that a spec sets with a resource, and gathers them into the body of a PUT.
pub struct Diff<'a> {
    have: &'a Value,
    pub differing: Vec<FieldChange>,
    /// Every field that is set, differing or not. A VM drops the pending changes that a PUT does not repeat.
    pub members: Value,
}

impl<'a> Diff<'a> {
    pub fn new(have: &'a Value) -> Self {
        Self { have, differing: Vec::new(), members: json!({}) }
    }

    /// `name` is the spec's spelling and `path` the engine's. A field that is `None` is not managed.
    pub fn field(mut self, name: &str, path: &str, want: impl Serialize) -> Self {
        let want = json!(want);
        let have = match &want {
            Value::Null => return self,
            Value::Bool(_) => json!(self.have.flag(path)),
            Value::Number(_) => self.have.text(path).trim().parse().map_or(Value::Null, Value::Number),
            Value::Array(_) => json!(self.have.all(path)),
            _ => json!(self.have.text(path)),
        };
        // The engine writes some whole numbers as `1.0`.
        if have != want && (have.as_f64().is_none() || have.as_f64() != want.as_f64()) {
            self.differing.push(FieldChange { name: name.into(), from: have, to: want.clone() });
        }
        *path.split('/').fold(&mut self.members, |node, name| &mut node[name]) = want;
        self
    }

    /// Compares the fields that follow with another view of the resource.
    pub fn against(self, have: &'a Value) -> Self {
        Self { have, ..self }
    }

    pub fn differs(&self, name: &str) -> bool {
        self.differing.iter().any(|field| field.name == name)
    }

    /// The PUT, if anything differs.
    pub fn put(self, path: &str, element: &str, notes_after: Notes) -> Option<Change> {
        let call = Some(Call::put(path, json!({element: self.members})));
        let request = json!(Request { call, notes_after });
        (!self.differing.is_empty()).then_some(Change { fields: self.differing, request })
    }

    pub fn plan(self, path: &str, element: &str) -> Plan {
        self.put(path, element, Notes::new()).into_iter().collect()
    }
}

/// What a failed write means for the object.
pub fn wait_or_failure(error: Error) -> Halt {
    match Refusal::of(&error) {
        Refusal::Busy => Halt::polling(format!("Waiting for the engine, which is busy: {}", error.message)),
        Refusal::Mistaken => Failure { class: Class::Invalid, ..error.into() }.into(),
        Refusal::Other => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_compared_as_parsed_and_unset_ones_not_at_all() {
        let have = json!({"priority": "1.0", "comment": "theirs", "boot": {"device": "hd"}});
        let diff = Diff::new(&have)
            .field("priority", "priority", 1)
            .field("comment", "comment", None::<&str>)
            .field("description", "description", "")
            .field("shareable", "shareable", false)
            .field("bootDevices", "boot/device", ["hd"]);
        assert_eq!(diff.differing, []);
        assert!(diff.field("priority", "priority", 2).differs("priority"));
    }
}
