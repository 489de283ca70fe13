use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct Port;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = Rule(
        "self.portSecurity != 'Disabled' || !has(self.securityGroupRefs)",
        "securityGroupRefs must be empty when portSecurity is set to Disabled"
    ),
    transform = Rule(
        "self.portSecurity != 'Disabled' || !has(self.allowedAddressPairs)",
        "allowedAddressPairs must be empty when portSecurity is set to Disabled"
    )
)]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// The Network that the port is on.
    #[schemars(transform = immutable)]
    network_ref: Ref,
    /// The port's addresses. With none, it gets no address.
    #[serde(default)]
    #[schemars(length(max = 128), transform = immutable)]
    addresses: Vec<Address>,
    /// Whether the port is up.
    #[schemars(extend("default" = true))]
    admin_state_up: Option<bool>,
    /// Further addresses that the port may send from.
    #[serde(default)]
    #[schemars(length(max = 128))]
    allowed_address_pairs: Vec<AddressPair>,
    /// The complete set of SecurityGroups. With none, not even the default group applies.
    #[serde(default)]
    #[schemars(length(max = 64), transform = set)]
    security_group_refs: Vec<Ref>,
    /// Whether security groups and anti-spoofing apply. `Inherit` takes the network's setting.
    #[serde(default)]
    #[schemars(
        extend("default" = "Inherit"),
        transform = Rule("self != 'Inherit' || oldSelf == 'Inherit'", "portSecurity cannot be changed to Inherit")
    )]
    port_security: PortSecurity,
    /// The kind of virtual NIC, such as `normal` or `direct`. Left alone when unset.
    #[schemars(length(max = 64))]
    vnic_type: Option<String>,
    /// The MAC address to create the port with.
    #[schemars(length(max = 32))]
    mac_address: Option<String>,
    /// The host to bind the port to.
    #[serde(rename = "hostID")]
    #[schemars(transform = immutable)]
    host_id: Option<Host>,
    /// Whether an SR-IOV function is trusted. Left alone when unset.
    #[serde(rename = "trustedVIF")]
    trusted_vif: Option<bool>,
    /// Whether an SR-IOV function follows the state of its uplink.
    #[schemars(transform = immutable)]
    propagate_uplink_status: Option<bool>,
    /// Further attributes of the create call.
    #[serde(default)]
    #[schemars(length(max = 128), transform = KeyedBy("key"), transform = immutable)]
    value_specs: Vec<ValueSpec>,
    /// The Project to create the port in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Address {
    /// The Subnet to take the address from.
    subnet_ref: Ref,
    /// Neutron chooses when unset.
    ip: Option<Ip>,
}

