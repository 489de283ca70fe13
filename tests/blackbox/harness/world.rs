//! One test's namespace, cloud and operator.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::{fs, thread};

use keelson_sandbox::Operator;
use keelson_sim::control::{Call, Control, Fault};
use serde_json::Value;

use super::cluster::Cluster;
use super::{Namespace, eventually, items};

/// The user agent of the calls that a test makes itself, playing someone else who uses the cloud.
pub const TEST_AGENT: &str = "someone-else";
const CALLS_SHOWN: usize = 20;

/// What the harness needs of a simulated cloud.
pub trait Cloud {
    /// For `--cloud`. Every kind that an operator watches makes it slower to start.
    const NAMES: &str;
    async fn start() -> Self;
    fn control(&self) -> &Control;
    /// Every resource, as a map from collection name to list.
    fn state(&self) -> Value;
    /// The part of a spec that names the credentials.
    fn spec_defaults() -> Value;
    async fn add_credentials(&self, namespace: &Namespace);
}

/// Stands for its first [`Namespace`].
pub struct World<C: Cloud> {
    pub cloud: C,
    /// The operator's flags, from its next start on.
    pub flags: Vec<String>,
    namespace: Namespace,
    operator: Option<Operator>,
    seeded: Value,
}

impl<C: Cloud> World<C> {
    /// The flags for [`metrics_with`](Self::metrics_with).
    pub const METRICS: &[&str] = &["--metrics-bind-address=127.0.0.1:0", "--metrics-secure=false"];

    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(flags: &[&str]) -> Self {
        let (cloud, namespace) = (C::start().await, Namespace::create(C::spec_defaults()).await);
        cloud.add_credentials(&namespace).await;
        let mut flags: Vec<_> =
            flags.iter().copied().chain(["--namespace", &namespace.name]).map(String::from).collect();
        if !flags.iter().any(|flag| flag.starts_with("--cloud")) {
            flags.insert(0, format!("--cloud={}", C::NAMES));
        }
        let mut world = Self { seeded: cloud.state(), cloud, flags, namespace, operator: None };
        world.start_operator().await;
        world
    }

    /// Another namespace with the same credentials. The operator restarts, to watch it too.
    pub async fn add_namespace(&mut self) -> Namespace {
        let namespace = Namespace::create(C::spec_defaults()).await;
        self.cloud.add_credentials(&namespace).await;
        self.flags.extend(["--namespace".into(), namespace.name.clone()]);
        self.stop_operator().await;
        self.start_operator().await;
        namespace
    }

    /// Leaves the objects so far unwatched, so that their resources are strangers to the operator.
    pub async fn move_to_new_namespace(&mut self) {
        self.stop_operator().await;
        let old = std::mem::replace(&mut self.namespace, Namespace::create(C::spec_defaults()).await);
        self.cloud.add_credentials(&self.namespace).await;
        self.flags.iter_mut().filter(|flag| **flag == old.name).for_each(|flag| flag.clone_from(&self.namespace.name));
        self.start_operator().await;
    }

    // The operator

    pub async fn start_operator(&mut self) {
        assert!(self.operator.is_none(), "the operator is running already");
        self.operator = Some(self.another_operator(&[]).await);
    }

    /// An operator that the test looks after itself, with further flags.
    pub async fn another_operator(&self, flags: &[&str]) -> Operator {
        let flags: Vec<_> = self.flags.iter().map(String::as_str).chain(flags.iter().copied()).collect();
        let kubeconfig = Cluster::shared().await.operator_kubeconfig();
        Operator::start(kubeconfig, &flags, Some("info,keelson=trace")).await.unwrap()
    }

    /// `kill -9`.
    pub fn kill_operator(&mut self) {
        self.operator.take().expect("the operator is not running").check().unwrap();
    }

    /// SIGTERM, which lets the passes in flight finish.
    pub async fn stop_operator(&mut self) {
        self.operator.take().expect("the operator is not running").stop().await.unwrap();
    }

    /// The running operator's log, at its most talkative.
    pub fn log(&self) -> String {
        fs::read_to_string(self.operator.as_ref().expect("the operator is not running").log()).unwrap()
    }

