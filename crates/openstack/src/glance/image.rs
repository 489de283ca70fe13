use keelson_engine::status::Condition;
use keelson_engine::{Change, FieldChange, Job};
use keelson_http::Error;

use super::spec::{Filter, Spec};
use super::transfer;
use crate::cinder::Volume;
use crate::framework::prelude::*;
use crate::keystone::Project;

pub(crate) struct Image;

const MAX_ATTEMPTS: u32 = 5;
const ATTEMPTS_NOTE: &str = "downloads";

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    name: String,
    status: String,
    protected: bool,
    visibility: String,
    tags: Vec<String>,
    #[serde(rename(serialize = "sizeB"))]
    size: i64,
    #[serde(rename(serialize = "virtualSizeB"))]
    virtual_size: Unreported<i64>,
    /// Of the bytes that Glance stores.
    #[serde(rename(deserialize = "keelson:hash"))]
    hash: Option<ObservedHash>,
    /// Set from the moment that Glance accepts an import, while the image is still `queued`.
    #[serde(skip_serializing)]
    os_glance_import_task: String,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct ObservedHash {
    algorithm: String,
    value: String,
}

/// The transfers begun, and the generation of the last. A spec edited after the last allowed one starts afresh.
#[derive(Deserialize, Serialize)]
struct Attempts {
    count: u32,
    generation: i64,
}

impl Attempts {
    fn of(inputs: &Inputs) -> Self {
        let from_status = || Self {
            count: u32::deserialize(&inputs.status["downloadAttempts"]).unwrap_or(0),
            generation: inputs.generation,
        };
        inputs.note(ATTEMPTS_NOTE).unwrap_or_else(from_status)
    }

    fn next(&self, generation: i64) -> Option<Self> {
        let count = if self.count < MAX_ATTEMPTS { self.count + 1 } else { 1 };
        (self.count < MAX_ATTEMPTS || self.generation != generation).then_some(Self { count, generation })
    }
}

impl Observed {
    fn awaits_content(&self, inputs: &Inputs) -> bool {
        self.status == "queued" && self.os_glance_import_task.is_empty() && !matches!(inputs.job, Some(Ok(_)))
    }
}

fn gather_hash(image: &mut Value) {
    if image["os_hash_algo"].is_string() && image["os_hash_value"].is_string() {
        image["keelson:hash"] = json!({"algorithm": image["os_hash_algo"], "value": image["os_hash_value"]});
    }
}

fn query(name: Option<&str>, visibility: Option<&str>, tags: &Tags) -> Query {
    // Glance takes what comes before a colon as an operator.
    let literal = name.map(|name| if name.contains(':') { format!("eq:{name}") } else { name.into() });
    let query = Query::default().param("name", literal).local("name", name).exact("visibility", visibility);
    query.local_tags(TagMatch::All, tags.0.clone())
}

fn downloading(inputs: &Inputs, have: &Observed) -> Option<Condition> {
    let (status, reason, message) = match (&*have.status, &inputs.job) {
        ("active" | "deactivated", _) => (false, "Success", "Data saved".into()),
        (_, Some(Ok(progress))) => (true, "Progressing", progress.clone()),
        (_, Some(Err(failure))) => (false, failure.class.reason(), failure.message.clone()),
        ("saving" | "importing", None) => (true, "Progressing", "Glance is receiving the content".into()),
        (_, None) => return None,
    };
    Some(Condition { name: "Downloading", status: Some(status), reason, message })
}

/// PCD's volumes for an image's content. Outside the service project, one of that name is somebody's own.
async fn content_volumes(api: &Api, id: &str) -> Result<Vec<Value>, Error> {
    let query = Query::default().param("all_tenants", true).exact("name", format!("image-{id}"));
    let mut volumes = api.list(&Volume::COLLECTION, &query).await?;
    if !volumes.is_empty() {
        let service = Query::default().exact("name", "service").exact("domain_id", "default");
        let projects = api.list(&Project::COLLECTION, &service).await?;
        volumes.retain(|volume| projects.iter().any(|it| it["id"] == volume["os-vol-tenant-attr:tenant_id"]));
    }
    Ok(volumes)
}

#[async_trait]
impl OpenStackKind for Image {
    const DESCRIPTOR: Descriptor = descriptor!(IMAGE, "image", "images");
    const DESCRIPTION: &'static str = "A Glance image with its content.";
    const COLLECTION: Collection = Collection {
        singular: None,
        ..Collection::new(Service::IMAGE, "images", "", "images").normalized(gather_hash)
    };
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn refine_schema(spec: &mut Value, status: &mut Value) {
        let rule = "!has(self.resource) || has(self.resource.content)";
        keelson_engine::schema::add_rule(spec, rule, "resource.content must be specified when not importing");
        status["properties"]["downloadAttempts"] = json!({"type": "integer", "format": "int32", "description": "How many transfers of the content were begun."});
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(query(filter.name.as_deref(), filter.visibility.as_deref(), &filter.tags))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query =
            query(Some(want.name), want.spec.visibility.as_deref(), &want.spec.tags).exact("owner", want.own_project);
        Ok(Identity { proof: Proof::ChosenId, ..named(want.name, &query) })
    }