#[derive(Deserialize, JsonSchema)]
struct AddressPair {
    /// An address or a prefix.
    ip: Ip,
    /// The port's own when unset.
    #[schemars(length(min = 1, max = 17))]
    mac: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
enum PortSecurity {
    Enabled,
    Disabled,
    #[default]
    Inherit,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    extend("minProperties" = 1, "maxProperties" = 1),
    transform = Rule("(has(self.id) && self.id != '') != has(self.serverRef)", "exactly one of id or serverRef must be set")
)]
struct Host {
    /// The host's ID.
    #[schemars(length(max = 36))]
    id: Option<String>,
    /// A Server whose `status.resource.hostID` to use.
    server_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
struct ValueSpec {
    key: Text,
    #[schemars(length(max = 255))]
    value: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    #[serde(flatten)]
    common: CommonFilter,
    /// The Network that the port is on.
    network_ref: Option<Ref>,
    admin_state_up: Option<bool>,
    #[schemars(length(max = 32))]
    mac_address: Option<String>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "networkID"))]
    network_id: String,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    status: String,
    tags: Vec<String>,
    admin_state_up: bool,
    mac_address: String,
    #[serde(rename(serialize = "deviceID"))]
    device_id: IfSet,
    device_owner: IfSet,
    #[serde(rename(deserialize = "binding:vnic_type"))]
    vnic_type: String,
    #[serde(rename(deserialize = "binding:host_id", serialize = "hostID"))]
    host_id: String,
    port_security_enabled: bool,
    #[serde(rename(serialize = "trustedVIF"))]
    trusted: Option<bool>,
    propagate_uplink_status: Option<bool>,
    security_groups: Vec<String>,
    #[serde(rename(serialize = "fixedIPs"))]
    fixed_ips: Vec<FixedIp>,
    allowed_address_pairs: Vec<ObservedPair>,
    revision_number: Option<i64>,
    created_at: Time,
    updated_at: Time,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct FixedIp {
    #[serde(rename(deserialize = "ip_address"))]
    ip: String,
    #[serde(rename(serialize = "subnetID"))]
    subnet_id: String,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct ObservedPair {
    #[serde(rename(deserialize = "ip_address"))]
    ip: String,
    #[serde(rename(deserialize = "mac_address"))]
    mac: String,
}

/// As Neutron spells it. An empty one is unset.
fn mac(address: Option<&str>) -> Option<String> {
    address.filter(|address| !address.is_empty()).map(|address| address.to_lowercase().replace('-', ":"))
}

impl AddressPair {
    fn matches(&self, have: &ObservedPair) -> bool {
        canonical(&self.ip) == canonical(&have.ip)
            && (self.mac.is_none() || mac(self.mac.as_deref()) == mac(Some(&have.mac)))
    }
}

impl Spec {
    fn port_security(&self) -> Option<bool> {
        match self.port_security {
            PortSecurity::Enabled => Some(true),
            PortSecurity::Disabled => Some(false),
            PortSecurity::Inherit => None,
        }
    }

    fn vnic_type(&self) -> Option<&str> {
        self.vnic_type.as_deref().filter(|vnic_type| !vnic_type.is_empty())
    }

    fn security_groups<'a>(&self, inputs: &'a Inputs) -> Result<Vec<&'a str>, Halt> {
        let ids: Result<Vec<_>, _> =
            self.security_group_refs.iter().map(|name| inputs.id(SECURITY_GROUP, name)).collect();
        ids.map(sorted)
    }

    fn address_pairs(&self) -> Vec<Value> {
        let pair = |pair: &AddressPair| attributes(json!({"ip_address": canonical(&pair.ip), "mac_address": pair.mac}));
        self.allowed_address_pairs.iter().map(pair).collect()
    }
}

