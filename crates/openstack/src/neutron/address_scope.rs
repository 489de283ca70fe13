use super::{collection, in_project};
use crate::framework::prelude::*;

pub(crate) struct AddressScope;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    /// The IP version.
    #[schemars(extend("enum" = [4, 6]), transform = immutable)]
    ip_version: i32,
    /// Whether every project can use the scope. False when unset. Neutron cannot take sharing back.
    #[schemars(transform = Rule("self || !oldSelf", "shared address scope can't be unshared"))]
    shared: Option<bool>,
    /// The Project to create the scope in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    name: Option<Name>,
    #[schemars(extend("enum" = [4, 6]))]
    ip_version: Option<i32>,
    shared: Option<bool>,
    /// The Project that owns the scope.
    project_ref: Option<Ref>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    ip_version: i32,
    shared: bool,
}

impl OpenStackKind for AddressScope {
    const DESCRIPTOR: Descriptor = descriptor!(ADDRESS_SCOPE, "addressscope", "addressscopes");
    const DESCRIPTION: &'static str = "A Neutron address scope.";
    const COLLECTION: Collection = collection("address-scopes", "address_scope", "address_scopes");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(PROJECT, &spec.project_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(PROJECT, &filter.project_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok((Query::default().exact("name", &filter.name))
            .exact("ip_version", filter.ip_version)
            .exact("shared", filter.shared)
            .exact("project_id", inputs.optional_id(PROJECT, filter.project_ref.as_deref())?))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = in_project(want, want.spec.project_ref.as_ref())?.exact("name", want.name);
        Ok(named(want.name, &query.exact("ip_version", want.spec.ip_version)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({
            "name": want.name,
            "ip_version": want.spec.ip_version,
            "shared": want.spec.shared,
            "project_id": want.id(PROJECT, want.spec.project_ref.as_ref())?,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let renamed = Diff::default().field("name", "name", want.name, &have.name);
        let diff = renamed.field("shared", "shared", want.spec.shared.unwrap_or(false), have.shared);
        let put = |body| Call::put(&[Self::COLLECTION.path, id], Self::COLLECTION.wrap(body));
        Ok(diff.into_change(put).into_iter().collect())
    }
}
