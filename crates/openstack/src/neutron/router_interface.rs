//! A relation: it has no credentials, policy or import of its own, and its ID is that of the router's port.

use std::sync::Arc;

use keelson_engine::schema::{
    AVAILABLE_COLUMN, Crd, MESSAGE_COLUMN, duration_schema, input_schema, resync_period, status_schema,
};
use keelson_engine::{Change, Context, Declaration, Driver, Failure, Job, Kind, Needs, Object, Reference, Resource};

use super::Port;
use crate::Credentials;
use crate::client::Sessions;
use crate::framework::prelude::*;
use crate::framework::{perform, scope};

const DESCRIPTOR: Descriptor =
    Descriptor { relation: true, ..descriptor!(ROUTER_INTERFACE, "routerinterface", "routerinterfaces") };
pub(crate) const INTERFACE_OWNERS: [&str; 3] =
    ["network:router_interface", "network:router_interface_distributed", "network:ha_router_replicated_interface"];

one_of!(InterfaceType: "Subnet");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = Rule("(self.type == 'Subnet') == has(self.subnetRef)", "subnetRef is required when type is 'Subnet'"),
    transform = Rule("has(self.subnetRef) == has(oldSelf.subnetRef)", "subnetRef is immutable")
)]
struct Spec {
    /// What to attach.
    #[expect(dead_code, reason = "has one value")]
    #[schemars(length(min = 1, max = 8), transform = immutable)]
    r#type: InterfaceType,
    /// The Router to attach to. Its credentials are used.
    #[schemars(transform = immutable)]
    router_ref: Ref,
    /// The Subnet to attach.
    #[schemars(transform = immutable)]
    subnet_ref: Option<Ref>,
    resync_period: Option<String>,
}

pub(crate) struct RouterInterface {
    sessions: Arc<Sessions>,
}

impl RouterInterface {
    pub fn new(sessions: &Arc<Sessions>) -> Self {
        Self { sessions: sessions.clone() }
    }
}

#[async_trait]
impl Kind for RouterInterface {
    fn descriptor(&self) -> &Descriptor {
        &DESCRIPTOR
    }

    fn crd(&self) -> Value {
        let mut spec = input_schema::<Spec>();
        spec["properties"]["resyncPeriod"] = duration_schema();
        spec["properties"]["dependsOn"] = keelson_engine::schema::depends_on_schema();
        let description = "The attachment of a subnet to a router. One that was already in place is left in place.";
        let (columns, status) = (vec![AVAILABLE_COLUMN, MESSAGE_COLUMN], status_schema(None));
        Crd { descriptor: &DESCRIPTOR, description, category: "openstack", columns, spec, status }.build()
    }

    fn declare(&self, _name: &str, spec: &str) -> Result<Declaration, Failure> {
        let spec: Spec = Object::parse_spec(spec)?;
        let guard = DESCRIPTOR.guards.first().copied();
        let router = Reference { guard, ..Reference::to(ROUTER, &*spec.router_ref).at(Stage::Connect) };
        let subnet =
            spec.subnet_ref.map(|name| Reference { guard, ..Reference::to(SUBNET, name.0).needing(Needs::Id) });
        Ok(Declaration {
            references: [router].into_iter().chain(subnet).collect(),
            resync: resync_period(spec.resync_period.as_deref())?,
            lane: spec.router_ref.0,
            ..Declaration::default()
        })
    }

    async fn connect(&self, context: &dyn Context) -> Result<Box<dyn Driver>, Halt> {
        let spec: Spec = context.object().spec()?;
        let router = context.lookup(ROUTER, &spec.router_ref);
        let router = router.ok_or_else(|| Halt::for_object(ROUTER, &spec.router_ref, "created"))?;
        let api = router.spec::<Credentials>()?.cloud_credentials_ref.connect(&self.sessions, context).await?;
        let subnet_ref = spec.subnet_ref.unwrap_or_default();
        let subnet = context.lookup(SUBNET, &subnet_ref).and_then(|subnet| subnet.summary().id.clone());
        Ok(Box::new(Attachment {
            api,
            router: router.summary().id.clone(),
            subnet,
            router_ref: spec.router_ref,
            subnet_ref,
        }))
    }
}

