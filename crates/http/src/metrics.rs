//! Counts of the calls to clouds.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use reqwest::StatusCode;

#[derive(Clone, Debug)]
pub struct CallMetrics {
    calls: Family<[(&'static str, String); 2], Counter>,
    seconds: Family<[(&'static str, &'static str); 1], Histogram>,
}

impl Default for CallMetrics {
    fn default() -> Self {
        let seconds: Family<_, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.01, 3.0, 9)));
        Self { calls: Family::default(), seconds }
    }
}

impl CallMetrics {
    pub fn register(&self, registry: &mut Registry) {
        registry.register("cloud_calls", "Calls to clouds, by HTTP status", self.calls.clone());
        registry.register("cloud_call_duration_seconds", "How long clouds took to answer", self.seconds.clone());
    }

    /// `status` is `None` if no reply came.
    pub(crate) fn record(&self, service: &'static str, status: Option<StatusCode>, took: Duration) {
        let status = match &status {
            // A server could make up hundreds of codes.
            Some(status) if status.canonical_reason().is_none() => "other",
            Some(status) => status.as_str(),
            None => "error",
        };
        self.calls.get_or_create(&[("service", service.into()), ("status", status.into())]).inc();
        self.seconds.get_or_create(&[("service", service)]).observe(took.as_secs_f64());
    }
}
