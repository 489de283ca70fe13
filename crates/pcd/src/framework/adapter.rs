//! A [`PcdKind`] as the engine sees it.

use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use jiff::Timestamp;
use keelson_engine::schema::{self, AVAILABLE_COLUMN, Crd, Envelope, ID_COLUMN, MESSAGE_COLUMN};
use keelson_engine::{
    Assessment, Change, Context, Declaration, Descriptor, Driver, Failure, Halt, Identity, Inputs, Job, Kind, Mention,
    Notes, Object, Plan, Policy, Proof, Reference, Resource,
};
use keelson_openstack::client::{Service, Sessions};
use keelson_openstack::{Credentials, credentials_schema};
use serde_json::{Value, json};

use super::write::{Write, classify, wait_for_none};
use super::{HOST, PcdKind, Want};
use crate::resmgr::Resmgr;

pub(crate) fn register<K: PcdKind>(sessions: &Arc<Sessions>) -> Arc<dyn Kind> {
    Arc::new(Adapter::<K>(K::DESCRIPTOR, sessions.clone(), PhantomData))
}

struct Adapter<K>(Descriptor, Arc<Sessions>, PhantomData<K>);

#[async_trait]
impl<K: PcdKind> Kind for Adapter<K> {
    fn descriptor(&self) -> &Descriptor {
        &self.0
    }

    fn crd(&self) -> Value {
        let id = json!({"type": "string", "minLength": 1, "maxLength": 512});
        let (resource, filter) = (schema::input_schema::<K::Spec>(), schema::input_schema::<K::Filter>());
        let mut spec = credentials_schema(schema::envelope_schema(resource, filter, id));
        spec["properties"]["import"]["properties"]["id"]["description"] = K::ID.into();
        if K::DEFAULT_POLICY == Policy::ManageThenDetach {
            spec["properties"]["managedOptions"]["properties"]["onDelete"]["default"] = "detach".into();
        }
        K::refine_schema(&mut spec);
        Crd {
            descriptor: &self.0,
            description: K::DESCRIPTION,
            category: "pcd",
            columns: [&[ID_COLUMN, AVAILABLE_COLUMN], K::COLUMNS, &[MESSAGE_COLUMN]].concat(),
            spec,
            status: schema::status_schema(Some(schema::output_schema::<K::Status>())),
        }
        .build()
    }

    fn declare(&self, _name: &str, spec: &str) -> Result<Declaration, Failure> {
        let envelope: Envelope<K::Spec, K::Filter> = Object::parse_spec(spec)?;
        let mut declaration = envelope.declaration()?;
        if declaration.policy == Policy::Manage && Object::parse_spec::<Value>(spec)?["managedOptions"].is_null() {
            declaration.policy = K::DEFAULT_POLICY;
        }
        let credentials = Object::parse_spec::<Credentials>(spec)?.cloud_credentials_ref;
        let guard = self.0.guards.first().copied();
        let guarded = envelope.resource.iter().flat_map(K::references).map(|it| Reference { guard, ..it });
        let searched = envelope.filter().into_iter().flat_map(K::filter_references);
        let references = [credentials.reference(&self.0)].into_iter().chain(guarded).chain(searched).collect();
        Ok(Declaration { references, lane: credentials.lane(), ..declaration })
    }

    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        let object = context.object();
        let api = object.spec::<Credentials>()?.cloud_credentials_ref.connect(&self.1, context).await?;
        // Stored in claims and compared as text, so the wording has to stay.
        let scope = format!("the region at {}", keelson_http::public_url(&api.endpoint(&Service::RESMGR_V2).await?));
        let envelope: Envelope<K::Spec, K::Filter> = object.spec()?;
        let carried = envelope.resource.as_ref().and_then(K::carries).filter(|_| object.terminating);
        let carried = carried.into_iter().flat_map(|(host, kinds)| context.referrers(HOST, host, kinds));
        let arriving = carried.filter(|it| it.is_creating()).map(|it| it.key.to_string()).collect();
        Ok(Box::new(Connected::<K> { resmgr: Resmgr(api), scope, envelope, arriving }))
    }

    fn mentions(&self, status: &Value) -> Vec<Mention> {
        K::mentions(status)
    }
}

struct Connected<K: PcdKind> {
    resmgr: Resmgr,
    scope: String,
    envelope: Envelope<K::Spec, K::Filter>,
    /// Noted before resmgr is read, so that a create is either here or there.
    arriving: Vec<String>,
}

impl<K: PcdKind> Connected<K> {
    fn want<'a>(&'a self, inputs: &'a Inputs) -> Result<Want<'a, K::Spec>, Halt> {
        let Some(spec) = &self.envelope.resource else { return Err(Halt::invalid("spec.resource is missing")) };
        Ok(Want { spec, inputs, now: Timestamp::now() })
    }
}

#[async_trait]
impl<K: PcdKind> Driver for Connected<K> {
    fn scope(&self) -> String {
        self.scope.clone()
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        K::read(&self.resmgr, id).await
    }

    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt> {
        K::find(&self.resmgr, query).await
    }

    fn search(&self, inputs: &Inputs) -> Result<Value, Halt> {
        K::search(self.envelope.filter().ok_or_else(|| Halt::invalid("spec.import.filter is missing"))?, inputs)
    }

    fn identity(&self, inputs: &Inputs) -> Result<Identity, Halt> {
        let query = K::key(&self.want(inputs)?)?;
        let turn = K::ONE_AT_A_TIME.then(|| format!("{} {}", K::DESCRIPTOR.plural, self.scope));
        Ok(Identity { name: Some(query.to_string()), query, proof: Proof::Newcomer, unique: K::UNIQUE, turn })
    }

    fn plan_create(&self, inputs: &Inputs, _token: &str) -> Result<Plan, Halt> {
        K::plan_create(&self.want(inputs)?)
    }

    async fn admit(&self, inputs: &Inputs) -> Result<(), Halt> {
        K::admit(&self.resmgr, &self.want(inputs)?).await
    }

    async fn create(&self, change: &Change) -> Result<String, Halt> {
        K::create(&self.resmgr, &Write::of(change)?).await
    }

    fn assess(&self, inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt> {
        K::assess(self.envelope.resource.as_ref(), inputs, resource, Timestamp::now())
    }

    fn plan(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        K::plan(&self.want(inputs)?, resource)
    }

    async fn apply(&self, _resource: &Resource, change: &Change) -> Result<Option<Job>, Halt> {
        let write = Write::of(change)?;
        K::admit_update(&self.resmgr, &write).await?;
        write.send(&self.resmgr).await.map(|_| None).map_err(classify)
    }

    async fn delete(&self, resource: &Resource) -> Result<(), Halt> {
        wait_for_none("the end of the creation of", &self.arriving)?;
        K::delete(&self.resmgr, resource).await
    }

    fn notes_after(&self, change: &Change) -> Notes {
        Write::of(change).map(|write| write.notes).unwrap_or_default()
    }

    fn needed_by(&self, resource: &Resource) -> Option<String> {
        K::needed_by(resource)
    }
}
