use crate::framework::prelude::*;

pub(crate) struct VolumeType;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// Whether every project can use the type. True when unset.
    is_public: Option<bool>,
    /// The extra specs to create the type with. Later edits have no effect.
    #[serde(default)]
    #[schemars(length(max = 64))]
    extra_specs: Vec<NameValue>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    name: Option<Name>,
    description: Option<Description>,
    is_public: Option<bool>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    is_public: bool,
    #[serde(deserialize_with = "name_values")]
    extra_specs: Vec<NameValue>,
}

fn query(name: Option<&str>, description: Option<&str>, is_public: Option<bool>) -> Query {
    // Cinder lists only public types unless told otherwise.
    let visibility = is_public.map_or(json!("None"), Value::Bool);
    Query::default()
        .param("is_public", visibility)
        .local("is_public", is_public)
        .local("name", name)
        .local("description", description)
}

impl OpenStackKind for VolumeType {
    const DESCRIPTOR: Descriptor = descriptor!(VOLUME_TYPE, "volumetype", "volumetypes");
    const DESCRIPTION: &'static str = "A Cinder volume type.";
    const COLLECTION: Collection = Collection::new(Service::BLOCK_STORAGE, "types", "volume_type", "volume_types");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(query(filter.name.as_deref(), filter.description.as_deref(), filter.is_public))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = query(Some(want.name), want.spec.description.as_deref(), want.spec.is_public);
        Ok(Identity { unique: true, ..named(want.name, &query) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({
            "name": want.name,
            "description": want.spec.description,
            "os-volume-type-access:is_public": want.spec.is_public,
            "extra_specs": IfSet(as_map(&want.spec.extra_specs)),
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::of_names((want.name, want.spec.description.as_deref()), (&have.name, &have.description))
            .field("isPublic", "is_public", want.spec.is_public.unwrap_or(true), have.is_public);
        Ok(diff.into_change(|body| Call::put(&["types", id], json!({"volume_type": body}))).into_iter().collect())
    }
}
