//! The HostConfig kind: which interface carries which traffic.

use std::collections::BTreeMap;

use crate::framework::prelude::*;

pub(crate) struct HostConfig;

keelson_engine::text_type!(Interface, "minLength": 1, "maxLength": 64);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = keeps_its_name)]
#[schemars(transform = Rule(
    "self.networkLabels.exists(label, self.networkLabels[label] == self.tunnelingInterface)",
    "a network label has to point at tunnelingInterface",
))]
pub(crate) struct Spec {
    /// The name in resmgr. The object's name when unset.
    #[schemars(transform = immutable)]
    name: Option<Name>,
    /// The region's ClusterBlueprint.
    #[schemars(transform = immutable)]
    blueprint_ref: Ref,
    /// Carries management traffic.
    mgmt_interface: Interface,
    /// Carries VM consoles.
    vm_console_interface: Interface,
    /// Carries the checks of whether the host is alive.
    host_liveness_interface: Interface,
    /// Carries virtual networks.
    tunneling_interface: Interface,
    /// Carries images.
    imagelib_interface: Interface,
    /// Carries live migrations. Left alone when unset.
    live_migration_interface: Option<Interface>,
    /// The interface of each physical network. A Network's segments name these labels.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 64))]
    #[schemars(transform = Rule(
        "self.all(a, self.exists_one(b, self[a] == self[b]))",
        "an interface can carry only one label",
    ))]
    #[schemars(transform = Rule(
        "oldSelf.all(label, !(label in self) || self[label] == oldSelf[label])",
        "a label cannot be moved to another interface",
    ))]
    network_labels: BTreeMap<String, Interface>,
    /// The PCI addresses of GPUs. Left alone when unset.
    #[serde(rename = "gpuPCI")]
    #[schemars(length(max = 64), transform = set)]
    gpu_pci: Option<Vec<Word>>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Status {
    name: Option<String>,
    #[serde(rename(deserialize = "clusterName"))]
    blueprint: Option<String>,
    mgmt_interface: Option<String>,
    vm_console_interface: Option<String>,
    host_liveness_interface: Option<String>,
    tunneling_interface: Option<String>,
    imagelib_interface: Option<String>,
    live_migration_interface: Option<String>,
    network_labels: Option<BTreeMap<String, String>>,
    #[serde(rename(serialize = "gpuPCI"))]
    gpu_pci: Option<Vec<String>>,
}

/// The whole object, as POST and PUT take it.
fn body(want: &Want<'_, Spec>, mut stored: Value) -> Result<Value, Halt> {
    let spec = want.spec;
    let fields = json!({
        "name": want.name(spec.name.as_deref()),
        // Despite its name, this is the blueprint.
        "clusterName": want.inputs.id(BLUEPRINT, &spec.blueprint_ref)?,
        "mgmtInterface": spec.mgmt_interface,
        "vmConsoleInterface": spec.vm_console_interface,
        "hostLivenessInterface": spec.host_liveness_interface,
        "tunnelingInterface": spec.tunneling_interface,
        "imagelibInterface": spec.imagelib_interface,
        "liveMigrationInterface": spec.live_migration_interface,
        "gpuPci": spec.gpu_pci.as_ref().filter(|&wanted| texts(&json!(wanted)) != texts(&stored["gpuPci"])),
    });
    overlay(&mut stored, &fields);
    stored["networkLabels"] = json!(spec.network_labels);
    stored.as_object_mut().and_then(|fields| fields.remove("id"));
    Ok(stored)
}

#[async_trait]
impl PcdKind for HostConfig {
    const DESCRIPTOR: Descriptor = descriptor!(HOST_CONFIG, "hostconfig");
    const DESCRIPTION: &'static str = "Which of a host's interfaces carries which traffic.";
    const ID: &'static str = "The host config's ID.";
    const UNIQUE: bool = false;
    type Spec = Spec;
    type Filter = ByName;
    type Status = Status;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![Reference::to(BLUEPRINT, &*spec.blueprint_ref).at(keelson_engine::Stage::Always)]
    }

    fn search(filter: &ByName, _inputs: &Inputs) -> Result<Value, Halt> {
        Ok(json!({"name": filter.name}))
    }

    fn key(want: &Want<'_, Spec>) -> Result<Value, Halt> {
        Ok(json!({"name": want.name(want.spec.name.as_deref())}))
    }

    fn plan_create(want: &Want<'_, Spec>) -> Result<Plan, Halt> {
        Ok(Write::new(Endpoint::V2, Call::post(&[HOST_CONFIGS.path], body(want, Value::Null)?)).creating(None))
    }

    fn plan(want: &Want<'_, Spec>, have: &Resource) -> Result<Plan, Halt> {
        let body = body(want, have.body.clone())?;
        let fields = differences(&have.body, &body);
        Ok(Write::new(Endpoint::V2, Call::put(&[HOST_CONFIGS.path, &have.id], body)).changing(fields))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &Resource, _now: Timestamp) -> Result<Assessment, Halt> {
        Ok(available(understand::<Status>(have)?))
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        read_item(resmgr, HOST_CONFIGS, id).await
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        find_named(resmgr, HOST_CONFIGS, "/name", &query["name"]).await
    }

    /// resmgr deletes a host config that is in use, and its hosts can then never be given another.
    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt> {
        let users = find_named(resmgr, HOSTS, "/hostconfig_id", &json!(have.id)).await?;
        let users: Vec<_> = users.into_iter().map(|host| host.id).collect();
        wait_for_none("the host config to be unassigned from host", &users)?;
        remove(resmgr, Endpoint::V2, &[HOST_CONFIGS.path, &have.id]).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::{bodies, have, ready};

    #[test]
    fn an_update_sends_the_whole_object_without_its_id() {
        let mut spec = json!({
            "blueprintRef": "region", "mgmtInterface": "a", "vmConsoleInterface": "a", "hostLivenessInterface": "a",
            "imagelibInterface": "a", "tunnelingInterface": "b", "networkLabels": {"one": "b", "two": "c"},
            "gpuPCI": ["x", "y"],
        });
        let inputs = ready(&[(BLUEPRINT, "region")]);
        let mut stored = bodies::<HostConfig>(&spec, &inputs, None).remove(0);
        assert_eq!((text(&stored["name"]), text(&stored["clusterName"])), ("it", "region"));
        overlay(&mut stored, &json!({"later": 1, "gpuPci": ["y", "x"]}));
        let mut read = have("7", stored.clone());
        read.body["id"] = "7".into();
        assert!(bodies::<HostConfig>(&spec, &inputs, Some(&read)).is_empty());

        spec["networkLabels"] = json!({"one": "b"});
        stored["networkLabels"] = json!({"one": "b"});
        assert_eq!(bodies::<HostConfig>(&spec, &inputs, Some(&read)), [stored]);
    }
}
