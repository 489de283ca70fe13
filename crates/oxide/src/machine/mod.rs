//! OxideMachine: an instance and its disks.

mod driver;
mod launch;
mod plan;
mod spec;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use keelson_engine::schema::{add_rule, input_schema, output_schema};
use keelson_engine::status::{self, Outcome, Report, Summary};
use keelson_engine::{Class, Context, Declaration, Descriptor, Driver, Failure, Halt, Kind, Object, Stance};
use serde_json::Value;

use self::driver::Connected;
use self::launch::Launch;
use self::plan::Want;
pub use self::spec::Spec;
use crate::conditions::{self, READY};
use crate::connection::Project;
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
        let mut spec = input_schema::<Spec>();
        let rule = "!has(oldSelf.providerID) || oldSelf.providerID == '' || self == oldSelf";
        add_rule(&mut spec, rule, "the spec is immutable once the instance exists; replace the machine");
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
        let infrastructure = find_infrastructure(context, cluster.as_deref())?;
        let launch = if spec.instance_id().is_some() || object.terminating {
            Err(Halt::until_event("The machine gets no new instance"))
        } else {
            Launch::gather(context, cluster.as_deref(), &infrastructure).await
        };
        // With no finalizer no create was sent, so the rack need not be asked.
        if let (Err(wait), None, true) = (&launch, spec.instance_id(), object.finalizers.is_empty()) {
            return Err(wait.clone());
        }
        let project = Project::open(&self.0, context, &infrastructure.spec()?).await?;
        let endpoint_holder = cluster::Status::of(&infrastructure).floating_ip.and_then(|ip| ip.instance_id);
        let want = Want {
            owner: Owner::of(context),
            spec,
            terminating: object.terminating,
            provisioned: capi::is_provisioned(&object.status()),
            endpoint_holder: endpoint_holder.filter(|_| context.waited() < ENDPOINT_PATIENCE),
            noted_disks: context.notes().get(plan::DISKS_NOTE).and_then(|ids| serde_json::from_value(ids.clone()).ok()),
        };
        Ok(Box::new(Connected { project, want, launch }))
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
        let reason = status::find(status, READY).and_then(|ready| ready["reason"].as_str());
        Summary { outline: Some(reason.unwrap_or_default().to_owned()), ..Summary::default() }
    }
}

fn cluster_name(context: &dyn Context) -> Option<String> {
    let object = context.object();
    let machine = capi::owner(context, object, capi::MACHINE).map(|machine| capi::spec(&machine)).unwrap_or_default();
    machine["clusterName"].as_str().or(object.label(capi::CLUSTER_NAME)).map(str::to_owned)
}

fn find_cluster(context: &dyn Context) -> Option<Arc<Object>> {
    context.lookup(capi::CLUSTER, &cluster_name(context)?)
}

/// The OxideCluster. Once the Cluster is gone, its label still leads there.
fn find_infrastructure(context: &dyn Context, cluster: Option<&Object>) -> Result<Arc<Object>, Halt> {
    let (kind, name) = (cluster::DESCRIPTOR.id, cluster_name(context).unwrap_or_default());
    let found = match cluster.map(|cluster| capi::spec(cluster)["infrastructureRef"].take()) {
        None => context.labelled(kind, &name).pop().ok_or_else(|| Halt::for_object(capi::CLUSTER, &name, "created")),
        Some(reference) => match reference["name"].as_str().filter(|_| reference["kind"] == kind.kind) {
            Some(name) => context.lookup(kind, name).ok_or_else(|| Halt::for_object(kind, name, "created")),
            None => Err(Halt::until_event(format!("The infrastructureRef of Cluster/{name} names no OxideCluster"))),
        },
    };
    found.map_err(|wait| wait.because(WAITING_FOR_CLUSTER))
}
