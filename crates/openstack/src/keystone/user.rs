use keelson_engine::status::Report;
use keelson_engine::{Change, Context, Notes, Resource};

use super::{as_stored, name_in_domain, password, search_in_domain, update};
use crate::framework::prelude::*;

pub(crate) struct User;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("!has(oldSelf.passwordRef) || has(self.passwordRef)", "passwordRef may not be removed once set"))]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// The Domain to create the user in. Keystone chooses when unset.
    #[schemars(transform = immutable)]
    domain_ref: Option<Ref>,
    /// The Project of a login that names none. It gives the user no role there.
    #[schemars(transform = immutable)]
    default_project_ref: Option<Ref>,
    /// True when unset.
    enabled: Option<bool>,
    /// A Secret with the key `password`. A change to it is applied.
    password_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    name: Option<Name>,
    /// The Domain that the user is in.
    domain_ref: Option<Ref>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "domainID"))]
    domain_id: String,
    #[serde(rename(serialize = "defaultProjectID"))]
    default_project_id: IfSet,
    enabled: bool,
    #[schemars(with = "String")]
    password_expires_at: Time,
    /// The Secret whose password was last applied.
    applied_password_ref: Option<String>,
}

#[async_trait]
impl OpenStackKind for User {
    const DESCRIPTOR: Descriptor = descriptor!(USER, "user", "users");
    const DESCRIPTION: &'static str = "A Keystone user.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "users", "user", "users");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        as_stored(spec.name.as_deref())
    }

    fn references(spec: &Spec, references: &mut References) {
        references
            .guarded(DOMAIN, &spec.domain_ref)
            .guarded(PROJECT, &spec.default_project_ref)
            .followed(SECRET, &spec.password_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(DOMAIN, &filter.domain_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        search_in_domain(filter.name.as_deref(), filter.domain_ref.as_deref(), inputs)
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        name_in_domain(want, want.spec.domain_ref.as_ref(), Query::default())
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let password = want.spec.password_ref.as_deref().map(|secret| password::KEY.read(want.inputs, secret));
        Ok(attributes(json!({
            "name": want.name,
            "description": want.spec.description,
            "domain_id": want.id(DOMAIN, want.spec.domain_ref.as_ref())?,
            "default_project_id": want.id(PROJECT, want.spec.default_project_ref.as_ref())?,
            "enabled": want.spec.enabled,
            "password": password.transpose()?,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::of_names((want.name, want.spec.description.as_deref()), (&have.name, &have.description))
            .field("enabled", "enabled", want.spec.enabled.unwrap_or(true), have.enabled);
        let mut plan = update(&Self::COLLECTION, id, diff);
        if let Some(secret) = &want.spec.password_ref {
            password::plan(&mut plan, want.inputs, id, secret);
        }
        Ok(plan)
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        have.applied_password_ref = password::applied_secret(inputs);
        let secret = spec.and_then(|spec| spec.password_ref.as_deref());
        Assessment { halt: secret.and_then(|secret| password::obstacle(inputs, secret)), ..available_if(true) }
    }

    fn initial_notes(spec: &Spec, inputs: &Inputs, created: bool) -> Notes {
        spec.password_ref.as_deref().map(|secret| password::initial_notes(inputs, secret, created)).unwrap_or_default()
    }

    async fn apply(api: &Api, user: &Resource, change: &Change) -> Result<(), Halt> {
        password::apply(api, &user.id, change).await
    }

    fn is_outdated(context: &dyn Context) -> bool {
        password::is_outdated(context)
    }

    /// The applied Secret is no reading of the cloud, so it outlasts a failure to read.
    fn refine_status(report: &Report<'_>, status: &mut Value) {
        let applied = &report.previous["resource"][password::STATUS_FIELD];
        if report.id.is_some() && report.assessment.is_none() && applied.is_string() {
            status["resource"][password::STATUS_FIELD] = applied.clone();
        }
    }
}
