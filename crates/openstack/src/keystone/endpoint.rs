use super::update;
use crate::framework::prelude::*;

pub(crate) struct Endpoint;

one_of!(Interface: "admin internal public");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    /// The Service that the endpoint belongs to.
    #[schemars(transform = immutable)]
    service_ref: Ref,
    /// Whom the endpoint is for.
    interface: Interface,
    /// Where clients reach the service.
    #[schemars(length(max = 1024))]
    url: String,
    #[schemars(transform = immutable)]
    description: Option<Description>,
    /// Whether the endpoint is in the catalog. When unset, a new one is, and an existing one is left alone.
    enabled: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    /// The Service that the endpoint belongs to.
    service_ref: Option<Ref>,
    /// Whom the endpoint is for.
    interface: Option<Interface>,
    /// The whole URL.
    #[schemars(length(max = 1024))]
    url: Option<String>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    #[serde(rename(serialize = "serviceID"))]
    service_id: String,
    interface: String,
    url: String,
    description: IfSet,
    enabled: bool,
}

fn query(service: Option<&str>, interface: Option<&str>, url: Option<&str>) -> Query {
    let url = url.filter(|url| !url.is_empty());
    Query::default().exact("service_id", service).exact("interface", interface).local("url", url)
}

impl OpenStackKind for Endpoint {
    const DESCRIPTOR: Descriptor = descriptor!(ENDPOINT, "endpoint", "endpoints");
    const DESCRIPTION: &'static str = "An endpoint in Keystone's catalog. It is created without a region.";
    const COLLECTION: Collection = Collection::new(Service::IDENTITY, "endpoints", "endpoint", "endpoints");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec, references: &mut References) {
        references.guarded(SERVICE, [&spec.service_ref]);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(SERVICE, &filter.service_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        let service = inputs.optional_id(SERVICE, filter.service_ref.as_deref())?;
        Ok(query(service, filter.interface.as_deref(), filter.url.as_deref()))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let (service, interface) = (want.inputs.id(SERVICE, &want.spec.service_ref)?, &*want.spec.interface);
        let name = format!("{service} {interface} {}", want.spec.url);
        Ok(named(&name, &query(Some(service), Some(interface), Some(&want.spec.url))))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({
            "service_id": want.inputs.id(SERVICE, &want.spec.service_ref)?,
            "interface": want.spec.interface,
            "url": want.spec.url,
            "description": want.spec.description,
            "enabled": want.spec.enabled,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::default()
            .field("url", "url", &want.spec.url, &have.url)
            .field("interface", "interface", &want.spec.interface, &have.interface)
            .if_set("enabled", "enabled", want.spec.enabled, have.enabled);
        Ok(update(&Self::COLLECTION, id, diff))
    }
}
