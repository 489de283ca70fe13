//! Runs a kind's pure functions on JSON.

use keelson_engine::{Dependency, Inputs, KindId};
use serde::Deserialize;
use serde_json::Value;

use super::changes::Request;
use super::{OpenStackKind, Want};

/// Inputs in which each object is ready, with its name as its ID.
pub(crate) fn ready(objects: &[(KindId, &str)]) -> Inputs {
    let dependency = |&(kind, name): &(KindId, &str)| Dependency {
        kind,
        name: name.into(),
        id: Some(name.into()),
        status: "null".into(),
        secret: None,
    };
    Inputs { dependencies: objects.iter().map(dependency).collect(), ..Inputs::default() }
}

/// The calls that would update the resource `id` of the object `it`, each as "METHOD path body".
pub(crate) fn planned<K: OpenStackKind>(spec: &Value, inputs: &Inputs, have: &Value) -> Vec<String> {
    let (spec, have) = (K::Spec::deserialize(spec).unwrap(), K::Observed::deserialize(have).unwrap());
    let plan = K::plan(&Want { spec: &spec, name: "it", inputs, own_project: None }, "id", &have).unwrap();
    let calls = plan.changes.iter().map(|change| Request::deserialize(&change.request).unwrap().call);
    calls
        .map(|call| {
            let body = call.body.map(|body| format!(" {body}")).unwrap_or_default();
            format!("{} {}{body}", call.method, call.path.join("/"))
        })
        .collect()
}

/// The attributes that would create the resource of the object `it`.
pub(crate) fn created<K: OpenStackKind>(spec: &Value, inputs: &Inputs) -> Value {
    let spec = K::Spec::deserialize(spec).unwrap();
    K::create(&Want { spec: &spec, name: "it", inputs, own_project: None }, "token").unwrap()
}