impl OpenStackKind for Port {
    const DESCRIPTOR: Descriptor = descriptor!(PORT, "port", "ports");
    const DESCRIPTION: &'static str = "A Neutron port.";
    const COLLECTION: Collection = collection("ports", "port", "ports");
    const COLUMNS: &'static [Column] = &[("Addresses", ".status.resource.fixedIPs[*].ip")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references
            .guarded(NETWORK, [&spec.network_ref])
            .guarded(SUBNET, spec.addresses.iter().map(|address| &address.subnet_ref))
            .guarded_at(Stage::Always, SECURITY_GROUP, &spec.security_group_refs)
            .guarded(PROJECT, &spec.project_ref)
            .unguarded(SERVER, spec.host_id.iter().flat_map(|host| &host.server_ref));
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(NETWORK, &filter.network_ref).unguarded(PROJECT, &filter.common.project_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok((filter.common.query(inputs)?)
            .exact("network_id", inputs.optional_id(NETWORK, filter.network_ref.as_deref())?)
            .exact("admin_state_up", filter.admin_state_up)
            .exact("mac_address", mac(filter.mac_address.as_deref())))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let network = want.inputs.id(NETWORK, &want.spec.network_ref)?;
        let mac = mac(want.spec.mac_address.as_deref());
        let query =
            in_project(want, want.spec.project_ref.as_ref())?.exact("name", want.name).exact("network_id", network);
        Ok(Identity {
            unique: mac.is_some(),
            ..named(&format!("{network}/{}", want.name), &query.exact("mac_address", mac))
        })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let (spec, inputs) = (want.spec, want.inputs);
        let host = match &spec.host_id {
            Some(Host { server_ref: Some(server), .. }) => Some(inputs.field(SERVER, server, "hostID")?),
            host => host.as_ref().and_then(|host| host.id.clone()),
        };
        let mut port = attributes(json!({
            "name": want.name,
            "description": spec.description,
            "network_id": inputs.id(NETWORK, &spec.network_ref)?,
            "project_id": want.id(PROJECT, spec.project_ref.as_ref())?,
            "admin_state_up": spec.admin_state_up,
            "allowed_address_pairs": spec.address_pairs(),
            "port_security_enabled": spec.port_security(),
            "binding:vnic_type": spec.vnic_type(),
            "binding:host_id": host,
            "mac_address": mac(spec.mac_address.as_deref()),
            "trusted": spec.trusted_vif,
            "propagate_uplink_status": spec.propagate_uplink_status,
        }));
        // Left out, these two would get the port an address and the default group.
        port["security_groups"] = json!(spec.security_groups(inputs)?);
        let fixed_ip = |it: &Address| {
            Ok(attributes(json!({"subnet_id": inputs.id(SUBNET, &it.subnet_ref)?, "ip_address": it.ip})))
        };
        port["fixed_ips"] = spec.addresses.iter().map(fixed_ip).collect::<Result<_, Halt>>()?;
        for ValueSpec { key: Text(key), value } in &spec.value_specs {
            if port.get(key).is_some() || key == "shared" || key == "tenant_id" {
                return Err(Halt::invalid(format!(
                    "invalid configuration creating resource: valueSpecs cannot set {key}"
                )));
            }
            port[key] = json!(value);
        }
        Ok(port)
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let spec = want.spec;
        let (wanted_pairs, pairs) = (&spec.allowed_address_pairs, &have.allowed_address_pairs);
        let same_pairs = wanted_pairs.iter().all(|want| pairs.iter().any(|have| want.matches(have)))
            && pairs.iter().all(|have| wanted_pairs.iter().any(|want| want.matches(have)));
        let diff = Diff::of_names((want.name, spec.description.as_deref()), (&have.name, &have.description))
            .field("adminStateUp", "admin_state_up", spec.admin_state_up.unwrap_or(true), have.admin_state_up)
            .field(
                "securityGroupRefs",
                "security_groups",
                spec.security_groups(want.inputs)?,
                sorted(&have.security_groups),
            )
            .when(!same_pairs, "allowedAddressPairs", "allowed_address_pairs", spec.address_pairs(), pairs)
            .if_set("portSecurity", "port_security_enabled", spec.port_security(), have.port_security_enabled)
            .if_set("vnicType", "binding:vnic_type", spec.vnic_type(), &have.vnic_type)
            .if_set("trustedVIF", "trusted", spec.trusted_vif, have.trusted);
        Ok(update(&Self::COLLECTION, id, have.revision_number, diff, (&spec.tags, &have.tags)))
    }

    fn assess(_spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        // The status follows an attachment or a detachment only after a while, and for some ports never.
        let lagging = match inputs.mentions.first() {
            Some(server) => *have.device_id != server.by || (have.admin_state_up && have.status != "ACTIVE"),
            None => have.status == "ACTIVE" && have.device_owner.is_empty() && have.host_id.is_empty(),
        };
        let busy = inputs.mentions.iter().any(|server| server.busy) || (lagging && inputs.waited < CATCH_UP);
        Assessment { halt: still_working(busy), ..available_if(matches!(&*have.status, "ACTIVE" | "DOWN")) }
    }

    fn lags(status: &Value, server: &Mention) -> bool {
        status["resource"]["deviceID"] != server.by
    }
}