struct Attachment {
    api: Api,
    router_ref: Ref,
    subnet_ref: Ref,
    router: Option<String>,
    subnet: Option<String>,
}

/// The query, which claims store.
#[derive(Deserialize, Serialize)]
struct Ends {
    router: String,
    subnet: String,
}

impl Attachment {
    fn ends(&self, inputs: &Inputs) -> Result<Ends, Halt> {
        let router = self.router.clone().ok_or_else(|| Halt::for_object(ROUTER, &self.router_ref, "ready"))?;
        Ok(Ends { router, subnet: inputs.id(SUBNET, &self.subnet_ref)?.into() })
    }
}

/// The port as an interface on `subnet`. One port can serve several IPv6 subnets.
fn interface(port: Value, subnet: Option<&str>) -> Option<Resource> {
    let serves =
        |subnet| port["fixed_ips"].as_array().is_some_and(|ips| ips.iter().any(|ip| ip["subnet_id"] == subnet));
    let id = port["id"].as_str()?.to_owned();
    (INTERFACE_OWNERS.contains(&port["device_owner"].as_str()?) && subnet.is_none_or(serves)).then_some(Resource {
        id,
        marker: None,
        body: port,
    })
}

#[async_trait]
impl Driver for Attachment {
    fn scope(&self) -> String {
        scope(&self.api)
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        Ok(self.api.get(&Port::COLLECTION, id).await?.and_then(|port| interface(port, self.subnet.as_deref())))
    }

    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt> {
        let ends =
            Ends::deserialize(query).map_err(|error| Halt::transient(format!("bad query in the claim: {error}")))?;
        let ports = self.api.list(&Port::COLLECTION, &Query::default().exact("device_id", &ends.router)).await?;
        Ok(ports.into_iter().filter_map(|port| interface(port, Some(&ends.subnet))).collect())
    }

    fn search(&self, inputs: &Inputs) -> Result<Value, Halt> {
        Ok(json!(self.ends(inputs)?))
    }

    fn identity(&self, inputs: &Inputs) -> Result<Identity, Halt> {
        let ends = self.ends(inputs)?;
        let name = Some(format!("{}/{}", ends.router, ends.subnet));
        Ok(Identity { query: json!(ends), proof: Proof::Newcomer, name, unique: true, turn: None })
    }

    fn plan_create(&self, inputs: &Inputs, _token: &str) -> Result<Plan, Halt> {
        let Ends { router, subnet } = self.ends(inputs)?;
        let add = Call::put(&["routers", &router, "add_router_interface"], json!({"subnet_id": subnet}));
        Ok(Plan::from_iter([change("subnetRef", (), subnet, add)]))
    }

    async fn create(&self, change: &Change) -> Result<String, Halt> {
        let reply = perform(&self.api, &Service::NETWORK, change).await?;
        let nameless = || keelson_http::Error::bad_reply("the reply to add_router_interface has no port_id");
        Ok(reply["port_id"].as_str().ok_or_else(nameless)?.into())
    }

    fn assess(&self, _inputs: &Inputs, port: &Resource) -> Result<Assessment, Halt> {
        Ok(available_if(port.body["status"] == "ACTIVE"))
    }

    fn plan(&self, _inputs: &Inputs, _port: &Resource) -> Result<Plan, Halt> {
        Ok(Plan::default())
    }

    async fn apply(&self, _port: &Resource, change: &Change) -> Result<Option<Job>, Halt> {
        perform(&self.api, &Service::NETWORK, change).await.map(|_| None)
    }

    async fn delete(&self, port: &Resource) -> Result<(), Halt> {
        let which = self.subnet.as_ref().map_or_else(|| json!({"port_id": port.id}), |id| json!({"subnet_id": id}));
        let router = port.body["device_id"].as_str().unwrap_or_default();
        match self.api.call(&Service::NETWORK, &Call::put(&["routers", router, "remove_router_interface"], which)).await
        {
            Err(error) if error.status != Some(404) => Err(error.into()),
            _ => Ok(()),
        }
    }
}
