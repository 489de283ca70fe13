//! The identity kinds.

mod domain;
mod project;

pub(crate) use self::domain::Domain;
pub(crate) use self::project::Project;
use crate::framework::prelude::*;

keelson_engine::text_type!(ShortName,
    "description": "The name in the cloud. A managed resource takes the object's name by default.",
    "minLength": 1, "maxLength": 64);

fn update(collection: &Collection, id: &str, diff: Diff) -> Plan {
    diff.into_change(|body| Call::patch(&[collection.path, id], collection.wrap(body))).into_iter().collect()
}
