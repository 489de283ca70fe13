//! The ClusterBlueprint kind. PUT stores null for whatever it leaves out, so an update starts from what was read.

pub(crate) mod storage;
#[cfg(test)]
mod tests;

use keelson_engine::{Policy, SECRET, Stage};
use keelson_openstack::VOLUME_TYPE;

use crate::framework::prelude::*;

pub(crate) struct ClusterBlueprint;

const BACKENDS: &str = "storageBackends";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = keeps_its_name)]
#[schemars(transform = Rule(
    "!has(self.imageLibraryStorage) || !has(self.imageLibraryVolumeTypeRef)",
    "imageLibraryStorage and imageLibraryVolumeTypeRef exclude each other",
))]
pub(crate) struct Spec {
    /// The name in resmgr. The object's name when unset.
    #[schemars(transform = immutable)]
    name: Option<Name>,
    /// The suffix of VM names inside the region.
    dns_domain_name: Option<Text>,
    /// How tenant networks are carried.
    virtual_networking: Option<VirtualNetworking>,
    /// Where images are kept, such as the name of a volume type.
    image_library_storage: Option<Text>,
    /// The VolumeType in which images are kept.
    image_library_volume_type_ref: Option<Ref>,
    /// Whether every image library host sees that storage.
    image_library_shared_storage: Option<bool>,
    /// The folder for ephemeral disks on each hypervisor.
    vm_storage: Option<Text>,
    /// Whether every hypervisor sees that folder.
    instance_shared_storage: Option<bool>,
    /// The address of VM consoles. Empty text clears it.
    #[serde(rename = "vncFloatingIP")]
    vnc_floating_ip: Option<Text>,
    /// By backend name and then by configuration name: `driver`, its options in `config`, and in `configFrom`
    /// those from Secrets, each as `secretName`, `key` and `format`. When set, it replaces the region's backends.
    storage_backends: Option<storage::Backends>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct VirtualNetworking {
    /// Whether projects can create their own networks.
    enabled: Option<bool>,
    /// `vlan`, `vxlan` or `geneve`.
    underlay_type: Option<String>,
    /// The segmentation IDs to use, as `low:high`.
    vnid_range: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    name: String,
    dns_domain_name: Option<String>,
    virtual_networking: Option<VirtualNetworking>,
    image_library_storage: Option<String>,
    image_library_shared_storage: Option<bool>,
    vm_storage: Option<String>,
    instance_shared_storage: Option<bool>,
    #[serde(rename = "vncFloatingIP")]
    vnc_floating_ip: Option<String>,
    /// Without their options, which hold passwords.
    storage_backends: Vec<storage::Summary>,
}

/// `stored`, with what the spec sets.
fn body(want: &Want<'_, Spec>, stored: &Value) -> Result<Value, Halt> {
    let spec = want.spec;
    let library = match &spec.image_library_volume_type_ref {
        Some(volume_type) => Some(want.inputs.field(VOLUME_TYPE, volume_type, "name")?),
        None => spec.image_library_storage.as_deref().map(str::to_owned),
    };
    let mut body = stored.clone();
    let fields = json!({
        "name": want.name(spec.name.as_deref()),
        "dnsDomainName": spec.dns_domain_name,
        "virtualNetworking": spec.virtual_networking,
        "imageLibraryStorage": library,
        "imageLibrarySharedStorage": spec.image_library_shared_storage,
        "vmStorage": spec.vm_storage,
        "instanceSharedStorage": spec.instance_shared_storage,
        "vncFloatingIp": spec.vnc_floating_ip,
    });
    overlay(&mut body, &fields);
    if let Some(backends) = &spec.storage_backends {
        body[BACKENDS] = storage::resolve(backends, want.inputs, &stored[BACKENDS])?;
    }
    Ok(body)
}

/// Adds what resmgr requires and has no default for.
fn write(call: fn(&[&str], Value) -> Call, path: &[&str], mut body: Value) -> Write {
    for (name, required) in
        [("networkingType", json!("ovn")), ("enableDistributedRouting", json!(true)), (BACKENDS, json!({}))]
    {
        if body[name].is_null() || body[name] == "" {
            body[name] = required;
        }
    }
    Write { confidential: storage::options(&body[BACKENDS]), ..Write::new(Endpoint::V2, call(path, body)) }
}

#[async_trait]
impl PcdKind for ClusterBlueprint {
    const DESCRIPTOR: Descriptor = descriptor!(BLUEPRINT, "clusterblueprint");
    const DESCRIPTION: &'static str = "The region's networking and storage. A field that is unset is left alone, and \
                                       deleting the object keeps the blueprint unless `onDelete` is `delete`.";
    const ID: &'static str = "The blueprint's name.";
    const ONE_AT_A_TIME: bool = true;
    const DEFAULT_POLICY: Policy = Policy::ManageThenDetach;
    type Spec = Spec;
    type Filter = ByName;
    type Status = Status;

