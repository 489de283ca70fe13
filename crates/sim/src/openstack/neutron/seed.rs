//! DevStack's networks and router.

use axum::http::Method;
use serde_json::{Value, json};

use super::kind::Kind;
use super::{crud, router, security_group};
use crate::openstack::{Caller, Cloud, Fields, Request, Result};

pub fn seed(cloud: &mut Cloud) -> Result<()> {
    // Up front, so that a default group's late arrival is not taken for a leak.
    for project in cloud.keystone.projects().iter() {
        security_group::default_of(&mut cloud.neutron, project.text("id"));
    }
    let admin = cloud.keystone.admin();
    let demo = Caller { project_id: cloud.keystone.projects().ids("name", "demo").concat(), ..admin.clone() };
    let mut create =
        |caller, kind, body: Value| crud::create(cloud, caller, kind, &body).map(|row| row.text("id").to_owned());
    let subnet = |name: &str, network_id: &str, cidr: &str, extra: Value| {
        let version = if cidr.contains(':') { 6 } else { 4 };
        let mut subnet = json!({"name": name, "network_id": network_id, "cidr": cidr, "ip_version": version});
        subnet.merge(&extra);
        subnet
    };

    let public = json!({
        "name": "public", "router:external": true, "is_default": true,
        "provider:network_type": "flat", "provider:physical_network": "public",
    });
    let public = create(&admin, Kind::Network, public)?;
    for (name, cidr) in [("public-subnet", "172.24.4.0/24"), ("ipv6-public-subnet", "2001:db8::/64")] {
        create(&admin, Kind::Subnet, subnet(name, &public, cidr, json!({"enable_dhcp": false})))?;
    }
    let shared = create(&admin, Kind::Network, json!({"name": "shared", "shared": true}))?;
    create(&admin, Kind::Subnet, subnet("shared-subnet", &shared, "192.168.233.0/24", Value::Null))?;

    let private = create(&demo, Kind::Network, json!({"name": "private"}))?;
    let router =
        create(&demo, Kind::Router, json!({"name": "router1", "external_gateway_info": {"network_id": public}}))?;
    let slaac = json!({"ipv6_ra_mode": "slaac", "ipv6_address_mode": "slaac"});
    let subnets = [
        create(&demo, Kind::Subnet, subnet("private-subnet", &private, "10.0.0.0/26", Value::Null))?,
        create(&demo, Kind::Subnet, subnet("ipv6-private-subnet", &private, "fd12:3456:789a::/64", slaac))?,
    ];
    for subnet_id in subnets {
        router::add_interface(
            cloud,
            &Request::internal(&demo, Method::PUT, "", &json!({"subnet_id": subnet_id})),
            &router,
        )?;
    }
    Ok(())
}
