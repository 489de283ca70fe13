//! Which addresses a URL may lead to. Tenants write the URLs, and the operator's network is not theirs.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

const fn v4(octets: [u8; 4], prefix: u8) -> IpNet {
    IpNet::new_assert(IpAddr::V4(Ipv4Addr::from_octets(octets)), prefix)
}

const fn v6(segments: [u16; 8], prefix: u8) -> IpNet {
    IpNet::new_assert(IpAddr::V6(Ipv6Addr::from_segments(segments)), prefix)
}

/// The link-local ranges, then the metadata services that live outside them.
const METADATA: [IpNet; 8] = [
    v4([169, 254, 0, 0], 16),
    v6([0xfe80, 0, 0, 0, 0, 0, 0, 0], 10),
    v4([100, 100, 100, 200], 32),                        // Alibaba
    v4([168, 63, 129, 16], 32),                          // Azure
    v4([192, 0, 0, 192], 32),                            // Oracle
    v6([0xfd00, 0xc1, 0, 0, 0, 0, 0xa9fe, 0xa9fe], 128), // Oracle
    v6([0xfd00, 0xec2, 0, 0, 0, 0, 0, 0], 32),           // AWS
    v6([0xfd20, 0xce, 0, 0, 0, 0, 0, 0x254], 128),       // Google
];
const NAT64: IpNet = v6([0x64, 0xff9b, 0, 0, 0, 0, 0, 0], 96);

/// Of the ranges that hold an address, the narrowest decides, and of two equal ones `allowed` does. So allowing
/// everything does not allow the metadata services.
#[derive(Clone, Debug, Default)]
pub struct AddressPolicy {
    pub allowed: Vec<IpNet>,
    /// Besides the link-local and metadata addresses.
    pub denied: Vec<IpNet>,
}

impl AddressPolicy {
    pub fn check(&self, address: IpAddr) -> Result<(), String> {
        let address = destination(address);
        let narrowest =
            |ranges: &[IpNet]| ranges.iter().filter(|it| it.contains(&address)).map(IpNet::prefix_len).max();
        let allowed = narrowest(&self.allowed);
        let cause = if narrowest(&METADATA) > allowed {
            "is a link-local or metadata address"
        } else if narrowest(&self.denied) > allowed {
            "is in a range that the operator denies"
        } else {
            return Ok(());
        };
        Err(format!("refused, since {address} {cause}; the flag --allow-address permits it"))
    }

    /// For a URL that holds an address. One that holds a name is checked when the name is resolved.
    pub(crate) fn check_url(&self, url: &Url) -> Result<(), String> {
        match url.host() {
            Some(Host::Ipv4(address)) => self.check(address.into()),
            Some(Host::Ipv6(address)) => self.check(address.into()),
            Some(Host::Domain(_)) | None => Ok(()),
        }
    }

    /// Those of a name's addresses that may be used. It fails if that leaves none.
    fn sift(&self, mut addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, String> {
        let mut refusal = None;
        addresses.retain(|address| self.check(address.ip()).map_err(|cause| refusal = Some(cause)).is_ok());
        refusal.filter(|_| addresses.is_empty()).map_or(Ok(addresses), Err)
    }
}

/// Where a connection to `address` arrives.
fn destination(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V6(translated) if NAT64.contains(&address) => {
            let [.., a, b, c, d] = translated.octets();
            [a, b, c, d].into()
        }
        plain => plain,
    }
}

/// The connection goes to the very addresses that were checked, so a name cannot change its answer in between.
pub(crate) struct GuardedResolver(pub Arc<AddressPolicy>);

impl Resolve for GuardedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let policy = self.0.clone();
        Box::pin(async move {
            let addresses = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            Ok(Box::new(policy.sift(addresses)?.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(allowed: &[&str], denied: &[&str]) -> AddressPolicy {
        let parse = |ranges: &[&str]| ranges.iter().map(|range| range.parse().unwrap()).collect();
        AddressPolicy { allowed: parse(allowed), denied: parse(denied) }
    }

    fn permits(policy: &AddressPolicy, host: &str) -> bool {
        policy.check_url(&Url::parse(&format!("http://{host}/")).unwrap()).is_ok()
    }

    #[test]
    fn metadata_addresses_are_refused_in_every_spelling() {
        for host in [
            "169.254.169.254",
            "169.254.0.1:8080",
            "2852039166",
            "0xa9.0xfe.0xa9.0xfe",
            "0251.0376.0251.0376",
            "169.254.169.254.",
            "user@169.254.169.254",
            "[::ffff:169.254.169.254]",
            "[64:ff9b::a9fe:a9fe]",
            "[fe80::a9fe:a9fe]",
            "[fd00:ec2::254]",
            "100.100.100.200",
            "168.63.129.16",
        ] {
            assert!(!permits(&AddressPolicy::default(), host), "{host}");
        }
    }

    #[test]
    fn the_addresses_of_private_clouds_are_permitted() {
        for host in ["10.0.0.1", "192.168.1.1", "127.0.0.1", "169.255.0.1", "100.64.0.1", "[fd00::1]", "[::1]"] {
            assert!(permits(&AddressPolicy::default(), host), "{host}");
        }
    }

    #[test]
    fn the_narrowest_range_decides() {
        let only_the_cloud = policy(&["10.1.0.0/16"], &["0.0.0.0/0", "10.1.2.0/24"]);
        let hosts = ["10.1.0.1", "10.1.2.3", "10.2.0.1"];
        assert_eq!(hosts.map(|host| permits(&only_the_cloud, host)), [true, false, false]);
        let generous = policy(&["0.0.0.0/0", "169.254.1.0/24"], &[]);
        assert_eq!(["169.254.1.1", "169.254.169.254"].map(|host| permits(&generous, host)), [true, false]);
        assert!(permits(&policy(&["169.254.0.0/16"], &[]), "169.254.1.1"));
    }

    #[test]
    fn the_unspecified_address_counts_as_loopback() {
        let policy = policy(&[], &["127.0.0.0/8", "::1/128"]);
        assert_eq!(["0.0.0.0", "[::]"].map(|host| permits(&policy, host)), [false, false]);
    }

    #[test]
    fn a_name_keeps_only_its_permitted_addresses() {
        let [cloud, metadata] = ["10.0.0.1:0", "169.254.169.254:0"].map(|address| address.parse().unwrap());
        assert_eq!(AddressPolicy::default().sift(vec![metadata, cloud]), Ok(vec![cloud]));
        let refusal = AddressPolicy::default().sift(vec![metadata]).unwrap_err();
        assert!(refusal.contains("169.254.169.254 is a link-local or metadata address"), "{refusal}");
    }
}
