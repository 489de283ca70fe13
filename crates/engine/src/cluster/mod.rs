//! All traffic with the Kubernetes API server, and the cache that it feeds.

mod events;
mod secrets;
mod watch;
mod write;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use keelson_http::Fence;
use kube::api::DynamicObject;
use kube::{Api, Client};
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{Semaphore, SemaphorePermit};

pub(crate) use self::events::{Events, Severity};
use self::secrets::Contents;
pub use self::watch::map_event;
use crate::cache::{Cache, Wake};
use crate::preview::Rehearsal;
use crate::{Key, Kind, KindId, Object};

const CALLS_IN_FLIGHT: usize = 32;
/// How long the API server counts as busy after half of those have been in use.
const BUSY_FOR: Duration = Duration::from_secs(2);

pub(crate) struct Cluster {
    pub client: Client,
    kinds: HashMap<KindId, Arc<dyn Kind>>,
    served: Arc<[KindId]>,
    cache: Mutex<Cache>,
    secrets: Mutex<Contents>,
    waker: UnboundedSender<Wake>,
    calls: Semaphore,
    last_busy: Mutex<Option<Instant>>,
    pub fence: Fence,
    /// In a preview, what takes the writes.
    pub rehearsal: Option<Arc<Rehearsal>>,
}

impl Cluster {
    pub fn new(
        client: Client,
        kinds: HashMap<KindId, Arc<dyn Kind>>,
        waker: UnboundedSender<Wake>,
        fence: Fence,
    ) -> Self {
        let (cache, secrets) = Default::default();
        // A kind with no finalizer has no resource, so it never becomes Available.
        let served =
            kinds.iter().filter(|(_, kind)| !kind.descriptor().finalizer.is_empty()).map(|(id, _)| *id).collect();
        Self {
            client,
            kinds,
            served,
            cache,
            secrets,
            waker,
            calls: Semaphore::new(CALLS_IN_FLIGHT),
            last_busy: Mutex::default(),
            fence,
            rehearsal: None,
        }
    }

    /// `None` for Secrets.
    pub fn kind(&self, id: KindId) -> Option<&dyn Kind> {
        self.kinds.get(&id).map(|kind| &**kind)
    }

    pub fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock()
    }

    pub fn get(&self, key: &Key) -> Option<Arc<Object>> {
        self.cache().get(key)
    }

    pub fn wake(&self, wakes: impl IntoIterator<Item = Wake>) {
        for wake in wakes {
            // The queue is gone only at shutdown.
            let _ = self.waker.send(wake);
        }
    }

    pub fn trim(&self, id: KindId, raw: &DynamicObject) -> Object {
        match self.kind(id) {
            Some(kind) => Object::new(kind, raw.metadata.clone(), &raw.data, &self.served),
            None => Object::metadata_only(id, raw.metadata.clone()),
        }
    }

    pub fn update(&self, change: impl FnOnce(&mut Cache) -> Vec<Wake>) {
        let wakes = change(&mut self.cache());
        self.wake(wakes);
    }

    /// Whether a write now would make others wait.
    pub fn is_busy(&self) -> bool {
        self.last_busy.lock().is_some_and(|then| then.elapsed() < BUSY_FOR)
    }

    async fn slot(&self) -> Option<SemaphorePermit<'_>> {
        let slot = self.calls.acquire().await.ok();
        if self.calls.available_permits() <= CALLS_IN_FLIGHT / 2 {
            *self.last_busy.lock() = Some(Instant::now());
        }
        slot
    }

    fn api(&self, kind: &dyn Kind, namespace: Option<&str>) -> Api<DynamicObject> {
        let resource = kind.descriptor().api_resource();
        match namespace {
            Some(namespace) => Api::namespaced_with(self.client.clone(), namespace, &resource),
            None => Api::all_with(self.client.clone(), &resource),
        }
    }
}
