use super::update;
use crate::framework::prelude::*;

pub(crate) struct CatalogService;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// What clients look for in the catalog, such as `compute`.
    r#type: Text,
    /// Whether the service and its endpoints are in the catalog.
    #[serde(default = "enabled_by_default")]
    enabled: bool,
}

fn enabled_by_default() -> bool {
    true
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    name: Option<Name>,
    /// The service's type, such as `compute`.
    r#type: Option<Text>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    name: String,
    description: Option<String>,
    r#type: String,
    enabled: bool,
}

impl OpenStackKind for CatalogService {
    const DESCRIPTOR: Descriptor = descriptor!(SERVICE, "service", "services");
    const DESCRIPTION: &'static str = "A service in Keystone's catalog.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "services", "service", "services");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::default().exact("name", &filter.name).exact("type", &filter.r#type))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(named(want.name, &Query::default().exact("name", want.name).exact("type", &want.spec.r#type)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let Spec { description, r#type, enabled, .. } = want.spec;
        Ok(attributes(json!({"name": want.name, "description": description, "type": r#type, "enabled": enabled})))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::default()
            .field("name", "name", want.name, &have.name)
            .field("description", "description", &want.spec.description, &have.description)
            .field("type", "type", &want.spec.r#type, &have.r#type)
            .field("enabled", "enabled", want.spec.enabled, have.enabled);
        Ok(update(&Self::COLLECTION, id, diff))
    }
}
