use crate::framework::prelude::*;

pub(crate) struct Flavor;

const EPHEMERAL: &str = "OS-FLV-EXT-DATA:ephemeral";
const IS_PUBLIC: &str = "os-flavor-access:is_public";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    #[schemars(transform = immutable)]
    name: Option<Name>,
    /// The ID to create the flavor with. It need not be a UUID.
    #[schemars(transform = immutable, pattern(r"^[a-zA-Z0-9._-]([a-zA-Z0-9. _-]*[a-zA-Z0-9._-])?$"))]
    id: Option<Text>,
    /// Free text about the flavor.
    #[schemars(length(min = 1, max = 65535), transform = immutable)]
    description: Option<String>,
    /// Memory in MiB.
    #[schemars(range(min = 1), transform = immutable)]
    ram: i32,
    /// The number of virtual CPUs.
    #[schemars(range(min = 1), transform = immutable)]
    vcpus: i32,
    /// The root disk in GiB. 0 suits servers that boot from a volume.
    #[schemars(range(min = 0), transform = immutable)]
    disk: i32,
    /// Swap space in MiB.
    #[schemars(range(min = 0), transform = immutable)]
    swap: Option<i32>,
    /// Further local disk space in GiB.
    #[schemars(range(min = 0), transform = immutable)]
    ephemeral: Option<i32>,
    /// Whether every project can use the flavor.
    #[schemars(transform = immutable)]
    is_public: Option<bool>,
    /// The complete set of extra specs.
    #[serde(default)]
    #[schemars(length(max = 128), transform = KeyedBy("name"))]
    extra_specs: Vec<NameValue>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    name: Option<Name>,
    /// Memory in MiB.
    #[schemars(range(min = 1))]
    ram: Option<i32>,
    #[schemars(range(min = 1))]
    vcpus: Option<i32>,
    /// The root disk in GiB.
    #[schemars(range(min = 0))]
    disk: Option<i32>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    ram: i32,
    vcpus: i32,
    disk: i32,
    swap: IfSet<i32>,
    #[serde(rename(deserialize = "OS-FLV-EXT-DATA:ephemeral"))]
    ephemeral: IfSet<i32>,
    #[serde(rename(deserialize = "os-flavor-access:is_public"))]
    is_public: bool,
    #[serde(deserialize_with = "name_values")]
    extra_specs: Vec<NameValue>,
}

/// Nova lists only public flavors unless told otherwise.
fn all_flavors() -> Query {
    Query::default().param("is_public", "None")
}

fn count_no_swap(flavor: &mut Value) {
    if flavor["swap"] == "" {
        flavor["swap"] = 0.into();
    }
}

impl OpenStackKind for Flavor {
    const DESCRIPTOR: Descriptor = descriptor!(FLAVOR, "flavor", "flavors");
    const DESCRIPTION: &'static str = "A Nova flavor.";
    const COLLECTION: Collection =
        Collection::new(Service::COMPUTE, "flavors", "flavor", "flavors").detailed().normalized(count_no_swap);
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn refine_schema(spec: &mut Value, _status: &mut Value) {
        let entry = &mut spec["properties"]["resource"]["properties"]["extraSpecs"]["items"];
        entry["properties"]["name"]["pattern"] = "^[a-zA-Z0-9-_:. ]+$".into();
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        let query = all_flavors().local("name", &filter.name).local("ram", filter.ram);
        Ok(query.local("vcpus", filter.vcpus).local("disk", filter.disk))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let spec = want.spec;
        let query = (all_flavors().local("name", want.name).local("id", &spec.id))
            .local("ram", spec.ram)
            .local("vcpus", spec.vcpus)
            .local("disk", spec.disk)
            .local("swap", spec.swap)
            .local(EPHEMERAL, spec.ephemeral)
            .local("description", &spec.description)
            .local(IS_PUBLIC, spec.is_public);
        // An ID that the user chose may be a stranger's too.
        let proof = if spec.id.is_some() { Proof::Newcomer } else { Proof::ChosenId };
        Ok(Identity { proof, unique: true, ..named(want.name, &query) })
    }

    fn create(want: &Want<'_, Spec>, token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        Ok(attributes(json!({
            "id": spec.id.as_deref().unwrap_or(token),
            "name": want.name,
            "description": spec.description,
            "ram": spec.ram,
            "vcpus": spec.vcpus,
            "disk": spec.disk,
            "swap": spec.swap,
            EPHEMERAL: spec.ephemeral,
            IS_PUBLIC: spec.is_public,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let wanted = as_map(&want.spec.extra_specs);
        let mut to_set = wanted.clone();
        to_set.retain(|name, value| !have.extra_specs.iter().any(|it| it.name == *name && it.value == *value));
        let set = Call::post(&["flavors", id, "os-extra_specs"], json!({"extra_specs": to_set}));
        let set = (!to_set.is_empty()).then(|| change("extraSpecs", (), &to_set, set));
        let unwanted = have.extra_specs.iter().filter(|it| !wanted.contains_key(&*it.name));
        let remove =
            unwanted.map(|it| change("extraSpecs", it, (), Call::delete(&["flavors", id, "os-extra_specs", &it.name])));
        Ok(set.into_iter().chain(remove).collect())
    }
}
