//! A trunk's `adminStateUp: false` is a lock: Neutron then refuses to change its subports or to delete it.

use keelson_engine::{Change, Guard, Notes};

use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct Trunk;

const PLAIN: Descriptor = descriptor!(TRUNK, "trunk", "trunks");
const SUBPORT_GUARD: Guard = Guard { finalizer: "openstack.k-orc.cloud/trunk-subport", ..PLAIN.guards[0] };
/// The note of the subports whose VLAN the spec chose. Neutron reports an inherited one in the same way.
const TAGGED: &str = "taggedSubports";

one_of!(SegmentationType: "inherit vlan");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// The parent Port, which carries untagged traffic.
    #[schemars(transform = immutable)]
    port_ref: Ref,
    /// The complete set of subports.
    #[serde(default)]
    #[schemars(length(max = 1024))]
    subports: Vec<Subport>,
    /// Whether subports can be changed. True when unset.
    admin_state_up: Option<bool>,
    /// The Project to create the trunk in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Subport {
    port_ref: Ref,
    /// The VLAN ID. With `inherit`, Neutron uses that of the port's network instead.
    #[serde(rename = "segmentationID")]
    #[schemars(range(min = 1, max = 4094))]
    segmentation_id: i32,
    #[schemars(length(min = 1, max = 32))]
    segmentation_type: SegmentationType,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    /// The parent Port.
    port_ref: Option<Ref>,
    admin_state_up: Option<bool>,
    #[serde(flatten)]
    common: CommonFilter,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "portID"))]
    port_id: String,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    #[serde(rename(serialize = "tenantID"))]
    tenant_id: IfSet,
    status: IfSet,
    admin_state_up: bool,
    #[serde(rename(deserialize = "sub_ports"))]
    subports: Vec<ObservedSubport>,
    tags: Vec<String>,
    revision_number: i64,
    created_at: Time,
    updated_at: Time,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
struct ObservedSubport {
    #[serde(rename(serialize = "portID"))]
    port_id: String,
    #[serde(rename(serialize = "segmentationID"))]
    segmentation_id: i32,
    segmentation_type: String,
}

/// A subport, and the ID of its port.
struct Wanted<'a>(&'a Subport, &'a str);

impl Wanted<'_> {
    fn inherits(&self) -> bool {
        &*self.0.segmentation_type == "inherit"
    }

    fn matches(&self, have: &ObservedSubport, tagged: &[String]) -> bool {
        let chosen = (&*self.0.segmentation_type, self.0.segmentation_id);
        self.1 == have.port_id
            && if self.inherits() {
                !tagged.contains(&have.port_id)
            } else {
                chosen == (&*have.segmentation_type, have.segmentation_id)
            }
    }

    fn attributes(&self) -> Value {
        json!({"port_id": self.1, "segmentation_type": self.0.segmentation_type, "segmentation_id": self.0.segmentation_id})
    }
}

fn resolve<'a>(spec: &'a Spec, inputs: &'a Inputs) -> Result<Vec<Wanted<'a>>, Halt> {
    spec.subports.iter().map(|subport| Ok(Wanted(subport, inputs.id(PORT, &subport.port_ref)?))).collect()
}

