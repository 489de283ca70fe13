//! Power actions, and the choice of a host.

use serde_json::{Value, json};

use super::disks;
use super::engine::{Engine, by_id};
use super::guest::{self, Agent};
use super::reply::{Fault, Result, ok};
use super::vm::Vm;
use super::xml::Doc;

const METHODS: [&str; 3] = ["use_cloud_init", "use_sysprep", "use_ignition"];

pub fn act(engine: &mut Engine, id: &str, action: &str, body: &Value) -> Result {
    let vm = engine.vm(id)?;
    match (action, vm.status) {
        ("start", "down") => start(engine, id, body)?,
        ("start", "suspended") => begin(engine, id, "resume", &["restoring_state", "up"]),
        ("start", _) => return Err(vm.wrong_status("run VM")),
        ("shutdown" | "stop", "down") => {}
        ("shutdown" | "stop", "image_locked") => {
            return Err(Fault::conflict(format!("Cannot {action} VM. VM is not running.")));
        }
        ("shutdown", "up") => {
            let obeys = !vm.name().contains("ignores-shutdown");
            begin(engine, id, "shutdown", if obeys { &["powering_down", "down"] } else { &["powering_down", "up"] });
        }
        // In any state but `up`, a shutdown pulls the plug.
        ("shutdown" | "stop", status) if !status.ends_with("_state") => begin(engine, id, "power-off", &["down"]),
        ("reboot", "up") => begin(engine, id, "reboot", &["reboot_in_progress", "up"]),
        ("suspend", "up") => begin(engine, id, "suspend", &["saving_state", "suspended"]),
        ("shutdown" | "stop" | "reboot" | "suspend", _) => return Err(vm.wrong_status(&format!("{action} VM"))),
        _ => return Err(Fault::not_found()),
    }
    let mut echo = body.clone();
    echo.merge(&json!({"status": "complete", "vm": {"id": id}}));
    Ok(ok("action", &echo))
}

fn start(engine: &mut Engine, id: &str, body: &Value) -> Result<()> {
    let vm = engine.vm(id)?;
    if METHODS.iter().filter(|method| body[method].is_true()).count() > 1 {
        return Err(Fault::conflict("Cannot run VM. Only one initialization method can be used."));
    }
    disks::all_unlocked(engine, vm, "run VM")?;
    let only_from_disk = vm.doc["os"]["boot"]["devices"].items().iter().all(|device| device == "hd");
    if only_from_disk && !vm.attachments.iter().any(|it| it["bootable"].is_true() && it["active"].is_true()) {
        return Err(Fault::conflict(
            "Cannot run VM without at least one bootable disk.\nAlternatives:\n-Create a disk for this VM, and rerun \
             the VM.\n-Change the boot sequence using the Edit VM command (Boot Option Sub-Tab).",
        ));
    }
    let host = schedule(engine, vm)?;
    let switches: Vec<_> = METHODS.iter().chain(&["use_initialization"]).filter_map(|it| body[it].as_bool()).collect();
    let vm = engine.vm_mut(id)?;
    if switches.contains(&true) || (switches.is_empty() && vm.history.is_empty()) {
        vm.initialized_with = vm.doc["initialization"].clone();
    }
    vm.host = Some(host);
    let fails = vm.name().contains("fails-to-start");
    begin(
        engine,
        id,
        "start",
        if fails { &["wait_for_launch", "down"] } else { &["wait_for_launch", "powering_up", "up"] },
    );
    Ok(())
}

/// The host with the most free memory among those that pass every filter.
fn schedule(engine: &Engine, vm: &Vm) -> Result<String> {
    let free = |host: &Value| {
        let guests = engine.vms.values().filter(|other| other.host.as_deref() == Some(host.id()));
        host["memory"].number() - guests.map(|other| other.doc["memory"].number()).sum::<i64>()
    };
    let pinned = vm.doc["placement_policy"]["hosts"].items();
    let objection = |host: &Value| {
        if !pinned.is_empty() && by_id(pinned, host.id()).is_err() {
            Some("PinToHost because it is not among the VM's hosts")
        } else if free(host) < vm.doc["memory"].number() {
            Some("Memory because its available memory is too low")
        } else if !engine.affinity_groups.iter().all(|group| allows(engine, group, vm, host.id())) {
            Some("VmAffinityGroups because it did not match affinity rules")
        } else {
            None
        }
    };
    let hosts = engine.site.hosts.iter().filter(|host| host["cluster"] == vm.doc["cluster"]);
    if let Some(host) = hosts.clone().filter(|host| objection(host).is_none()).max_by_key(|host| free(host)) {
        return Ok(host.id().into());
    }
    let details = hosts.filter_map(|host| {
        Some(format!("The host {} did not satisfy internal filter {}.", host["name"].text(), objection(host)?))
    });
    Err(Fault::conflict(format!(
        "Cannot run VM. There is no host that satisfies current scheduling constraints. See below for details:, {}",
        details.collect::<Vec<_>>().join(", ")
    )))
}

fn allows(engine: &Engine, group: &Value, vm: &Vm, host: &str) -> bool {
    let members = group["vms"].items();
    if by_id(members, vm.doc.id()).is_err() {
        return true;
    }
    let keeps = |rule: &Value, together: bool| {
        !(rule["enabled"].is_true() && rule["enforcing"].is_true()) || rule["positive"] == together
    };
    let mut taken = members.iter().filter_map(|member| engine.vms.get(member.id())?.host.as_deref());
    taken.all(|other| keeps(&group["vms_rule"], other == host))
        && keeps(&group["hosts_rule"], by_id(group["hosts"].items(), host).is_ok())
}

/// Records what happened, and takes the VM through `statuses`.
fn begin(engine: &mut Engine, id: &str, event: &'static str, statuses: &'static [&'static str]) {
    if let Some(vm) = engine.vms.get_mut(id) {
        vm.history.push(event);
        vm.epoch += 1;
        let epoch = vm.epoch;
        advance(engine, id.into(), epoch, statuses);
    }
}

fn advance(engine: &mut Engine, id: String, epoch: u32, statuses: &'static [&'static str]) {
    let Some(vm) = engine.vms.get_mut(&id).filter(|vm| vm.epoch == epoch) else { return };
    let Some((status, later)) = statuses.split_first() else { return };
    vm.status = status;
    if vm.is_down() {
        (vm.host, vm.agent) = (None, Agent::Silent);
        if let Some(doc) = vm.next_run.take() {
            vm.doc = doc;
        }
    } else if *status == "up" {
        guest::start_agent(engine, &id, epoch);
    }
    engine.after(engine.settings().power_time, move |engine| advance(engine, id, epoch, later));
}
