//! Writes as data, and what each refusal of one means.

use keelson_engine::{Change, Class, Failure, FieldChange, Halt, Notes, Plan};
use keelson_http::Error;
use keelson_openstack::client::Call;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::resmgr::{Endpoint, Resmgr, error_name, nonempty, withhold};

#[derive(Serialize, Deserialize)]
pub(crate) struct Write {
    pub endpoint: Endpoint,
    pub call: Call,
    /// The ID of what it creates, unless resmgr chooses that.
    pub id: Option<String>,
    /// What no message may repeat.
    pub confidential: Value,
    /// To remember once it is accepted.
    pub notes: Notes,
    /// For a kind's own `create` or `admit_update`.
    pub context: Value,
}

impl Write {
    pub fn new(endpoint: Endpoint, call: Call) -> Self {
        Self { endpoint, call, id: None, confidential: Value::Null, notes: Notes::new(), context: Value::Null }
    }

    pub fn of(change: &Change) -> Result<Self, Halt> {
        Self::deserialize(&change.request)
            .map_err(|_| Halt::invalid(format!("the change to {} is not a call", change.field_names())))
    }

    pub fn creating(self, id: Option<&str>) -> Plan {
        let request = json!(Self { id: id.map(str::to_owned), ..self });
        [Change { fields: Vec::new(), request }].into_iter().collect()
    }

    /// No change at all when no field differs.
    pub fn changing(self, fields: Vec<FieldChange>) -> Plan {
        (!fields.is_empty()).then(|| Change { fields, request: json!(self) }).into_iter().collect()
    }

    pub async fn send(&self, resmgr: &Resmgr) -> Result<Value, Error> {
        resmgr.call(self.endpoint, &self.call).await.map_err(|error| withhold(error, &self.confidential))
    }

    pub async fn create(&self, resmgr: &Resmgr) -> Result<String, Halt> {
        let reply = self.send(resmgr).await.map_err(classify)?;
        let id = self.id.clone().or_else(|| nonempty(&reply["id"]));
        Ok(id.ok_or_else(|| Error::bad_reply("resmgr's reply to the create has no ID"))?)
    }
}

pub(crate) fn field(name: &str, from: impl Serialize, to: impl Serialize) -> FieldChange {
    FieldChange { name: name.into(), from: json!(from), to: json!(to) }
}

/// The top-level fields in which two bodies differ.
pub(crate) fn differences(have: &Value, want: &Value) -> Vec<FieldChange> {
    let is_nothing = |value: &Value| value.is_null() || value == "" || *value == json!([]) || *value == json!({});
    let differs = |(name, to): &(&String, &Value)| have[name] != **to && !(is_nothing(&have[name]) && is_nothing(to));
    want.as_object().into_iter().flatten().filter(differs).map(|(name, to)| field(name, &have[name], to)).collect()
}

/// Sets what `fields` sets, at every depth, and keeps the rest. A null sets nothing.
pub(crate) fn overlay(body: &mut Value, fields: &Value) {
    match fields {
        Value::Null => {}
        Value::Object(fields) => {
            for (name, value) in fields.iter().filter(|(_, value)| !value.is_null()) {
                if !body.is_object() {
                    *body = json!({});
                }
                overlay(&mut body[name], value);
            }
        }
        leaf => body.clone_from(leaf),
    }
}

/// The status alone misleads: one 403 is not about credentials, and several 404s do not mean absence.
pub(crate) fn classify(error: Error) -> Halt {
    match (error.status.unwrap_or_default(), error_name(&error)) {
        (403, "HostInAuthState")
        | (404, "ClusterBlueprintNotFound" | "HostDown" | "HostNotFound")
        | (409, "RoleUpdateConflict" | "HostToHostconfigConflict")
        | (422, "ValidationError")
        | (500, "HostClusterDeleteFailed") => busy(&error),
        (400, "HostconfBadConfigInput" | "HostconfUpdateFail") | (404, "RoleNotFound") | (409, "HostIntfConflict") => {
            Failure::new(Class::Invalid, error.to_string()).into()
        }
        _ => error.into(),
    }
}

/// Without the request ID, which would change the status at every poll.
fn busy(error: &Error) -> Halt {
    Halt::polling(format!("Waiting for resmgr: {}", error.message))
}

/// Deletes what a read has just found. A 404 therefore proves nothing, and the next read decides.
pub(crate) async fn remove(resmgr: &Resmgr, endpoint: Endpoint, path: &[&str]) -> Result<(), Halt> {
    match resmgr.call(endpoint, &Call::delete(path)).await {
        Ok(_) => Ok(()),
        Err(error) if error.status == Some(404) => Err(busy(&error)),
        Err(error) => Err(classify(error)),
    }
}

/// Waits while `names` has any.
pub(crate) fn wait_for_none(what: &str, names: &[String]) -> Result<(), Halt> {
    if names.is_empty() { Ok(()) } else { Err(Halt::polling(format!("Waiting for {what} {}", names.join(", ")))) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::refusal;

    #[test]
    fn refusals_are_classed_by_status_and_name() {
        for (status, reason, class) in [
            (409, "RoleUpdateConflict: Role cannot be updated", None),
            (403, "HostInAuthState: Host h is authorized", None),
            (422, "ValidationError: Cannot remove persistent-storage role", None),
            (403, "Forbidden", Some(Class::Transient)),
            (404, "HostIntfIpNotFound: eno2", Some(Class::Transient)),
            (404, "RoleNotFound: Role x not found", Some(Class::Invalid)),
            (400, "HostconfUpdateFail: Hostconfig update failed", Some(Class::Invalid)),
        ] {
            let halt = classify(refusal(status, reason));
            assert!(halt.message().contains(reason));
            assert_eq!(if let Halt::Fail(failure) = halt { Some(failure.class) } else { None }, class, "{reason}");
        }
    }
}