    fn refine_schema(spec: &mut Value) {
        // Set here because the status shares the type, and has to take whatever resmgr says.
        let limits = json!({
            "underlayType": {"enum": ["vlan", "vxlan", "geneve"]},
            "vnidRange": {"pattern": "^[0-9]{1,8}:[0-9]{1,8}$"},
        });
        overlay(&mut spec["properties"]["resource"]["properties"]["virtualNetworking"]["properties"], &limits);
    }

    fn references(spec: &Spec) -> Vec<Reference> {
        let volume_type = spec.image_library_volume_type_ref.iter().map(|name| Reference::to(VOLUME_TYPE, &**name));
        let secrets = spec.storage_backends.iter().flat_map(storage::secret_names).map(|it| Reference::to(SECRET, it));
        volume_type.chain(secrets).map(|reference| reference.at(Stage::Always)).collect()
    }

    fn search(filter: &ByName, _inputs: &Inputs) -> Result<Value, Halt> {
        Ok(json!({"name": filter.name}))
    }

    fn key(want: &Want<'_, Spec>) -> Result<Value, Halt> {
        Ok(json!({"name": want.name(want.spec.name.as_deref())}))
    }

    /// POST drops `vncFloatingIp`, which the update that follows then sets.
    fn plan_create(want: &Want<'_, Spec>) -> Result<Plan, Halt> {
        let unset = json!({
            "dnsDomainName": "", "virtualNetworking": null, "imageLibraryStorage": "", "vmStorage": "",
            "imageLibrarySharedStorage": false, "instanceSharedStorage": false,
        });
        let name = want.name(want.spec.name.as_deref());
        Ok(write(Call::post, &[BLUEPRINTS.path], body(want, &unset)?).creating(Some(name)))
    }

    fn plan(want: &Want<'_, Spec>, have: &Resource) -> Result<Plan, Halt> {
        same_name(want.name(want.spec.name.as_deref()), have)?;
        let mut body = body(want, &have.body)?;
        // Dropping a configuration comes last and alone, since its hosts may first have to move to a new one.
        let mut keeping = body.clone();
        let mut dropped = storage::put_back_dropped(&mut keeping[BACKENDS], &have.body[BACKENDS]);
        if !dropped.is_empty() && !differences(&have.body, &keeping).is_empty() {
            (body, dropped) = (keeping, Vec::new());
        }
        let shown = |change: keelson_engine::FieldChange| match &*change.name {
            BACKENDS => field(BACKENDS, storage::summarize(&change.from), storage::summarize(&change.to)),
            "vncFloatingIp" => field("vncFloatingIP", change.from, change.to),
            _ => change,
        };
        let fields = differences(&have.body, &body).into_iter().map(shown).collect();
        let mut write = write(Call::put, &[BLUEPRINTS.path, &have.id], body);
        // A refusal could quote the old password as well as the new.
        write.confidential = json!([write.confidential, storage::options(&have.body[BACKENDS])]);
        Ok(Write { context: json!(dropped), ..write }.changing(fields))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &Resource, _now: Timestamp) -> Result<Assessment, Halt> {
        let body = &have.body;
        Ok(available(Status {
            name: have.id.clone(),
            dns_domain_name: nonempty(&body["dnsDomainName"]),
            virtual_networking: VirtualNetworking::deserialize(&body["virtualNetworking"]).ok(),
            image_library_storage: nonempty(&body["imageLibraryStorage"]),
            image_library_shared_storage: body["imageLibrarySharedStorage"].as_bool(),
            vm_storage: nonempty(&body["vmStorage"]),
            instance_shared_storage: body["instanceSharedStorage"].as_bool(),
            vnc_floating_ip: nonempty(&body["vncFloatingIp"]),
            storage_backends: storage::summarize(&body[BACKENDS]),
        }))
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        read_item(resmgr, BLUEPRINTS, id).await
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        find_named(resmgr, BLUEPRINTS, "/name", &query["name"]).await
    }

    /// resmgr accepts a second blueprint, which then cannot be changed.
    async fn admit(resmgr: &Resmgr, _want: &Want<'_, Spec>) -> Result<(), Halt> {
        resmgr.list(BLUEPRINTS).await?.first().map_or(Ok(()), |other| {
            Err(Halt::polling(format!(
                "The region already has the blueprint {}, and can have only one. Import it, or use its name",
                text(&other["name"])
            )))
        })
    }

    async fn admit_update(resmgr: &Resmgr, write: &Write) -> Result<(), Halt> {
        storage::wait_until_unserved(resmgr, &texts(&write.context)).await
    }

    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt> {
        let mut users = resmgr.list(HOST_CONFIGS).await?;
        users.retain(|config| config["clusterName"] == have.id);
        users.extend(resmgr.list(CLUSTERS).await?);
        let names = texts(&users.iter().map(|user| user["name"].clone()).collect());
        if !users.is_empty() {
            let names = names.join(", ");
            return Err(Halt::polling(format!(
                "Waiting for the region's host configs and clusters to be deleted: {names}"
            )));
        }
        remove(resmgr, Endpoint::V2, &[BLUEPRINTS.path, &have.id]).await
    }
}
