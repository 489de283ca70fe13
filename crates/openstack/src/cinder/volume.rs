use keelson_engine::Notes;

use crate::framework::prelude::*;

pub(crate) struct Volume;

/// The note of the generation whose extension Cinder has accepted. If its scheduler then finds no room, the volume
/// merely goes back to how it was.
const EXTENDED: &str = "extendedAtGeneration";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = ImmutableUnless("size", "allowSizeChange"))]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// The size in GiB. Immutable without `allowSizeChange`.
    #[schemars(range(min = 1))]
    size: i32,
    /// Lets `size` grow. A volume never shrinks.
    allow_size_change: Option<bool>,
    /// The VolumeType. Cinder's default when unset.
    #[schemars(transform = immutable)]
    volume_type_ref: Option<Ref>,
    /// An Image to fill the volume from, which makes it bootable.
    #[schemars(transform = immutable)]
    image_ref: Option<Ref>,
    /// The availability zone to create the volume in.
    #[schemars(length(max = 255), transform = immutable)]
    availability_zone: Option<String>,
    /// The metadata to create the volume with.
    #[serde(default)]
    #[schemars(length(max = 64), transform = immutable)]
    metadata: Vec<NameValue>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    name: Option<Name>,
    description: Option<Description>,
    /// The size in GiB.
    #[schemars(range(min = 1))]
    size: Option<i32>,
    #[schemars(length(max = 255))]
    availability_zone: Option<String>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    size: i32,
    status: String,
    volume_type: String,
    availability_zone: IfSet,
    #[serde(deserialize_with = "flag")]
    bootable: bool,
    encrypted: bool,
    multiattach: bool,
    attachments: Vec<Attachment>,
    #[serde(deserialize_with = "name_values")]
    metadata: Vec<NameValue>,
    #[serde(rename(serialize = "imageID"))]
    image_id: IfSet,
    #[serde(rename(serialize = "snapshotID"))]
    snapshot_id: IfSet,
    #[serde(rename(serialize = "sourceVolID"))]
    source_volid: IfSet,
    #[serde(rename(serialize = "backupID"))]
    backup_id: IfSet,
    #[serde(rename(serialize = "consistencyGroupID"))]
    consistencygroup_id: IfSet,
    replication_status: IfSet,
    #[serde(rename(deserialize = "os-vol-host-attr:host"))]
    host: IfSet,
    #[serde(rename(deserialize = "os-vol-tenant-attr:tenant_id", serialize = "tenantID"))]
    tenant_id: IfSet,
    #[serde(rename(serialize = "userID"))]
    user_id: String,
    created_at: Time,
    updated_at: Time,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
struct Attachment {
    #[serde(rename(deserialize = "attachment_id", serialize = "attachmentID"))]
    id: String,
    #[serde(rename(serialize = "serverID"))]
    server_id: String,
    device: String,
    attached_at: Time,
}

fn lift_image_id(volume: &mut Value) {
    volume["image_id"] = volume["volume_image_metadata"]["image_id"].clone();
}

/// An empty zone is unset.
fn zone(zone: Option<&str>) -> Option<&str> {
    zone.filter(|zone| !zone.is_empty())
}

/// Whether to extend the volume now, or why it cannot have the size in its spec.
fn must_grow(spec: &Spec, inputs: &Inputs, have: &Observed) -> Result<bool, Halt> {
    let (wanted, size) = (spec.size, have.size);
    if spec.allow_size_change != Some(true) || !have.is_usable() || wanted == size {
        Ok(false)
    } else if wanted < size {
        Err(Halt::invalid(format!("the volume has {size} GiB and cannot shrink to {wanted}; set size to {size}")))
    } else if inputs.note(EXTENDED) == Some(inputs.generation) {
        let message = format!(
            "Cinder agreed to extend the volume to {wanted} GiB and then left it at {size}, usually for lack of room; \
             `openstack volume message list` has its reason. Any edit of the spec tries again"
        );
        Err(Halt::invalid(message).because("ResizeFailed"))
    } else {
        Ok(true)
    }
}

