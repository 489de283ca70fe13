//! What the operator would do, found by letting it: its own passes run on a copy of the objects, with drivers
//! that read the cloud and only note what they are told to write.
//!
//! Passes run in rounds, and no object sees what became of another until the round is over. That makes the
//! result repeatable, and the rounds give the order of the work.

mod driver;
mod forecast;
mod objects;
mod secrets;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use keelson_http::Fence;
use kube::Client;
use kube::api::DynamicObject;
use parking_lot::Mutex;
use tokio::sync::mpsc;

pub use self::driver::is_unknown;
pub use self::forecast::{Action, Forecast};
use self::forecast::{Record, Subject};
use crate::cluster::{Cluster, Events};
use crate::engine::{Engine, guards_of};
use crate::memo::Memo;
use crate::{Key, Kind, KindId, Object, Options, SECRET, lifecycle};

const PASSES_AT_ONCE: usize = 32;

/// The cluster as it is, and what is to be done to it.
#[derive(Default)]
pub struct Scenario {
    /// Secrets are left out. They are read when an object needs them.
    pub live: BTreeMap<Key, DynamicObject>,
    /// As the API server would store them. A Secret's keys are laid over the live ones.
    pub applied: BTreeMap<Key, DynamicObject>,
    pub deleted: BTreeSet<Key>,
    /// Compared with the cloud even if they are settled.
    pub examined: BTreeSet<Key>,
    /// Kinds whose objects could not be listed. Their guards are taken to stand.
    pub hidden: HashSet<KindId>,
}

pub struct Preview {
    /// For the examined and deleted objects, and for any other that would change with them, in the order of the work.
    pub forecasts: Vec<Forecast>,
    /// The object that stands for each cloud ID, those that are not known yet included.
    pub names: HashMap<String, Key>,
}

/// What stands in for the API server and for the clouds' writes.
#[derive(Default)]
pub(crate) struct Rehearsal {
    objects: Mutex<objects::Objects>,
    secrets: Mutex<secrets::Secrets>,
    cloud: Mutex<driver::Cloud>,
    records: Mutex<HashMap<Key, Record>>,
}

/// `client` is used to read Secrets and for nothing else. `progress` is told how many passes are done, of how many.
pub async fn preview(
    client: Client,
    kinds: Vec<Arc<dyn Kind>>,
    options: Options,
    scenario: Scenario,
    progress: impl Fn(usize, usize),
) -> Preview {
    let Scenario { live, applied, deleted, mut examined, hidden } = scenario;
    let guards = guards_of(kinds.iter().filter(|kind| !hidden.contains(&kind.descriptor().id)));
    let kinds = kinds.into_iter().map(|kind| (kind.descriptor().id, kind)).collect();
    let (sender, mut wakes) = mpsc::unbounded_channel();
    let rehearsal = Arc::new(Rehearsal::default());
    let mut cluster = Cluster::new(client, kinds, sender, Fence::closed());
    cluster.rehearsal = Some(rehearsal.clone());
    let engine = Engine::new(
        Arc::new(cluster),
        Options { default_resync: Duration::ZERO, lost_create_wait: Duration::ZERO, ..options },
        guards,
        Events::discarded(),
        Arc::default(),
    );
    let cluster = &*engine.cluster;

    for (key, object) in live {
        rehearsal.store(cluster, &key, object);
    }
    // The operator has dealt with what is there already.
    while wakes.try_recv().is_ok() {}
    for (key, object) in applied {
        if key.kind == SECRET {
            rehearsal.overlay_secret(cluster, &key, object).await;
        } else {
            rehearsal.store(cluster, &key, object);
        }
    }
    examined.extend(examined.iter().flat_map(|key| companions(cluster, key)).collect::<Vec<_>>());
    let mut subjects: BTreeMap<Key, Subject> = BTreeMap::new();
    for key in examined.iter().chain(&deleted) {
        subjects.extend(cluster.get(key).map(|object| (key.clone(), Subject::new(object, true))));
    }
    for key in &deleted {
        rehearsal.delete(key);
    }
    rehearsal.end_round(cluster);

    let mut due: BTreeMap<Key, Memo> =
        examined.into_iter().map(|key| (key, Memo { refresh: true, ..Memo::default() })).collect();
    let mut done = 0;
    // Every round but the last few gets some object further.
    let most_rounds = 4 * cluster.cache().keys().count() + 16;
    for round in 0..most_rounds {
        while let Ok(wake) = wakes.try_recv() {
            due.entry(wake.key.clone()).or_default().refresh |= wake.refresh;
            let Some(object) = cluster.get(&wake.key).filter(|_| wake.key.kind != SECRET) else { continue };
            let subject = subjects.entry(wake.key).or_insert_with(|| Subject::new(object, false));
            subject.prompted |= wake.refresh && round == 0;
        }
        due.retain(|key, _| key.kind != SECRET);
        if due.is_empty() {
            break;
        }
        let total = done + due.len();
        let passes = std::mem::take(&mut due).into_iter().map(async |(key, mut memo)| {
            if let Some(object) = cluster.get(&key) {
                rehearsal.load_secrets_of(cluster, &object).await;
                lifecycle::reconcile(&engine, &key, &mut memo).await;
                rehearsal.record(&key, |record| record.passed(round));
            }
        });
        let mut passes = futures::stream::iter(passes).buffer_unordered(PASSES_AT_ONCE);
        progress(done, total);
        while passes.next().await.is_some() {
            done += 1;
            progress(done, total);
        }
        rehearsal.end_round(cluster);
    }

    let records = std::mem::take(&mut *rehearsal.records.lock());
    let names = names(subjects.values().map(|subject| &subject.before).chain(cluster.cache().objects()));
    Preview { forecasts: forecast::all(cluster, &subjects, records), names }
}

/// The objects that the operator has made for one.
fn companions(cluster: &Cluster, key: &Key) -> Vec<Key> {
    let object = cluster.get(key);
    let companions = object.iter().filter_map(|object| object.declaration()).flat_map(|it| &it.companions);
    let existing = companions.filter_map(|companion| cluster.get(&key.sibling(companion.kind, &companion.name)));
    existing.filter(|companion| companion.is_owned_by(key)).map(|companion| companion.key.clone()).collect()
}

fn names<'a>(objects: impl Iterator<Item = &'a Arc<Object>>) -> HashMap<String, Key> {
    let mut objects: Vec<_> = objects.collect();
    // Of several objects with one ID, the first by key has the last word.
    objects.sort_by(|a, b| b.key.cmp(&a.key));
    objects.iter().filter_map(|object| Some((object.summary().id.clone()?, object.key.clone()))).collect()
}

impl Rehearsal {
    fn record(&self, key: &Key, change: impl FnOnce(&mut Record)) {
        change(self.records.lock().entry(key.clone()).or_default());
    }
}
