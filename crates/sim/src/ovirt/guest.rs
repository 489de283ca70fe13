//! What the guest agent reports.

use serde_json::{Value, json};

use super::engine::Engine;
use super::vm::Vm;
use super::xml::Doc;

#[derive(Clone, Copy, Default, Eq, Ord, PartialEq, PartialOrd)]
pub enum Agent {
    #[default]
    Silent,
    /// It reports only addresses that are of no use.
    Early,
    Settled,
}

pub fn start_agent(engine: &mut Engine, id: &str, epoch: u32) {
    for (steps, stage) in [(1, Agent::Early), (2, Agent::Settled)] {
        let id = id.to_owned();
        engine.after(engine.settings().agent_time * steps, move |engine| {
            if let Some(vm) = engine.vms.get_mut(&id).filter(|vm| vm.epoch == epoch && !vm.name().contains("no-agent"))
            {
                vm.agent = vm.agent.max(stage);
            }
        });
    }
}

pub fn devices(vm: &Vm) -> Value {
    if vm.agent == Agent::Silent {
        return json!([]);
    }
    let device = |id: &str, name: &str, mac: &str, addresses: &[String]| {
        let ip =
            |address: &String| json!({"address": address, "version": if address.contains(':') { "v6" } else { "v4" }});
        let ips = (!addresses.is_empty()).then(|| addresses.iter().map(ip).collect::<Value>());
        json!({
            "id": id, "name": name, "description": "guest reported data", "type": "network", "mac": {"address": mac},
            "ips": ips, "vm": {"id": vm.doc.id()},
        })
    };
    let mut devices = vec![
        device("00000000-0000-0000-0000-000000000001", "lo", "00:00:00:00:00:00", &["127.0.0.1".into(), "::1".into()]),
        device("00000000-0000-0000-0000-000000000002", "dummy0", "02:00:00:00:00:00", &["198.18.0.1".into()]),
    ];
    for (index, nic) in vm.nics.iter().enumerate().filter(|(_, nic)| nic["plugged"].is_true()) {
        let name = format!("eth{index}");
        devices.push(device(nic.id(), &name, nic["mac"]["address"].text(), &addresses(vm, nic, &name)));
    }
    devices.into()
}

fn addresses(vm: &Vm, nic: &Value, name: &str) -> Vec<String> {
    if !nic["linked"].is_true() || nic["vnic_profile"].is_null() {
        return Vec::new();
    }
    let mut octets = nic["mac"]["address"].text().rsplit(':').map(|it| u8::from_str_radix(it, 16).unwrap_or_default());
    let (low, high) = (octets.next().unwrap_or_default(), octets.next().unwrap_or_default());
    let mut addresses = vec![format!("fe80::{high:x}:{low:x}")];
    if vm.agent == Agent::Early {
        addresses.push(format!("169.254.{high}.{low}"));
        return addresses;
    }
    let configurations = vm.initialized_with["nic_configurations"].items();
    let configured = configurations.iter().find(|it| it["name"] == name).unwrap_or(&Value::Null);
    match configured["boot_protocol"].text() {
        "static" => addresses.push(configured["ip"]["address"].text().into()),
        "none" => {}
        _ => addresses.push(format!("10.{high}.{low}.10")),
    }
    if configured["ipv6_boot_protocol"] == "static" {
        addresses.push(configured["ipv6"]["address"].text().into());
    }
    addresses
}
