//! An [`OpenStackKind`] as the engine sees it.

use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use keelson_engine::schema::{
    AVAILABLE_COLUMN, Crd, Envelope, ID_COLUMN, MESSAGE_COLUMN, Rule, add_rule, envelope_schema, input_schema,
    output_schema, status_schema,
};
use keelson_engine::status::{self, Report, Summary};
use keelson_engine::{
    Context, Declaration, Descriptor, Driver, Failure, Halt, Inputs, Kind, KindId, Mention, Notes, Object,
};
use serde_json::{Value, json};

use super::credentials::{Credentials, credentials_schema};
use super::driver::Connected;
use super::{OpenStackKind, References};
use crate::client::Sessions;

pub(crate) fn register<K: OpenStackKind>(sessions: &Arc<Sessions>) -> Arc<dyn Kind> {
    Arc::new(Adapter::<K> { descriptor: K::DESCRIPTOR, sessions: sessions.clone(), kind: PhantomData })
}

struct Adapter<K> {
    descriptor: Descriptor,
    sessions: Arc<Sessions>,
    kind: PhantomData<K>,
}

#[async_trait]
impl<K: OpenStackKind> Kind for Adapter<K> {
    fn descriptor(&self) -> &Descriptor {
        &self.descriptor
    }

    fn crd(&self) -> Value {
        let id = json!({"type": "string", "format": "uuid", "maxLength": 36});
        let mut spec = credentials_schema(envelope_schema(input_schema::<K::Spec>(), input_schema::<K::Filter>(), id));
        let mut status = status_schema(Some(output_schema::<K::Observed>()));
        K::refine_schema(&mut spec, &mut status);
        let first: &[_] = if self.descriptor.relation { &[AVAILABLE_COLUMN] } else { &[ID_COLUMN, AVAILABLE_COLUMN] };
        let columns = [first, K::COLUMNS, &[MESSAGE_COLUMN]].concat();
        let descriptor = &self.descriptor;
        let mut crd =
            Crd { descriptor, description: K::DESCRIPTION, category: "openstack", columns, spec, status }.build();
        for Rule(rule, message) in K::OBJECT_RULES {
            add_rule(&mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"], rule, message);
        }
        crd
    }

    fn declare(&self, name: &str, spec: &str) -> Result<Declaration, Failure> {
        let credentials = Object::parse_spec::<Credentials>(spec)?.cloud_credentials_ref;
        let envelope: Envelope<K::Spec, K::Filter> = Object::parse_spec(spec)?;
        let mut declaration = Declaration { lane: credentials.lane(), ..envelope.declaration()? };
        let mut references = References::new(&self.descriptor);
        if let Some(resource) = &envelope.resource {
            K::references(resource, &mut references);
            declaration.companions = K::companions(name, resource);
        }
        if let Some(filter) = envelope.filter() {
            K::filter_references(filter, &mut references);
        }
        declaration.references = [vec![credentials.reference(&self.descriptor)], references.into_list()].concat();
        // An object that names itself has nothing to wait for, and nothing to guard.
        declaration.references.retain(|it| !(it.mutual && it.kind == self.descriptor.id && it.name == name));
        Ok(declaration)
    }

    fn companion_kinds(&self) -> &'static [KindId] {
        K::COMPANION_KINDS
    }

    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        let object = context.object();
        let envelope: Envelope<K::Spec, K::Filter> = object.spec()?;
        let name = envelope.resource.as_ref().and_then(K::name).unwrap_or(&object.key.name).to_owned();
        let api = object.spec::<Credentials>()?.cloud_credentials_ref.connect(&self.sessions, context).await?;
        let with_history = envelope.resource.as_ref().is_some_and(|spec| K::needs_history(spec, context.notes()));
        Ok(Box::new(Connected::<K> { api, name, envelope, with_history }))
    }

    fn inherited_notes(&self, object: &Object, inputs: &Inputs) -> Notes {
        let spec = object.spec::<Envelope<K::Spec, K::Filter>>().ok().and_then(|envelope| envelope.resource);
        spec.map(|spec| K::initial_notes(&spec, inputs, false)).unwrap_or_default()
    }

    fn is_outdated(&self, context: &dyn Context) -> bool {
        K::is_outdated(context)
    }

    fn render(&self, report: &Report<'_>) -> Value {
        let mut status = status::render(report);
        K::refine_status(report, &mut status);
        status
    }

    fn summarize(&self, status: &Value) -> Summary {
        let summary = status::summarize(status);
        Summary { id: summary.id.or_else(|| K::id_in(status)), ..summary }
    }

    fn mentions(&self, status: &Value) -> Vec<Mention> {
        K::mentions(status)
    }

    fn lags(&self, status: &Value, mention: &Mention) -> bool {
        K::lags(status, mention)
    }
}
