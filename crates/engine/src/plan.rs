//! Changes as data, so that they can be shown as well as made.

use serde_json::Value;

use crate::Notes;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// Made in order. A failure stops the rest.
    pub changes: Vec<Change>,
    /// Stored in the claim before any change is made. A null removes a note.
    pub notes: Notes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// What differs. It is shown to users, so it holds no secret. Two changes with equal fields are the same change.
    pub fields: Vec<FieldChange>,
    /// What the driver needs to make the change.
    pub request: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    /// As the spec spells it.
    pub name: String,
    pub from: Value,
    pub to: Value,
}

impl Plan {
    /// The note that an assembly keeps while it creates a part. A deletion that finds it waits for a lost create.
    pub const CREATING: &str = "creating";
}

impl Change {
    pub fn field_names(&self) -> String {
        self.fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(", ")
    }
}

impl FromIterator<Change> for Plan {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        Self { changes: changes.into_iter().collect(), notes: Notes::new() }
    }
}
