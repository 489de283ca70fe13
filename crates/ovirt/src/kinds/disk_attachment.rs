use keelson_engine::text_type;

use super::power::{self, VM_STATUS};
use crate::framework::prelude::*;

pub struct DiskAttachment;

text_type!(Interface, "enum": ["virtio_scsi", "virtio", "sata", "ide", "spapr_vscsi"]);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    #[schemars(transform = immutable)]
    vm_ref: Ref,
    #[schemars(transform = immutable)]
    disk_ref: Ref,
    /// `virtio_scsi` when unset. `ide` cannot be hot-plugged.
    #[schemars(transform = immutable)]
    interface: Option<Interface>,
    /// At most one of a VM's attachments is bootable.
    bootable: Option<bool>,
    /// Whether the guest sees the disk.
    #[serde(default = "yes")]
    active: bool,
    #[schemars(transform = immutable)]
    read_only: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Filter {
    vm_ref: Ref,
    disk_ref: Ref,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    #[serde(rename = "vmID")]
    vm: String,
    #[serde(rename = "diskID")]
    disk: String,
    interface: Option<String>,
    bootable: bool,
    active: bool,
    read_only: bool,
    /// The device in the guest, if its agent reports it.
    logical_name: Option<String>,
}

#[async_trait]
impl OvirtKind for DiskAttachment {
    const DESCRIPTOR: Descriptor = descriptor!(DISK_ATTACHMENT, "diskattachment");
    const DESCRIPTION: &'static str = "A disk's attachment to a VM. Deleting it leaves the disk.";
    const PATH: &'static [&'static str] = &["vms", "diskattachments"];
    const ELEMENT: &'static str = "disk_attachment";
    const READ_FROM_LIST: bool = true;
    const COLUMNS: &'static [Column] = &[("VM", ".spec.resource.vmRef"), ("Disk", ".spec.resource.diskRef")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![kept::<Self>(VM, &spec.vm_ref), kept::<Self>(DISK, &spec.disk_ref)]
    }

    fn filter_references(filter: &Filter) -> Vec<Reference> {
        vec![Reference::to(VM, &*filter.vm_ref), Reference::to(DISK, &*filter.disk_ref)]
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::member(inputs.id(VM, &filter.vm_ref)?, inputs.id(DISK, &filter.disk_ref)?))
    }

    fn identity(Want { spec, inputs }: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(Query::member(inputs.id(VM, &spec.vm_ref)?, inputs.id(DISK, &spec.disk_ref)?).identity())
    }

    fn create(Want { spec, inputs }: &Want<'_, Spec>, _token: &str) -> Result<Call, Halt> {
        let attachment = json!({
            "disk": {"id": inputs.id(DISK, &spec.disk_ref)?},
            "interface": spec.interface.as_deref().unwrap_or("virtio_scsi"),
            "bootable": spec.bootable.unwrap_or(false),
            "active": spec.active,
            "read_only": spec.read_only,
        });
        let vm = inputs.id(VM, &spec.vm_ref)?;
        Ok(Call::post(format!("vms/{vm}/diskattachments"), json!({"disk_attachment": attachment})))
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let vm = power::read_vm(api, want.inputs.id(VM, &want.spec.vm_ref)?).await?;
        power::require_state(vm.text("status"), &["up", "down", "paused"]).map(|()| Amendment::default())
    }

    async fn complete(api: &Api, reading: &Reading<'_, Spec>, body: &mut Value) -> Result<(), Halt> {
        power::add_vm_status(api, reading, body).await
    }

    fn observe(have: &Have<'_>) -> Observed {
        Observed {
            vm: have.part(0),
            disk: have.part(1),
            interface: have.body.filled("interface"),
            bootable: have.body.flag("bootable"),
            active: have.body.flag("active"),
            read_only: have.body.flag("read_only"),
            logical_name: have.body.filled("logical_name"),
        }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        // Apart, so that a refused boot flag does not keep the disk unplugged.
        let diffs = [("active", Some(spec.active)), ("bootable", spec.bootable)]
            .map(|(name, want)| Diff::new(have.body).field(name, name, want));
        Ok(diffs.into_iter().filter_map(|diff| diff.put(&have.path, Self::ELEMENT, Notes::new())).collect())
    }

    fn gate(spec: &Spec, context: &dyn Context) -> Result<(), Halt> {
        power::wait_for_shutdown(&spec.vm_ref, context)
    }

    fn plan_delete(_spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let status = have.body.text(VM_STATUS);
        power::require_state(status, &["up", "down"])?;
        if status == "down" || !have.body.flag("active") {
            Ok(Plan::default())
        } else if have.body.flag("bootable") {
            Err(Halt::polling("Waiting for the VM to be down before detaching its boot disk"))
        } else {
            Ok(Diff::new(have.body).field("active", "active", false).plan(&have.path, Self::ELEMENT))
        }
    }

    async fn deletion(_api: &Api, path: String, _body: &Value) -> Result<Call, Halt> {
        Ok(Call::delete(path + "?detach_only=true"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::Case;

    fn deletion(vm: &str, bootable: bool) -> Vec<String> {
        let have = format!("<active>true</active><bootable>{bootable}</bootable><vm_status>{vm}</vm_status>");
        Case::<DiskAttachment>::new(json!({"vmRef": "v", "diskRef": "d"}), &have).deletion()
    }

    #[test]
    fn a_running_guest_loses_a_data_disk_and_keeps_its_boot_disk() {
        let unplug = "PUT vms/1/diskattachments/2 <disk_attachment><active>false</active></disk_attachment>";
        assert_eq!(deletion("up", false), [unplug]);
        assert_eq!(deletion("up", true), ["Waiting for the VM to be down before detaching its boot disk"]);
        assert_eq!(deletion("powering_down", false), ["Waiting for the VM to be up or down; it is powering_down"]);
        assert!(deletion("down", true).is_empty());
    }
}