    /// Returns the metrics once they have `part`.
    pub async fn metrics_with(&self, part: &str) -> String {
        let log = self.log();
        let address = log.lines().find_map(|line| line.split_once("serving metrics on ")).unwrap().1;
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        eventually(&format!("the metrics to have {part}"), async || {
            let metrics = http.get(format!("http://{address}/metrics")).send().await.unwrap().text().await.unwrap();
            if metrics.contains(part) { Ok(metrics) } else { Err(metrics) }
        })
        .await
    }

    // The cloud

    pub fn inject(&self, fault: Fault) {
        self.cloud.control().inject(fault).unwrap();
    }

    /// Removes every fault, and releases the calls that hang.
    pub fn heal(&self) {
        self.cloud.control().clear_faults();
    }

    pub async fn until_hung(&self) {
        eventually("a call to hang", async || (self.cloud.control().hung() > 0).then_some(()).ok_or("none".into()))
            .await;
    }

    /// The operator's calls.
    pub fn calls(&self) -> Vec<Call> {
        self.cloud.control().calls().into_iter().filter(|call| call.user_agent != TEST_AGENT).collect()
    }

    /// The operator's calls that asked for a change, each as `METHOD path`.
    pub fn writes(&self) -> Vec<String> {
        self.calls().iter().filter(|call| call.write).map(|call| format!("{} {}", call.method, call.path)).collect()
    }

    #[track_caller]
    pub fn assert_no_writes(&self) {
        assert_eq!(self.writes(), [""; 0]);
    }

    pub fn forget_calls(&self) {
        self.cloud.control().clear_calls();
    }

    /// Waits until the operator has made `count` calls that pass `test`.
    pub async fn until_calls(&self, count: usize, test: impl Fn(&Call) -> bool) {
        eventually(&format!("{count} matching calls"), async || {
            let made = self.calls().iter().filter(|call| test(call)).count();
            (made >= count).then_some(()).ok_or(made.to_string())
        })
        .await;
    }

    /// A resource as the cloud has it.
    pub fn resource(&self, collection: &str, id: &str) -> Value {
        let found = items(&self.cloud.state()[collection]).iter().find(|it| it["id"] == id).cloned();
        found.unwrap_or_else(|| panic!("{id} is not among the cloud's {collection}"))
    }

    /// The IDs that a collection has gained since the cloud started, sorted.
    pub fn added(&self, collection: &str) -> Vec<String> {
        let state = self.cloud.state();
        assert!(state[collection].is_array(), "the cloud has no collection {collection}");
        ids_only_in(&state[collection], &self.seeded[collection])
    }

    /// Waits until the cloud has exactly the resources that it started with.
    pub async fn until_cloud_is_as_found(&self) {
        eventually("the cloud to be as it was found", async || {
            let mut differences = BTreeMap::new();
            for (collection, now) in self.cloud.state().as_object().unwrap() {
                differences.insert(format!("leaked {collection}"), ids_only_in(now, &self.seeded[collection]));
                differences.insert(format!("lost {collection}"), ids_only_in(&self.seeded[collection], now));
            }
            differences.retain(|_, ids| !ids.is_empty());
            differences.is_empty().then_some(()).ok_or(format!("{differences:?}"))
        })
        .await;
    }
}

fn ids_only_in(list: &Value, other: &Value) -> Vec<String> {
    let id = |resource: &Value| resource["id"].as_str().map_or_else(|| resource.to_string(), String::from);
    let known: Vec<_> = items(other).iter().map(id).collect();
    let only: BTreeSet<_> = items(list).iter().map(id).filter(|id| !known.contains(id)).collect();
    only.into_iter().collect()
}

impl<C: Cloud> Deref for World<C> {
    type Target = Namespace;

    fn deref(&self) -> &Namespace {
        &self.namespace
    }
}

impl<C: Cloud> Drop for World<C> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("--- the last calls to the cloud ---");
            for call in self.cloud.control().calls().iter().rev().take(CALLS_SHOWN).rev() {
                eprintln!("{} {}?{} {:?}", call.method, call.path, call.query, call.status);
            }
            eprintln!("{}", self.operator.as_ref().map(Operator::tail).unwrap_or_default());
        } else if let Some(operator) = &mut self.operator {
            operator.check().unwrap();
            operator.check_permissions().unwrap();
            // The engine survives a pass that panics, so nothing else would tell.
            let log = self.log();
            assert!(!log.contains("panicked at"), "the operator panicked:\n{log}");
        }
    }
}
