//! `spec.cloudCredentialsRef`, and the login behind it.

use keelson_engine::schema::{Ref, input_schema};
use keelson_engine::{Context, Descriptor, Halt, Reference, SECRET, Stage};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::{Api, CloudConfig, Sessions};

/// A spec, read for its credentials alone.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Credentials {
    pub cloud_credentials_ref: CloudCredentialsRef,
}

/// The credentials to use.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CloudCredentialsRef {
    /// A Secret with the key `clouds.yaml`, and optionally a PEM bundle under `cacert`.
    pub secret_name: Ref,
    /// The entry under `clouds` in that file.
    #[schemars(length(min = 1, max = 256))]
    pub cloud_name: String,
}

impl CloudCredentialsRef {
    /// The Secret, under the kind's first guard.
    pub fn reference(&self, descriptor: &Descriptor) -> Reference {
        let guard = descriptor.guards.first().copied();
        Reference { guard, ..Reference::to(SECRET, &*self.secret_name).at(Stage::Connect) }
    }

    pub fn lane(&self) -> String {
        format!("{}/{}", &*self.secret_name, self.cloud_name)
    }

    pub async fn connect(&self, sessions: &Sessions, context: &dyn Context) -> Result<Api, Halt> {
        let secret = context.secret(&self.secret_name).await?;
        let place = format!("Secret/{}", &*self.secret_name);
        let file =
            secret.get("clouds.yaml").ok_or_else(|| Halt::transient(format!("{place} has no key clouds.yaml")))?;
        let config =
            CloudConfig::parse(file, &self.cloud_name).map_err(|error| Halt::transient(format!("{place}: {error}")))?;
        let ca_bundle = secret.get("cacert").filter(|pem| !pem.trim_ascii().is_empty());
        Ok(sessions.connect(config, ca_bundle).await.map_err(|error| error.context(&place))?)
    }
}

/// Adds the required `cloudCredentialsRef` to the schema of a spec.
pub fn credentials_schema(mut spec: Value) -> Value {
    spec["properties"]["cloudCredentialsRef"] = input_schema::<CloudCredentialsRef>();
    spec["required"] = json!(["cloudCredentialsRef"]);
    spec
}
