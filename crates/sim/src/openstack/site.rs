//! What lies under the services. DevStack's never changes; a PCD region's grows as its hosts take roles.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::cinder;

pub const REGION: &str = "RegionOne";

#[derive(Clone, Copy)]
pub struct Endpoint {
    pub name: &'static str,
    pub kind: &'static str,
    pub interface: &'static str,
    pub path: &'static str,
}

impl Endpoint {
    pub const fn public(name: &'static str, kind: &'static str, path: &'static str) -> Self {
        Self { name, kind, interface: "public", path }
    }
}

pub struct Site {
    pub region: &'static str,
    /// Those of one service are next to each other.
    pub endpoints: Vec<Endpoint>,
    pub has_hypervisor: bool,
    /// Images that are active, but whose content no host can reach.
    pub unreadable_images: HashSet<String>,
    /// Each one's `volume_backend_name`.
    pub volume_backends: Vec<String>,
    pub default_volume_type: &'static str,
    pub physical_networks: Vec<String>,
    /// Whether a flat network may name a physical network that is not listed.
    pub any_flat_network: bool,
    /// Whether `segments` may hold a single segment.
    pub takes_lone_segment: bool,
    pub physical_mtu: i64,
}

impl Default for Site {
    fn default() -> Self {
        Self {
            region: REGION,
            endpoints: vec![
                Endpoint::public("keystone", "identity", "/identity"),
                Endpoint::public("neutron", "network", "/networking"),
                Endpoint::public("nova", "compute", "/compute/v2.1"),
                Endpoint::public("glance", "image", "/image"),
                Endpoint::public("cinder", "block-storage", "/volume/v3"),
                Endpoint::public("manilav2", "sharev2", "/share/v2"),
            ],
            has_hypervisor: true,
            unreadable_images: HashSet::new(),
            volume_backends: vec![cinder::DEFAULT_TYPE.into()],
            default_volume_type: cinder::DEFAULT_TYPE,
            physical_networks: ["public", "physnet1", "physnet2"].map(String::from).into(),
            any_flat_network: true,
            takes_lone_segment: true,
            physical_mtu: 1500,
        }
    }
}

impl Site {
    pub fn catalog(&self, url: &str) -> Value {
        let describe = |Endpoint { name, interface, path, .. }: &Endpoint| {
            json!({
                "id": format!("{name}-{interface}"), "interface": interface, "url": format!("{url}{path}"),
                "region": self.region, "region_id": self.region,
            })
        };
        let service = |endpoints: &[Endpoint]| {
            let Endpoint { name, kind, .. } = endpoints[0];
            let endpoints: Value = endpoints.iter().map(describe).collect();
            json!({"id": name, "name": name, "type": kind, "endpoints": endpoints})
        };
        self.endpoints.chunk_by(|a, b| a.name == b.name).map(service).collect()
    }
}
