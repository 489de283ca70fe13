//! The objects that are measured. They use only ORC's fields, and come in the order in which they are applied.

use serde_json::{Value, json};

pub const SECRET: &str = "openstack-clouds";

pub fn object(kind: &str, name: &str, resource: Value) -> Value {
    let cloud = if kind == "Flavor" { "openstack-admin" } else { "openstack" };
    let mut spec = json!({"cloudCredentialsRef": {"secretName": SECRET, "cloudName": cloud}});
    spec["resource"] = resource;
    json!({"apiVersion": "openstack.k-orc.cloud/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})
}

fn image_and_flavor(image_url: &str) -> Vec<Value> {
    vec![
        object("Image", "demo", json!({"content": {"diskFormat": "raw", "download": {"url": image_url}}})),
        object("Flavor", "demo", json!({"vcpus": 1, "ram": 256, "disk": 1})),
    ]
}

fn network(name: &str) -> [Value; 2] {
    let subnet = json!({"networkRef": name, "ipVersion": 4, "cidr": "10.200.0.0/16"});
    [object("Network", name, json!({})), object("Subnet", name, subnet)]
}

fn security_group(name: &str) -> Value {
    let ssh =
        json!({"direction": "ingress", "ethertype": "IPv4", "protocol": "tcp", "portRange": {"min": 22, "max": 22}});
    let egress = |ethertype| json!({"direction": "egress", "ethertype": ethertype});
    object("SecurityGroup", name, json!({"rules": [ssh, egress("IPv4"), egress("IPv6")]}))
}

fn port(name: &str, network: &str) -> Value {
    object("Port", name, json!({"networkRef": network, "addresses": [{"subnetRef": network}]}))
}

fn server(name: &str) -> Value {
    object("Server", name, json!({"imageRef": "demo", "flavorRef": "demo", "ports": [{"portRef": name}]}))
}

/// What `direct` makes with its own calls.
pub fn zero_to_vm(image_url: &str) -> Vec<Value> {
    let [network, mut subnet] = network("demo");
    subnet["spec"]["resource"]["routerRef"] = json!("demo");
    let mut public = object("Network", "public", Value::Null);
    let import = json!({"filter": {"name": "public", "external": true}});
    json_patch::merge(
        &mut public["spec"],
        &json!({"resource": null, "managementPolicy": "unmanaged", "import": import}),
    );
    let mut port = port("demo", "demo");
    port["spec"]["resource"]["securityGroupRefs"] = json!(["demo"]);
    let server = json!({"bootVolume": {"volumeRef": "demo"}, "flavorRef": "demo", "ports": [{"portRef": "demo"}]});
    let rest = [
        network,
        public,
        security_group("demo"),
        object("Router", "demo", json!({"externalGateways": [{"networkRef": "public"}]})),
        subnet,
        port,
        object("Volume", "demo", json!({"size": 1, "imageRef": "demo"})),
        object("Server", "demo", server),
        object("FloatingIP", "demo", json!({"floatingNetworkRef": "public", "portRef": "demo"})),
    ];
    [image_and_flavor(image_url), rest.into()].concat()
}

pub fn servers(count: usize, image_url: &str) -> Vec<Value> {
    let pairs = (0..count).map(|n| format!("vm-{n}")).flat_map(|name| [port(&name, "demo"), server(&name)]);
    image_and_flavor(image_url).into_iter().chain(network("demo")).chain(pairs).collect()
}

/// Tenants of ten objects each, on one image and flavor.
pub fn mixed(count: usize, image_url: &str) -> Vec<Value> {
    let tenant = |n| {
        let name = format!("tenant-{n}");
        let [a, b] = ["a", "b"].map(|letter| format!("{name}-{letter}"));
        network(&name).into_iter().chain([
            security_group(&name),
            object("Router", &name, json!({})),
            object("ServerGroup", &name, json!({"policy": "soft-anti-affinity"})),
            object("Volume", &name, json!({"size": 1})),
            port(&a, &name),
            port(&b, &name),
            server(&a),
            server(&b),
        ])
    };
    image_and_flavor(image_url).into_iter().chain((0..count).flat_map(tenant)).take(count).collect()
}

pub fn networks(count: usize) -> Vec<Value> {
    (0..count).map(|n| object("Network", &format!("plain-{n}"), json!({}))).collect()
}
