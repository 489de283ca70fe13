//! Giving roles to hosts and taking them away: cluster roles through v2, granular ones through v1.

mod stage;

use serde_json::{Value, json};

use super::host::{self, Version};
use super::resmgr::{Resmgr, no_route, ok, refusal};
use super::{blueprint, cluster};
use crate::openstack::{Cloud, Error, Fields, Request, Result};
pub use stage::{Role, Stage};

pub const HYPERVISOR: &str = "hypervisor";
pub const IMAGE_LIBRARY: &str = "image-library";
pub const STORAGE: &str = "persistent-storage";
const STORAGE_CONFIG: &str = "pf9-cindervolume-config";

/// Each with the granular roles that it expands to.
static CLUSTER_ROLES: [(&str, &[&str]); 4] = [
    (
        HYPERVISOR,
        &["pf9-ostackhost-neutron", "pf9-neutron-base", "pf9-neutron-ovn-controller", "pf9-neutron-ovn-metadata-agent"],
    ),
    (IMAGE_LIBRARY, &["pf9-glance-role"]),
    (STORAGE, &["pf9-cindervolume-base", STORAGE_CONFIG]),
    ("dns", &["pf9-designate"]),
];
static OTHER_ROLES: [&str; 4] = ["pf9-ceilometer", "pf9-ha-slave", "pf9-ip-discovery", "pf9-support"];

