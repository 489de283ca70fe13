//! Kinds with nothing in the rack: the two templates, and Cluster API's Cluster and Machine, which are only read.

use std::sync::Arc;

use async_trait::async_trait;
use keelson_engine::status::Summary;
use keelson_engine::{Context, Declaration, Descriptor, Driver, Failure, Halt, Kind, KindId, Object, Stance};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Provider, capi, cluster, descriptor, machine, schema};

struct Passive {
    provider: Arc<Provider>,
    descriptor: Descriptor,
    crd: fn(&Descriptor) -> Value,
    status: fn(&Object) -> Option<Value>,
    /// The one thing that other kinds read of the status.
    milestone: fn(&Value) -> bool,
}

pub fn kinds(provider: &Arc<Provider>) -> [Arc<dyn Kind>; 4] {
    let inert = |descriptor| Passive {
        provider: provider.clone(),
        descriptor,
        crd: |_| Value::Null,
        status: |_| None,
        milestone: |_| false,
    };
    let own = |kind, plural| inert(descriptor(kind, plural, ""));
    let core = |id: KindId, plural| inert(Descriptor { id, version: "v1beta2", ..descriptor(id.kind, plural, "") });
    [
        Passive { crd: cluster_template, ..own("OxideClusterTemplate", "oxideclustertemplates") },
        Passive { crd: machine_template, status: capacity, ..own("OxideMachineTemplate", "oxidemachinetemplates") },
        Passive { milestone: capi::has_infrastructure, ..core(capi::CLUSTER, "clusters") },
        Passive { milestone: capi::has_node, ..core(capi::MACHINE, "machines") },
    ]
    .map(|kind| Arc::new(kind) as Arc<dyn Kind>)
}

#[async_trait]
impl Kind for Passive {
    fn descriptor(&self) -> &Descriptor {
        &self.descriptor
    }

    fn crd(&self) -> Value {
        (self.crd)(&self.descriptor)
    }

    fn declare(&self, _name: &str, _spec: &str) -> Result<Declaration, Failure> {
        Ok(Declaration::default())
    }

    fn stance(&self, context: &dyn Context) -> Stance {
        let object = Some(context.object()).filter(|object| capi::is_watched(&self.provider.settings, object));
        object.and_then(self.status).map_or(Stance::Ignore, Stance::Publish)
    }

    async fn connect(&self, _context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        Err(Halt::invalid(format!("a {} has nothing in the rack", self.descriptor.id.kind)))
    }

    fn summarize(&self, status: &Value) -> Summary {
        Summary { outline: Some((self.milestone)(status).to_string()), ..Summary::default() }
    }
}

fn cluster_template(descriptor: &Descriptor) -> Value {
    let spec = schema::template(&schema::spec::<cluster::Spec>());
    schema::crd(descriptor, "The OxideCluster of a ClusterClass.", &[], spec, json!({"type": "object"}))
}

/// It stays mutable: a CEL rule could not let the topology controller's dry runs through.
fn machine_template(descriptor: &Descriptor) -> Value {
    let status = json!({"type": "object", "properties": {
        "capacity": {
            "type": "object",
            "description": "A machine's `cpu` and `memory`, from which the autoscaler scales up from zero.",
            "additionalProperties": {"x-kubernetes-int-or-string": true},
        },
        "nodeInfo": {
            "type": "object",
            "description": "A machine's platform, for the autoscaler.",
            "properties": {"architecture": {"type": "string"}, "operatingSystem": {"type": "string"}},
        },
    }});
    let spec = schema::template(&schema::spec::<machine::Spec>());
    schema::crd(descriptor, "The OxideMachines of a control plane or a MachineDeployment.", &[], spec, status)
}

fn capacity(template: &Object) -> Option<Value> {
    let spec = machine::Spec::deserialize(&capi::spec(template)["template"]["spec"]).ok()?;
    let memory = format!("{}Gi", spec.memory.bytes("memory").ok()? >> 30);
    Some(json!({
        "capacity": {"cpu": spec.cpus.to_string(), "memory": memory},
        "nodeInfo": {"architecture": "amd64", "operatingSystem": "linux"},
    }))
}
