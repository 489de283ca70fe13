//! A floating IP has no name. Unless the spec gives its address, nothing tells ours from a stranger's, so the
//! create call appends the claim's token to the description. Status and filters never see it.

use keelson_engine::Change;

use super::{collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct FloatingIp;

const MARKER_PREFIX: &str = "[keelson ";
const MAX_DESCRIPTION_CHARS: usize = 255;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule(
    "has(self.floatingNetworkRef) != has(self.floatingSubnetRef)",
    "Exactly one of 'floatingNetworkRef' or 'floatingSubnetRef' must be set"
))]
#[schemars(transform = ImmutableUnless("portRef", "allowPortChange"), transform = ImmutableUnless("fixedIP", "allowPortChange"))]
pub(crate) struct Spec {
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// The external Network to take the address from.
    #[schemars(transform = immutable)]
    floating_network_ref: Option<Ref>,
    /// The external Subnet to take the address from.
    #[schemars(transform = immutable)]
    floating_subnet_ref: Option<Ref>,
    /// The address to ask for. Neutron chooses when unset.
    #[serde(rename = "floatingIP")]
    #[schemars(transform = immutable)]
    floating_ip: Option<Ip>,
    /// The Port to forward to. Immutable without `allowPortChange`.
    port_ref: Option<Ref>,
    /// Which of the port's addresses to forward to. Immutable without `allowPortChange`.
    #[serde(rename = "fixedIP")]
    fixed_ip: Option<Ip>,
    /// Lets `portRef` and `fixedIP` change, and keeps the address on that port, or on none if there is no `portRef`.
    allow_port_change: Option<bool>,
    /// The Project to create the floating IP in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    description: Option<Description>,
    #[serde(rename = "floatingIP")]
    floating_ip: Option<Ip>,
    /// The Network that the address is from.
    floating_network_ref: Option<Ref>,
    /// The Port that it forwards to.
    port_ref: Option<Ref>,
    /// The Project that owns it.
    project_ref: Option<Ref>,
    #[schemars(length(max = 1024))]
    status: Option<String>,
    #[serde(flatten)]
    tags: TagFilter,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    description: IfSet,
    #[serde(rename(serialize = "floatingNetworkID"))]
    floating_network_id: String,
    #[serde(rename(serialize = "floatingIP"))]
    floating_ip_address: String,
    #[serde(rename(serialize = "fixedIP"))]
    fixed_ip_address: String,
    #[serde(rename(serialize = "portID"))]
    port_id: String,
    #[serde(rename(serialize = "routerID"))]
    router_id: String,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    #[serde(rename(serialize = "tenantID"))]
    tenant_id: String,
    status: String,
    tags: Vec<String>,
    revision_number: Option<i64>,
    created_at: Time,
    updated_at: Time,
}

/// A description too long to fit beside the marker is cut, and the first update then restores it.
fn mark(description: &str, token: &str) -> String {
    let marker = format!("{MARKER_PREFIX}{token}]");
    let text: String = description.chars().take(MAX_DESCRIPTION_CHARS.saturating_sub(marker.len() + 1)).collect();
    if text.is_empty() { marker } else { format!("{text} {marker}") }
}

fn unmark(description: &str) -> Option<(&str, &str)> {
    let (text, token) = description.strip_suffix(']')?.rsplit_once(MARKER_PREFIX)?;
    uuid::Uuid::try_parse(token).ok().map(|_| (text.strip_suffix(' ').unwrap_or(text), token))
}

fn network(want: &Want<'_, Spec>) -> Result<Option<String>, Halt> {
    match &want.spec.floating_subnet_ref {
        Some(subnet) => want.inputs.field(SUBNET, subnet, "networkID").map(Some),
        None => Ok(want.id(NETWORK, want.spec.floating_network_ref.as_ref())?.map(str::to_owned)),
    }
}

/// A call of its own, whose conflicts are retried: another address may be about to leave the port.
fn association(want: &Want<'_, Spec>, id: &str, have: &Observed, revision: Option<i64>) -> Option<Change> {
    let spec = Some(want.spec).filter(|spec| spec.allow_port_change == Some(true))?;
    // The address stays where it is until the new port is ready.
    let port = want.id(PORT, spec.port_ref.as_ref()).ok()?;
    let address = port.and(spec.fixed_ip.as_deref()).map(canonical);
    let mut body = attributes(json!({"fixed_ip_address": address}));
    body["port_id"] = json!(port);
    let call = Call { revision, ..Call::put(&["floatingips", id], json!({"floatingip": body})) };
    if port.unwrap_or_default() == have.port_id {
        let address = address.filter(|address| *address != canonical(&have.fixed_ip_address))?;
        return Some(change("fixedIP", &have.fixed_ip_address, address, call));
    }
    Some(change("portRef", &have.port_id, port, call))
}

