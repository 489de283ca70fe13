//! Servers as the API shows them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use sha2::{Digest, Sha224};

use super::flavors::EPHEMERAL;
use super::schema::boolean;
use super::server::{Server, State};
use super::{Call, ZONE, links};
use crate::openstack::{Cloud, Fields, Reply, Result};

const ADDED: [(u16, &str); 8] = [
    (3, "OS-EXT-SRV-ATTR:hostname"),
    (3, "OS-EXT-SRV-ATTR:user_data"),
    (9, "locked"),
    (19, "description"),
    (26, "tags"),
    (63, "trusted_image_certificates"),
    (71, "server_groups"),
    (73, "locked_reason"),
];

pub(super) fn show(cloud: &Cloud, call: Call, id: &str) -> Result {
    Ok(Reply::ok(json!({"server": full(cloud, call, cloud.nova.servers.get(id)?)})))
}

pub(super) fn brief(cloud: &Cloud, _: Call, server: &Server) -> Value {
    json!({"id": server.id, "name": server.name, "links": links(cloud, &format!("servers/{}", server.id))})
}

/// A list leaves out the server's groups.
pub(super) fn full(cloud: &Cloud, call: Call, server: &Server) -> Value {
    let mut view = detail(cloud, call, server);
    view["server_groups"] = server.group.iter().filter(|id| cloud.nova.groups.contains_key(*id)).cloned().collect();
    call.trim(view, &ADDED)
}

pub(super) fn detail(cloud: &Cloud, call: Call, server: &Server) -> Value {
    let (asked, (status, vm_state)) = (&server.asked, server.state.names());
    let status = match server.task {
        Some("resize_prep") => "RESIZE",
        Some("resize_reverting") => "REVERT_RESIZE",
        _ => status,
    };
    let bookmark = |kind, id| {
        let href = format!("{}/compute/{kind}/{id}", cloud.url);
        json!({"id": id, "links": [{"rel": "bookmark", "href": href}]})
    };
    let (image, flavor) = (asked.text("imageRef"), &server.flavor);
    let host_id = server.host.map(|host| hex::encode(Sha224::digest(format!("{}{host}", server.project_id))));
    let mut view = brief(cloud, call, server);
    view.merge(&json!({
        "status": status, "tenant_id": server.project_id, "user_id": server.user_id,
        "created": server.created, "updated": server.updated, "hostId": host_id.unwrap_or_default(),
        "image": if image.is_empty() { "".into() } else { bookmark("images", image) },
        "flavor": if call.version < 47 { bookmark("flavors", flavor.text("id")) } else { embedded(flavor) },
        "addresses": addresses(cloud, server), "metadata": server.metadata, "tags": server.tags,
        "accessIPv4": asked.text("accessIPv4"), "accessIPv6": asked.text("accessIPv6"),
        "key_name": asked["key_name"], "description": asked["description"],
        "config_drive": if boolean(&asked["config_drive"]) == Some(true) { "True" } else { "" },
    }));
    view.merge(&json!({
        "locked": false, "locked_reason": null, "trusted_image_certificates": null, "OS-DCF:diskConfig": "MANUAL",
        "OS-EXT-AZ:availability_zone": server.host.map_or(asked.text("availability_zone"), |_| ZONE),
        "OS-EXT-STS:vm_state": vm_state, "OS-EXT-STS:task_state": server.task,
        "OS-EXT-STS:power_state": match server.state { State::Active | State::Resized => 1, State::Stopped => 4, _ => 0 },
        "OS-SRV-USG:launched_at": server.launched_at, "OS-SRV-USG:terminated_at": null,
        "os-extended-volumes:volumes_attached": volumes(call, server),
    }));
    match server.state {
        State::Error => view["fault"] = server.fault.clone(),
        State::Building | State::Active | State::Resized => view["progress"] = 0.into(),
        State::Stopped => {}
    }
    let groups: BTreeSet<_> = server.interfaces.iter().flat_map(|interface| &interface.security_groups).collect();
    if !groups.is_empty() {
        view["security_groups"] = groups.into_iter().map(|name| json!({"name": name})).collect();
    }
    if call.request.caller.is_admin() {
        view.merge(&json!({
            "OS-EXT-SRV-ATTR:host": server.host, "OS-EXT-SRV-ATTR:hypervisor_hostname": server.host,
            "OS-EXT-SRV-ATTR:hostname": server.hostname, "OS-EXT-SRV-ATTR:user_data": asked["user_data"],
        }));
    }
    call.trim(view, &ADDED)
}

fn embedded(flavor: &Value) -> Value {
    json!({
        "original_name": flavor["name"], "vcpus": flavor["vcpus"], "ram": flavor["ram"], "disk": flavor["disk"],
        "ephemeral": flavor[EPHEMERAL], "swap": flavor["swap"], "extra_specs": flavor["extra_specs"],
    })
}

fn volumes(call: Call, server: &Server) -> Value {
    let views = server.volumes().map(|(id, mapping)| {
        let view = json!({"id": id, "delete_on_termination": mapping.delete_on_termination});
        call.trim(view, &[(3, "delete_on_termination")])
    });
    views.collect()
}

fn addresses(cloud: &Cloud, server: &Server) -> Value {
    let mut networks = BTreeMap::<&str, Vec<Value>>::new();
    for interface in server.interfaces.iter().filter(|_| server.state != State::Building) {
        let Some(port) = cloud.neutron.port(&interface.port_id) else { continue };
        for address in port.list("fixed_ips").iter().map(|fixed| fixed.text("ip_address")) {
            networks.entry(&interface.network_name).or_default().push(json!({
                "version": if address.contains(':') { 6 } else { 4 }, "addr": address,
                "OS-EXT-IPS:type": "fixed", "OS-EXT-IPS-MAC:mac_addr": port["mac_address"],
            }));
        }
    }
    json!(networks)
}
