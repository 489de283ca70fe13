//! Joins resmgr to OpenStack: routes each call, and tells OpenStack what the hosts can do.

use std::sync::Arc;

use axum::http::Method;
use axum::http::request::Parts;
use bytes::Bytes;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::host::Machine;
use super::resmgr::{self, Resmgr};
use super::role::{HYPERVISOR, IMAGE_LIBRARY};
use super::{Settings, volume_service};
use crate::openstack::{Caller, Cloud, Endpoint, Fields, Reply, Request, Result, Site, cinder, dispatch};

pub const NAME: &str = "Infra";
pub const PROJECT: &str = "service";
const DEFAULT_VOLUME_TYPE: &str = "__DEFAULT__";

/// The last is published only while a host has the image library.
const ENDPOINTS: [Endpoint; 7] = [
    Endpoint::public("keystone", "identity", "/identity"),
    Endpoint::public("resmgr", "resmgr", "/resmgr"),
    Endpoint::public("neutron", "network", "/networking"),
    Endpoint::public("nova", "compute", "/compute/v2.1"),
    Endpoint::public("cinderv3", "volumev3", "/volume/v3"),
    Endpoint::public("glance", "image", "/image"),
    Endpoint { name: "glance", kind: "image", interface: "admin", path: "/image-library" },
];

pub fn service_at(path: &str) -> &'static str {
    match path.split('/').nth(1).unwrap_or_default() {
        // An address that is not in the catalog, for an endpoint override to name.
        "resmgr-direct" => "resmgr",
        prefix => {
            let mut known = ENDPOINTS.iter().filter_map(|endpoint| endpoint.path.split('/').nth(1));
            known.find(|known| *known == prefix).unwrap_or_default()
        }
    }
}

pub struct Region {
    pub resmgr: Resmgr,
    cloud: Arc<Mutex<Cloud>>,
    settings: Arc<Mutex<Settings>>,
    /// The admin, in the service project.
    admin: Caller,
}

impl Region {
    pub fn empty(url: &str, settings: Arc<Mutex<Settings>>) -> Result<Self> {
        let shared = Cloud::empty(url)?;
        let mut cloud = shared.lock();
        cloud.site = Site {
            region: NAME,
            default_volume_type: DEFAULT_VOLUME_TYPE,
            any_flat_network: false,
            takes_lone_segment: false,
            physical_mtu: 9000,
            ..Site::default()
        };
        let admin = cloud.keystone.admit_admin(PROJECT);
        let volume_type = json!({"volume_type": {"name": DEFAULT_VOLUME_TYPE}});
        cinder::handle(&mut cloud, &Request::internal(&admin, Method::POST, "v3/types", &volume_type))?;
        // Listing makes the project's default group, whose late arrival would be taken for a leak.
        let groups = Request::internal(&admin, Method::GET, "v2.0/security-groups", &Value::Null);
        dispatch::serve(&mut cloud, "networking", &groups);
        drop(cloud);

        let mut resmgr = Resmgr::default();
        for hostname in ["kvm1.example.test", "kvm2.example.test"] {
            resmgr
                .authorise(Machine { hostname: Some(hostname.into()), interfaces: vec!["eno1".into(), "eno2".into()] });
        }
        Ok(Self { resmgr, cloud: shared, settings, admin })
    }

    pub fn answer(&mut self, parts: Parts, body: Bytes) -> Reply {
        self.catch_up();
        let cloud = &mut *self.cloud.lock();
        let service = service_at(parts.uri.path());
        let request = dispatch::parse(cloud, parts, body);
        match service {
            "resmgr" if request.caller.user_id.is_empty() => dispatch::challenge(cloud),
            "resmgr" => resmgr::answer(&mut self.resmgr, cloud, &request),
            "image-library" if self.resmgr.applied(IMAGE_LIBRARY).next().is_none() => {
                Reply::raw(502, "text/html", "<h1>502 Bad Gateway</h1>")
            }
            "image" | "image-library" => self.glance(cloud, &request, service == "image-library"),
            "volume" if request.caller.is_admin() && request.path().contains(&"os-services") => {
                volume_service::route(&mut self.resmgr, &request).unwrap_or_else(|error| cinder::render_error(&error))
            }
            _ => dispatch::serve(cloud, service, &request),
        }
    }

    /// Two deployments share one database. Only the library's keeps content where hosts can read it.
    fn glance(&self, cloud: &mut Cloud, request: &Request, is_library: bool) -> Reply {
        let reply = dispatch::serve(cloud, "image", request);
        if let (202 | 204, ["v2", "images", id, "file" | "import"]) = (reply.status, request.path().as_slice()) {
            if is_library {
                // The volume outlives its image. A library that is not a volume type is a directory, and has none.
                let library = self.resmgr.blueprint()["imageLibraryStorage"].take();
                let volume = json!({"name": format!("image-{id}"), "size": 1, "volume_type": library});
                if !volume.text("volume_type").is_empty() {
                    cinder::create(cloud, &self.admin, &volume).ok();
                }
            } else {
                cloud.site.unreadable_images.insert((*id).into());
            }
        }
        reply
    }

    fn catch_up(&mut self) {
        self.resmgr.advance(self.settings.lock().clone());
        let (resmgr, site) = (&self.resmgr, &mut self.cloud.lock().site);
        let has_library = resmgr.applied(IMAGE_LIBRARY).next().is_some();
        site.endpoints = ENDPOINTS.into_iter().filter(|it| has_library || it.interface == "public").collect();
        site.has_hypervisor = resmgr.applied(HYPERVISOR).next().is_some();
        let configs = resmgr.applied(HYPERVISOR).filter_map(|(host, _)| resmgr.host_configs.get(host.config.as_ref()?));
        site.physical_networks = configs
            .filter_map(|config| config["networkLabels"].as_object())
            .flat_map(|it| it.keys().cloned())
            .collect();
        site.volume_backends = volume_service::enabled_backends(resmgr);
    }

    pub fn dump(&mut self) -> Value {
        self.catch_up();
        let mut dump = self.cloud.lock().dump();
        dump.merge(&self.resmgr.dump());
        dump
    }
}
