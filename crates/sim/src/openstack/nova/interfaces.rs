//! A server's ports: those it is created with, and `os-interface`.

use axum::http::Method;
use serde_json::{Value, json};

use super::Call;
use super::create::as_bad_request;
use super::schema::Rule::{self, List, Nullable, Object, Since, Tag, Uuid};
use super::schema::{TEXT, invalid, strings};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result, neutron};

const NETWORK: Rule =
    Object(&[("port", Nullable(&Uuid)), ("uuid", Uuid), ("fixed_ip", TEXT), ("tag", Since(42, &Tag))]);
const ATTACHMENT: Rule = Object(&[
    ("port_id", Uuid),
    ("net_id", Uuid),
    ("fixed_ips", List(&Object(&[("ip_address", TEXT)]), 1)),
    ("tag", Since(49, &Tag)),
]);

pub struct Interface {
    pub port_id: String,
    pub network_name: String,
    pub security_groups: Vec<String>,
    tag: Value,
    /// Nova deletes the ports that it created, and only unbinds the others.
    created_by_nova: bool,
}

fn ask_neutron(cloud: &mut Cloud, caller: &Caller, method: Method, path: &str, body: &Value) -> Result<Value> {
    neutron::handle(cloud, &Request::internal(caller, method, &format!("v2.0/{path}"), body)).map(|reply| reply.body)
}

fn search(cloud: &mut Cloud, caller: &Caller, path: &str, filter: &[(&str, &str)]) -> Result<Vec<Value>> {
    let mut request = Request::internal(caller, Method::GET, &format!("v2.0/{path}"), &Value::Null);
    request.query = filter.iter().map(|(key, value)| ((*key).into(), (*value).into())).collect();
    Ok(neutron::handle(cloud, &request)?.body.list(&path.replace('-', "_")).to_vec())
}

fn network(cloud: &mut Cloud, caller: &Caller, id: &str) -> Result<Value> {
    let found = ask_neutron(cloud, caller, Method::GET, &format!("networks/{id}"), &Value::Null);
    Ok(found.map_err(|_| Error::not_found(format!("Network {id} could not be found.")))?["network"].take())
}

fn visible_port<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Value> {
    let visible = cloud.neutron.port(id).filter(|port| caller.owns(port.text("project_id")));
    visible.ok_or_else(|| Error::not_found(format!("Port id {id} could not be found.")))
}

fn free_port<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Value> {
    let port = visible_port(cloud, caller, id)?;
    if port.text("device_id").is_empty() {
        Ok(port)
    } else {
        Err(Error::conflict(format!("Port {id} is still in use.")))
    }
}

/// The checked `networks` of a server to be created.
pub(super) fn requested(cloud: &mut Cloud, call: Call, server: &Value) -> Result<Vec<Value>> {
    let (caller, asked) = (&call.request.caller, &server["networks"]);
    match asked {
        Value::Null if call.version >= 37 => {
            return Err(invalid("server", server, "'networks' is a required property"));
        }
        Value::String(word) if call.version >= 37 && word == "none" => return Ok(Vec::new()),
        Value::String(word) if call.version >= 37 && word == "auto" => {}
        Value::Null => {}
        _ => List(&NETWORK, usize::MAX).check("networks", asked, call.version)?,
    }
    if server.list("networks").is_empty() {
        return only_network(cloud, caller);
    }
    for entry in server.list("networks") {
        let Some(id) = entry["port"].as_str() else {
            let id = entry.text("uuid");
            if network(cloud, caller, id).map_err(as_bad_request)?.list("subnets").is_empty() {
                return Err(Error::bad_request(format!(
                    "Network {id} requires a subnet in order to boot instances on."
                )));
            }
            continue;
        };
        let port = free_port(cloud, caller, id).map_err(as_bad_request)?;
        if port.list("fixed_ips").is_empty() && port["ip_allocation"] == "immediate" {
            return Err(Error::bad_request(format!("Port {id} requires a FixedIP in order to be used.")));
        }
    }
    Ok(server.list("networks").to_vec())
}

fn only_network(cloud: &mut Cloud, caller: &Caller) -> Result<Vec<Value>> {
    let mut networks = search(cloud, caller, "networks", &[("project_id", &caller.project_id), ("shared", "false")])?;
    networks.extend(search(cloud, caller, "networks", &[("shared", "true")])?);
    if networks.len() > 1 {
        return Err(Error::conflict("Multiple possible networks found, use a Network ID to be more specific."));
    }
    Ok(networks.iter().map(|network| json!({"uuid": network["id"]})).collect())
}

/// Binds the port of one entry of `networks` to the server's host, creating the port if the entry names none.
pub fn plug(cloud: &mut Cloud, caller: &Caller, id: &str, entry: &Value) -> Result<String> {
    let port = match entry["port"].as_str() {
        Some(port) => free_port(cloud, caller, port)?.clone(),
        None => create_port(cloud, caller, id, entry)?,
    };
    let (port_id, admin) = (port.text("id"), cloud.keystone.admin());
    let network = network(cloud, &admin, port.text("network_id"))?;
    let mut security_groups = Vec::new();
    for group in strings(&port["security_groups"]) {
        let found = ask_neutron(cloud, &admin, Method::GET, &format!("security-groups/{group}"), &Value::Null)?;
        security_groups.push(found["security_group"].text("name").into());
    }
    let server = cloud.nova.servers.edit(id)?;
    if port.text("project_id") != server.project_id {
        return Err(Error::bad_request(format!("Port {port_id} not usable for instance {id}.")));
    }
    server.interfaces.push(Interface {
        port_id: port_id.into(),
        network_name: network.text("name").into(),
        security_groups,
        tag: entry["tag"].clone(),
        created_by_nova: entry["port"].is_null(),
    });
    let (host, hostname) = (server.host.unwrap_or_default(), server.hostname.clone());
    let bound = bind(cloud, &network, port_id, id, host, &hostname);
    if bound.is_err() {
        unplug(cloud, id, port_id);
    }
    bound.map(|()| port_id.into())
}

