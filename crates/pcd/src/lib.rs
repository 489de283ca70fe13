//! Platform9 Private Cloud Director: the kinds of `pcd.keelson.dev/v1alpha1`, which set up a region through its
//! resource manager (resmgr). What runs on the region is plain OpenStack, and uses the same logins.

mod assignment;
mod blueprint;
mod cluster;
pub mod estate;
mod framework;
mod host;
mod host_config;
mod resmgr;
mod roles;

use std::sync::Arc;

use keelson_engine::Kind;
use keelson_openstack::client::Sessions;

use self::framework::register;

/// Every PCD kind.
pub fn kinds(sessions: &Arc<Sessions>) -> Vec<Arc<dyn Kind>> {
    vec![
        register::<blueprint::ClusterBlueprint>(sessions),
        register::<host::Host>(sessions),
        register::<cluster::HostCluster>(sessions),
        register::<roles::HostClusterRole>(sessions),
        register::<host_config::HostConfig>(sessions),
        register::<assignment::HostConfigAssignment>(sessions),
        register::<roles::HostRole>(sessions),
    ]
}
