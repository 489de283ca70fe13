//! The REST calls behind every [`OpenStackKind`].

use std::time::Duration;

use async_trait::async_trait;
use keelson_engine::schema::Envelope;
use keelson_engine::{
    Assessment, Change, Class, Driver, Failure, Glimpse, Halt, Identity, Inputs, Job, Notes, Plan, Resource,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::changes::{Request, creation, notes_after, without_nulls};
use super::{MARKER, OpenStackKind, Want};
use crate::client::{Api, Query, Service, Sighting};

pub(super) struct Connected<K: OpenStackKind> {
    pub api: Api,
    pub name: String,
    pub envelope: Envelope<K::Spec, K::Filter>,
    pub with_history: bool,
}

impl<K: OpenStackKind> Connected<K> {
    fn want<'a>(&'a self, inputs: &'a Inputs) -> Result<Want<'a, K::Spec>, Halt> {
        let spec = self.envelope.resource.as_ref().ok_or_else(|| Halt::invalid("spec.resource is missing"))?;
        Ok(Want { spec, name: &self.name, inputs, own_project: self.api.project_id() })
    }

    async fn read_whole(&self, id: &str) -> Result<Option<Value>, Halt> {
        let history = if self.with_history { Some(K::history(&self.api, id).await?) } else { None };
        let Some(mut body) = K::get(&self.api, id).await? else { return Ok(None) };
        if let Some(history) = history {
            body["keelson:history"] = history;
        }
        match K::complete(&self.api, id, &mut body).await {
            // It was deleted between the calls.
            Err(_) if K::get(&self.api, id).await?.is_none() => Ok(None),
            completed => completed.map(|()| Some(body)),
        }
    }

    fn resource(mut body: Value) -> Resource {
        without_nulls(&mut body);
        let marker = body[MARKER].as_str().map(str::to_owned);
        Resource { id: body[K::COLLECTION.id].as_str().unwrap_or_default().to_owned(), marker, body }
    }

    fn observed(resource: &Resource) -> Result<K::Observed, Halt> {
        K::Observed::deserialize(&resource.body).map_err(|error| {
            Halt::transient(format!("cannot understand what OpenStack says of {}: {error}", resource.id))
        })
    }
}

#[async_trait]
impl<K: OpenStackKind> Driver for Connected<K> {
    fn scope(&self) -> String {
        K::scope(&self.api)
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        let body = self.read_whole(id).await?;
        self.api.carry_over(&K::COLLECTION, id, body.as_ref());
        Ok(body.map(Self::resource))
    }

    async fn glimpse(&self, id: &str, since: Duration) -> Glimpse {
        if self.with_history {
            return Glimpse::Unlisted;
        }
        match self.api.sight(&K::COLLECTION, id, since).await {
            Sighting::Seen(body) => Glimpse::Seen(Self::resource(body)),
            Sighting::After(delay) => Glimpse::After(delay),
            Sighting::Unlisted => Glimpse::Unlisted,
        }
    }

    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt> {
        let query =
            Query::deserialize(query).map_err(|error| Halt::transient(format!("bad query in the claim: {error}")))?;
        Ok(self.api.list(&K::COLLECTION, &query).await?.into_iter().map(Self::resource).collect())
    }

    fn gone_message(&self) -> Option<&'static str> {
        K::GONE
    }

    fn search(&self, inputs: &Inputs) -> Result<Value, Halt> {
        let filter = self.envelope.filter().ok_or_else(|| Halt::invalid("spec.import.filter is missing"))?;
        Ok(json!(K::search(filter, inputs)?))
    }

    fn identity(&self, inputs: &Inputs) -> Result<Identity, Halt> {
        K::identity(&self.want(inputs)?)
    }

    fn adopts_relation_by_name(&self) -> bool {
        true
    }

    fn plan_create(&self, inputs: &Inputs, token: &str) -> Result<Plan, Halt> {
        let want = self.want(inputs)?;
        let attributes = K::create(&want, token)?;
        let change = creation(K::create_call(&want, attributes)?);
        Ok(Plan { changes: vec![change], notes: K::initial_notes(want.spec, inputs, true) })
    }

    async fn admit(&self, inputs: &Inputs) -> Result<(), Halt> {
        K::admit(&self.api, &self.want(inputs)?).await
    }

    async fn create(&self, change: &Change) -> Result<String, Halt> {
        K::created_id(&request_of(change)?.call, perform(&self.api, &K::COLLECTION.service, change).await?)
    }

    fn assess(&self, inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt> {
        let mut have = Self::observed(resource)?;
        let assessment = K::assess(self.envelope.resource.as_ref(), inputs, &mut have);
        Ok(Assessment { resource: json!(have), ..assessment })
    }

    fn plan(&self, inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        K::plan(&self.want(inputs)?, &resource.id, &Self::observed(resource)?)
    }

    async fn apply(&self, resource: &Resource, change: &Change) -> Result<Option<Job>, Halt> {
        let job =
            self.envelope.resource.as_ref().and_then(|spec| K::job(&self.api, spec, &resource.id, &change.request));
        if job.is_none() {
            K::apply(&self.api, resource, change).await?;
        }
        Ok(job)
    }

    fn notes_after(&self, change: &Change) -> Notes {
        notes_after(change)
    }

    fn plan_delete(&self, _inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        Ok(K::before_delete(&resource.body, &resource.id).into_iter().collect())
    }

    async fn delete(&self, resource: &Resource) -> Result<(), Halt> {
        if K::is_being_deleted(&resource.body) {
            return Ok(());
        }
        match self.api.call(&K::COLLECTION.service, &K::delete_call(resource)).await {
            // The read that follows decides whether it is gone.
            Err(error) if error.status != Some(404) => Err(error.into()),
            _ => Ok(()),
        }
    }

    async fn sweep(&self, id: &str) -> Result<(), Halt> {
        K::sweep(&self.api, id).await
    }
}

pub(crate) fn scope(api: &Api) -> String {
    scope_of(api, api.project_id())
}

/// Stored in claims and compared as text, so the wording has to stay.
pub(crate) fn scope_of(api: &Api, project: Option<&str>) -> String {
    let owner = project.map_or_else(|| format!("user {}", api.user_id()), |id| format!("project {id}"));
    api.region().map_or_else(|| owner.clone(), |region| format!("{owner} in region {region}"))
}

fn request_of(change: &Change) -> Result<Request, Halt> {
    Request::deserialize(&change.request)
        .map_err(|error| Halt::invalid(format!("the change to {} is not a call: {error}", change.field_names())))
}

/// Sends the call of a change, and classes its failure.
pub(crate) async fn perform(api: &Api, service: &Service, change: &Change) -> Result<Value, Halt> {
    let request = request_of(change)?;
    api.call(service, &request.call).await.map_err(|error| match request.invalid_while {
        // Every other status can pass by itself: a floating IP gets 404 until its subnet has a router.
        Some(doing) if matches!(error.status, Some(409 | 501)) && !error.message.contains("OverQuota") => {
            Failure::new(Class::Invalid, format!("invalid configuration {doing} resource: {error}")).into()
        }
        _ => error.into(),
    })
}
