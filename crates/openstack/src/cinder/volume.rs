use crate::framework::prelude::*;

pub(crate) struct Volume;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// The size in GiB.
    #[schemars(range(min = 1), transform = immutable)]
    size: i32,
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

impl OpenStackKind for Volume {
    const DESCRIPTOR: Descriptor = descriptor!(VOLUME, "volume", "volumes");
    const DESCRIPTION: &'static str = "A Cinder volume.";
    const COLLECTION: Collection = Collection::new(Service::BLOCK_STORAGE, "volumes", "volume", "volumes")
        .detailed()
        .listed(Listed::WHOLE)
        .normalized(lift_image_id);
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
        Ok(diff.into_change(|body| Call::put(&["volumes", id], json!({"volume": body}))).into_iter().collect())
    }

    fn assess(_spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        let lagging = |server: &Mention| !have.attachments.iter().any(|attachment| attachment.server_id == server.by);
        let busy = inputs.mentions.iter().any(|server| server.busy || (lagging(server) && inputs.waited < CATCH_UP));
        let failed =
            have.status.starts_with("error").then(|| ("VolumeFault", format!("Cinder reports {}", have.status)));
        Assessment {
            halt: still_working(busy),
            warning: failed,
            ..available_if(matches!(&*have.status, "available" | "in-use"))
        }
    }

    fn lags(status: &Value, server: &Mention) -> bool {
        !status["resource"]["attachments"].as_array().into_iter().flatten().any(|it| it["serverID"] == server.by)
    }

    fn is_being_deleted(volume: &Value) -> bool {
        volume["status"] == "deleting"
    }
}
