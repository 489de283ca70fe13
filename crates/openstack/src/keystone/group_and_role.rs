//! Groups and roles, which have the same fields.

use std::marker::PhantomData;

use super::{ShortName, as_stored, name_in_domain, search_in_domain, update};
use crate::framework::prelude::*;

pub(crate) type Group = Named<Groups>;
pub(crate) type Role = Named<Roles>;

pub(crate) struct Named<V>(PhantomData<V>);
pub(crate) struct Groups;
pub(crate) struct Roles;

pub(crate) trait Variety: Send + Sync + 'static {
    const DESCRIPTOR: Descriptor;
    const DESCRIPTION: &'static str;
    const COLLECTION: Collection;
    const STRIPS_NAME: bool;
    /// One without a domain is in none, and a list without a domain shows only those.
    const CAN_BE_GLOBAL: bool;
}

impl Variety for Groups {
    const DESCRIPTOR: Descriptor = descriptor!(GROUP, "group", "groups");
    const DESCRIPTION: &'static str = "A Keystone group. Its members are left alone.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "groups", "group", "groups");
    const STRIPS_NAME: bool = true;
    const CAN_BE_GLOBAL: bool = false;
}

impl Variety for Roles {
    const DESCRIPTOR: Descriptor = descriptor!(ROLE, "role", "roles");
    const DESCRIPTION: &'static str = "A Keystone role, global or of one domain.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "roles", "role", "roles");
    const STRIPS_NAME: bool = false;
    const CAN_BE_GLOBAL: bool = true;
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<ShortName>,
    description: Option<Description>,
    /// The Domain to create it in. When unset, Keystone chooses a group's, and a role is global.
    #[schemars(transform = immutable)]
    domain_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    name: Option<ShortName>,
    /// The Domain that it is in. When unset, a group may be in any, and a role has to be global.
    domain_ref: Option<Ref>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "domainID"))]
    domain_id: String,
}

impl<V: Variety> OpenStackKind for Named<V> {
    const DESCRIPTOR: Descriptor = V::DESCRIPTOR;
    const DESCRIPTION: &'static str = V::DESCRIPTION;
    const COLLECTION: Collection = V::COLLECTION;
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        if V::STRIPS_NAME { as_stored(spec.name.as_deref()) } else { spec.name.as_deref() }
    }

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(DOMAIN, &spec.domain_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(DOMAIN, &filter.domain_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        search_in_domain(filter.name.as_deref(), filter.domain_ref.as_deref(), inputs)
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let identity = name_in_domain(want, want.spec.domain_ref.as_ref(), Query::default())?;
        Ok(Identity { unique: identity.unique || V::CAN_BE_GLOBAL, ..identity })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let domain = want.id(DOMAIN, want.spec.domain_ref.as_ref())?;
        Ok(attributes(json!({"name": want.name, "description": want.spec.description, "domain_id": domain})))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::of_names((want.name, want.spec.description.as_deref()), (&have.name, &have.description));
        Ok(update(&V::COLLECTION, id, diff))
    }
}
