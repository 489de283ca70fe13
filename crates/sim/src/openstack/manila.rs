//! Manila's share networks, at microversion 2.0. There are no shares, so none gets a share server or a CIDR.

use serde_json::{Value, json};

use super::nova::wsgi::{self, zoneless_now};
use super::{Cloud, Dump, Error, Fields, Reply, Request, Result, Table, new_id};
pub use wsgi::render_error;

const WRITABLE: [&str; 4] = ["name", "description", "neutron_net_id", "neutron_subnet_id"];
const NOT_FILTERS: [&str; 4] = ["all_tenants", "project_id", "limit", "offset"];

#[derive(Default)]
pub struct Manila {
    share_networks: Table,
}

pub fn handle(cloud: &mut Cloud, request: &Request) -> Result {
    wsgi::microversion(request.header("x-openstack-manila-api-version"), 2, 0, 0)?;
    let path = request.path();
    let ["v2", "share-networks", path @ ..] = path.as_slice() else { return Err(Error::no_route()) };
    if !request.method.is_safe() {
        wsgi::require_role(request, "member", "share_network:update")?;
    }
    let page_size = cloud.settings().page_size;
    let networks = &mut cloud.manila.share_networks;
    let network = match (request.method.as_str(), path) {
        ("GET", [] | ["detail"]) => return list(networks, request, page_size, !path.is_empty()),
        ("GET", [id]) => return Ok(Reply::ok(json!({"share_network": find(networks, request, id)?}))),
        ("DELETE", [id]) => {
            find(networks, request, id)?;
            networks.remove(id);
            return Ok(Reply::empty(202));
        }
        ("POST", []) => json!({
            "id": new_id(), "project_id": request.caller.project_id, "created_at": zoneless_now(), "updated_at": null,
            "name": null, "description": null, "neutron_net_id": null, "neutron_subnet_id": null, "nova_net_id": null,
            "network_type": null, "segmentation_id": null, "cidr": null, "ip_version": null,
        }),
        ("PUT", [id]) => {
            let mut network = find(networks, request, id)?.clone();
            network["updated_at"] = zoneless_now().into();
            network
        }
        _ => return Err(Error::no_route()),
    };
    let network = edited(network, &request.json()?["share_network"])?;
    networks.insert(network.clone());
    Ok(Reply::ok(json!({"share_network": network})))
}

/// Manila ignores the fields that it does not know, and asks Neutron nothing about the IDs.
fn edited(mut network: Value, given: &Value) -> Result<Value> {
    if !given.is_object() {
        return Err(Error::new(422, "Unable to process the contained instructions"));
    }
    for (field, value) in WRITABLE.into_iter().filter_map(|field| Some((field, given.get(field)?))) {
        if given.text(field).chars().count() > 255 {
            return Err(Error::bad_request("Could not save supplied data due to database error"));
        }
        network[field] = value.clone();
    }
    if network["neutron_net_id"].is_null() != network["neutron_subnet_id"].is_null() {
        return Err(Error::bad_request(
            "When creating a new share network subnet you need to specify both neutron_net_id and neutron_subnet_id \
             or none of them.",
        ));
    }
    Ok(network)
}

fn find<'a>(networks: &'a Table, request: &Request, id: &str) -> Result<&'a Value> {
    let visible = networks.get(id).filter(|network| request.caller.owns(network.text("project_id")));
    visible.ok_or_else(|| Error::not_found(format!("Share network {id} could not be found.")))
}

/// A full page has no link to the next, and an unknown filter matches nothing.
fn list(networks: &Table, request: &Request, page_size: usize, detailed: bool) -> Result {
    let offset = request.param("offset").map_or(Ok(0), str::parse);
    let offset = offset.map_err(|_| Error::bad_request("offset param must be an integer"))?;
    let project = wsgi::listed_project(request);
    let matching = networks.iter().filter(|network| {
        let mut filters = request.query.iter().filter(|(name, _)| !NOT_FILTERS.contains(&name.as_str()));
        project.is_none_or(|project| network["project_id"] == project)
            && filters.all(|(name, value)| network[name] == *value)
    });
    let (page, _) = request.page(page_size, matching.skip(offset), |network| network.text("id").into())?;
    let view = |it: &Value| if detailed { it.clone() } else { json!({"id": it["id"], "name": it["name"]}) };
    Ok(Reply::ok(json!({"share_networks": page.into_iter().map(view).collect::<Value>()})))
}

pub fn dump(cloud: &Cloud, dump: &mut Dump) {
    dump.insert("share_networks".into(), cloud.manila.share_networks.dump());
}
