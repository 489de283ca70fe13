use super::{ShortName, as_stored, update};
use crate::framework::prelude::*;

pub(crate) struct Domain;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Spec {
    name: Option<ShortName>,
    description: Option<Description>,
    /// True when unset. Keystone deletes a domain only once it is disabled.
    enabled: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    name: Option<ShortName>,
    enabled: Option<bool>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    enabled: bool,
}

impl OpenStackKind for Domain {
    const DESCRIPTOR: Descriptor = descriptor!(DOMAIN, "domain", "domains");
    const DESCRIPTION: &'static str = "A Keystone domain.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "domains", "domain", "domains");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        as_stored(spec.name.as_deref())
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::default().exact("name", &filter.name).exact("enabled", filter.enabled))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(Identity { unique: true, ..named(want.name, &Query::default().exact("name", want.name)) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({"name": want.name, "description": want.spec.description, "enabled": want.spec.enabled})))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::of_names((want.name, want.spec.description.as_deref()), (&have.name, &have.description))
            .field("enabled", "enabled", want.spec.enabled.unwrap_or(true), have.enabled);
        Ok(update(&Self::COLLECTION, id, diff))
    }
}
