//! OxideCluster: the endpoint's floating IP, the control plane's group and a firewall rule.
//!
//! Each part is optional, so none can stand for the whole. The cluster is an assembly, whose parts are found by the
//! marker in their descriptions.

mod driver;
mod endpoint;
mod firewall;
mod group;
mod plan;
mod spec;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use async_trait::async_trait;
use keelson_engine::schema::{add_rule, output_schema};
use keelson_engine::status::{Report, Summary};
use keelson_engine::{
    Context, Declaration, Descriptor, Driver, Failure, Guard, Halt, Inputs, Kind, Notes, Object, Reference, SECRET,
    Stage, Stance, annotations,
};
use serde::Deserialize;
use serde_json::{Value, json};

use self::driver::Connected;
use self::plan::{Member, Want};
use self::spec::Endpoint;
pub use self::spec::{CredentialsRef, Spec, Status};
use crate::connection::Project;
use crate::names::{self, Owner};
use crate::{Provider, capi, conditions, descriptor, machine, schema};

const CREDENTIALS: Guard = Guard { finalizer: "keelson.dev/oxide-credentials", manager: "keelson.dev/oxide" };

pub const DESCRIPTOR: Descriptor = Descriptor {
    guards: &[CREDENTIALS],
    ..descriptor("OxideCluster", "oxideclusters", "infrastructure.cluster.x-k8s.io/oxidecluster")
};

const DEFAULT_PORT: i32 = 6443;

pub struct OxideCluster(pub Arc<Provider>);

#[async_trait]
impl Kind for OxideCluster {
    fn descriptor(&self) -> &Descriptor {
        &DESCRIPTOR
    }

    fn crd(&self) -> Value {
        let mut spec = schema::spec::<Spec>();
        let rule = "!has(self.floatingIP) || !has(self.externalEndpoint) || !self.externalEndpoint";
        add_rule(&mut spec, rule, "floatingIP and externalEndpoint exclude each other");
        let attachment = ("Attachment", ".status.conditions[?(@.type=='FloatingIPAttached')].reason");
        let columns = [schema::READY_COLUMN, attachment, ("Endpoint", ".spec.controlPlaneEndpoint.host")];
        let description = "The endpoint, anti-affinity group and firewall rule of a Cluster API Cluster. Once it is \
                           provisioned, `project`, `vpc`, `subnet` and `controlPlaneEndpoint` are immutable.";
        let mut crd = schema::crd(&DESCRIPTOR, description, &columns, spec, schema::status(output_schema::<Status>()));
        for field in ["project", "vpc", "subnet", "controlPlaneEndpoint"] {
            let rule = format!(
                "!oldSelf.?status.?initialization.?provisioned.orValue(false) || !has(oldSelf.spec.{field}) || \
                 {}",
                schema::unchanged(&format!("spec.{field}"))
            );
            let message = format!("{field} is immutable once the cluster is provisioned");
            add_rule(&mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"], &rule, &message);
        }
        crd
    }

    fn declare(&self, _name: &str, spec: &str) -> Result<Declaration, Failure> {
        let secret = Object::parse_spec::<Spec>(spec)?.credentials_ref;
        let credentials = Reference {
            namespace: Some(secret.namespace.0),
            label: Some(capi::MOVE),
            ..Reference::to(SECRET, &*secret.name).at(Stage::Connect).guarded(CREDENTIALS)
        };
        Ok(Declaration {
            references: vec![credentials],
            resync: Some(self.0.settings.poll_period),
            lane: secret.name.0,
            assembly: true,
            ..Declaration::default()
        })
    }

    fn stance(&self, context: &dyn Context) -> Stance {
        let object = context.object();
        if object.annotation(capi::MANAGED_BY).is_some() {
            return Stance::Ignore;
        }
        capi::stance(&self.0.settings, object, capi::CLUSTER, capi::owner(context, object, capi::CLUSTER).as_deref())
    }

    fn former_finalizers(&self) -> &'static [&'static str] {
        &["oxidecluster.infrastructure.cluster.x-k8s.io"]
    }

    fn indexed_label(&self) -> Option<&'static str> {
        Some(capi::CLUSTER_NAME)
    }

    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        let want = want(context)?;
        let project = Project::open(&self.0, context, &want.spec.access()).await?;
        Ok(Box::new(Connected { provider: self.0.clone(), project, want }))
    }

    fn inherited_notes(&self, object: &Object, _inputs: &Inputs) -> Notes {
        [(endpoint::INHERITED_NOTE.into(), names::name(endpoint::PREFIX, &object.key).into())].into()
    }

    fn render(&self, report: &Report<'_>) -> Value {
        conditions::render(report, |reason| match reason {
            endpoint::FAILED => Some(endpoint::ATTACHED),
            group::FAILED => Some(group::READY),
            firewall::FAILED => Some(firewall::READY),
            _ => None,
        })
    }

    fn summarize(&self, status: &Value) -> Summary {
        conditions::summarize(status, &json!([status["floatingIP"], status["antiAffinityGroup"]]))
    }
}

fn want(context: &dyn Context) -> Result<Want, Halt> {
    let object = context.object();
    let spec: Spec = object.spec()?;
    let name = capi::owner_name(object, capi::CLUSTER).or(object.label(capi::CLUSTER_NAME)).unwrap_or(&object.key.name);
    let cluster = context.lookup(capi::CLUSTER, name);
    if cluster.is_none() && !object.terminating {
        return Err(Halt::for_object(capi::CLUSTER, name, "created"));
    }
    let given = cluster.and_then(|cluster| Endpoint::deserialize(&capi::spec(&cluster)["controlPlaneEndpoint"]).ok());
    let [own, given] = [spec.endpoint.clone(), given].map(Option::unwrap_or_default);
    let machines = context.labelled(machine::DESCRIPTOR.id, name);
    let control_plane: Vec<_> = machines.iter().filter_map(|machine| member(context, machine)).collect();
    let note = |name| context.notes().get(name).and_then(Value::as_str).map(str::to_owned);
    let adopt = object.annotation(annotations::ADOPT).unwrap_or_default().split(',');
    Ok(Want {
        owner: Owner::of(context),
        host: own.host.or(given.host),
        port: own.port.or(given.port).unwrap_or(DEFAULT_PORT),
        terminating: object.terminating,
        // A move loses the status, and keeps the machines.
        provisioned: capi::is_provisioned(&object.status()) || !control_plane.is_empty(),
        adopt: adopt.map(|id| id.trim().to_lowercase()).collect(),
        inherited_ip: note(endpoint::INHERITED_NOTE),
        firewall_vpc: note(firewall::VPC_NOTE).or_else(|| spec.firewall_rule.as_ref().map(|_| spec.vpc.0.clone())),
        machines: machines.iter().filter(|it| !it.finalizers.is_empty()).map(|it| it.key.name.to_string()).collect(),
        control_plane,
        spec,
    })
}

fn member(context: &dyn Context, infrastructure: &Object) -> Option<Member> {
    let machine = capi::owner(context, infrastructure, capi::MACHINE);
    machine.as_deref().unwrap_or(infrastructure).label(capi::CONTROL_PLANE)?;
    Some(Member {
        name: infrastructure.key.name.to_string(),
        instance_id: infrastructure.declaration()?.pinned.clone()?,
        draining: machine.as_ref().is_none_or(|machine| machine.terminating),
        deleting: infrastructure.terminating,
        has_node: machine.is_some_and(|machine| capi::has_node(&machine.status())),
    })
}