    fn initial_notes(_spec: &Spec, inputs: &Inputs, created: bool) -> keelson_engine::Notes {
        // The count in the status may be that of an earlier image, deleted since.
        let fresh = json!(Attempts { count: 0, generation: inputs.generation });
        created.then(|| (ATTEMPTS_NOTE.into(), fresh)).into_iter().collect()
    }

    fn create(want: &Want<'_, Spec>, token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        let mut image = json!({
            "id": token,
            "name": want.name,
            "tags": spec.tags.0,
            "visibility": spec.visibility,
            "protected": spec.protected,
            "container_format": spec.content.as_ref().map(|content| content.container_format.as_deref().unwrap_or("bare")),
            "disk_format": spec.content.as_ref().map(|content| &content.disk_format),
        });
        if let Some(properties) = &spec.properties {
            properties.add_to(&mut image);
        }
        Ok(attributes(image))
    }

    /// The role that brings PCD's admin Glance may have converged only a moment ago.
    async fn admit(api: &Api, _want: &Want<'_, Spec>) -> Result<(), Halt> {
        if api.is_pcd() {
            api.refresh_catalog().await?;
        }
        Ok(())
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let (spec, inputs) = (want.spec, want.inputs);
        let diff = (Diff::default().field("name", "name", want.name, &have.name))
            .field("tags", "tags", spec.tags.sorted(), sorted(&have.tags))
            .field("protected", "protected", spec.protected.unwrap_or(false), have.protected)
            .if_set("visibility", "visibility", spec.visibility.as_ref(), &have.visibility);
        let update = diff.into_change(|attributes| {
            let replace = |(name, value)| json!({"op": "replace", "path": format!("/{name}"), "value": value});
            let patch = attributes.as_object().into_iter().flatten().map(replace).collect();
            let content_type = Some("application/openstack-images-v2.1-json-patch".into());
            Call { content_type, ..Call::patch(&["images", id], patch) }
        });
        let mut plan: Plan = update.into_iter().collect();
        if let Some(attempt) = Attempts::of(inputs).next(inputs.generation).filter(|_| have.awaits_content(inputs)) {
            let fields = vec![FieldChange { name: "content".into(), from: Value::Null, to: "downloaded".into() }];
            // First, so that a failing update cannot use up the attempts.
            plan.changes.insert(0, Change { fields, request: json!({"transfer": attempt.count}) });
            plan.notes.insert(ATTEMPTS_NOTE.into(), json!(attempt));
        }
        Ok(plan)
    }

    fn job(api: &Api, spec: &Spec, id: &str, request: &Value) -> Option<Job> {
        let attempt = request["transfer"].as_u64()?;
        Some(transfer::job(api.clone(), id.into(), spec.content.as_ref()?.download.clone(), attempt))
    }

    /// PCD keeps an image's content in a volume, and leaves that behind. It would pin its host's storage role.
    async fn sweep(api: &Api, id: &str) -> Result<(), Halt> {
        if !api.is_pcd() || api.endpoint(&Service::BLOCK_STORAGE).await.is_err() {
            return Ok(());
        }
        let volumes = match content_volumes(api, id).await {
            Err(error) if error.status == Some(403) => return Ok(()),
            listed => listed?,
        };
        let mut waits = Vec::new();
        for volume in &volumes {
            let id = volume["id"].as_str().unwrap_or_default();
            if !Volume::is_being_deleted(volume) {
                api.call(&Service::BLOCK_STORAGE, &Call::delete(&["volumes", id])).await?;
            }
            waits.push(Halt::polling(format!("Waiting for the image's volume {id} to be deleted")));
        }
        Halt::all(waits)
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        let mut assessment = available_if(have.status == "active");
        if spec.is_none() {
            return assessment;
        }
        have.tags.sort();
        let attempts = Attempts::of(inputs);
        assessment.fields.insert("downloadAttempts".into(), attempts.count.into());
        assessment.conditions.extend(downloading(inputs, have));
        assessment.warning =
            inputs.job.clone().and_then(Result::err).map(|failure| ("DownloadFailed", failure.message));
        if matches!(&*have.status, "killed" | "deleted" | "pending_delete") {
            assessment.halt = Some(Halt::unrecoverable(format!("Image is in {} state", have.status)));
        } else if have.awaits_content(inputs) && attempts.next(inputs.generation).is_none() {
            assessment.halt = Some(Halt::invalid(format!("Unable to download content after {MAX_ATTEMPTS} attempts")));
        }
        assessment
    }
}
