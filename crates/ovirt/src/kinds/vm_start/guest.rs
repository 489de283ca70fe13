//! What the guest agent reports.

use std::net::IpAddr;

use crate::framework::prelude::*;

/// Where a read puts what the guest agent reports.
pub const DEVICES: &str = "guest_devices";

/// The addresses at which the guest can be reached, IPv4 first.
pub fn addresses(vm: &Value) -> Vec<String> {
    let is_dummy = |name: &str| name.strip_prefix("dummy").is_some_and(|number| number.parse::<u32>().is_ok());
    let is_usable = |address: &IpAddr| {
        let special = match address {
            IpAddr::V4(v4) => v4.is_link_local() || v4.is_broadcast(),
            IpAddr::V6(v6) => v6.is_unicast_link_local(),
        };
        !(special || address.is_loopback() || address.is_multicast() || address.is_unspecified())
    };
    let mut devices: Vec<&Value> = vm.all(DEVICES).iter().collect();
    devices.retain(|device| device.text("name") != "lo" && !is_dummy(device.text("name")));
    // The engine's order is arbitrary. Cards come before the guest's own bridges, which sort earlier by name.
    devices.sort_by_key(|device| (!device.text("name").starts_with(['e', 'E']), device.text("name")));
    let ips = devices.iter().flat_map(|device| device.all("ips/ip"));
    let mut found: Vec<IpAddr> = ips.filter_map(|ip| ip.text("address").parse().ok()).filter(is_usable).collect();
    found.sort_by_key(IpAddr::is_ipv6);
    found.iter().map(IpAddr::to_string).collect()
}
