//! An [`OvirtKind`] as the engine sees it.

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use keelson_engine::schema::{
    AVAILABLE_COLUMN, Crd, Envelope, ID_COLUMN, MESSAGE_COLUMN, Ref, envelope_schema, input_schema, output_schema,
    status_schema,
};
use keelson_engine::{Context, Declaration, Descriptor, Driver, Failure, Halt, Kind, Mention, Object, SECRET, Stage};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::OvirtKind;
use super::driver::Connected;
use super::ids::kept;
use crate::client::{Config, Sessions};

const UUID: &str = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

pub fn register<K: OvirtKind>(sessions: &Arc<Sessions>) -> Arc<dyn Kind> {
    Arc::new(Adapter::<K> { descriptor: K::DESCRIPTOR, sessions: sessions.clone(), kind: PhantomData })
}

/// A spec, read for its credentials alone.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Credentials {
    cloud_credentials_ref: CloudCredentialsRef,
}

/// The credentials to use.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct CloudCredentialsRef {
    /// A Secret with the keys `url`, `username` and `password`, and optionally a PEM bundle under `ca.crt`.
    secret_name: Ref,
}

struct Adapter<K> {
    descriptor: Descriptor,
    sessions: Arc<Sessions>,
    kind: PhantomData<K>,
}

#[async_trait]
impl<K: OvirtKind> Kind for Adapter<K> {
    fn descriptor(&self) -> &Descriptor {
        &self.descriptor
    }

    fn crd(&self) -> Value {
        let pattern = format!("^{}$", vec![UUID; K::PATH.len()].join("/"));
        let id = json!({"type": "string", "pattern": pattern, "maxLength": 37 * K::PATH.len() - 1});
        let mut spec = envelope_schema(input_schema::<K::Spec>(), input_schema::<K::Filter>(), id);
        spec["properties"]["cloudCredentialsRef"] = input_schema::<CloudCredentialsRef>();
        spec["required"] = json!(["cloudCredentialsRef"]);
        let status = status_schema(Some(output_schema::<K::Observed>()));
        // An ID of several UUIDs would fill the screen.
        let id_column = if K::PATH.len() == 1 { &[ID_COLUMN][..] } else { &[] };
        let columns = [id_column, &[AVAILABLE_COLUMN], K::COLUMNS, &[MESSAGE_COLUMN]].concat();
        let descriptor = &self.descriptor;
        Crd { descriptor, description: K::DESCRIPTION, category: "ovirt", columns, spec, status }.build()
    }

    fn declare(&self, _name: &str, spec: &str) -> Result<Declaration, Failure> {
        let secret = Object::parse_spec::<Credentials>(spec)?.cloud_credentials_ref.secret_name;
        let envelope: Envelope<K::Spec, K::Filter> = Object::parse_spec(spec)?;
        let mut declaration = envelope.declaration()?;
        declaration.references.push(kept::<K>(SECRET, &secret).at(Stage::Connect));
        declaration.references.extend(envelope.resource.iter().flat_map(K::references));
        declaration.references.extend(envelope.filter().into_iter().flat_map(K::filter_references));
        let resync = declaration.resync.or(K::default_resync(envelope.resource.as_ref()));
        Ok(Declaration { lane: secret.0, resync, ..declaration })
    }

    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        let object = context.object();
        let envelope: Envelope<K::Spec, K::Filter> = object.spec()?;
        let name = object.spec::<Credentials>()?.cloud_credentials_ref.secret_name;
        let secret = context.secret(&name).await?;
        let unusable = |cause: String| Halt::transient(format!("Secret/{}: {cause}", &*name));
        let config = Config::parse(|key| secret.get(key)).map_err(unusable)?;
        let api = self.sessions.connect(config).map_err(|error| unusable(error.message))?;
        let gate = match &envelope.resource {
            Some(spec) if object.terminating || object.summary().id.is_none() => K::gate(spec, context),
            _ => Ok(()),
        };
        let (notes, terminating) = (object.notes(), object.terminating);
        Ok(Box::new(Connected::<K> { api, envelope, notes, terminating, gate, amendment: OnceLock::new() }))
    }

    fn mentions(&self, status: &Value) -> Vec<Mention> {
        K::mentions(status)
    }
}
