//! The identity kinds.

mod application_credential;
mod domain;
mod endpoint;
mod group_and_role;
mod password;
mod project;
mod role_assignment;
mod secret;
mod service;
mod user;

pub(crate) use self::application_credential::ApplicationCredential;
pub(crate) use self::domain::Domain;
pub(crate) use self::endpoint::Endpoint;
pub(crate) use self::group_and_role::{Group, Role};
pub(crate) use self::project::Project;
pub(crate) use self::role_assignment::RoleAssignment;
pub(crate) use self::service::CatalogService;
pub(crate) use self::user::User;
use crate::framework::prelude::*;

keelson_engine::text_type!(ShortName,
    "description": "The name in the cloud. A managed resource takes the object's name by default.",
    "minLength": 1, "maxLength": 64);

/// Keystone strips the names of domains, projects, groups and users.
fn as_stored(name: Option<&str>) -> Option<&str> {
    name.map(str::trim)
}

/// The identity of what has a name that is unique in its domain. `query` holds the rest of the key.
fn name_in_domain<S>(want: &Want<'_, S>, domain: Option<&Ref>, query: Query) -> Result<Identity, Halt> {
    let query = query.exact("name", want.name).exact("domain_id", want.id(DOMAIN, domain)?);
    // Without a domain, a match may be in another one, where its name is no obstacle.
    Ok(Identity { unique: domain.is_some(), ..named(want.name, &query) })
}

fn search_in_domain(name: Option<&str>, domain: Option<&str>, inputs: &Inputs) -> Result<Query, Halt> {
    Ok(Query::default().exact("name", name).exact("domain_id", inputs.optional_id(DOMAIN, domain)?))
}

fn update(collection: &Collection, id: &str, diff: Diff) -> Plan {
    diff.into_change(|body| Call::patch(&[collection.path, id], collection.wrap(body))).into_iter().collect()
}
