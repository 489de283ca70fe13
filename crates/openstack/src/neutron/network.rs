use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct Network;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// Whether the network is up. True when unset.
    admin_state_up: Option<bool>,
    /// The DNS domain of the network's ports.
    #[schemars(transform = immutable, pattern(r"^[A-Za-z0-9]{1,63}(.[A-Za-z0-9-]{1,63})*(.[A-Za-z]{2,63})*.?$"))]
    dns_domain: Option<Text>,
    /// The maximum transmission unit. Left alone when unset.
    #[schemars(range(min = 68, max = 9216))]
    mtu: Option<i32>,
    /// The default for new ports. Left alone when unset.
    port_security_enabled: Option<bool>,
    /// Whether routers and floating IPs can use the network to reach outside. Left alone when unset.
    external: Option<bool>,
    /// Whether every project can use the network. False when unset.
    shared: Option<bool>,
    /// The availability zones to prefer.
    #[serde(default)]
    #[schemars(length(max = 64), transform = set, transform = immutable)]
    availability_zone_hints: Vec<Text>,
    /// The Project to create the network in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    #[serde(flatten)]
    common: CommonFilter,
    /// Whether the network is external.
    external: Option<bool>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    status: String,
    tags: Vec<String>,
    admin_state_up: bool,
    #[serde(rename(deserialize = "router:external"))]
    external: bool,
    shared: bool,
    mtu: i32,
    port_security_enabled: bool,
    dns_domain: IfSet,
    /// Visible to admins.
    provider: Option<Provider>,
    subnets: Vec<String>,
    availability_zone_hints: Vec<String>,
    revision_number: Option<i64>,
    created_at: Time,
    updated_at: Time,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
struct Provider {
    network_type: String,
    physical_network: String,
    #[serde(rename(serialize = "segmentationID"))]
    segmentation_id: IfSet<i32>,
}

impl OpenStackKind for Network {
    const DESCRIPTOR: Descriptor = descriptor!(NETWORK, "network", "networks");
    const DESCRIPTION: &'static str = "A Neutron network.";
    const COLLECTION: Collection = collection("networks", "network", "networks").normalized(gather_provider);
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(PROJECT, &spec.project_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(PROJECT, &filter.common.project_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok(filter.common.query(inputs)?.exact("router:external", filter.external))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(named(want.name, &in_project(want, want.spec.project_ref.as_ref())?.exact("name", want.name)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        Ok(attributes(json!({
            "name": want.name,
            "description": spec.description,
            "project_id": want.id(PROJECT, spec.project_ref.as_ref())?,
            "admin_state_up": spec.admin_state_up,
            "dns_domain": spec.dns_domain,
            "mtu": spec.mtu,
            "port_security_enabled": spec.port_security_enabled,
            "router:external": spec.external,
            "shared": spec.shared,
            "availability_zone_hints": spec.availability_zone_hints,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let spec = want.spec;
        let diff = Diff::of_names((want.name, spec.description.as_deref()), (&have.name, &have.description))
            .field("adminStateUp", "admin_state_up", spec.admin_state_up.unwrap_or(true), have.admin_state_up)
            .field("shared", "shared", spec.shared.unwrap_or(false), have.shared)
            .if_set("mtu", "mtu", spec.mtu, have.mtu)
            .if_set("external", "router:external", spec.external, have.external)
            .if_set(
                "portSecurityEnabled",
                "port_security_enabled",
                spec.port_security_enabled,
                have.port_security_enabled,
            );
        Ok(update(&Self::COLLECTION, id, have.revision_number, diff, (&spec.tags, &have.tags)))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &mut Observed) -> Assessment {
        available_if(have.status == "ACTIVE")
    }
}

fn gather_provider(network: &mut Value) {
    if network["provider:network_type"].is_string() {
        let fields = ["network_type", "physical_network", "segmentation_id"];
        let provider = fields.iter().filter_map(|&it| Some((it, network.get(format!("provider:{it}"))?.clone())));
        network["provider"] = provider.collect();
    }
}