impl OpenStackKind for FloatingIp {
    const DESCRIPTOR: Descriptor = descriptor!(FLOATING_IP, "floatingip", "floatingips");
    const DESCRIPTION: &'static str = "A Neutron floating IP.";
    const COLLECTION: Collection = collection("floatingips", "floatingip", "floatingips").normalized(take_marker);
    const COLUMNS: &'static [Column] = &[("Address", ".status.resource.floatingIP")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec, references: &mut References) {
        references
            .guarded(NETWORK, &spec.floating_network_ref)
            .guarded(SUBNET, &spec.floating_subnet_ref)
            .guarded_at(stage_if_mutable(spec.allow_port_change), PORT, &spec.port_ref)
            .guarded(PROJECT, &spec.project_ref);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references
            .unguarded(NETWORK, &filter.floating_network_ref)
            .unguarded(PORT, &filter.port_ref)
            .unguarded(PROJECT, &filter.project_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok((filter.tags.query())
            .local("description", &filter.description)
            .exact("floating_ip_address", filter.floating_ip.as_deref().map(canonical))
            .exact("floating_network_id", inputs.optional_id(NETWORK, filter.floating_network_ref.as_deref())?)
            .exact("port_id", inputs.optional_id(PORT, filter.port_ref.as_deref())?)
            .exact("project_id", inputs.optional_id(PROJECT, filter.project_ref.as_deref())?)
            .exact("status", filter.status.as_deref().filter(|status| !status.is_empty())))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = in_project(want, want.spec.project_ref.as_ref())?.exact("floating_network_id", network(want)?);
        Ok(match want.spec.floating_ip.as_deref().map(canonical) {
            Some(address) => {
                Identity { unique: true, ..named(&address, &query.exact("floating_ip_address", &address)) }
            }
            None => Identity { query: json!(query), proof: Proof::Marker, name: None, unique: false, turn: None },
        })
    }

    fn create(want: &Want<'_, Spec>, token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        let description = spec.description.as_deref().unwrap_or_default();
        Ok(attributes(json!({
            "description": IfSet(if spec.floating_ip.is_some() { description.into() } else { mark(description, token) }),
            "floating_network_id": network(want)?,
            "subnet_id": want.id(SUBNET, spec.floating_subnet_ref.as_ref())?,
            "floating_ip_address": spec.floating_ip,
            "port_id": want.id(PORT, spec.port_ref.as_ref())?,
            "fixed_ip_address": spec.fixed_ip,
            "project_id": want.id(PROJECT, spec.project_ref.as_ref())?,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let diff = Diff::default().description(want.spec.description.as_deref(), &have.description);
        let mut plan = update(&Self::COLLECTION, id, have.revision_number, diff, (&want.spec.tags, &have.tags));
        let revision = have.revision_number.filter(|_| plan.changes.is_empty());
        plan.changes.extend(association(want, id, have, revision));
        Ok(plan)
    }

    fn assess(_spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        let coming_up = have.status == "DOWN" && !have.port_id.is_empty() && inputs.waited < CATCH_UP;
        Assessment { halt: still_working(coming_up), ..available_if(matches!(&*have.status, "ACTIVE" | "DOWN")) }
    }
}

fn take_marker(address: &mut Value) {
    if let Some((text, token)) = address["description"].as_str().and_then(unmark) {
        let (text, token) = (json!(text), json!(token));
        address["description"] = text;
        address[MARKER] = token;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::framework::testing::{planned, ready};

    const TOKEN: &str = "7d444840-9dc0-41d1-b245-5ffdce74fad2";

    #[test]
    fn the_port_follows_the_spec_only_when_allowed() {
        let have = json!({"port_id": "old", "fixed_ip_address": "10.0.0.1"});
        for (mut spec, body) in [
            (json!({"portRef": "old"}), None),
            (json!({"portRef": "old", "fixedIP": "10.0.0.1"}), None),
            (json!({"portRef": "not-ready"}), None),
            (json!({"portRef": "new"}), Some(json!({"port_id": "new"}))),
            (json!({"fixedIP": "10.0.0.1"}), Some(json!({"port_id": null}))),
            (
                json!({"portRef": "old", "fixedIP": "10.0.0.2"}),
                Some(json!({"fixed_ip_address": "10.0.0.2", "port_id": "old"})),
            ),
        ] {
            let plan = |spec: &Value| planned::<FloatingIp>(spec, &ready(&[(PORT, "old"), (PORT, "new")]), &have);
            assert_eq!(plan(&spec), [""; 0]);
            spec["allowPortChange"] = true.into();
            let call = body.map(|body| format!("PUT floatingips/id {}", json!({"floatingip": body})));
            assert_eq!(plan(&spec), Vec::from_iter(call), "{spec}");
        }
    }

    proptest! {
        #[test]
        fn a_marker_comes_off_without_a_trace(description in ".{0,200}") {
            let marked = mark(&description, TOKEN);
            prop_assert_eq!(unmark(&marked), Some((&*description, TOKEN)));
        }

        #[test]
        fn a_marked_description_always_fits(description in ".{200,255}") {
            let marked = mark(&description, TOKEN);
            prop_assert!(marked.chars().count() <= MAX_DESCRIPTION_CHARS && unmark(&marked).is_some());
        }
    }
}
