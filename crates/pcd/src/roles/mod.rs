//! Roles. A cluster role (v2) expands into granular `pf9-*` roles (v1), and only v1 tells how those converge.

mod cluster_role;
mod convergence;
mod host_role;
#[cfg(test)]
mod tests;
mod volume_service;

pub(crate) use self::cluster_role::HostClusterRole;
pub(crate) use self::host_role::HostRole;
use crate::blueprint::storage::CONFIG_ROLE;
use crate::framework::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ClusterRole {
    Hypervisor,
    ImageLibrary,
    PersistentStorage,
    Dns,
}

impl ClusterRole {
    pub const ALL: [Self; 4] = [Self::Hypervisor, Self::ImageLibrary, Self::PersistentStorage, Self::Dns];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hypervisor => "hypervisor",
            Self::ImageLibrary => "image-library",
            Self::PersistentStorage => "persistent-storage",
            Self::Dns => "dns",
        }
    }

    /// The granular role that shows whether this one has converged.
    fn marker(self) -> &'static str {
        match self {
            Self::Hypervisor => "pf9-ostackhost-neutron",
            Self::ImageLibrary => "pf9-glance-role",
            Self::PersistentStorage => "pf9-cindervolume-base",
            Self::Dns => "pf9-designate",
        }
    }

    /// Whether a v2 host has it. Earlier releases list the granular roles there.
    pub(crate) fn is_on(self, host: &Value) -> bool {
        has_role(host, self.name()) || has_role(host, self.marker())
    }

    fn includes(self, granular: &str) -> bool {
        let others: &[&str] = match self {
            Self::Hypervisor => &[
                "pf9-neutron-base",
                "pf9-neutron-ovn-controller",
                "pf9-neutron-ovn-metadata-agent",
                "pf9-ceilometer",
                "pf9-ha-slave",
            ],
            Self::PersistentStorage => &[CONFIG_ROLE],
            Self::ImageLibrary | Self::Dns => &[],
        };
        granular == self.marker() || others.contains(&granular)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter<Role> {
    /// The Host that has the role.
    host_ref: Ref,
    /// The role's name.
    role: Role,
}

/// A role has one possible ID, so that is all that a query holds.
fn query(inputs: &Inputs, host_ref: &str, role: &str) -> Result<Value, Halt> {
    Ok(json!({"id": on_host(inputs.id(HOST, host_ref)?, role)}))
}

fn has_role(host: &Value, role: &str) -> bool {
    host["roles"].as_array().is_some_and(|roles| roles.iter().any(|it| it == role))
}

fn put_role(endpoint: Endpoint, id: &str, body: Value) -> Result<Write, Halt> {
    let (host, role) = split_id(id)?;
    Ok(Write::new(endpoint, Call::put(&[HOSTS.path, host, "roles", role], body)))
}

async fn remove_role(resmgr: &Resmgr, endpoint: Endpoint, id: &str) -> Result<(), Halt> {
    let (host, role) = split_id(id)?;
    remove(resmgr, endpoint, &[HOSTS.path, host, "roles", role]).await
}
