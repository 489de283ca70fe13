//! Runs a kind's pure functions on JSON.

use std::sync::Arc;

use keelson_engine::{Dependency, KindId, SECRET};
use keelson_http::Error;

use super::prelude::*;

pub(crate) fn at(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap()
}

pub(crate) fn refusal(status: u16, reason: &str) -> Error {
    Error { status: Some(status), ..Error::unsent(format!("PUT http://resmgr/v2 answered {status}: {reason}")) }
}

/// The inputs of the object `it`, in which each object is ready, with its name as its ID.
pub(crate) fn ready(objects: &[(KindId, &str)]) -> Inputs {
    let dependencies = objects.iter().map(|&(kind, name)| dependency(kind, name)).collect();
    Inputs { name: "it".into(), dependencies, ..Inputs::default() }
}

pub(crate) fn secret(name: &str, entries: &[(&str, &str)]) -> Dependency {
    let data = entries.iter().map(|&(key, value)| (key.to_owned(), value.into())).collect();
    Dependency { secret: Some(Arc::new(data)), ..dependency(SECRET, name) }
}

fn dependency(kind: KindId, name: &str) -> Dependency {
    Dependency { kind, name: name.into(), id: Some(name.into()), status: "null".into(), secret: None }
}

pub(crate) fn have(id: &str, body: Value) -> Resource {
    Resource { id: id.into(), marker: None, body }
}

/// The plan that creates the resource or, given one, updates it.
pub(crate) fn plan<K: PcdKind>(spec: &Value, inputs: &Inputs, have: Option<&Resource>, now: i64) -> Result<Plan, Halt> {
    let want = Want { spec: &K::Spec::deserialize(spec).unwrap(), inputs, now: at(now) };
    have.map_or_else(|| K::plan_create(&want), |have| K::plan(&want, have))
}

/// The bodies that such a plan sends.
pub(crate) fn bodies<K: PcdKind>(spec: &Value, inputs: &Inputs, have: Option<&Resource>) -> Vec<Value> {
    let changes = plan::<K>(spec, inputs, have, 0).unwrap().changes;
    changes.iter().map(|change| Write::of(change).unwrap().call.body.unwrap()).collect()
}
