use keelson_engine::text_type;
use keelson_http::Error;

use super::power::{self, VM_STATUS};
use crate::framework::prelude::*;

/// Where a read puts the profile that the spec names: its `id`, or the `error` of looking for it.
const WANTED_PROFILE: &str = "wanted_profile";

pub struct Nic;

text_type!(Model, "enum": ["virtio", "e1000", "e1000e", "rtl8139", "pci_passthrough"]);
text_type!(Mac, "maxLength": 17, "pattern": "^[0-9a-fA-F]{2}(:[0-9a-fA-F]{2}){5}$");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    #[schemars(transform = immutable)]
    vm_ref: Ref,
    name: Option<Name>,
    /// The name or ID of a profile on one of the networks of the VM's cluster.
    vnic_profile: NameOrId,
    /// The name or ID of the profile's network, for a profile name that several networks have.
    network: Option<NameOrId>,
    /// `virtio` when unset.
    #[schemars(transform = immutable)]
    interface: Option<Model>,
    /// From the cluster's pool when unset.
    #[schemars(transform = immutable)]
    mac_address: Option<Mac>,
    /// Whether the guest sees the card.
    #[serde(default = "yes")]
    plugged: bool,
    /// Whether its link is up.
    #[serde(default = "yes")]
    linked: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Filter {
    vm_ref: Ref,
    name: Option<ExactName>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    #[serde(rename = "vmID")]
    vm: String,
    name: Option<String>,
    #[serde(rename = "vnicProfileID")]
    vnic_profile: Option<String>,
    interface: Option<String>,
    mac_address: Option<String>,
    plugged: bool,
    linked: bool,
}

impl Spec {
    fn mac(&self) -> Option<String> {
        self.mac_address.as_deref().map(str::to_ascii_lowercase)
    }

    /// The ID of the profile. The engine takes no name here: it would make a NIC with no network.
    /// Of several that fit, one that the NIC has already is right.
    async fn profile(&self, api: &Api, vm: &Value, current: &str) -> Result<String, Error> {
        let mut profiles = lookup::VNIC_PROFILES.matching(api, &self.vnic_profile).await?;
        if !profiles.is_empty() {
            let mut networks = api.list(&format!("clusters/{}/networks", vm.text("cluster/id")), "network").await?;
            let wanted = self.network.as_deref();
            networks.retain(|it| {
                wanted.is_none_or(|key| it.text("name") == key || it.text("id").eq_ignore_ascii_case(key))
            });
            profiles.retain(|profile| networks.iter().any(|network| network.text("id") == profile.text("network/id")));
            if profiles.is_empty() {
                let network = wanted.map_or_else(|| "any network".to_owned(), |key| format!("a network {key:?}"));
                let profile = &*self.vnic_profile;
                return Err(Error::unsent(format!("no vNIC profile {profile:?} is on {network} of the VM's cluster")));
            }
        }
        if profiles.iter().any(|profile| profile.text("id") == current) {
            return Ok(current.to_owned());
        }
        Ok(lookup::VNIC_PROFILES.only(&self.vnic_profile, profiles)?.text("id").to_owned())
    }
}

fn plugging(have: &Have<'_>, plugged: bool) -> Option<keelson_engine::Change> {
    let call = Call::action(format!("{}/{}", have.path, if plugged { "activate" } else { "deactivate" }));
    (have.body.flag("plugged") != plugged).then(|| step("plugged", !plugged, plugged, call))
}

