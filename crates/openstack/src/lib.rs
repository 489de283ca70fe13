//! OpenStack: a thin client, and the kinds of `openstack.k-orc.cloud/v1alpha1` with a folder per service.

mod cinder;
pub mod client;
pub mod estate;
mod framework;
mod glance;
mod keystone;
mod manila;
mod neutron;
mod nova;

use std::sync::Arc;

use keelson_engine::Kind;

use self::client::Sessions;
pub use self::framework::credentials::{CloudCredentialsRef, Credentials, credentials_schema};
pub use self::framework::ids::VOLUME_TYPE;
use self::framework::register;

/// Every OpenStack kind.
pub fn kinds(sessions: &Arc<Sessions>) -> Vec<Arc<dyn Kind>> {
    vec![
        register::<neutron::AddressScope>(sessions),
        register::<keystone::ApplicationCredential>(sessions),
        register::<keystone::Domain>(sessions),
        register::<keystone::Endpoint>(sessions),
        register::<nova::Flavor>(sessions),
        register::<neutron::FloatingIp>(sessions),
        register::<keystone::Group>(sessions),
        register::<glance::Image>(sessions),
        register::<nova::KeyPair>(sessions),
        register::<neutron::Network>(sessions),
        register::<neutron::Port>(sessions),
        register::<keystone::Project>(sessions),
        register::<keystone::Role>(sessions),
        register::<keystone::RoleAssignment>(sessions),
        register::<neutron::Router>(sessions),
        Arc::new(neutron::RouterInterface::new(sessions)),
        register::<neutron::SecurityGroup>(sessions),
        register::<nova::Server>(sessions),
        register::<nova::ServerGroup>(sessions),
        register::<keystone::CatalogService>(sessions),
        register::<manila::ShareNetwork>(sessions),
        register::<neutron::Subnet>(sessions),
        register::<neutron::Trunk>(sessions),
        register::<keystone::User>(sessions),
        register::<cinder::Volume>(sessions),
        register::<cinder::VolumeType>(sessions),
    ]
}
