//! The spec and status that kinds share around their own `resource` and `filter`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::add_rule;
use crate::{Class, Declaration, Failure, Policy};

/// A whole spec, less the credentials, which each cloud spells its own way.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope<R, F> {
    pub resource: Option<R>,
    pub import: Option<Import<F>>,
    managed_options: Option<ManagedOptions>,
    resync_period: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Import<F> {
    pub id: Option<String>,
    pub filter: Option<F>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct ManagedOptions {
    on_delete: Option<String>,
}

impl<R, F> Envelope<R, F> {
    pub fn filter(&self) -> Option<&F> {
        self.import.as_ref()?.filter.as_ref()
    }

    /// The policy and the resync period. The references are the kind's to add.
    pub fn declaration(&self) -> Result<Declaration, Failure> {
        let detaches = self.managed_options.as_ref().and_then(|options| options.on_delete.as_deref()) == Some("detach");
        let policy = match &self.import {
            Some(Import { id: Some(id), .. }) => Policy::ImportById(id.clone()),
            Some(_) => Policy::ImportByFilter,
            None if detaches => Policy::ManageThenDetach,
            None => Policy::Manage,
        };
        Ok(Declaration { policy, resync: resync_period(self.resync_period.as_deref())?, ..Declaration::default() })
    }
}

/// Parses a Go duration. A negative one is zero.
pub fn resync_period(text: Option<&str>) -> Result<Option<Duration>, Failure> {
    let Some(text) = text else { return Ok(None) };
    let period: kube::core::Duration = text
        .parse()
        .map_err(|error| Failure::new(Class::Invalid, format!("resyncPeriod {text:?} is not a duration: {error}")))?;
    Ok(Some(if period.is_negative() { Duration::ZERO } else { period.into() }))
}

pub fn duration_schema() -> Value {
    json!({
        "type": "string",
        "description": "How often to read the resource again and undo drift, such as `10m` or `1h30m`. `0s` turns that off.",
        "maxLength": 64,
        "pattern": r"^[-+]?(0|(([0-9]{1,9}(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$",
    })
}

/// The schema of an [`Envelope`]. `id` is the schema of `import.id`.
pub fn envelope_schema(mut resource: Value, mut filter: Value, mut id: Value) -> Value {
    resource["description"] = "The resource to create and keep in line.".into();
    filter["description"] = "Criteria that exactly one existing resource has to meet.".into();
    filter["minProperties"] = filter["minProperties"].as_u64().unwrap_or(1).into();
    id["description"] = "The ID of an existing resource.".into();
    let mut policy = json!({
        "type": "string",
        "description": "`managed` creates, updates and deletes the resource. `unmanaged` only reads it.",
        "enum": ["managed", "unmanaged"],
        "default": "managed",
    });
    add_rule(&mut policy, "self == oldSelf", "managementPolicy is immutable");
    let mut spec = json!({"type": "object", "properties": {
        "resource": resource,
        "import": {
            "type": "object",
            "description": "An existing resource to read, by ID or by filter.",
            "minProperties": 1,
            "maxProperties": 1,
            "properties": {"id": id, "filter": filter},
        },
        "managementPolicy": policy,
        "managedOptions": {"type": "object", "description": "Options for a managed object.", "properties": {"onDelete": {
            "type": "string",
            "description": "Whether deleting the object deletes the resource or leaves it.",
            "enum": ["delete", "detach"],
            "default": "delete",
        }}},
        "resyncPeriod": duration_schema(),
        "dependsOn": super::depends_on_schema(),
    }});
    for (policy, check, message) in [
        ("managed", "has(self.resource)", "resource must be specified when policy is managed"),
        ("managed", "!has(self.__import__)", "import may not be specified when policy is managed"),
        ("unmanaged", "!has(self.resource)", "resource may not be specified when policy is unmanaged"),
        ("unmanaged", "has(self.__import__)", "import must be specified when policy is unmanaged"),
        ("unmanaged", "!has(self.managedOptions)", "managedOptions may only be provided when policy is managed"),
    ] {
        add_rule(&mut spec, &format!("self.managementPolicy != '{policy}' || {check}"), message);
    }
    spec
}

/// The standard status. `resource` has no bounds: it mirrors the cloud, and a refused status would hide it.
pub fn status_schema(resource: Option<Value>) -> Value {
    let time = |description: &str| json!({"type": "string", "format": "date-time", "description": description});
    let mut status = json!({"type": "object", "properties": {
        "id": {"type": "string", "description": "The ID of the resource in the cloud."},
        "lastSyncTime": time("When the resource was last read and found up to date."),
        "conditions": {
            "type": "array",
            "description": "`Available` says whether the resource can be used, and `Progressing` what is left to do.",
            "maxItems": 32,
            "x-kubernetes-list-type": "map",
            "x-kubernetes-list-map-keys": ["type"],
            "items": {
                "type": "object",
                "required": ["lastTransitionTime", "message", "reason", "status", "type"],
                "properties": {
                    "type": {"type": "string", "maxLength": 316},
                    "status": {"type": "string", "enum": ["True", "False", "Unknown"]},
                    "reason": {"type": "string", "minLength": 1, "maxLength": 1024},
                    "message": {"type": "string", "maxLength": 32768},
                    "observedGeneration": {"type": "integer", "format": "int64", "minimum": 0},
                    "lastTransitionTime": time("When the status, reason or message last changed."),
                },
            },
        },
    }});
    if let Some(mut resource) = resource {
        resource["description"] = "The resource as the cloud last reported it.".into();
        status["properties"]["resource"] = resource;
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resync_periods_are_go_durations() {
        for (text, seconds) in [("10s", 10), ("1h30m", 5400), ("1.5m", 90), ("0", 0), ("0s", 0), ("-5m", 0)] {
            assert_eq!(resync_period(Some(text)), Ok(Some(Duration::from_secs(seconds))), "{text}");
        }
        assert_eq!(resync_period(Some("1d")).unwrap_err().class, Class::Invalid);
    }
}
