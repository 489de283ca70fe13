use keelson_engine::{Companion, KindId};

use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct Subnet;

one_of!(Ipv6Mode: "slaac dhcpv6-stateful dhcpv6-stateless");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// The Network that the subnet is part of.
    #[schemars(transform = immutable)]
    network_ref: Ref,
    /// The IP version.
    #[schemars(extend("enum" = [4, 6]), transform = immutable)]
    ip_version: i32,
    /// The subnet's addresses.
    #[schemars(transform = immutable)]
    cidr: Cidr,
    /// The ranges that ports get addresses from. Left alone when unset.
    #[serde(default)]
    #[schemars(length(max = 32))]
    allocation_pools: Vec<Pool>,
    /// The default gateway. Left alone when unset.
    gateway: Option<Gateway>,
    /// Whether DHCP is offered. True when unset.
    #[serde(rename = "enableDHCP")]
    enable_dhcp: Option<bool>,
    /// The name servers to offer, in order.
    #[serde(default)]
    #[schemars(length(max = 16), transform = set)]
    dns_nameservers: Vec<Ip>,
    /// Whether fixed addresses are published in DNS.
    #[serde(rename = "dnsPublishFixedIP")]
    #[schemars(transform = immutable)]
    dns_publish_fixed_ip: Option<bool>,
    /// The static routes to offer.
    #[serde(default)]
    #[schemars(length(max = 256))]
    host_routes: Vec<Route>,
    /// How IPv6 hosts are configured.
    #[schemars(transform = immutable)]
    ipv6: Option<Ipv6>,
    /// A Router to attach the subnet to, through a RouterInterface named `<object name>-subnet`.
    #[schemars(transform = immutable)]
    router_ref: Option<Ref>,
    /// The Project to create the subnet in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Pool {
    start: Ip,
    end: Ip,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Route {
    destination: Cidr,
    #[serde(alias = "nexthop")]
    next_hop: Ip,
}

#[derive(Deserialize, JsonSchema)]
struct Gateway {
    /// `None` for no gateway, `Automatic` to let Neutron choose, or `IP` for the address in `ip`.
    r#type: GatewayType,
    ip: Option<Ip>,
}

#[derive(Deserialize, JsonSchema)]
enum GatewayType {
    None,
    Automatic,
    #[serde(rename = "IP")]
    Ip,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("minProperties" = 1))]
struct Ipv6 {
    /// How hosts get addresses.
    address_mode: Option<Ipv6Mode>,
    /// What router advertisements say.
    ra_mode: Option<Ipv6Mode>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    #[serde(flatten)]
    common: CommonFilter,
    /// The Network that the subnet is part of.
    network_ref: Option<Ref>,
    #[schemars(extend("enum" = [4, 6]))]
    ip_version: Option<i32>,
    cidr: Option<Cidr>,
    #[serde(rename = "gatewayIP")]
    gateway_ip: Option<Ip>,
    ipv6: Option<Ipv6>,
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
    tags: Vec<String>,
    cidr: String,
    ip_version: i32,
    #[serde(rename(serialize = "gatewayIP"))]
    gateway_ip: String,
    #[serde(rename(serialize = "enableDHCP"))]
    enable_dhcp: bool,
    #[serde(rename(serialize = "dnsPublishFixedIP"))]
    dns_publish_fixed_ip: bool,
    ipv6_address_mode: IfSet,
    #[serde(rename(serialize = "ipv6RAMode"))]
    ipv6_ra_mode: IfSet,
    allocation_pools: Vec<Pool>,
    host_routes: Vec<Route>,
    dns_nameservers: Vec<String>,
    revision_number: Option<i64>,
    #[serde(rename(serialize = "subnetPoolID"))]
    subnetpool_id: Unreported<String>,
    created_at: Unreported<Time>,
    updated_at: Unreported<Time>,
}