fn bind(cloud: &mut Cloud, network: &Value, port: &str, server: &str, host: &str, hostname: &str) -> Result<()> {
    if network.flag("port_security_enabled") && network.list("subnets").is_empty() {
        return Err(Error::bad_request(
            "Network requires port_security_enabled and subnet associated in order to apply security groups.",
        ));
    }
    neutron::bind_port(cloud, port, server, host, hostname)?;
    if cloud.neutron.port(port).is_some_and(|port| port["binding:vif_type"] == "binding_failed") {
        let message = format!("Binding failed for port {port}, please check neutron logs for more information.");
        return Err(Error::new(500, message));
    }
    Ok(())
}

fn create_port(cloud: &mut Cloud, caller: &Caller, id: &str, entry: &Value) -> Result<Value> {
    let server = cloud.nova.servers.get(id)?;
    let (project, groups) = (server.project_id.clone(), server.asked.list("security_groups").to_vec());
    let mut port = json!({"network_id": entry["uuid"], "project_id": project});
    if let Some(address) = entry["fixed_ip"].as_str() {
        port["fixed_ips"] = json!([{"ip_address": address}]);
    }
    let mut group_ids = Vec::new();
    for name in groups.iter().map(|group| group.text("name")) {
        let named = search(cloud, caller, "security-groups", &[("name", name), ("project_id", &project)])?;
        group_ids.push(named.first().map_or(name, |group| group.text("id")).to_owned());
    }
    if !group_ids.is_empty() {
        port["security_groups"] = group_ids.into();
    }
    Ok(ask_neutron(cloud, caller, Method::POST, "ports", &json!({"port": port}))?["port"].take())
}

fn unplug(cloud: &mut Cloud, id: &str, port_id: &str) {
    let Ok(server) = cloud.nova.servers.edit(id) else { return };
    let Some(interface) = server.interfaces.extract_if(.., |interface| interface.port_id == port_id).next() else {
        return;
    };
    neutron::unbind_port(cloud, port_id);
    if interface.created_by_nova {
        // Its user may have deleted it already.
        ask_neutron(cloud, &cloud.keystone.admin(), Method::DELETE, &format!("ports/{port_id}"), &Value::Null).ok();
    }
}

pub fn unplug_all(cloud: &mut Cloud, id: &str) {
    let interfaces = cloud.nova.servers.get(id).into_iter().flat_map(|server| &server.interfaces);
    for port in interfaces.map(|interface| interface.port_id.clone()).collect::<Vec<_>>() {
        unplug(cloud, id, &port);
    }
}

pub(super) fn route(cloud: &mut Cloud, call: Call, id: &str, path: &[&str]) -> Result {
    let caller = &call.request.caller;
    match (call.request.method.as_str(), path) {
        ("GET", []) => {
            let views = cloud.neutron.ports_of(id).into_iter().map(|port| view(cloud, call, id, port));
            Ok(Reply::ok(json!({"interfaceAttachments": views.collect::<Result<Value>>()?})))
        }
        ("GET", [port]) => show(cloud, call, id, port),
        ("POST", []) => {
            let body = call.body("interfaceAttachment", &ATTACHMENT)?;
            if body["port_id"].is_null() == body["net_id"].is_null() {
                return Err(Error::bad_request("Must input one of network_id and port_id"));
            }
            cloud.nova.servers.get(id)?.require_built("attach_interface")?;
            let entry = json!({
                "port": body["port_id"], "uuid": body["net_id"],
                "fixed_ip": body["fixed_ips"][0]["ip_address"], "tag": body["tag"],
            });
            let port = plug(cloud, caller, id, &entry)?;
            show(cloud, call, id, &port)
        }
        // Only the host finds out whether the port is attached, after the answer.
        ("DELETE", [port]) => {
            cloud.nova.servers.get(id)?.require_built("detach_interface")?;
            let (id, port) = (id.to_owned(), (*port).to_owned());
            cloud.after(cloud.settings().transition_time, move |cloud| unplug(cloud, &id, &port));
            Ok(Reply::empty(202))
        }
        _ => Err(Error::no_route()),
    }
}

fn show(cloud: &Cloud, call: Call, id: &str, port_id: &str) -> Result {
    let port = visible_port(cloud, &call.request.caller, port_id)?;
    if port["device_id"] != id {
        return Err(Error::not_found(format!("Instance {id} does not have a port with id {port_id}")));
    }
    Ok(Reply::ok(json!({"interfaceAttachment": view(cloud, call, id, port)?})))
}

fn view(cloud: &Cloud, call: Call, id: &str, port: &Value) -> Result<Value> {
    let interface = cloud.nova.servers.get(id)?.interfaces.iter().find(|interface| port["id"] == interface.port_id);
    let view = json!({
        "port_id": port["id"], "net_id": port["network_id"], "mac_addr": port["mac_address"],
        "port_state": port["status"], "fixed_ips": port["fixed_ips"], "tag": interface.map(|interface| &interface.tag),
    });
    Ok(call.trim(view, &[(70, "tag")]))
}
