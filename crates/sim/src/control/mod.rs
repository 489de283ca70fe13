//! The layer in front of every simulated cloud: a call log, latency and fault injection.
//!
//! Rust tests use [`Control`]. Shell tests use the same over HTTP:
//!
//! | Call | Effect |
//! | --- | --- |
//! | `GET`, `DELETE /_sim/calls` | Reads or empties the log. |
//! | `GET`, `POST`, `DELETE /_sim/faults` | Lists, adds or clears rules; clearing also releases. |
//! | `GET /_sim/hung`, `POST /_sim/release` | Counts or releases the calls that hang. |
//! | `GET`, `PATCH /_sim/settings` | Reads or changes the cloud's settings. Times are in milliseconds. |
//! | `GET /_sim/state` | Dumps every resource, by collection. |
//!
//! A rule: `{"method": "POST", "path": "/networks$", "times": 1, "action": {"refuse": {"status": 503}}}`.

mod api;
mod fault;
mod middleware;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::{oneshot, watch};

pub(crate) use api::inspect;
use fault::Rule;
pub use fault::{Action, Answer, Fault};

/// One request, logged when it arrives.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub method: String,
    pub service: String,
    pub path: String,
    pub query: String,
    /// Absent while the call is in flight, and if its connection was dropped.
    pub status: Option<u16>,
    /// Null unless the body is JSON or short text.
    pub body: Value,
    pub user_agent: String,
    /// Whether the call asks for a change. Logins do not.
    pub write: bool,
    /// Whether a fault applied to it.
    pub faulted: bool,
}

/// What the shared layer has to know about a cloud.
pub(crate) trait Profile: Send + Sync {
    fn service(&self, path: &str) -> &'static str;
    fn is_login(&self, path: &str) -> bool;
    fn latency(&self) -> Duration;
}

#[derive(Default)]
struct Log {
    calls: Vec<Call>,
    /// How many calls were cleared, so that one in flight still finds its own entry.
    cleared: usize,
}

struct Shared {
    profile: Box<dyn Profile>,
    log: Mutex<Log>,
    rules: Mutex<Vec<Rule>>,
    hung: watch::Sender<Vec<oneshot::Sender<()>>>,
}

/// A test's handle on one simulated cloud's calls and faults.
#[derive(Clone)]
pub struct Control(Arc<Shared>);

impl Control {
    pub(crate) fn new(profile: impl Profile + 'static) -> Self {
        let hung = watch::Sender::default();
        Self(Arc::new(Shared { profile: Box::new(profile), log: Mutex::default(), rules: Mutex::default(), hung }))
    }

    pub(crate) fn wrap(&self, cloud: Router, inspect: Router) -> Router {
        let layer = axum::middleware::from_fn_with_state(self.clone(), middleware::intercept);
        cloud.layer(layer).nest("/_sim", api::routes(self.clone()).merge(inspect))
    }

    /// Every call since the log was last cleared, in order of arrival.
    pub fn calls(&self) -> Vec<Call> {
        self.0.log.lock().calls.clone()
    }

    pub fn writes(&self) -> Vec<Call> {
        self.0.log.lock().calls.iter().filter(|call| call.write).cloned().collect()
    }

    pub fn clear_calls(&self) {
        let mut log = self.0.log.lock();
        log.cleared += log.calls.len();
        log.calls.clear();
    }

    /// Adds a rule, or says what is wrong with it. The oldest rule that applies to a call wins.
    pub fn inject(&self, fault: Fault) -> Result<(), String> {
        self.0.rules.lock().push(Rule::new(fault)?);
        Ok(())
    }

    /// The rules, with what is left of their `skip` and `times`.
    pub fn faults(&self) -> Vec<Fault> {
        self.0.rules.lock().iter().map(|rule| rule.fault.clone()).collect()
    }

    /// Removes every rule and releases the calls that hang.
    pub fn clear_faults(&self) {
        self.0.rules.lock().clear();
        self.release();
    }

    /// How many calls hang now.
    pub fn hung(&self) -> usize {
        self.0.hung.borrow().len()
    }

    /// Returns once a call hangs.
    pub async fn until_hung(&self) {
        self.0.hung.subscribe().wait_for(|hung| !hung.is_empty()).await.ok();
    }

    /// Lets the calls that hang now go on.
    pub fn release(&self) {
        self.0.hung.send_modify(Vec::clear);
    }

    async fn hang(&self) {
        let (hold, released) = oneshot::channel();
        self.0.hung.send_modify(|hung| hung.push(hold));
        released.await.ok();
    }

    /// Logs a call. Returns its serial number, and the fault that it meets.
    fn admit(&self, mut call: Call) -> (usize, Option<Action>) {
        let action = self.0.rules.lock().iter_mut().find_map(|rule| rule.strike(&call));
        call.faulted = action.is_some();
        let mut log = self.0.log.lock();
        let serial = log.cleared + log.calls.len();
        log.calls.push(call);
        (serial, action)
    }

    fn answered(&self, serial: usize, status: u16) {
        let mut log = self.0.log.lock();
        if let Some(call) = serial.checked_sub(log.cleared).and_then(|index| log.calls.get_mut(index)) {
            call.status = Some(status);
        }
    }
}

/// Writes a `Duration` as milliseconds.
pub(crate) mod millis {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(duration.as_millis().try_into().unwrap_or(u64::MAX))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
        u64::deserialize(deserializer).map(Duration::from_millis)
    }
}