impl Spec {
    /// `None` leaves the gateway to Neutron, and null asks for none.
    fn gateway(&self) -> Result<Option<Value>, Halt> {
        match &self.gateway {
            None | Some(Gateway { r#type: GatewayType::Automatic, .. }) => Ok(None),
            Some(Gateway { r#type: GatewayType::None, .. }) => Ok(Some(Value::Null)),
            Some(Gateway { ip: Some(ip), .. }) => Ok(Some(canonical(ip).into())),
            Some(Gateway { ip: None, .. }) => Err(Halt::invalid("gateway.ip is required when gateway.type is IP")),
        }
    }
}

fn pools(pools: &[Pool]) -> Vec<Value> {
    let pairs = sorted(pools.iter().map(|pool| (canonical(&pool.start), canonical(&pool.end))));
    pairs.iter().map(|(start, end)| json!({"start": start, "end": end})).collect()
}

fn routes(routes: &[Route]) -> Vec<Value> {
    let pairs = sorted(routes.iter().map(|route| (network_of(&route.destination), canonical(&route.next_hop))));
    pairs.iter().map(|(destination, hop)| json!({"destination": destination, "nexthop": hop})).collect()
}

impl OpenStackKind for Subnet {
    const DESCRIPTOR: Descriptor = descriptor!(SUBNET, "subnet", "subnets");
    const DESCRIPTION: &'static str = "A Neutron subnet.";
    const COLLECTION: Collection = collection("subnets", "subnet", "subnets");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references
            .guarded(NETWORK, [&spec.network_ref])
            .guarded(ROUTER, &spec.router_ref)
            .guarded(PROJECT, &spec.project_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(NETWORK, &filter.network_ref).unguarded(PROJECT, &filter.common.project_ref);
    }

    const COMPANION_KINDS: &'static [KindId] = &[ROUTER_INTERFACE];

    fn companions(name: &str, spec: &Spec) -> Vec<Companion> {
        let wanted =
            spec.router_ref.as_ref().map(|router| json!({"type": "Subnet", "routerRef": router, "subnetRef": name}));
        vec![Companion { kind: ROUTER_INTERFACE, name: format!("{name}-subnet"), spec: wanted }]
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok((filter.common.query(inputs)?)
            .exact("network_id", inputs.optional_id(NETWORK, filter.network_ref.as_deref())?)
            .exact("ip_version", filter.ip_version)
            .exact("cidr", filter.cidr.as_deref().map(network_of))
            .exact("gateway_ip", filter.gateway_ip.as_deref().map(canonical))
            .exact("ipv6_address_mode", filter.ipv6.as_ref().map(|ipv6| &ipv6.address_mode))
            .exact("ipv6_ra_mode", filter.ipv6.as_ref().map(|ipv6| &ipv6.ra_mode)))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let network = want.inputs.id(NETWORK, &want.spec.network_ref)?;
        let query = in_project(want, want.spec.project_ref.as_ref())?
            .exact("name", want.name)
            .exact("network_id", network)
            .exact("cidr", network_of(&want.spec.cidr));
        Ok(Identity { unique: true, ..named(&format!("{network}/{}", want.name), &query) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        let mut subnet = attributes(json!({
            "name": want.name,
            "description": spec.description,
            "network_id": want.inputs.id(NETWORK, &spec.network_ref)?,
            "project_id": want.id(PROJECT, spec.project_ref.as_ref())?,
            "ip_version": spec.ip_version,
            "cidr": network_of(&spec.cidr),
            "allocation_pools": pools(&spec.allocation_pools),
            "enable_dhcp": spec.enable_dhcp,
            "dns_nameservers": spec.dns_nameservers,
            "dns_publish_fixed_ip": spec.dns_publish_fixed_ip,
            "host_routes": routes(&spec.host_routes),
            "ipv6_address_mode": spec.ipv6.as_ref().map(|ipv6| &ipv6.address_mode),
            "ipv6_ra_mode": spec.ipv6.as_ref().map(|ipv6| &ipv6.ra_mode),
        }));
        if let Some(gateway) = spec.gateway()? {
            subnet["gateway_ip"] = gateway;
        }
        Ok(subnet)
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let spec = want.spec;
        let wanted_pools = Some(pools(&spec.allocation_pools)).filter(|pools| !pools.is_empty());
        let wanted_servers: Vec<_> = spec.dns_nameservers.iter().map(|ip| canonical(ip)).collect();
        let servers: Vec<_> = have.dns_nameservers.iter().map(|ip| canonical(ip)).collect();
        let diff = Diff::of_names((want.name, spec.description.as_deref()), (&have.name, &have.description))
            .if_set("gateway", "gateway_ip", spec.gateway()?, IfSet(canonical(&have.gateway_ip)))
            .field("enableDHCP", "enable_dhcp", spec.enable_dhcp.unwrap_or(true), have.enable_dhcp)
            .field("dnsNameservers", "dns_nameservers", wanted_servers, servers)
            .field("hostRoutes", "host_routes", routes(&spec.host_routes), routes(&have.host_routes))
            .if_set("allocationPools", "allocation_pools", wanted_pools, pools(&have.allocation_pools));
        Ok(update(&Self::COLLECTION, id, have.revision_number, diff, (&spec.tags, &have.tags)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::planned;

    #[test]
    fn another_spelling_of_an_address_is_no_change() {
        let spec = json!({
            "networkRef": "n", "ipVersion": 6, "cidr": "2001:db8::/64",
            "gateway": {"type": "IP", "ip": "2001:DB8:0::0001"},
            "dnsNameservers": ["2001:0db8::53"],
            "allocationPools": [{"start": "2001:db8::0:10", "end": "2001:db8::00FF"}],
        });
        let have = json!({
            "name": "it", "enable_dhcp": true, "gateway_ip": "2001:db8::1", "dns_nameservers": ["2001:db8::53"],
            "allocation_pools": [{"start": "2001:db8::10", "end": "2001:db8::ff"}],
        });
        assert_eq!(planned::<Subnet>(&spec, &Inputs::default(), &have), [""; 0]);
    }

    #[test]
    fn all_attributes_go_in_one_call_before_the_tags() {
        let spec = json!({"networkRef": "n", "ipVersion": 4, "cidr": "10.0.0.0/24", "gateway": {"type": "None"}, "tags": ["t"]});
        let have = json!({"name": "old", "enable_dhcp": true, "gateway_ip": "10.0.0.1"});
        assert_eq!(
            planned::<Subnet>(&spec, &Inputs::default(), &have),
            [r#"PUT subnets/id {"subnet":{"gateway_ip":null,"name":"it"}}"#, r#"PUT subnets/id/tags {"tags":["t"]}"#]
        );
    }
}