impl Observed {
    fn is_usable(&self) -> bool {
        matches!(&*self.status, "available" | "in-use")
    }
}

impl OpenStackKind for Volume {
    const DESCRIPTOR: Descriptor = descriptor!(VOLUME, "volume", "volumes");
    const DESCRIPTION: &'static str = "A Cinder volume.";
    const COLLECTION: Collection = Collection::new(Service::BLOCK_STORAGE, "volumes", "volume", "volumes")
        .detailed()
        .listed(Listed::WHOLE)
        .normalized(lift_image_id);
    // A size that was asked for and never reached can be taken back.
    const OBJECT_RULES: &'static [Rule] = &[Rule(
        "!has(self.spec.resource) || !has(oldSelf.spec.resource) || \
         self.spec.resource.size >= oldSelf.spec.resource.size || \
         (has(oldSelf.status) && has(oldSelf.status.resource) && has(oldSelf.status.resource.size) && \
         self.spec.resource.size >= oldSelf.status.resource.size)",
        "size cannot shrink",
    )];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(VOLUME_TYPE, &spec.volume_type_ref).unguarded(IMAGE, &spec.image_ref);
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok((Query::default().exact("name", &filter.name))
            .local("description", &filter.description)
            .local("size", filter.size)
            .local("availability_zone", zone(filter.availability_zone.as_deref())))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        // Cinder trims what it stores, and may fall back to another zone. A key that our own volume could fail
        // would hide it from us, so the zone is no part of it.
        let query = (Query::default().exact("name", want.name.trim()))
            .local("description", want.spec.description.as_deref().map(str::trim))
            .local("size", want.spec.size)
            .local("metadata", IfSet(as_map(&want.spec.metadata)));
        Ok(named(want.name.trim(), &query))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        Ok(attributes(json!({
            "name": want.name.trim(),
            "description": spec.description.as_deref().map(str::trim),
            "size": spec.size,
            "volume_type": want.id(VOLUME_TYPE, spec.volume_type_ref.as_ref())?,
            "imageRef": want.id(IMAGE, spec.image_ref.as_ref())?,
            "availability_zone": zone(spec.availability_zone.as_deref()),
            "metadata": IfSet(as_map(&spec.metadata)),
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let wanted = (want.name.trim(), want.spec.description.as_deref().map(str::trim));
        let diff = Diff::of_names(wanted, (have.name.trim(), have.description.trim()));
        let mut plan: Plan =
            diff.into_change(|body| Call::put(&["volumes", id], json!({"volume": body}))).into_iter().collect();
        if must_grow(want.spec, want.inputs, have) == Ok(true) {
            let call = Call {
                microversion: (have.status == "in-use").then(|| "volume 3.42".into()),
                ..Call::post(&["volumes", id, "action"], json!({"os-extend": {"new_size": want.spec.size}}))
            };
            let notes = Notes::from([(EXTENDED.into(), json!(want.inputs.generation))]);
            plan.changes.push(noting(change("size", have.size, want.spec.size, call), &notes));
        } else if have.size >= want.spec.size && want.inputs.notes.contains_key(EXTENDED) {
            plan.notes.insert(EXTENDED.into(), Value::Null);
        }
        Ok(plan)
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        let lagging = |server: &Mention| !have.attachments.iter().any(|attachment| attachment.server_id == server.by);
        let busy = inputs.mentions.iter().any(|server| server.busy || (lagging(server) && inputs.waited < CATCH_UP));
        let failed =
            have.status.starts_with("error").then(|| ("VolumeFault", format!("Cinder reports {}", have.status)));
        Assessment {
            halt: spec.and_then(|spec| must_grow(spec, inputs, have).err()).or(still_working(busy)),
            warning: failed,
            ..available_if(have.is_usable())
        }
    }

    fn lags(status: &Value, server: &Mention) -> bool {
        !status["resource"]["attachments"].as_array().into_iter().flatten().any(|it| it["serverID"] == server.by)
    }

    fn is_being_deleted(volume: &Value) -> bool {
        volume["status"] == "deleting"
    }
}
