//! The REST calls behind every [`OvirtKind`].

use std::sync::OnceLock;

use async_trait::async_trait;
use keelson_engine::schema::Envelope;
use keelson_engine::{Assessment, Change, Driver, Halt, Identity, Inputs, Job, Notes, Plan, Resource};
use keelson_http::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use super::changes::{Request, step, wait_or_failure};
use super::{Amendment, Have, OvirtKind, Query, Reading, Want, members, path};
use crate::client::xml::Tree;
use crate::client::{Api, is_id};

pub(super) struct Connected<K: OvirtKind> {
    pub api: Api,
    pub envelope: Envelope<K::Spec, K::Filter>,
    pub notes: Notes,
    pub terminating: bool,
    pub gate: Result<(), Halt>,
    /// From `admit`, for the create that follows it.
    pub amendment: OnceLock<Amendment>,
}

impl<K: OvirtKind> Connected<K> {
    fn spec(&self) -> Result<&K::Spec, Halt> {
        self.envelope.resource.as_ref().ok_or_else(|| Halt::invalid("spec.resource is missing"))
    }

    fn want<'a>(&'a self, inputs: &'a Inputs) -> Result<Want<'a, K::Spec>, Halt> {
        Ok(Want { spec: self.spec()?, inputs })
    }

    fn have<'a>(inputs: &'a Inputs, Resource { id, body, .. }: &'a Resource) -> Have<'a> {
        Have { id, path: path::<K>(Some(id)), body, inputs, now: jiff::Timestamp::now() }
    }

    async fn fetch(&self, id: &str) -> Result<Option<Value>, Halt> {
        match id.rsplit_once('/').filter(|_| K::READ_FROM_LIST) {
            Some((parent, own)) => Ok(members::<K>(&self.api, &Query::member(parent, own)).await?.pop()),
            None => Ok(self.api.get(&(path::<K>(Some(id)) + K::READ_QUERY), K::ELEMENT).await?),
        }
    }
}

#[async_trait]
impl<K: OvirtKind> Driver for Connected<K> {
    fn scope(&self) -> String {
        self.api.scope()
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        if id.split('/').count() != K::PATH.len() || !id.split('/').all(is_id) {
            let shape: Vec<String> = K::PATH.iter().map(|it| format!("<{}>", it.trim_end_matches('s'))).collect();
            let (kind, shape) = (K::DESCRIPTOR.id.kind, shape.join("/"));
            return Err(Halt::transient(format!("{id:?} is not a {kind} ID, which is {shape} in lower-case UUIDs")));
        }
        let Some(mut body) = self.fetch(id).await?.filter(Value::is_object) else { return Ok(None) };
        let spec = self.envelope.resource.as_ref();
        let reading = Reading { id, spec, notes: &self.notes, terminating: self.terminating };
        match K::complete(&self.api, &reading, &mut body).await {
            // It was deleted between the calls.
            Err(_) if self.fetch(id).await?.is_none() => Ok(None),
            Err(halt) => Err(halt),
            Ok(()) => Ok((!body.is_null()).then(|| Resource { id: id.to_owned(), marker: None, body })),
        }
    }

    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt> {
        let query =
            Query::deserialize(query).map_err(|error| Halt::transient(format!("bad query in the claim: {error}")))?;
        let (parent, found) = K::find(&self.api, &query).await?;
        let prefix = parent.map(|parent| parent + "/").unwrap_or_default();
        let resource = |body: Value| Resource { id: format!("{prefix}{}", body.text("id")), marker: None, body };
        Ok(found.into_iter().map(resource).collect())
    }

    fn search(&self, inputs: &Inputs) -> Result<Value, Halt> {
        let filter = self.envelope.filter().ok_or_else(|| Halt::invalid("spec.import.filter is missing"))?;
        Ok(json!(K::search(filter, inputs)?))
    }

    fn identity(&self, inputs: &Inputs) -> Result<Identity, Halt> {
        K::identity(&self.want(inputs)?)
    }

    fn inherits(&self, inputs: &Inputs, resource: &Resource) -> bool {
        self.want(inputs).is_ok_and(|want| K::inherits(&want, &resource.id))
    }

    fn plan_create(&self, inputs: &Inputs, token: &str) -> Result<Plan, Halt> {
        let want = self.want(inputs)?;
        let change = step("resource", (), K::DESCRIPTOR.id.kind, K::create(&want, token)?);
        Ok(Plan { changes: vec![change], notes: K::first_notes(&want, token) })
    }

    async fn admit(&self, inputs: &Inputs) -> Result<(), Halt> {
        self.gate.clone()?;
        let _ = self.amendment.set(K::admit(&self.api, &self.want(inputs)?).await?);
        Ok(())
    }

    async fn create(&self, change: &Change) -> Result<String, Halt> {
        let (Some(mut call), Some(amendment)) = (Request::of(change).call, self.amendment.get()) else {
            return Err(Halt::invalid("a create has to be planned and admitted"));
        };
        call.path = amendment.path.clone().unwrap_or(call.path);
        for (name, member) in amendment.members.as_object().into_iter().flatten() {
            call.body[K::ELEMENT][name] = member.clone();
        }
        let reply = self.api.send(&call).await.map_err(wait_or_failure)?;
        // Older engines answer some creates with an action, so an ID that was sent is not looked for there.
        let own = [&call.body, &reply].map(|document| document[K::ELEMENT].text("id"));
        let parents = call.path.split('/').filter(|segment| is_id(segment));
        let ids: Vec<&str> = parents.chain(own.into_iter().find(|id| is_id(id))).take(K::PATH.len()).collect();
        if ids.len() < K::PATH.len() {
            return Err(Error::bad_reply(format!("POST {}: the reply has no ID", call.path)).into());
        }
        Ok(ids.join("/"))
    }

    fn assess(&self, inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt> {
        let have = Self::have(inputs, resource);
        Ok(Assessment { resource: json!(K::observe(&have)), ..K::assess(self.envelope.resource.as_ref(), &have) })
    }

    fn plan(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        K::plan(self.spec()?, &Self::have(inputs, resource))
    }

    async fn apply(&self, resource: &Resource, change: &Change) -> Result<Option<Job>, Halt> {
        let Some(call) = Request::of(change).call else { return Ok(K::job(&self.api, self.spec()?, &resource.id)) };
        self.api.send(&call).await.map_err(wait_or_failure)?;
        Ok(None)
    }

    fn notes_after(&self, change: &Change) -> Notes {
        Request::of(change).notes_after
    }

    fn plan_delete(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        self.gate.clone()?;
        K::plan_delete(self.spec()?, &Self::have(inputs, resource))
    }

    async fn delete(&self, resource: &Resource) -> Result<(), Halt> {
        let call = K::deletion(&self.api, path::<K>(Some(&resource.id)), &resource.body).await?;
        match self.api.send(&call).await {
            // The read that follows decides whether it is gone.
            Err(error) if error.status != Some(404) => Err(wait_or_failure(error)),
            _ => Ok(()),
        }
    }
}