/// A role of that version of the API, with its granular roles.
fn known(version: Version, name: &str) -> Result<(&'static str, &'static [&'static str])> {
    let found = if version == Version::V2 {
        CLUSTER_ROLES.iter().copied().find(|(known, _)| *known == name)
    } else {
        let mut granular = CLUSTER_ROLES.iter().flat_map(|(_, granular)| *granular).chain(&OTHER_ROLES);
        granular.find(|known| **known == name).map(|known| (*known, std::slice::from_ref(known)))
    };
    found.ok_or_else(|| not_found(name))
}

fn not_found(name: &str) -> Error {
    refusal(404, "RoleNotFound", format!("Role {name} not found"))
}

fn default_settings(granular: &str) -> Value {
    match granular {
        "pf9-designate" => json!({"debug": "True", "listen": "0.0.0.0:5354"}),
        STORAGE_CONFIG => json!({"backends": {}}),
        _ => json!({}),
    }
}

pub fn describe(name: &str) -> Result {
    known(Version::V1, name)?;
    Ok(ok(&json!({"name": name, "active_version": "2026.4.0", "default_settings": default_settings(name)})))
}

pub fn route(
    resmgr: &mut Resmgr,
    cloud: &mut Cloud,
    request: &Request,
    version: Version,
    host_id: &str,
    name: &str,
) -> Result {
    let index = host::position(resmgr, host_id)?;
    let (name, granular) = known(version, name)?;
    let host = &resmgr.hosts[index];
    let is_busy = |role: &Role| role.wedged.is_some() || (!resmgr.settings.concurrent_roles && role.is_changing());
    match request.method.as_str() {
        "GET" if version == Version::V1 => {
            let role = host.provider_of(name).ok_or_else(|| not_found(name))?;
            let has_own = role.name == name || name == STORAGE_CONFIG;
            return Ok(ok(&if has_own { role.settings.clone() } else { default_settings(name) }));
        }
        "PUT" if host.role(name).is_some_and(|role| role.stage == Stage::Shedding) => return Err(host.in_auth_state()),
        "PUT" | "DELETE" if host.roles.iter().any(is_busy) => {
            let message = "Role cannot be updated in the current state: converging";
            return Err(refusal(409, "RoleUpdateConflict", message));
        }
        "PUT" => assign(resmgr, index, Role::new(name, granular, request.json()?))?,
        "DELETE" => remove(resmgr, cloud, index, name)?,
        _ => return Err(no_route()),
    }
    Ok(ok(&Value::Null))
}

/// A repeated PUT is a real write: the host converges all over again.
fn assign(resmgr: &mut Resmgr, index: usize, mut role: Role) -> Result<()> {
    let (name, host) = (role.name, &resmgr.hosts[index]);
    match name {
        HYPERVISOR => check_cluster(resmgr, index, role.options.text("hostcluster"))?,
        STORAGE => configure_backends(&resmgr.blueprint(), &mut role),
        IMAGE_LIBRARY => resmgr.blueprints.iter_mut().take(1).for_each(blueprint::Blueprint::add_image_store),
        _ if role.is_cluster_role() => {}
        _ => {
            role.settings = host.role(name).map_or_else(|| default_settings(name), |old| old.settings.clone());
            role.settings.merge(&role.options);
            if name == STORAGE_CONFIG && role.settings["backends"] == json!({}) {
                role.wedged = Some("it has no backends".into());
            }
        }
    }
    let host = &mut resmgr.hosts[index];
    if let Some(why) = &role.wedged {
        resmgr.hazards.push(format!("host {} is wedged by {name}: {why}", host.id));
    }
    if role.is_cluster_role() && host.config.is_none() {
        resmgr.hazards.push(format!("host {} was given {name} before a host config", host.id));
    }
    host.roles.retain(|old| old.name != name);
    host.roles.push(role);
    Ok(())
}

fn check_cluster(resmgr: &Resmgr, index: usize, name: &str) -> Result<()> {
    if name.is_empty() {
        return Err(refusal(400, "BadRequest", "hostcluster is required"));
    }
    if !resmgr.clusters.iter().any(|cluster| cluster["name"] == name) {
        return Err(cluster::not_found(name));
    }
    let host = &resmgr.hosts[index];
    host.role(HYPERVISOR).map_or(Ok(()), |old| {
        let message = format!("Host {} is already part of {}", host.id, old.options.text("hostcluster"));
        Err(refusal(400, "BadRequest", message))
    })
}

/// resmgr accepts any names and any values. It is the host that chokes on them.
fn configure_backends(blueprint: &Value, role: &mut Role) {
    let is_quoted_boolean = |value: &Value| ["true", "false"].contains(&&*value.as_str().unwrap_or("").to_lowercase());
    role.settings = default_settings(STORAGE_CONFIG);
    if role.options.list("backends").is_empty() {
        role.wedged = Some("it has no backends".into());
    }
    for name in role.options.list("backends").iter().map(|name| name.as_str().unwrap_or_default()) {
        let Some((backend, configuration)) = blueprint::backend(blueprint, name) else {
            role.wedged = Some(format!("the blueprint has no configuration {name}"));
            continue;
        };
        if configuration["config"].as_object().is_some_and(|config| config.values().any(is_quoted_boolean)) {
            role.wedged = Some(format!("{name} has a quoted boolean"));
        }
        role.settings["backends"][name] = configuration.clone();
        role.volume_backends.push((name.into(), backend.clone()));
    }
}

fn remove(resmgr: &mut Resmgr, cloud: &mut Cloud, index: usize, name: &str) -> Result<()> {
    let is_last = |role| resmgr.holders(role).all(|(host, _)| host.id == resmgr.hosts[index].id);
    let (last_storage, last_hypervisor) =
        (name == STORAGE && is_last(STORAGE), name == HYPERVISOR && is_last(HYPERVISOR));
    let host = &mut resmgr.hosts[index];
    if let Some(owner) = host.provider_of(name).filter(|role| role.is_cluster_role()) {
        resmgr.hazards.push(format!("host {} lost {name}, which {} still expects", host.id, owner.name));
        return Ok(());
    }
    let role = host.roles.iter_mut().find(|role| role.name == name).ok_or_else(|| not_found(name))?;
    let state = cloud.dump();
    if let Some(volume) = state.list("volumes").first().filter(|_| last_storage) {
        let volume = format!("Volume {} ({})", volume.text("id"), volume.text("name"));
        return Err(refusal(422, "ValidationError", format!("Cannot remove {name} role: {volume} is present on host")));
    }
    if last_hypervisor && state.list("servers").iter().any(|server| server["status"] == "ACTIVE") {
        resmgr.hazards.push(format!("host {} lost {name} while it ran a server", host.id));
    }
    resmgr.disabled_services.extend(role.volume_backends.iter().map(|(name, _)| format!("{}@{name}", host.id)));
    role.shed();
    Ok(())
}
