//! How the kinds around a VM fit in with its starting and stopping.

use keelson_engine::Object;

use crate::framework::prelude::*;

/// Where a read puts the status of a device's VM.
pub const VM_STATUS: &str = "vm_status";

pub async fn read_vm(api: &Api, vm: &str) -> Result<Value, Halt> {
    Ok(api.require(&format!("vms/{vm}"), "vm").await?)
}

/// Waits while the VM is in none of the `allowed` states.
pub fn require_state(status: &str, allowed: &[&str]) -> Result<(), Halt> {
    if allowed.contains(&status) {
        return Ok(());
    }
    Err(Halt::polling(format!("Waiting for the VM to be {}; it is {status}", allowed.join(" or "))))
}

/// Adds [`VM_STATUS`] to a device that is about to be removed.
pub async fn add_vm_status<S>(api: &Api, reading: &Reading<'_, S>, device: &mut Value) -> Result<(), Halt> {
    if let Some((vm, _)) = reading.id.split_once('/').filter(|_| reading.terminating) {
        device[VM_STATUS] = read_vm(api, vm).await?["status"].take();
    }
    Ok(())
}

/// Waits for the objects that equip a Vm, except those that are themselves waiting for this one.
pub fn wait_for_equipment(vm: &str, context: &dyn Context) -> Result<(), Halt> {
    let own = context.object();
    if own.terminating {
        return Ok(());
    }
    let comes_later = |other: &Object| {
        let mut references = other.declaration().into_iter().flat_map(|it| &it.references);
        references.any(|reference| reference.kind == own.key.kind && reference.name == *own.key.name)
    };
    let equipment = context.referrers(VM, vm, &[DISK_ATTACHMENT, NIC, AFFINITY_GROUP_MEMBER]);
    // When a VM has been made again, its equipment may still describe the old one.
    let current = context.lookup(VM, vm).and_then(|vm| vm.summary().id.clone());
    let in_place = |other: &Object| {
        let (summary, vm) = (other.summary(), current.as_deref().unwrap_or_default());
        summary.available && summary.id.as_ref().is_some_and(|id| id.contains(vm))
    };
    let missing = equipment.iter().filter(|it| !in_place(it) && !it.terminating && !comes_later(it));
    Halt::all(missing.map(|it| Halt::for_object(it.key.kind, &it.key.name, "ready")))
}

/// Leaves a guest that is being shut down its devices until it is done.
pub fn wait_for_shutdown(vm: &str, context: &dyn Context) -> Result<(), Halt> {
    if !context.object().terminating {
        return Ok(());
    }
    let starts = context.referrers(VM, vm, &[VM_START]);
    // One that something else still holds back may be waiting for this device.
    let stopping = starts.iter().filter(|start| start.terminating && start.finalizers.len() == 1);
    Halt::all(stopping.map(|start| Halt::for_object(VM_START, &start.key.name, "deleted")))
}
