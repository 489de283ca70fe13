//! What the four CRDs share.

use keelson_engine::schema::{Column, Crd, depends_on_schema, input_schema, status_schema};
use keelson_engine::{Descriptor, text_type};
use schemars::JsonSchema;
use serde_json::{Value, json};

pub const CLUSTER_COLUMN: Column = ("Cluster", r".metadata.labels.cluster\.x-k8s\.io/cluster-name");
pub const READY_COLUMN: Column = ("Ready", ".status.conditions[?(@.type=='Ready')].status");

text_type!(
    /// The name or ID of something in the rack.
    NameOrId, "minLength": 1, "maxLength": 63
);

pub fn crd(descriptor: &Descriptor, description: &str, columns: &[Column], spec: Value, status: Value) -> Value {
    let columns = columns.to_vec();
    let mut crd = Crd { descriptor, description, category: "cluster-api", columns, spec, status }.build();
    crd["metadata"]["labels"] = json!({
        "cluster.x-k8s.io/v1beta2": descriptor.version,
        "cluster.x-k8s.io/provider": "infrastructure-oxide",
        "clusterctl.cluster.x-k8s.io": "",
    });
    if let Some(columns) = crd["spec"]["versions"][0]["additionalPrinterColumns"].as_array_mut() {
        columns.push(json!({"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"}));
    }
    crd
}

/// A kind's own spec, and what the engine reads of every spec.
pub fn spec<T: JsonSchema>() -> Value {
    let mut spec = input_schema::<T>();
    spec["properties"]["dependsOn"] = depends_on_schema();
    spec
}

/// A CEL expression: the field is as it was, whether set or not.
pub fn unchanged(field: &str) -> String {
    format!("(has(self.{field}) ? has(oldSelf.{field}) && self.{field} == oldSelf.{field} : !has(oldSelf.{field}))")
}

/// Adds the contract's fields to the schema of a kind's own.
pub fn status(mut own: Value) -> Value {
    own["properties"]["conditions"] = status_schema(None)["properties"]["conditions"].take();
    own["properties"]["conditions"]["description"] = "Cluster API copies `Ready` to `InfrastructureReady`.".into();
    own["properties"]["initialization"] = json!({"type": "object", "properties": {"provisioned": {
        "type": "boolean",
        "description": "True from the first time that it was ready.",
    }}});
    own
}

/// The spec of a template for objects with this `spec`.
pub fn template(spec: &Value) -> Value {
    let map = json!({"type": "object", "additionalProperties": {"type": "string"}});
    json!({"type": "object", "required": ["template"], "properties": {"template": {
        "type": "object",
        "description": "What Cluster API makes objects from.",
        "required": ["spec"],
        "properties": {"metadata": {"type": "object", "properties": {"labels": map, "annotations": map}}, "spec": spec},
    }}})
}
