use keelson_engine::Object;
use keelson_engine::schema::Ref;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::connection::Access;
use crate::schema::NameOrId;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    /// The name or ID of an existing project.
    pub project: NameOrId,
    /// The name of an existing VPC.
    pub vpc: NameOrId,
    /// The name of an existing subnet of that VPC.
    pub subnet: NameOrId,
    /// A Secret with the keys `oxide-host` and `oxide-token`, and optionally a PEM bundle under `oxide-ca-cert`.
    pub credentials_ref: CredentialsRef,
    /// Where the API server is reached. Keelson fills in what is left out.
    #[serde(rename = "controlPlaneEndpoint")]
    pub endpoint: Option<Endpoint>,
    /// The pool for a new floating IP, unless the endpoint has a host. Empty means the silo's default.
    #[schemars(length(max = 63))]
    pub ip_pool: Option<String>,
    /// Picks among the silo's default pools.
    #[schemars(extend("enum" = ["v4", "v6"]))]
    pub ip_type: Option<String>,
    /// The name or ID of an existing floating IP for the endpoint. It is kept when the cluster is deleted.
    #[serde(rename = "floatingIP")]
    pub floating_ip: Option<NameOrId>,
    /// Something else serves the endpoint, so no floating IP is used. Implied by a host that is a DNS name, unless
    /// `floatingIP` is set.
    pub external_endpoint: Option<bool>,
    /// Puts each control plane machine on a sled of its own. When none is left, `allow` shares a sled and `fail`
    /// waits for one.
    #[serde(rename = "controlPlaneAntiAffinityPolicy")]
    #[schemars(extend("enum" = ["allow", "fail"]))]
    pub policy: Option<String>,
    /// If present, a VPC firewall rule opens the endpoint's port on the subnet.
    #[serde(rename = "apiServerFirewallRule")]
    pub firewall_rule: Option<FirewallRule>,
}

impl Spec {
    pub fn access(&self) -> Access {
        Access { project: self.project.0.clone(), credentials_ref: self.credentials_ref.clone() }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
pub struct CredentialsRef {
    pub name: Ref,
    /// A Secret in another namespace has to allow this one in its annotation `keelson.dev/allowed-namespaces`.
    pub namespace: Ref,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[schemars(extend("minProperties" = 1))]
pub struct Endpoint {
    /// A DNS name, or an address. A floating IP that has the address is used and kept; otherwise one is allocated.
    #[schemars(length(min = 1, max = 512))]
    pub host: Option<String>,
    /// 6443 if unset. It has to be kubeadm's `bindPort`, since a floating IP does not translate ports.
    #[schemars(range(min = 1, max = 65535))]
    pub port: Option<i32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct FirewallRule {
    /// The networks that may connect. None means all. Nodes connect from their own external addresses.
    #[serde(default, rename = "allowedCIDRs")]
    #[schemars(length(max = 256), inner(length(max = 64)), transform = cidrs)]
    pub allowed_cidrs: Vec<String>,
}

fn cidrs(schema: &mut schemars::Schema) {
    if let Some(items) = schema.get_mut("items") {
        items["format"] = "cidr".into();
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The floating IP behind the endpoint.
    #[serde(rename = "floatingIP")]
    pub floating_ip: Option<FloatingIpStatus>,
    /// The control plane's group.
    pub anti_affinity_group: Option<GroupStatus>,
}

#[derive(Debug, Deserialize, JsonSchema, Serialize)]
pub struct FloatingIpStatus {
    pub id: String,
    pub address: String,
    /// The instance that holds it.
    #[serde(rename = "instanceID")]
    pub instance_id: Option<String>,
    /// Whether it is deleted with the cluster.
    pub owned: bool,
}

#[derive(Debug, Deserialize, JsonSchema, Serialize)]
pub struct GroupStatus {
    pub id: String,
    pub name: String,
    /// The policy in force, which the rack cannot change.
    pub policy: String,
}

impl Status {
    pub fn of(object: &Object) -> Self {
        Self::deserialize(object.status()).unwrap_or_default()
    }
}