fn note_tagged(wanted: &[Wanted<'_>]) -> Notes {
    let tagged = sorted(wanted.iter().filter(|subport| !subport.inherits()).map(|subport| subport.1));
    Notes::from([(TAGGED.into(), json!(IfSet(tagged)))])
}

/// Removals come first, since a new subport may take an old one's port or VLAN.
fn plan_subports(wanted: &[Wanted<'_>], inputs: &Inputs, id: &str, have: &[ObservedSubport]) -> Plan {
    let tagged: Vec<String> = inputs.note(TAGGED).unwrap_or_default();
    let call = |action, subports: &[Value]| Call::put(&["trunks", id, action], json!({"sub_ports": subports}));
    let unwanted = have.iter().filter(|have| !wanted.iter().any(|want| want.matches(have, &tagged)));
    let unwanted: Vec<_> = unwanted.map(|subport| json!({"port_id": subport.port_id})).collect();
    let missing = wanted.iter().filter(|want| !have.iter().any(|have| want.matches(have, &tagged)));
    let missing: Vec<_> = missing.map(Wanted::attributes).collect();

    let mut plan = Plan::default();
    if unwanted.is_empty() {
        plan.notes = note_tagged(wanted);
    } else {
        let remove = change("subports", &unwanted, (), call("remove_subports", &unwanted));
        plan.changes.push(noting(remove, &note_tagged(wanted)));
    }
    if !missing.is_empty() {
        plan.changes.push(change("subports", (), &missing, call("add_subports", &missing)));
    }
    plan
}

impl OpenStackKind for Trunk {
    const DESCRIPTOR: Descriptor = Descriptor { guards: &[PLAIN.guards[0], SUBPORT_GUARD], ..PLAIN };
    const DESCRIPTION: &'static str = "A Neutron trunk with its subports.";
    const COLLECTION: Collection = collection("trunks", "trunk", "trunks");
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        let subport = |it: &Subport| Reference::to(PORT, &*it.port_ref).at(Stage::Always).guarded(SUBPORT_GUARD);
        references
            .guarded(PORT, [&spec.port_ref])
            .guarded(PROJECT, &spec.project_ref)
            .others(spec.subports.iter().map(subport));
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(PORT, &filter.port_ref).unguarded(PROJECT, &filter.common.project_ref);
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        let port = inputs.optional_id(PORT, filter.port_ref.as_deref())?;
        Ok(filter.common.query(inputs)?.exact("port_id", port).exact("admin_state_up", filter.admin_state_up))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = (in_project(want, want.spec.project_ref.as_ref())?.exact("name", want.name))
            .exact("description", &want.spec.description)
            .exact("port_id", want.inputs.id(PORT, &want.spec.port_ref)?);
        Ok(Identity { unique: true, ..named(want.name, &query) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let spec = want.spec;
        Ok(attributes(json!({
            "name": want.name,
            "description": spec.description,
            "port_id": want.inputs.id(PORT, &spec.port_ref)?,
            "sub_ports": resolve(spec, want.inputs)?.iter().map(Wanted::attributes).collect::<Value>(),
            "admin_state_up": spec.admin_state_up,
            "project_id": want.id(PROJECT, spec.project_ref.as_ref())?,
        })))
    }

    fn initial_notes(spec: &Spec, inputs: &Inputs, _created: bool) -> Notes {
        note_tagged(&resolve(spec, inputs).unwrap_or_default())
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let spec = want.spec;
        // A name that is not resolved may stand for any subport, so they all wait for it, and so does the lock.
        let wanted = resolve(spec, want.inputs).ok();
        let up = spec.admin_state_up.unwrap_or(true) || (wanted.is_none() && have.admin_state_up);
        let names = Diff::of_names((want.name, spec.description.as_deref()), (&have.name, &have.description));
        let diff = names.field("adminStateUp", "admin_state_up", up, have.admin_state_up);
        let attributes = update(&Self::COLLECTION, id, None, diff, (&spec.tags, &have.tags)).changes;
        let mut plan = wanted.map(|wanted| plan_subports(&wanted, want.inputs, id, &have.subports)).unwrap_or_default();
        let place = if have.admin_state_up { plan.changes.len() } else { 0 };
        plan.changes.splice(place..place, attributes);
        Ok(plan)
    }

    fn before_delete(trunk: &Value, id: &str) -> Option<Change> {
        let unlock = Call::put(&["trunks", id], json!({"trunk": {"admin_state_up": true}}));
        (trunk["admin_state_up"] == false).then(|| change("adminStateUp", false, true, unlock))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::{created, planned, ready};

    const REMOVE: &str = r#"PUT trunks/id/remove_subports {"sub_ports":[{"port_id":"a"}]}"#;

    fn spec(port: &str, kind: &str, vlan: u16, up: bool) -> Value {
        let subport = json!({"portRef": port, "segmentationType": kind, "segmentationID": vlan});
        json!({"portRef": "parent", "subports": [subport], "adminStateUp": up})
    }

    /// The calls for a trunk that has the port `a` on VLAN 10.
    fn plan(spec: &Value, up: bool, tagged: &[&str]) -> Vec<String> {
        let inputs = Inputs { notes: [(TAGGED.into(), json!(tagged))].into(), ..ready(&[(PORT, "a"), (PORT, "b")]) };
        let subport = json!({"port_id": "a", "segmentation_type": "vlan", "segmentation_id": 10});
        planned::<Trunk>(spec, &inputs, &json!({"name": "it", "admin_state_up": up, "sub_ports": [subport]}))
    }

    fn paths(calls: &[String]) -> Vec<&str> {
        calls.iter().filter_map(|call| call.split(' ').nth(1)).collect()
    }

    #[test]
    fn subports_go_in_the_create() {
        let trunk = created::<Trunk>(&spec("a", "vlan", 10, false), &ready(&[(PORT, "parent"), (PORT, "a")]));
        assert_eq!(trunk["sub_ports"], json!([{"port_id": "a", "segmentation_type": "vlan", "segmentation_id": 10}]));
    }

    #[test]
    fn a_changed_segmentation_is_a_removal_and_an_addition() {
        let calls = plan(&spec("a", "vlan", 11, true), true, &["a"]);
        assert!(matches!(&calls[..], [remove, add] if remove == REMOVE && add.contains(":11")), "{calls:?}");
    }

    #[test]
    fn subports_change_while_the_trunk_is_unlocked() {
        let (remove, add) = ("trunks/id/remove_subports", "trunks/id/add_subports");
        assert_eq!(paths(&plan(&spec("b", "vlan", 10, false), true, &[])), [remove, add, "trunks/id"]);
        assert_eq!(paths(&plan(&spec("b", "vlan", 10, true), false, &[])), ["trunks/id", remove, add]);
    }

    #[test]
    fn an_unresolved_subport_holds_back_removals_and_the_lock() {
        assert_eq!(plan(&spec("missing", "vlan", 10, false), true, &[]), [""; 0]);
    }

    #[test]
    fn an_inherited_vlan_is_no_change_unless_the_spec_chose_it_before() {
        assert_eq!(plan(&spec("a", "inherit", 1, true), true, &[]), [""; 0]);
        assert_eq!(plan(&spec("a", "inherit", 1, true), true, &["a"])[0], REMOVE);
    }
}
