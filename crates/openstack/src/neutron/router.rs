use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct Router;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// Whether the router is up. True when unset.
    admin_state_up: Option<bool>,
    /// The router's way out.
    #[serde(default)]
    #[schemars(length(max = 1), transform = immutable)]
    external_gateways: Vec<Gateway>,
    /// Whether routing is spread over the compute hosts.
    #[schemars(transform = immutable)]
    distributed: Option<bool>,
    /// The availability zones to prefer.
    #[serde(default)]
    #[schemars(length(max = 64), transform = set, transform = immutable)]
    availability_zone_hints: Vec<Text>,
    /// The Project to create the router in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Gateway {
    /// An external Network.
    network_ref: Ref,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    status: String,
    tags: Vec<String>,
    admin_state_up: bool,
    external_gateways: Vec<ObservedGateway>,
    availability_zone_hints: Vec<String>,
    #[serde(skip_serializing)]
    revision_number: Option<i64>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct ObservedGateway {
    #[serde(rename(serialize = "networkID"))]
    network_id: String,
}

impl OpenStackKind for Router {
    const DESCRIPTOR: Descriptor = descriptor!(ROUTER, "router", "routers");
    const DESCRIPTION: &'static str = "A Neutron router.";
    const COLLECTION: Collection = collection("routers", "router", "routers").normalized(list_gateway);
    type Spec = Spec;
    type Filter = CommonFilter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references
            .guarded(NETWORK, spec.external_gateways.iter().map(|gateway| &gateway.network_ref))
            .guarded(PROJECT, &spec.project_ref);
    }

    fn filter_references(filter: &CommonFilter, references: &mut References) {
        references.unguarded(PROJECT, &filter.project_ref);
    }

    fn search(filter: &CommonFilter, inputs: &Inputs) -> Result<Query, Halt> {
        filter.query(inputs)
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = in_project(want, want.spec.project_ref.as_ref())?.exact("name", want.name);
        Ok(named(want.name, &query.param("distributed", want.spec.distributed)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        let gateway = want.inputs.optional_id(NETWORK, spec.external_gateways.first().map(|it| &*it.network_ref))?;
        Ok(attributes(json!({
            "name": want.name,
            "description": spec.description,
            "project_id": want.id(PROJECT, spec.project_ref.as_ref())?,
            "admin_state_up": spec.admin_state_up,
            "distributed": spec.distributed,
            "external_gateway_info": gateway.map(|network| json!({"network_id": network})),
            "availability_zone_hints": spec.availability_zone_hints,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let spec = want.spec;
        let diff = Diff::of_names((want.name, spec.description.as_deref()), (&have.name, &have.description)).field(
            "adminStateUp",
            "admin_state_up",
            spec.admin_state_up.unwrap_or(true),
            have.admin_state_up,
        );
        Ok(update(&Self::COLLECTION, id, have.revision_number, diff, (&spec.tags, &have.tags)))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &mut Observed) -> Assessment {
        available_if(have.status == "ACTIVE")
    }
}

fn list_gateway(router: &mut Value) {
    let gateway = router.get("external_gateway_info").filter(|gateway| gateway["network_id"].is_string());
    router["external_gateways"] = gateway.into_iter().cloned().collect();
}
