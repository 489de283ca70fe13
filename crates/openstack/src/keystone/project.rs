use keelson_engine::{Change, Resource};

use super::{ShortName, as_stored, name_in_domain, update};
use crate::framework::perform;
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

#[async_trait]
impl OpenStackKind for Project {
    const DESCRIPTOR: Descriptor = descriptor!(PROJECT, "project", "projects");
    const DESCRIPTION: &'static str = "A Keystone project.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "projects", "project", "projects");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        as_stored(spec.name.as_deref())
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
        let tags = Query::default().local_tags(TagMatch::All, want.spec.tags.0.clone());
        name_in_domain(want, want.spec.domain_ref.as_ref(), tags)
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

    /// Keystone answers a rename to a name that is taken with a bare 500.
    async fn apply(api: &Api, project: &Resource, change: &Change) -> Result<(), Halt> {
        let Err(halt) = perform(api, &Service::IDENTITY, change).await else { return Ok(()) };
        let Some(rename) = change.fields.iter().find(|field| field.name == "name") else { return Err(halt) };
        // The service's own comparison, which may ignore case, is the one that counts.
        let namesakes = Query::default().param("name", &rename.to).exact("domain_id", &project.body["domain_id"]);
        let namesakes = api.list(&Self::COLLECTION, &namesakes).await.unwrap_or_default();
        match namesakes.iter().filter_map(|other| other["id"].as_str()).find(|id| *id != project.id) {
            Some(other) => Err(Halt::invalid(format!(
                "invalid configuration updating resource: the project {other} in the same domain already has the \
                 name {}: {}",
                rename.to,
                halt.message()
            ))),
            None => Err(halt),
        }
    }

    fn assess(spec: Option<&Spec>, _inputs: &Inputs, have: &mut Observed) -> Assessment {
        if spec.is_some() {
            have.tags.sort();
        }
        available_if(true)
    }
}
