//! From an OxideCluster's spec to its project in the rack, and from the rack's errors to reasons.

use keelson_engine::{Change, Context, FieldChange, Halt, Key, Resource, SECRET};
use keelson_http::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Provider;
use crate::client::model::Named;
use crate::client::{Credentials, Rack};
use crate::cluster::CredentialsRef;

pub const NOT_FOUND: &str = "NotFound";

/// The part of an OxideCluster's spec that leads to its project. Machines store it in their claims.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Access {
    pub project: String,
    pub credentials_ref: CredentialsRef,
}

pub struct Project {
    pub rack: Rack,
    pub id: String,
}

impl Project {
    /// The rack answers "not found" for all that the token cannot see. So the project is read in every pass,
    /// before that answer is believed of anything in it.
    pub async fn open(provider: &Provider, context: &dyn Context, access: &Access) -> Result<Self, Halt> {
        let key = Key::new(SECRET, &access.credentials_ref.namespace, &access.credentials_ref.name);
        let secret = context.secret_at(&key).await?;
        let invalid = |cause: String| Halt::transient(format!("{key}: {cause}")).because("InvalidCredentials");
        let value = |name: &str| {
            let value = secret.get(&format!("oxide-{name}")).or_else(|| secret.get(name));
            value.ok_or_else(|| invalid(format!("the key oxide-{name} is missing")))
        };
        let credentials = Credentials::parse(value("host")?, value("token")?).map_err(invalid)?;
        let roots = secret.get("oxide-ca-cert").filter(|pem| !pem.trim_ascii().is_empty());
        let rack = provider.racks.connect(credentials, roots).map_err(|error| invalid(error.message))?;
        let project: Named = rack.get(&["projects", &access.project], &[]).await.map_err(explain)?;
        Ok(Self { rack, id: project.id })
    }

    /// Stored in claims and compared as text, so the wording has to stay.
    pub fn scope(&self) -> String {
        format!("project {}", self.id)
    }

    pub fn query(&self) -> [(&str, &str); 1] {
        [("project", &self.id)]
    }
}

/// Every error is retried: room, quota, an image or a role can all appear without a change to the object.
pub fn explain(error: Error) -> Halt {
    let reason = match error.status {
        Some(400) => "RequestRefused",
        Some(401 | 403) => "Unauthorized",
        Some(404) => NOT_FOUND,
        Some(507) if error.message.contains("Failed to place") => "InstanceNotPlaced",
        Some(507) if error.message.contains("Limit Exceeded") => "QuotaExceeded",
        Some(507) => "InsufficientCapacity",
        _ => return error.into(),
    };
    Halt::from(error).because(reason)
}

/// Reads back what a driver put in a [`Resource`] or a [`Change`].
pub fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, Halt> {
    T::deserialize(value).map_err(|error| Halt::transient(format!("cannot read back {value}: {error}")))
}

pub fn resource(id: &str, marker: Option<&str>, body: impl Serialize) -> Resource {
    Resource { id: id.to_owned(), marker: marker.map(str::to_owned), body: json!(body) }
}

pub fn change(field: &str, from: impl Serialize, to: impl Serialize, request: impl Serialize) -> Change {
    let fields = vec![FieldChange { name: field.to_owned(), from: json!(from), to: json!(to) }];
    Change { fields, request: json!(request) }
}
