//! Prometheus metrics. Every label has a fixed set of values.

use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use keelson_http::CallMetrics;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::cluster::Cluster;
use crate::status::Outcome;
use crate::{Halt, KindId, Object};

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct Metrics {
    registry: Registry,
    passes: Family<Labels<3>, Counter>,
    pass_seconds: Family<Labels<2>, Histogram>,
    seconds_to_available: Family<Labels<2>, Histogram>,
    objects: Family<Labels<3>, Gauge>,
    leader: Gauge,
    pub cloud_calls: CallMetrics,
    pub(crate) queue_depth: Gauge,
    cluster: OnceLock<Weak<Cluster>>,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("keelson"),
            passes: Family::default(),
            pass_seconds: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.01, 3.0, 9))),
            seconds_to_available: Family::new_with_constructor(|| Histogram::new(exponential_buckets(1.0, 2.0, 13))),
            objects: Family::default(),
            leader: Gauge::default(),
            cloud_calls: CallMetrics::default(),
            queue_depth: Gauge::default(),
            cluster: OnceLock::new(),
        };
        let registry = &mut metrics.registry;
        registry.register("passes", "Passes that ended with a status, by outcome", metrics.passes.clone());
        registry.register("pass_duration_seconds", "How long passes took", metrics.pass_seconds.clone());
        registry.register("objects", "Objects by state", metrics.objects.clone());
        registry.register("queue_depth", "Objects whose pass is due and has not begun", metrics.queue_depth.clone());
        let to_available = metrics.seconds_to_available.clone();
        registry.register("time_to_available_seconds", "From an object's creation until first Available", to_available);
        registry.register("leader", "1 while this process may act", metrics.leader.clone());
        metrics.cloud_calls.register(registry);
        metrics
    }
}

impl Metrics {
    /// In the OpenMetrics text format.
    pub fn encode(&self) -> Result<String, std::fmt::Error> {
        let cluster = self.cluster.get().and_then(Weak::upgrade);
        self.leader.set(cluster.as_ref().is_some_and(|cluster| cluster.fence.is_open()).into());
        // Held throughout, so that two scrapes cannot both count.
        let cache = cluster.as_ref().map(|cluster| cluster.cache());
        self.objects.clear();
        // Secrets, templates and Cluster API's own objects have no resource, and so no state.
        let has_resource = |object: &&Arc<Object>| {
            let kind = cluster.as_ref().and_then(|cluster| cluster.kind(object.key.kind));
            kind.is_some_and(|kind| !kind.descriptor().finalizer.is_empty())
        };
        for object in cache.iter().flat_map(|cache| cache.objects()).filter(has_resource) {
            let KindId { group, kind } = object.key.kind;
            self.objects.get_or_create(&[("group", group), ("kind", kind), ("state", state(object))]).inc();
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }

    pub(crate) fn count_objects_of(&self, cluster: &Arc<Cluster>) {
        let _ = self.cluster.set(Arc::downgrade(cluster));
    }

    pub(crate) fn became_available(&self, KindId { group, kind }: KindId, created: jiff::Timestamp) {
        let seconds = jiff::Timestamp::now().duration_since(created).as_secs_f64().max(0.0);
        self.seconds_to_available.get_or_create(&[("group", group), ("kind", kind)]).observe(seconds);
    }

    pub(crate) fn pass_ended(&self, KindId { group, kind }: KindId, outcome: &Outcome, took: Duration) {
        let outcome = match outcome {
            Outcome::Converged => "converged",
            Outcome::Paused => "paused",
            Outcome::Halted(Halt::Wait(_)) => "waiting",
            Outcome::Halted(Halt::Fail(failure)) if failure.is_terminal() => "failed",
            Outcome::Halted(Halt::Fail(_)) => "retrying",
        };
        self.passes.get_or_create(&[("group", group), ("kind", kind), ("outcome", outcome)]).inc();
        self.pass_seconds.get_or_create(&[("group", group), ("kind", kind)]).observe(took.as_secs_f64());
    }
}

fn state(object: &Object) -> &'static str {
    let summary = object.summary();
    match summary.settled_at == Some(object.generation) {
        _ if object.is_paused() => "paused",
        _ if object.terminating => "deleting",
        _ if summary.never_settles && summary.available => "settled",
        true if summary.last_sync.is_none() && !summary.available => "failed",
        true => "settled",
        false => "progressing",
    }
}
