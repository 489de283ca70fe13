//! `spec.dependsOn`: an order between any two objects, for needs that no reference expresses.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Guard, KindId, Reference};

pub(crate) const GUARD: Guard = Guard { finalizer: "keelson.dev/depends-on", manager: "keelson-depends-on" };

#[derive(Deserialize)]
struct Entry {
    group: Option<String>,
    kind: String,
    name: String,
}

/// The references in a spec's `dependsOn`, and the first kind there that is not among `served`.
pub(crate) fn references(spec: &Value, own: KindId, served: &[KindId]) -> (Vec<Reference>, Option<String>) {
    let (mut references, mut unknown) = (Vec::new(), None);
    for entry in Vec::<Entry>::deserialize(&spec["dependsOn"]).unwrap_or_default() {
        let group = entry.group.as_deref().unwrap_or(own.group);
        match served.iter().find(|id| id.group == group && id.kind == entry.kind) {
            Some(&kind) => references.push(Reference::to(kind, entry.name).guarded(GUARD)),
            None => unknown = unknown.or(Some(format!("{}.{group}", entry.kind))),
        }
    }
    (references, unknown)
}

pub fn depends_on_schema() -> Value {
    let text =
        |description: &str| json!({"type": "string", "minLength": 1, "maxLength": 253, "description": description});
    json!({
        "type": "array",
        "description": "Objects that have to be Available before the resource is created, and that are kept until this object is gone.",
        "maxItems": 64,
        "x-kubernetes-list-type": "atomic",
        "items": {"type": "object", "required": ["kind", "name"], "properties": {
            "group": text("The API group. This object's own when unset."),
            "kind": text("One of Keelson's kinds."),
            "name": text("An object in the same namespace."),
        }},
    })
}
