//! The region's blueprint, and the storage backends in it.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::resmgr::{Resmgr, crash, no_route, ok, refusal};
use super::role::IMAGE_LIBRARY;
use crate::openstack::{Error, Fields, Request, Result};

const STORES: &str = "imageLibraryStores";
const DEFAULT_STORE: &str = "defaultImageLibraryStore";
const VNC_ADDRESS: &str = "vncFloatingIp";
const OPTIONAL: [&str; 9] = [
    "dnsDomainName",
    "virtualNetworking",
    "imageLibraryStorage",
    "imageLibrarySharedStorage",
    "instanceSharedStorage",
    "vmStorage",
    VNC_ADDRESS,
    STORES,
    DEFAULT_STORE,
];

/// Values are kept as text, so that they come back in the order in which they were sent.
pub struct Blueprint(BTreeMap<String, Box<RawValue>>);

impl Blueprint {
    fn read(request: &Request) -> Result<Self> {
        let mut blueprint = Self(serde_json::from_slice(&request.body).map_err(|_| crash())?);
        let given = blueprint.parsed();
        if !given["enableDistributedRouting"].is_boolean() || given.text("name").is_empty() {
            return Err(crash());
        }
        if given.text("networkingType").is_empty() {
            return Err(invalid("networkingType should have a valid value"));
        }
        if given["virtualNetworking"]["underlayType"]
            .as_str()
            .is_some_and(|it| !["vlan", "vxlan", "geneve", ""].contains(&it))
        {
            return Err(invalid("underlayType should have a valid value"));
        }
        blueprint.0.retain(|key, _| key != "vmHighAvailability" && key != "autoResourceRebalancing");
        blueprint.fill_with_null(OPTIONAL);
        Ok(blueprint)
    }

    fn fill_with_null<'a>(&mut self, keys: impl IntoIterator<Item = &'a str>) {
        for key in keys {
            self.0.entry(key.into()).or_default();
        }
    }

    fn set(&mut self, key: &str, value: &Value) {
        self.0.insert(key.into(), serde_json::value::to_raw_value(value).unwrap_or_default());
    }

    fn text(&self) -> String {
        serde_json::to_string(&self.0).unwrap_or_default()
    }

    pub fn parsed(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap_or_default()
    }

    /// resmgr's own keys, which it fills in when a host takes the image library.
    pub fn add_image_store(&mut self) {
        self.set(STORES, &json!(["library"]));
        self.set(DEFAULT_STORE, &json!("library"));
    }
}

pub fn route(resmgr: &mut Resmgr, request: &Request, path: &[&str]) -> Result {
    let position = |name: &str| resmgr.blueprints.iter().position(|it| it.parsed()["name"] == name);
    match (request.method.as_str(), path) {
        ("GET", []) => {
            let all: Vec<_> = resmgr.blueprints.iter().map(Blueprint::text).collect();
            return Ok(ok(&format!("[{}]", all.join(","))));
        }
        ("GET", [name]) => return Ok(ok(&resmgr.blueprints[position(name).ok_or_else(|| not_found(name))?].text())),
        ("POST", []) => create(resmgr, request)?,
        ("PUT", [name]) if position(name) == Some(0) => replace(resmgr, request, name)?,
        ("PUT", [name]) => return Err(not_found(name)),
        ("DELETE", [name]) => {
            let index = position(name).ok_or_else(|| not_found(name))?;
            let has_clusters = index == 0 && !resmgr.clusters.is_empty();
            if has_clusters || resmgr.host_configs.find("clusterName", name).next().is_some() {
                return Err(refusal(409, "ClusterBlueprintInUse", format!("Cluster blueprint {name} is in use")));
            }
            resmgr.blueprints.remove(index);
        }
        _ => return Err(no_route()),
    }
    Ok(ok(&Value::Null))
}

fn create(resmgr: &mut Resmgr, request: &Request) -> Result<()> {
    let mut blueprint = Blueprint::read(request)?;
    if !blueprint.parsed()["storageBackends"].is_object() {
        return Err(crash());
    }
    blueprint.set(VNC_ADDRESS, &Value::Null);
    if !resmgr.blueprints.is_empty() {
        resmgr.hazards.push("the region was given a second blueprint".into());
    }
    resmgr.blueprints.push(blueprint);
    Ok(())
}

fn replace(resmgr: &mut Resmgr, request: &Request, name: &str) -> Result<()> {
    let mut blueprint = Blueprint::read(request)?;
    if blueprint.parsed()[STORES].is_null() && resmgr.holders(IMAGE_LIBRARY).next().is_some() {
        return Err(invalid("imageLibraryStores cannot be removed while a host has the image-library role"));
    }
    blueprint.fill_with_null(resmgr.blueprints[0].0.keys().map(String::as_str));
    blueprint.set("name", &json!(name));
    resmgr.blueprints[0] = blueprint;
    Ok(())
}

/// Finds a configuration by its second-level key. Returns its first-level key too.
pub fn backend<'a>(blueprint: &'a Value, configuration: &str) -> Option<(&'a String, &'a Value)> {
    blueprint["storageBackends"].as_object()?.iter().find_map(|(name, all)| Some((name, all.get(configuration)?)))
}

pub fn not_found(name: &str) -> Error {
    refusal(404, "ClusterBlueprintNotFound", format!("Cluster blueprint {name} is not found"))
}

fn invalid(message: &str) -> Error {
    refusal(400, "ClusterBlueprintBadConfigInput", message)
}
