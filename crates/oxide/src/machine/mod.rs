//! OxideMachine: an instance and its disks.

mod driver;
mod launch;
mod plan;
mod spec;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use keelson_engine::schema::{add_rule, output_schema};
use keelson_engine::status::{self, Outcome, Report, Summary};
use keelson_engine::{Class, Context, Declaration, Descriptor, Driver, Failure, Halt, Kind, Object, Stance};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::driver::Connected;
use self::launch::Launch;
use self::plan::Want;
pub use self::spec::Spec;
use crate::conditions::{self, READY};
use crate::connection::{Project, decode};
use crate::names::Owner;
use crate::{Provider, capi, cluster, descriptor, schema};

pub const DESCRIPTOR: Descriptor =
    descriptor("OxideMachine", "oxidemachines", "infrastructure.cluster.x-k8s.io/oxidemachine");

const WAITING_FOR_CLUSTER: &str = "WaitingForClusterInfrastructureReady";
/// How long a start or a stop waits for the endpoint to leave. The OxideCluster may be paused or failing.
const ENDPOINT_PATIENCE: Duration = Duration::from_secs(30);

pub struct OxideMachine(pub Arc<Provider>);

#[async_trait]
impl Kind for OxideMachine {
    fn descriptor(&self) -> &Descriptor {
        &DESCRIPTOR
    }

    fn crd(&self) -> Value {
        let mut spec = schema::spec::<Spec>();
        let fields = spec["properties"].as_object().cloned().unwrap_or_default();
        for field in fields.keys().filter(|field| *field != "dependsOn") {
            let rule = format!("!has(oldSelf.providerID) || oldSelf.providerID == '' || {}", schema::unchanged(field));
            add_rule(&mut spec, &rule, &format!("{field} is immutable once the instance exists; replace the machine"));
        }
        let columns = [
            schema::CLUSTER_COLUMN,
            ("ProviderID", ".spec.providerID"),
            schema::READY_COLUMN,
            ("Reason", ".status.conditions[?(@.type=='Ready')].reason"),
        ];
        let status = schema::status(output_schema::<spec::Status>());
        schema::crd(&DESCRIPTOR, "The instance and disks of a Cluster API Machine.", &columns, spec, status)
    }

    fn declare(&self, _name: &str, spec: &str) -> Result<Declaration, Failure> {
        let pinned = Object::parse_spec::<Spec>(spec)?.instance_id().map(str::to_owned);
        Ok(Declaration { pinned, resync: Some(self.0.settings.poll_period), ..Declaration::default() })
    }

    fn stance(&self, context: &dyn Context) -> Stance {
        capi::stance(&self.0.settings, context.object(), capi::MACHINE, find_cluster(context).as_deref())
    }

    fn former_finalizers(&self) -> &'static [&'static str] {
        &["oxidemachine.infrastructure.cluster.x-k8s.io"]
    }

    fn indexed_label(&self) -> Option<&'static str> {
        Some(capi::CLUSTER_NAME)
    }

    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        let object = context.object();
        let spec: Spec = object.spec()?;
        let cluster = find_cluster(context);
        let infrastructure = find_infrastructure(context, cluster.as_deref());
        let access = match &infrastructure {
            Ok(infrastructure) => infrastructure.spec::<cluster::Spec>()?.access(),
            // An OxideCluster that something else manages does not wait for its machines.
            Err(wait) => note(context, plan::ACCESS_NOTE).filter(|_| object.terminating).ok_or_else(|| wait.clone())?,
        };
        let launch = match &infrastructure {
            Ok(infrastructure) if spec.instance_id().is_none() && !object.terminating => {
                Launch::gather(context, cluster.as_deref(), infrastructure).await
            }
            _ => Err(Halt::until_event("The machine gets no new instance")),
        };
        // With no finalizer no create was sent, so the rack need not be asked.
        if let (Err(wait), None, true) = (&launch, spec.instance_id(), object.finalizers.is_empty()) {
            return Err(wait.clone());
        }
        let project = Project::open(&self.0, context, &access).await?;
        // An OxideCluster that is being deleted moves its endpoint no more.
        let serving = infrastructure.ok().filter(|it| !it.terminating && context.waited() < ENDPOINT_PATIENCE);
        let was_running = object.summary().available;
        let want = Want {
            owner: Owner::of(context),
            spec,
            terminating: object.terminating,
            provisioned: capi::is_provisioned(&object.status()),
            endpoint_holder: serving.and_then(|it| cluster::Status::of(&it).floating_ip?.instance_id),
            noted_disks: note(context, plan::DISKS_NOTE),
            known_addresses: decode(&object.status()["addresses"]).ok().filter(|_| was_running),
        };
        Ok(Box::new(Connected { project, access, want, launch, lookups: OnceLock::new() }))
    }

    fn render(&self, report: &Report<'_>) -> Value {
        let named = match report.outcome {
            Outcome::Halted(halt @ Halt::Fail(failure)) if failure.class == Class::Unrecoverable => {
                Outcome::Halted(halt.clone().because(plan::INSTANCE_DELETED))
            }
            other => other.clone(),
        };
        conditions::render(&Report { outcome: &named, ..*report }, |_| None)
    }

    fn summarize(&self, status: &Value) -> Summary {
        conditions::summarize(status, &json!(status::find(status, READY).map(|ready| &ready["reason"])))
    }
}

fn note<T: DeserializeOwned>(context: &dyn Context, name: &str) -> Option<T> {
    T::deserialize(context.notes().get(name)?).ok()
}

fn cluster_name(context: &dyn Context) -> Option<String> {
    let object = context.object();
    let machine = capi::owner(context, object, capi::MACHINE).map(|machine| capi::spec(&machine)).unwrap_or_default();
    machine["clusterName"].as_str().or(object.label(capi::CLUSTER_NAME)).map(str::to_owned)
}

fn find_cluster(context: &dyn Context) -> Option<Arc<Object>> {
    context.lookup(capi::CLUSTER, &cluster_name(context)?)
}

/// The OxideCluster. Only a deletion goes ahead without the Cluster, which may be paused and not yet seen.
fn find_infrastructure(context: &dyn Context, cluster: Option<&Object>) -> Result<Arc<Object>, Halt> {
    let (kind, name) = (cluster::DESCRIPTOR.id, cluster_name(context).unwrap_or_default());
    let found = match cluster.map(|cluster| capi::spec(cluster)["infrastructureRef"].take()) {
        None => (context.labelled(kind, &name).pop().filter(|_| context.object().terminating))
            .ok_or_else(|| Halt::for_object(capi::CLUSTER, &name, "created")),
        Some(reference) => match reference["name"].as_str().filter(|_| reference["kind"] == kind.kind) {
            Some(name) => context.lookup(kind, name).ok_or_else(|| Halt::for_object(kind, name, "created")),
            None => Err(Halt::until_event(format!("The infrastructureRef of Cluster/{name} names no OxideCluster"))),
        },
    };
    found.map_err(|wait| wait.because(WAITING_FOR_CLUSTER))
}
