//! One watch per kind and namespace, all feeding one cache.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::Secret;
use kube::Api;
use kube::core::PartialObjectMeta;
use kube::runtime::watcher::{self, Event, watcher};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::Cluster;
use crate::memo::retry_delay;
use crate::{KindId, Object, SECRET};

/// Small, because a page is held untrimmed while it is parsed.
const PAGE_SIZE: u32 = 200;
const SLOWEST_RETRY: Duration = Duration::from_secs(10);

type Changes = BoxStream<'static, Result<Event<Object>, watcher::Error>>;

impl Cluster {
    /// Starts the watches, and returns once each has listed its objects.
    pub async fn watch(self: &Arc<Self>, namespaces: &[String], tasks: &mut JoinSet<()>) {
        let mut scopes: HashSet<_> = namespaces.iter().cloned().map(Some).collect();
        if scopes.is_empty() {
            scopes.insert(None);
        }
        let mut listed = Vec::new();
        for namespace in scopes {
            for &kind in self.kinds.keys().chain([&SECRET]) {
                let (done, synced) = oneshot::channel();
                tasks.spawn(self.clone().follow(kind, namespace.clone(), done));
                listed.push(synced);
            }
        }
        futures::future::join_all(listed).await;
    }

    fn changes(&self, kind: KindId, namespace: Option<&str>) -> Changes {
        let config = watcher::Config::default().page_size(PAGE_SIZE);
        if let Some(kind) = self.kinds.get(&kind).cloned() {
            let served = self.served.clone();
            return watcher(self.api(&*kind, namespace), config)
                .map_ok(move |event| map_event(event, |raw| Object::new(&*kind, raw.metadata, &raw.data, &served)))
                .boxed();
        }
        let secrets: Api<PartialObjectMeta<Secret>> = match namespace {
            Some(namespace) => Api::namespaced(self.client.clone(), namespace),
            None => Api::all(self.client.clone()),
        };
        watcher(secrets, config)
            .map_ok(|event| map_event(event, |raw| Object::metadata_only(SECRET, raw.metadata)))
            .boxed()
    }

    async fn follow(self: Arc<Self>, kind: KindId, namespace: Option<String>, done: oneshot::Sender<()>) {
        let mut changes = self.changes(kind, namespace.as_deref());
        let mut unsynced = Some(done);
        let mut unlisted = HashSet::new();
        let mut failures = 0;
        while let Some(change) = changes.next().await {
            match change {
                Ok(Event::Init) => {
                    let in_scope = |within: &str| namespace.as_deref().is_none_or(|namespace| namespace == within);
                    let cache = self.cache();
                    unlisted =
                        cache.keys().filter(|key| key.kind == kind && in_scope(&key.namespace)).cloned().collect();
                }
                Ok(Event::InitApply(object) | Event::Apply(object)) => {
                    failures = 0;
                    unlisted.remove(&object.key);
                    self.update(|cache| cache.put(&Arc::new(object)));
                }
                Ok(Event::Delete(object)) => self.update(|cache| cache.remove(&object.key)),
                Ok(Event::InitDone) => {
                    failures = 0;
                    for key in std::mem::take(&mut unlisted) {
                        self.update(|cache| cache.remove(&key));
                    }
                    drop(unsynced.take());
                }
                Err(error) => {
                    if !is_missing_kind(&error) {
                        tracing::warn!(kind = kind.kind, %error, "watch failed");
                    } else if unsynced.take().is_some() {
                        tracing::warn!(kind = kind.kind, "the CRD is not installed; waiting for it");
                    }
                    failures += 1;
                    tokio::time::sleep(retry_delay(failures).min(SLOWEST_RETRY)).await;
                }
            }
        }
    }
}

/// A kind without a CRD has no objects, so it need not hold up the rest.
fn is_missing_kind(error: &watcher::Error) -> bool {
    matches!(error, watcher::Error::InitialListFailed(kube::Error::Api(status)) if status.code == 404)
}

/// The same event, about what `trim` makes of its object.
pub fn map_event<T, U>(event: Event<T>, trim: impl Fn(T) -> U) -> Event<U> {
    match event {
        Event::Apply(raw) => Event::Apply(trim(raw)),
        Event::Delete(raw) => Event::Delete(trim(raw)),
        Event::Init => Event::Init,
        Event::InitApply(raw) => Event::InitApply(trim(raw)),
        Event::InitDone => Event::InitDone,
    }
}
