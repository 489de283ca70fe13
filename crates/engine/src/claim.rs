//! The record of which resource is an object's own. It lives in an annotation, because restores and
//! moves between clusters keep annotations and drop status and UIDs. Every later release has to read it.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Key, Notes, Proof, Resource};

const VERSION: u32 = 1;
/// No cloud is still working on a create that was sent this long ago.
const ATTEMPT_LIFE: Duration = Duration::from_mins(5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    v: u32,
    /// `Kind/namespace/name`, which tells the original from a copy.
    pub owner: String,
    pub token: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Where the resource was last seen, or the create was sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pub notes: Notes,
}

/// A create that may have been sent, and whose outcome is not known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub at: Timestamp,
    pub proof: Proof,
    /// Kept so that the resource can be found after the spec has changed or its references have gone.
    pub query: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The IDs that matched the query before the create.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<String>,
}

impl Claim {
    pub fn new(key: &Key) -> Self {
        let token = uuid::Uuid::new_v4().to_string();
        Self { v: VERSION, owner: key.to_string(), token, id: None, scope: None, attempt: None, notes: Notes::new() }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let claim: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if claim.v == VERSION { Ok(claim) } else { Err(format!("its format {} is from a later release", claim.v)) }
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// The object that the claim was made for, if that has the kind and name of `key`.
    pub fn namesake(&self, key: &Key) -> Option<Key> {
        match self.owner.split('/').collect::<Vec<_>>()[..] {
            [kind, namespace, name] if kind == key.kind.kind && name == &*key.name => {
                Some(Key::new(key.kind, namespace, name))
            }
            _ => None,
        }
    }

    pub fn add_notes(&mut self, notes: Notes) {
        self.notes.extend(notes);
        self.notes.retain(|_, note| !note.is_null());
    }
}

impl Attempt {
    pub fn is_recent(&self) -> bool {
        Timestamp::now().duration_since(self.at).unsigned_abs() < ATTEMPT_LIFE
    }

    /// Whether this attempt can have made `resource`, which matches its query.
    pub fn explains(&self, resource: &Resource, token: &str) -> bool {
        match self.proof {
            Proof::ChosenId => resource.id == token,
            Proof::Marker => resource.marker.as_deref() == Some(token),
            Proof::Newcomer => !self.before.contains(&resource.id),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::KindId;

    const NETWORK: KindId = KindId { group: "test", kind: "Network" };

    #[test]
    fn format_1_reads_and_writes_back_whole() {
        let stored = json!({
            "v": 1, "owner": "Network/a/web", "token": "t", "id": "1", "scope": "project p", "notes": {"ports": ["x"]},
            "attempt": {"at": "2026-01-02T03:04:05Z", "proof": "newcomer", "query": {}, "name": "web", "before": ["0"]},
        });
        assert_eq!(json!(Claim::parse(&stored.to_string()).unwrap()), stored);
    }

    #[test]
    fn a_later_format_is_refused() {
        let error = Claim::parse(r#"{"v": 2, "owner": "o", "token": "t"}"#).unwrap_err();
        assert_eq!(error, "its format 2 is from a later release");
    }

    #[test]
    fn a_claim_follows_its_name_across_namespaces_only() {
        let original = Key::new(NETWORK, "a", "web");
        let claim = Claim::new(&original);
        assert_eq!(claim.namesake(&Key::new(NETWORK, "b", "web")), Some(original));
        assert_eq!(claim.namesake(&Key::new(NETWORK, "a", "copy")), None);
    }
}
