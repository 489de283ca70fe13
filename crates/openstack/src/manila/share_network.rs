use crate::client::Paging;
use crate::framework::prelude::*;

pub(crate) struct ShareNetwork;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule(
    "has(self.networkRef) == has(self.subnetRef)",
    "networkRef and subnetRef must be specified together"
))]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// The Network that share servers join.
    #[schemars(transform = immutable)]
    network_ref: Option<Ref>,
    /// The Subnet that they take addresses from. Nothing checks that it is in that Network.
    #[schemars(transform = immutable)]
    subnet_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    name: Option<Name>,
    description: Option<Description>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: IfSet,
    description: IfSet,
    #[serde(rename(serialize = "projectID"))]
    project_id: IfSet,
    #[serde(rename(serialize = "neutronNetID"))]
    neutron_net_id: IfSet,
    #[serde(rename(serialize = "neutronSubnetID"))]
    neutron_subnet_id: IfSet,
    network_type: IfSet,
    #[serde(rename(serialize = "segmentationID"))]
    segmentation_id: IfSet<i32>,
    /// Empty until Manila has made a share server.
    cidr: String,
    ip_version: IfSet<i32>,
    created_at: Time,
    updated_at: Time,
}

impl OpenStackKind for ShareNetwork {
    const DESCRIPTOR: Descriptor = descriptor!(SHARE_NETWORK, "sharenetwork", "sharenetworks");
    const DESCRIPTION: &'static str = "A Manila share network.";
    const COLLECTION: Collection = Collection {
        paging: Paging::Offset,
        ..Collection::new(Service::SHARED_FILE_SYSTEM, "share-networks", "share_network", "share_networks").detailed()
    };
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(NETWORK, &spec.network_ref).guarded(SUBNET, &spec.subnet_ref);
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::default().exact("name", &filter.name).exact("description", &filter.description))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(named(want.name, &Query::default().exact("name", want.name)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({
            "name": want.name,
            "description": want.spec.description,
            "neutron_net_id": want.id(NETWORK, want.spec.network_ref.as_ref())?,
            "neutron_subnet_id": want.id(SUBNET, want.spec.subnet_ref.as_ref())?,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::of_names((want.name, want.spec.description.as_deref()), (&have.name, &have.description));
        let put = |body| Call::put(&[Self::COLLECTION.path, id], Self::COLLECTION.wrap(body));
        Ok(diff.into_change(put).into_iter().collect())
    }
}
