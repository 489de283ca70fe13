//! The names by which kinds refer to one another.

use keelson_engine::KindId;
pub(crate) use keelson_engine::SECRET;

const fn kind(kind: &'static str) -> KindId {
    KindId { group: "openstack.k-orc.cloud", kind }
}

pub(crate) const ADDRESS_SCOPE: KindId = kind("AddressScope");
pub(crate) const APPLICATION_CREDENTIAL: KindId = kind("ApplicationCredential");
pub(crate) const DOMAIN: KindId = kind("Domain");
pub(crate) const ENDPOINT: KindId = kind("Endpoint");
pub(crate) const FLAVOR: KindId = kind("Flavor");
pub(crate) const FLOATING_IP: KindId = kind("FloatingIP");
pub(crate) const GROUP: KindId = kind("Group");
pub(crate) const IMAGE: KindId = kind("Image");
pub(crate) const KEY_PAIR: KindId = kind("KeyPair");
pub(crate) const NETWORK: KindId = kind("Network");
pub(crate) const PORT: KindId = kind("Port");
pub(crate) const PROJECT: KindId = kind("Project");
pub(crate) const ROLE: KindId = kind("Role");
pub(crate) const ROLE_ASSIGNMENT: KindId = kind("RoleAssignment");
pub(crate) const ROUTER: KindId = kind("Router");
pub(crate) const ROUTER_INTERFACE: KindId = kind("RouterInterface");
pub(crate) const SECURITY_GROUP: KindId = kind("SecurityGroup");
pub(crate) const SERVER: KindId = kind("Server");
pub(crate) const SERVER_GROUP: KindId = kind("ServerGroup");
pub(crate) const SERVICE: KindId = kind("Service");
pub(crate) const SHARE_NETWORK: KindId = kind("ShareNetwork");
pub(crate) const SUBNET: KindId = kind("Subnet");
pub(crate) const TRUNK: KindId = kind("Trunk");
pub(crate) const USER: KindId = kind("User");
pub(crate) const VOLUME: KindId = kind("Volume");
pub const VOLUME_TYPE: KindId = kind("VolumeType");
