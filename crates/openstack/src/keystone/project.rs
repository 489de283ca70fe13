use super::{ShortName, update};
use crate::framework::prelude::*;

pub(crate) struct Project;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<ShortName>,
    /// Free text about the project.
    #[schemars(length(min = 1, max = 65535))]
    description: Option<String>,
    /// The Domain to create the project in. Keystone chooses when unset.
    #[schemars(transform = immutable)]
    domain_ref: Option<Ref>,
    /// True when unset.
    enabled: Option<bool>,
    #[serde(default)]
    tags: Tags<80>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    name: Option<ShortName>,
    /// The Domain that the project is in.
    domain_ref: Option<Ref>,
    #[serde(flatten)]
    tags: TagFilter<80>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "domainID"))]
    domain_id: String,
    enabled: bool,
    tags: Vec<String>,
}

impl OpenStackKind for Project {
    const DESCRIPTOR: Descriptor = descriptor!(PROJECT, "project", "projects");
    const DESCRIPTION: &'static str = "A Keystone project.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "projects", "project", "projects");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(DOMAIN, &spec.domain_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(DOMAIN, &filter.domain_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        let domain = inputs.optional_id(DOMAIN, filter.domain_ref.as_deref())?;
        Ok(filter.tags.query().exact("name", &filter.name).exact("domain_id", domain))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = Query::default()
            .exact("name", want.name)
            .exact("domain_id", want.id(DOMAIN, want.spec.domain_ref.as_ref())?);
        // Without a domain, a match may be in another one, where its name is no obstacle.
        let unique = want.spec.domain_ref.is_some();
        Ok(Identity { unique, ..named(want.name, &query.local_tags(TagMatch::All, want.spec.tags.0.clone())) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({
            "name": want.name,
            "description": want.spec.description,
            "domain_id": want.id(DOMAIN, want.spec.domain_ref.as_ref())?,
            "enabled": want.spec.enabled,
            "tags": want.spec.tags.0,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::of_names((want.name, want.spec.description.as_deref()), (&have.name, &have.description))
            .field("enabled", "enabled", want.spec.enabled.unwrap_or(true), have.enabled)
            .field("tags", "tags", want.spec.tags.sorted(), sorted(&have.tags));
        Ok(update(&Self::COLLECTION, id, diff))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &mut Observed) -> Assessment {
        have.tags.sort();
        available_if(true)
    }
}