#[async_trait]
impl OvirtKind for Nic {
    const DESCRIPTOR: Descriptor = descriptor!(NIC, "nic");
    const DESCRIPTION: &'static str = "A VM's network interface.";
    const PATH: &'static [&'static str] = &["vms", "nics"];
    const ELEMENT: &'static str = "nic";
    const READ_FROM_LIST: bool = true;
    const COLUMNS: &'static [Column] = &[("VM", ".spec.resource.vmRef"), ("MAC", ".status.resource.macAddress")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![kept::<Self>(VM, &spec.vm_ref)]
    }

    fn filter_references(filter: &Filter) -> Vec<Reference> {
        vec![Reference::to(VM, &*filter.vm_ref)]
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        let parent = Some(inputs.id(VM, &filter.vm_ref)?.to_owned());
        Ok(Query { parent, name: filter.name.as_deref().map(str::to_owned), ..Query::default() })
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let parent = Some(want.inputs.id(VM, &want.spec.vm_ref)?.to_owned());
        Ok(Query { parent, ..Query::named(want.name(want.spec.name.as_deref())) }.identity())
    }

    fn inherits(want: &Want<'_, Spec>, id: &str) -> bool {
        let vms = want.inputs.dependencies.iter().filter(|it| it.kind == VM && it.name == *want.spec.vm_ref);
        let mut statuses = vms.filter_map(|vm| serde_json::from_str::<Value>(&vm.status).ok());
        statuses.any(|status| status.all("resource/fromTemplate/nicIDs").iter().any(|nic| nic == id))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Call, Halt> {
        let spec = want.spec;
        let nic = json!({
            "name": want.name(spec.name.as_deref()),
            "interface": spec.interface,
            "mac": {"address": spec.mac()},
            "plugged": spec.plugged,
            "linked": spec.linked,
        });
        Ok(Call::post(format!("vms/{}/nics", want.inputs.id(VM, &spec.vm_ref)?), json!({"nic": nic})))
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let vm = power::read_vm(api, want.inputs.id(VM, &want.spec.vm_ref)?).await?;
        let profile = want.spec.profile(api, &vm, "").await?;
        power::require_state(vm.text("status"), &["up", "down"])?;
        Ok(json!({"vnic_profile": {"id": profile}}).into())
    }

    async fn complete(api: &Api, reading: &Reading<'_, Spec>, body: &mut Value) -> Result<(), Halt> {
        if let (Some(spec), Some((vm, _)), false) = (reading.spec, reading.id.split_once('/'), reading.terminating) {
            let vm = power::read_vm(api, vm).await?;
            // A profile that cannot be found stops the update, and leaves the NIC as available as it was.
            body[WANTED_PROFILE] = match spec.profile(api, &vm, body.text("vnic_profile/id")).await {
                Ok(id) => json!({"id": id}),
                Err(error) => json!({"error": error.to_string()}),
            };
        }
        power::add_vm_status(api, reading, body).await
    }

    fn observe(have: &Have<'_>) -> Observed {
        Observed {
            vm: have.part(0),
            name: have.body.filled("name"),
            vnic_profile: have.body.filled("vnic_profile/id"),
            interface: have.body.filled("interface"),
            mac_address: have.body.filled("mac/address"),
            plugged: have.body.flag("plugged"),
            linked: have.body.flag("linked"),
        }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let profile = &have.body[WANTED_PROFILE];
        if let Some(error) = profile.filled("error") {
            return Err(Halt::transient(error));
        }
        let update = Diff::new(have.body)
            .field("name", "name", &spec.name)
            .field("vnicProfile", "vnic_profile/id", profile.filled("id"))
            .field("linked", "linked", spec.linked)
            // These differ only on a NIC that was adopted or came from a template.
            .field("interface", "interface", &spec.interface)
            .field("macAddress", "mac/address", spec.mac())
            .put(&have.path, Self::ELEMENT, Notes::new());
        // A running VM takes some changes only to a NIC that is unplugged.
        let plugging = plugging(have, spec.plugged);
        Ok(if spec.plugged { [update, plugging] } else { [plugging, update] }.into_iter().flatten().collect())
    }

    fn gate(spec: &Spec, context: &dyn Context) -> Result<(), Halt> {
        power::wait_for_shutdown(&spec.vm_ref, context)
    }

    fn plan_delete(_spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let status = have.body.text(VM_STATUS);
        power::require_state(status, &["up", "down"])?;
        Ok(plugging(have, false).filter(|_| status == "up").into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::Case;

    fn nic(extra: &str) -> Case<Nic> {
        let have = format!(r#"<vnic_profile id="p"/><plugged>true</plugged><linked>true</linked>{extra}"#);
        Case::new(json!({"vmRef": "v", "vnicProfile": "blue"}), &have)
    }

    #[test]
    fn a_profile_changes_by_id_and_only_when_it_differs() {
        assert!(nic(r#"<wanted_profile id="p"/>"#).updates().is_empty());
        assert!(nic(r#"<wanted_profile id="q"/>"#).updates()[0].contains(r#"<vnic_profile id="q">"#));
    }

    #[test]
    fn a_nic_that_was_taken_over_gets_the_declared_address() {
        let updates = |mac: &str| {
            let mut case = nic("<mac><address>56:6f:00:00:00:01</address></mac>");
            case.spec.mac_address = Some(Mac(mac.into()));
            case.updates()
        };
        assert!(updates("56:6F:00:00:00:01").is_empty());
        assert!(updates("56:6F:00:00:00:02")[0].contains("<mac><address>56:6f:00:00:00:02</address></mac>"));
    }

    #[test]
    fn only_a_running_vms_nic_is_unplugged_before_it_is_removed() {
        assert_eq!(nic("<vm_status>up</vm_status>").deletion(), ["POST vms/1/nics/2/deactivate <action/>"]);
        assert!(nic("<vm_status>down</vm_status>").deletion().is_empty());
    }
}
