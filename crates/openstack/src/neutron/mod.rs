//! The networking kinds.

mod address_scope;
mod floating_ip;
mod network;
mod port;
mod router;
mod router_interface;
mod security_group;
mod subnet;
mod trunk;

pub(crate) use self::address_scope::AddressScope;
pub(crate) use self::floating_ip::FloatingIp;
pub(crate) use self::network::Network;
pub(crate) use self::port::Port;
pub(crate) use self::router::Router;
pub(crate) use self::router_interface::{INTERFACE_OWNERS, RouterInterface};
pub(crate) use self::security_group::SecurityGroup;
pub(crate) use self::subnet::Subnet;
pub(crate) use self::trunk::Trunk;
use crate::framework::prelude::*;

const fn collection(path: &'static str, singular: &'static str, plural: &'static str) -> Collection {
    Collection::new(Service::NETWORK, path, singular, plural).listed(Listed::WHOLE)
}

/// The criteria that most Neutron filters have.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CommonFilter {
    name: Option<Name>,
    description: Option<Description>,
    /// The Project that owns the resource.
    project_ref: Option<Ref>,
    #[serde(flatten)]
    tags: TagFilter,
}

impl CommonFilter {
    fn query(&self, inputs: &Inputs) -> Result<Query, Halt> {
        let project = inputs.optional_id(PROJECT, self.project_ref.as_deref())?;
        Ok(self
            .tags
            .query()
            .exact("name", &self.name)
            .exact("description", &self.description)
            .exact("project_id", project))
    }
}

/// The project that a new resource will be in. Admins and shared networks make lists reach beyond it.
fn in_project<S>(want: &Want<'_, S>, project_ref: Option<&Ref>) -> Result<Query, Halt> {
    Ok(Query::default().exact("project_id", want.id(PROJECT, project_ref)?.or(want.own_project)))
}

/// The attribute update, and then the tags, whose call would outdate the revision.
fn update(collection: &Collection, id: &str, revision: Option<i64>, diff: Diff, tags: (&Tags, &[String])) -> Plan {
    let attributes =
        diff.into_change(|body| Call { revision, ..Call::put(&[collection.path, id], collection.wrap(body)) });
    let (want, have) = (tags.0.sorted(), sorted(tags.1));
    let replace = Call::put(&[collection.path, id, "tags"], json!({"tags": want}));
    attributes.into_iter().chain((want != have).then(|| change("tags", &have, &want, replace))).collect()
}
