use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct Network;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("has(self.segments) == has(oldSelf.segments)", "segments is immutable"))]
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
    /// What carries a provider network. Needs the admin role.
    #[serde(default)]
    #[schemars(length(min = 1, max = 32), transform = immutable)]
    segments: Vec<Segment>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("self.networkType != 'flat' || !has(self.segmentationID)", "a flat segment has no segmentationID"))]
struct Segment {
    /// Such as `flat`, `vlan`, `vxlan` or `geneve`.
    #[schemars(length(min = 1, max = 32))]
    network_type: String,
    /// The physical network of a `flat` or `vlan` segment. On PCD, a label of a HostConfig.
    #[schemars(length(min = 1, max = 64))]
    physical_network: Option<String>,
    /// The VLAN or tunnel ID. Neutron picks one when unset.
    #[serde(rename = "segmentationID")]
    #[schemars(range(min = 1))]
    segmentation_id: Option<i32>,
}

impl Segment {
    fn attributes(&self) -> Value {
        json!({
            "provider:network_type": self.network_type,
            "provider:physical_network": self.physical_network,
            "provider:segmentation_id": self.segmentation_id,
        })
    }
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
    /// In place of `provider`, when there are several.
    segments: Vec<Provider>,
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
        let mut network = json!({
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
        });
        // OVN refuses a list of one.
        let provider = match &spec.segments[..] {
            [only] => only.attributes(),
            several => json!({"segments": several.iter().map(Segment::attributes).collect::<Value>()}),
        };
        for (name, value) in provider.as_object().into_iter().flatten() {
            network[name] = value.clone();
        }
        Ok(attributes(network))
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
    let provider = |segment: &Value| -> Value {
        let fields = ["network_type", "physical_network", "segmentation_id"];
        fields.iter().filter_map(|&it| Some((it, segment.get(format!("provider:{it}"))?.clone()))).collect()
    };
    if network["provider:network_type"].is_string() {
        network["provider"] = provider(network);
    }
    for segment in network.get_mut("segments").and_then(Value::as_array_mut).into_iter().flatten() {
        *segment = provider(segment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::created;

    #[test]
    fn one_segment_goes_at_the_top_and_several_in_a_list() {
        let create = |segments: Value| created::<Network>(&json!({"segments": segments}), &Inputs::default());
        let flat = json!({"networkType": "flat", "physicalNetwork": "p"});
        assert_eq!(create(json!([])), json!({"name": "it"}));
        assert_eq!(
            create(json!([flat])),
            json!({"name": "it", "provider:network_type": "flat", "provider:physical_network": "p"})
        );
        assert_eq!(
            create(json!([flat, {"networkType": "geneve", "segmentationID": 7}])),
            json!({"name": "it", "segments": [
                {"provider:network_type": "flat", "provider:physical_network": "p"},
                {"provider:network_type": "geneve", "provider:segmentation_id": 7},
            ]})
        );
    }
}
