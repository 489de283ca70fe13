//! Watches a namespace, as `kubectl wait` would, and keeps count.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use anyhow::{Context, Result};
use futures::StreamExt;
use kube::Api;
use kube::core::{NotUsed, Object};
use kube::runtime::watcher::{self, Event, watcher};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;

use crate::cluster::{Namespace, text};

/// How long a count may stand still.
const PATIENCE: Duration = Duration::from_mins(5);

#[derive(Clone, Debug, Default, Deserialize)]
struct Status {
    #[serde(default)]
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Deserialize)]
struct Condition {
    r#type: String,
    status: String,
}

type Watched = Object<NotUsed, Status>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub present: usize,
    pub available: usize,
    /// Every version of every object.
    pub writes: usize,
}

pub struct Observer {
    counts: watch::Receiver<Counts>,
    _watches: JoinSet<()>,
}

impl Observer {
    /// Returns once it is watching the kinds of these objects.
    pub async fn start(namespace: &Namespace, objects: &[Value]) -> Result<Self> {
        let ((sender, counts), mut watches) = (watch::channel(Counts::default()), JoinSet::new());
        for kind in objects.iter().map(|object| text(&object["kind"])).collect::<BTreeSet<_>>() {
            let api = Api::namespaced_with(namespace.client(), &namespace.name, namespace.resource(kind)?);
            let (listed, watching) = oneshot::channel();
            watches.spawn(follow(api, sender.clone(), listed));
            let _ = watching.await;
        }
        Ok(Self { counts, _watches: watches })
    }

    pub fn counts(&self) -> Counts {
        *self.counts.borrow()
    }

    pub async fn until(&self, what: &str, done: impl Fn(&Counts) -> bool) -> Result<()> {
        let mut counts = self.counts.clone();
        loop {
            let before = self.counts();
            if let Ok(ended) = tokio::time::timeout(PATIENCE, counts.wait_for(&done)).await {
                return Ok(ended.map(drop)?);
            }
            let moved = Counts { writes: before.writes, ..self.counts() } != before;
            moved.then_some(()).with_context(|| format!("gave up waiting until {what}, at {before:?}"))?;
        }
    }

    /// Returns once no object has been written for `silence`.
    pub async fn until_quiet(&self, silence: Duration) {
        let mut counts = self.counts.clone();
        while let Ok(Ok(())) = tokio::time::timeout(silence, counts.changed()).await {}
    }
}

async fn follow(api: Api<Watched>, counts: watch::Sender<Counts>, listed: oneshot::Sender<()>) {
    let (mut events, mut listed) = (watcher(api, watcher::Config::default()).boxed(), Some(listed));
    // By name: the version, and whether it is Available.
    let mut known: HashMap<String, (Option<String>, bool)> = HashMap::new();
    while let Some(event) = events.next().await {
        let (object, deleted) = match event {
            Ok(Event::Apply(object) | Event::InitApply(object)) => (object, false),
            Ok(Event::Delete(object)) => (object, true),
            Ok(Event::InitDone) => {
                drop(listed.take());
                continue;
            }
            Ok(Event::Init) | Err(_) => {
                tokio::task::yield_now().await;
                continue;
            }
        };
        let (name, version) = (object.metadata.name.unwrap_or_default(), object.metadata.resource_version);
        let status = object.status.unwrap_or_default();
        let available = status.conditions.iter().any(|it| it.r#type == "Available" && it.status == "True");
        let new = (!deleted).then_some((version, available));
        let old = match &new {
            Some(new) => known.insert(name, new.clone()),
            None => known.remove(&name),
        };
        counts.send_modify(|counts| {
            let [before, after] = [&old, &new].map(|it| it.as_ref().map_or([0; 2], |it| [true, it.1].map(usize::from)));
            counts.present = counts.present + after[0] - before[0];
            counts.available = counts.available + after[1] - before[1];
            counts.writes += usize::from(old != new);
        });
    }
}
