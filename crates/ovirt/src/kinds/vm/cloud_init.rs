//! `spec.resource.cloudInit`, as the engine's `initialization`.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use ipnet::{Ipv4Net, Ipv6Net};
use keelson_engine::text_type;

use crate::framework::prelude::*;

/// The keys of the Secret, and the elements that they fill.
const KEYS: [(&str, &str); 4] = [
    ("user-data", "custom_script"),
    ("username", "user_name"),
    ("password", "root_password"),
    ("ssh-authorized-keys", "authorized_ssh_keys"),
];

text_type!(Word, "maxLength": 253, "pattern": r"^\S+$");
text_type!(Cidr, "maxLength": 49, "format": "cidr");
text_type!(V4, "maxLength": 15, "format": "ipv4");
text_type!(V6, "maxLength": 45, "format": "ipv6");

/// What cloud-init sets up at the first boot.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CloudInit {
    /// A Secret with any of the keys `user-data`, `username`, `password` and `ssh-authorized-keys`.
    pub secret_ref: Option<Ref>,
    host_name: Option<Word>,
    #[serde(default)]
    #[schemars(length(max = 8))]
    dns_servers: Vec<Word>,
    #[serde(default)]
    #[schemars(length(max = 8))]
    dns_search: Vec<Word>,
    #[serde(default)]
    #[schemars(length(max = 32))]
    nics: Vec<GuestNic>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("!has(self.gateway) || has(self.address)", "gateway needs address"))]
#[schemars(transform = Rule("!has(self.ipv6Gateway) || has(self.ipv6Address)", "ipv6Gateway needs ipv6Address"))]
struct GuestNic {
    /// The interface's name inside the guest, such as `eth0`.
    name: Word,
    /// An IPv4 address with its prefix length. An interface with no address of either version uses DHCP.
    address: Option<Cidr>,
    gateway: Option<V4>,
    /// An IPv6 address with its prefix length.
    ipv6_address: Option<Cidr>,
    ipv6_gateway: Option<V6>,
}

impl CloudInit {
    pub fn initialization(&self, inputs: &Inputs) -> Result<Value, Halt> {
        let joined = |words: &[Word]| {
            (!words.is_empty()).then(|| words.iter().map(|word| &**word).collect::<Vec<_>>().join(" "))
        };
        let nics: Vec<Value> = self.nics.iter().map(GuestNic::configuration).collect::<Result<_, _>>()?;
        let mut initialization = json!({
            "host_name": self.host_name,
            "dns_servers": joined(&self.dns_servers),
            "dns_search": joined(&self.dns_search),
            "nic_configurations": {"nic_configuration": nics},
        });
        let Some(name) = self.secret_ref.as_deref() else { return Ok(initialization) };
        let secret = inputs.secret(name)?;
        if KEYS.iter().all(|(key, _)| secret.get(key).is_none()) {
            let keys = KEYS.map(|(key, _)| key).join(", ");
            return Err(Halt::transient(format!("Secret/{name} has none of the keys {keys}")));
        }
        for (key, element, bytes) in KEYS.iter().filter_map(|(key, element)| Some((key, element, secret.get(key)?))) {
            let text = str::from_utf8(bytes)
                .map_err(|_| Halt::transient(format!("Secret/{name}: the key {key} is not UTF-8")))?
                .trim_start_matches('\u{feff}');
            initialization[element] =
                if *key == "user-data" { text } else { text.trim_end_matches(['\r', '\n']) }.into();
        }
        Ok(initialization)
    }
}

impl GuestNic {
    fn configuration(&self) -> Result<Value, Halt> {
        let v4: Option<Ipv4Net> = self.parse(self.address.as_deref(), "an IPv4 address with a prefix length")?;
        let v6: Option<Ipv6Net> = self.parse(self.ipv6_address.as_deref(), "an IPv6 address with a prefix length")?;
        let gateway: Option<Ipv4Addr> = self.parse(self.gateway.as_deref(), "an IPv4 address")?;
        let gateway6: Option<Ipv6Addr> = self.parse(self.ipv6_gateway.as_deref(), "an IPv6 address")?;
        Ok(json!({
            "name": self.name,
            "on_boot": true,
            "boot_protocol": match (v4, v6) {
                (Some(_), _) => "static",
                (None, Some(_)) => "none",
                (None, None) => "dhcp",
            },
            "ip": v4.map(|net| json!({"version": "v4", "address": net.addr(), "netmask": net.netmask(), "gateway": gateway})),
            "ipv6_boot_protocol": v6.map(|_| "static"),
            "ipv6": v6.map(|net| json!({"version": "v6", "address": net.addr(), "netmask": net.prefix_len(), "gateway": gateway6})),
        }))
    }

    fn parse<T: FromStr>(&self, text: Option<&str>, what: &str) -> Result<Option<T>, Halt> {
        let invalid = |text| Halt::invalid(format!("cloudInit.nics: {text} on {} is not {what}", &*self.name));
        text.map(|text| text.parse().map_err(|_| invalid(text))).transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use keelson_engine::{Dependency, SECRET};

    use super::*;

    fn initialization(spec: Value, keys: &[(&str, &str)]) -> Result<Value, Halt> {
        let secret = Some(Arc::new(keys.iter().map(|(key, value)| ((*key).into(), (*value).into())).collect()));
        let secret = Dependency { kind: SECRET, name: "s".into(), id: None, status: "null".into(), secret };
        let inputs = Inputs { dependencies: vec![secret], ..Inputs::default() };
        serde_json::from_value::<CloudInit>(spec).unwrap().initialization(&inputs)
    }

    #[test]
    fn a_prefix_is_a_netmask_for_ipv4_and_a_length_for_ipv6() {
        let nics =
            json!([{"name": "eth0", "address": "192.0.2.30/26", "ipv6Address": "2001:db8::3/64"}, {"name": "eth1"}]);
        let made = initialization(json!({"nics": nics}), &[]).unwrap();
        let [fixed, dynamic] = made.all("nic_configurations/nic_configuration") else { panic!("{made}") };
        assert_eq!((fixed.text("ip/address"), fixed.text("ip/netmask")), ("192.0.2.30", "255.255.255.192"));
        assert_eq!((fixed.at("ipv6/netmask"), dynamic.text("boot_protocol")), (&json!(64), "dhcp"));
    }

    #[test]
    fn user_data_is_sent_as_it_is_and_a_password_without_its_line_end() {
        let keys = [("user-data", "\u{feff}a:\n  - b\n"), ("password", "pw \r\n")];
        let made = initialization(json!({"secretRef": "s"}), &keys).unwrap();
        assert_eq!((made.text("custom_script"), made.text("root_password")), ("a:\n  - b\n", "pw "));
    }

    #[test]
    fn a_secret_with_only_unknown_keys_is_an_error() {
        let error = initialization(json!({"secretRef": "s"}), &[("userData", "x")]).unwrap_err();
        assert!(error.message().starts_with("Secret/s has none of the keys user-data,"), "{error:?}");
    }
}
