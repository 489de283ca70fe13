use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use keelson_http::Fence;
use kube::Client;
use tokio::sync::{SetOnce, mpsc};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::cluster::{Cluster, Events};
use crate::locks::Locks;
use crate::queue::Queue;
use crate::{Kind, KindId, Metrics, Object, depends_on};

/// How long passes in flight may take to finish at shutdown. Under Kubernetes' default of 30 seconds.
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Debug)]
pub struct Options {
    /// Empty means all.
    pub namespaces: Vec<String>,
    /// For objects that set no period. Zero is off.
    pub default_resync: Duration,
    /// Take over any unheld resource that matches an object's adoption key.
    pub adopt_by_name: bool,
    /// How long to look for a create whose reply was lost before sending another.
    pub lost_create_wait: Duration,
    /// Let objects use a Secret in another namespace without its consent.
    pub allow_cross_namespace_secrets: bool,
}

impl Options {
    pub(crate) fn watches(&self, namespace: &str) -> bool {
        self.namespaces.is_empty() || self.namespaces.iter().any(|watched| watched == namespace)
    }

    pub(crate) fn may_use(&self, target: &Object, from: &str) -> bool {
        self.allow_cross_namespace_secrets || target.is_open_to(from)
    }
}

/// How the process steers the engine, and what it can see of it.
#[derive(Clone, Default)]
pub struct Supervision {
    pub stop: CancellationToken,
    /// No pass begins while it is closed. The caches stay warm.
    pub fence: Fence,
    pub synced: Arc<SetOnce<()>>,
    pub metrics: Arc<Metrics>,
}

pub(crate) struct Engine {
    pub metrics: Arc<Metrics>,
    pub options: Options,
    pub cluster: Arc<Cluster>,
    pub events: Events,
    pub locks: Locks,
    /// Every finalizer that some kind uses as a guard.
    pub guards: HashSet<&'static str>,
}

impl Engine {
    pub fn new(
        cluster: Arc<Cluster>,
        options: Options,
        guards: HashSet<&'static str>,
        events: Events,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self { metrics, options, cluster, events, locks: Locks::default(), guards }
    }
}

pub(crate) fn guards_of<'a>(kinds: impl Iterator<Item = &'a Arc<dyn Kind>>) -> HashSet<&'static str> {
    let guards = kinds.flat_map(|kind| kind.descriptor().guards).chain([&depends_on::GUARD]);
    guards.map(|guard| guard.finalizer).collect()
}

/// Reconciles the objects of `kinds` until told to stop.
pub async fn run(client: Client, kinds: Vec<Arc<dyn Kind>>, options: Options, supervision: Supervision) {
    let Supervision { stop, fence, synced, metrics } = supervision;
    let guards = guards_of(kinds.iter());
    let kinds: HashMap<KindId, _> = kinds.into_iter().map(|kind| (kind.descriptor().id, kind)).collect();
    let (sender, wakes) = mpsc::unbounded_channel();
    let cluster = Arc::new(Cluster::new(client.clone(), kinds, sender, fence));
    metrics.count_objects_of(&cluster);
    let mut background = JoinSet::new();
    let events = Events::start(client, &mut background);

    // A guard lifted or a resource adopted on half a cache could not be undone.
    if stop.run_until_cancelled(cluster.watch(&options.namespaces, &mut background)).await.is_none() {
        return;
    }
    let _ = synced.set(());
    tracing::info!("caches are synced");
    let engine = Arc::new(Engine::new(cluster, options, guards, events, metrics));
    Queue::new(engine).run(wakes, &stop, SHUTDOWN_PATIENCE).await;
}
