//! Oxide: a thin rack client, and the Cluster API kinds of `infrastructure.cluster.x-k8s.io/v1alpha1`.

mod capi;
pub mod client;
mod cluster;
mod conditions;
mod connection;
mod machine;
mod names;
mod passive;
mod quantity;
mod schema;

use std::sync::Arc;
use std::time::Duration;

use keelson_engine::{Descriptor, Kind, KindId, Locks};
use keelson_http::Transport;

use self::client::Racks;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// How often a cluster or machine is read again. The rack sends no events.
    pub poll_period: Duration,
    /// Reconcile only the objects whose watch filter label has this value.
    pub watch_filter: Option<String>,
}

/// What the kinds share.
struct Provider {
    settings: Settings,
    racks: Racks,
    /// One writer at a time for each VPC's firewall.
    firewalls: Locks,
}

/// The four Oxide kinds, and the two kinds of Cluster API that they watch.
pub fn kinds(transport: &Arc<Transport>, settings: Settings) -> Vec<Arc<dyn Kind>> {
    let provider = Arc::new(Provider { settings, racks: Racks::new(transport.clone()), firewalls: Locks::default() });
    let mut kinds: Vec<Arc<dyn Kind>> =
        vec![Arc::new(cluster::OxideCluster(provider.clone())), Arc::new(machine::OxideMachine(provider.clone()))];
    kinds.extend(passive::kinds(&provider));
    kinds
}

const fn descriptor(kind: &'static str, plural: &'static str, finalizer: &'static str) -> Descriptor {
    Descriptor {
        id: KindId { group: "infrastructure.cluster.x-k8s.io", kind },
        version: "v1alpha1",
        plural,
        cloud: "Oxide",
        finalizer,
        manager: "keelson.dev/oxide",
        guards: &[],
        relation: false,
    }
}
