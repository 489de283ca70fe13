//! What the engine has at the start. Names repeat, or nearly do, wherever a real engine lets them.

use serde_json::{Value, json};

use super::disks::Disk;
use super::engine::{Engine, GIB, new_id, reference};
use super::templates::Template;
use super::xml::Doc;

/// The ID of the template Blank and of the root tag.
pub const NIL: &str = "00000000-0000-0000-0000-000000000000";

/// What the simulated API cannot change.
#[derive(Default)]
pub struct Site {
    pub data_centers: Vec<Value>,
    pub clusters: Vec<Value>,
    pub hosts: Vec<Value>,
    pub storage_domains: Vec<Value>,
    pub networks: Vec<Value>,
    pub vnic_profiles: Vec<Value>,
}

/// Adds an entity, and returns a reference to it.
fn add(collection: &mut Vec<Value>, mut entity: Value) -> Value {
    let id = new_id();
    entity["id"] = id.as_str().into();
    collection.push(entity);
    reference(&id)
}

impl Site {
    pub fn new() -> Self {
        let mut site = Self::default();
        // Edge comes first, so that the first `ovirtmgmt` is the wrong one for the cluster Default.
        site.add_data_center("Edge", &["edge-1"], &[("edge-data", "nfs", 1024)], &[("ovirtmgmt", "ovirtmgmt")]);
        site.add_data_center(
            "Default",
            &["host-1", "host-2", "host-3"],
            &[("data", "nfs", 65536), ("data-block", "iscsi", 65536), ("data-full", "nfs", 0)],
            &[("ovirtmgmt", "ovirtmgmt"), ("backend", "backend"), ("storage", "storage"), ("a", "twin"), ("b", "twin")],
        );
        site
    }

    /// With one cluster of the same name. A domain is its name, type and free GiB; a network, its name and profile's.
    fn add_data_center(&mut self, name: &str, hosts: &[&str], domains: &[(&str, &str, i64)], nets: &[(&str, &str)]) {
        let center = add(&mut self.data_centers, json!({"name": name, "status": "up"}));
        let cluster = add(&mut self.clusters, json!({"name": name, "data_center": center}));
        for host in hosts {
            add(&mut self.hosts, json!({"name": host, "status": "up", "memory": 256 * GIB, "cluster": cluster}));
        }
        for (name, type_, free) in domains {
            let domain = json!({
                "name": name, "type": "data", "storage": {"type": type_}, "available": free * GIB,
                "data_centers": [center],
            });
            add(&mut self.storage_domains, domain);
        }
        for (network, profile) in nets {
            let network = add(&mut self.networks, json!({"name": network, "data_center": center}));
            add(&mut self.vnic_profiles, json!({"name": profile, "network": network}));
        }
    }
}

fn named(collection: &[Value], name: &str) -> Value {
    collection.iter().rfind(|it| it["name"] == name).map_or(Value::Null, |it| reference(it.id()))
}

pub fn add_templates(engine: &mut Engine) {
    add_template(engine, "Blank", NIL, NIL, 1);
    for name in ["CentOS-9", "centos-9", "appliance", "ubuntu"] {
        let id = new_id();
        add_template(engine, name, &id, &id, 1);
        if name == "ubuntu" {
            add_template(engine, name, &new_id(), &id, 2);
        }
    }
}

fn add_template(engine: &mut Engine, name: &str, id: &str, base: &str, number: u8) {
    let version_name = if number == 1 { "base version".into() } else { format!("v{number}") };
    let doc = json!({
        "id": id, "name": name, "description": "", "comment": "", "status": "ok",
        "version": {"base_template": {"id": base}, "version_number": number, "version_name": version_name},
        "type": "server", "memory": GIB, "memory_policy": {"guaranteed": GIB, "max": 4 * GIB, "ballooning": true},
        "cpu": {"architecture": "x86_64", "topology": {"sockets": 1, "cores": 1, "threads": 1}},
        "os": {"type": "other", "boot": {"devices": ["hd"]}}, "bios": {"type": "q35_sea_bios"},
        "high_availability": {"enabled": false, "priority": 1}, "stateless": false, "delete_protected": false,
        "time_zone": {"name": "Etc/GMT"}, "console": {"enabled": false}, "virtio_scsi": {"enabled": true},
    });
    let mut template = Template { doc, attachments: Vec::new(), nics: Vec::new() };
    if id != NIL {
        template.doc.merge(&json!({"cluster": named(&engine.site.clusters, "Default"), "os": {"type": "other_linux"}}));
        let disk = new_id();
        let fields = json!({
            "alias": format!("{name}-boot"), "format": "cow", "provisioned_size": 10 * GIB,
            "storage_domains": [named(&engine.site.storage_domains, "data")],
        });
        engine.disks.insert(disk.clone(), Disk::new(&disk, &fields));
        template.attachments.push(json!({
            "id": disk, "disk": {"id": disk}, "template": {"id": id}, "interface": "virtio_scsi", "bootable": true,
            "active": true, "read_only": false, "pass_discard": false, "uses_scsi_reservation": false,
        }));
    }
    if name == "appliance" {
        template.nics.push(json!({
            "id": new_id(), "name": "nic1", "template": {"id": id}, "interface": "virtio", "plugged": true,
            "linked": true, "vnic_profile": named(&engine.site.vnic_profiles, "ovirtmgmt"),
        }));
    }
    engine.templates.insert(id.into(), template);
}
