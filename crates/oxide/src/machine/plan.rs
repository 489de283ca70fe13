//! A machine's decisions. Nothing here calls the rack.

use keelson_engine::{Assessment, Halt, Notes, Plan};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::spec::{Address, PROVIDER_ID_PREFIX, Spec};
use crate::client::model::{Disk, Instance, RunState};
use crate::conditions::{DELETING, READY, no, yes};
use crate::connection::change;
use crate::names::{Owner, marker};

/// The IDs of the machine's disks. Those of CAPOx have no marker, and deleting the instance detaches them.
pub const DISKS_NOTE: &str = "disks";
/// How to reach the project, for a deletion that comes after the OxideCluster's.
pub const ACCESS_NOTE: &str = "access";
pub const INSTANCE_DELETED: &str = "InstanceDeleted";

pub struct Want {
    pub owner: Owner,
    pub spec: Spec,
    pub terminating: bool,
    pub provisioned: bool,
    /// The instance that the OxideCluster has yet to take the endpoint from.
    pub endpoint_holder: Option<String>,
    pub noted_disks: Option<Vec<String>>,
    /// Those in the status, if the last pass found the instance running.
    pub known_addresses: Option<Vec<Address>>,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Have {
    pub instance: Option<Instance>,
    pub addresses: Vec<Address>,
    /// The machine's own. `None` when they were not read.
    pub disks: Option<Vec<Disk>>,
}

#[derive(Debug, PartialEq)]
pub enum Teardown<'a> {
    Stop(&'a str),
    DeleteInstance(&'a str),
    DeleteDisk(&'a str),
}

impl Want {
    /// A disk that someone else attached, such as a persistent volume, is not ours.
    pub fn owns_disk(&self, disk: &Disk, instance: Option<&Instance>) -> bool {
        let came_with = |instance: &Instance| {
            let by_name = self.spec.disk_prefixes().any(|prefix| self.owner.name(&prefix) == disk.named.name);
            let theirs = marker(&instance.named.description);
            disk.state.instance.as_ref() == Some(&instance.named.id)
                && marker(&disk.named.description) == theirs
                && (by_name || theirs.is_some())
        };
        self.owner.owns(&disk.named.description)
            || self
                .noted_disks
                .as_ref()
                .map_or_else(|| instance.is_some_and(came_with), |ids| ids.contains(&disk.named.id))
    }

    /// The rack cannot take an address from an instance that is starting or stopping.
    fn let_endpoint_leave(&self, instance: &Instance) -> Result<(), Halt> {
        if self.endpoint_holder.as_ref() == Some(&instance.named.id) {
            return Err(Halt::polling("Waiting for the control plane endpoint to leave the instance"));
        }
        Ok(())
    }
}

pub fn notes(want: &Want, have: &Have) -> Notes {
    // The disks of an instance that is still being created are not all there.
    let complete = have.instance.as_ref().is_some_and(|instance| instance.run_state != RunState::Creating);
    let disks = have.disks.iter().filter(|_| complete && want.noted_disks.is_none());
    disks.map(|disks| (DISKS_NOTE.into(), disks.iter().map(|disk| &*disk.named.id).collect())).collect()
}

pub fn plan(want: &Want, have: &Have) -> Result<Plan, Halt> {
    let mut plan = Plan { changes: Vec::new(), notes: notes(want, have) };
    if let Some(instance) = &have.instance {
        // After a crash the rack restarts an instance itself. After a failed first start it does not.
        let never_ran = instance.run_state == RunState::Failed && !want.provisioned;
        if instance.run_state == RunState::Stopped || never_ran {
            want.let_endpoint_leave(instance)?;
            plan.changes.push(change("runState", instance.run_state, RunState::Running, ()));
        }
    }
    Ok(plan)
}

pub fn assess(want: &Want, id: &str, have: &Have) -> Assessment {
    let mut assessment = Assessment::default();
    let ready = match have.instance.as_ref().map(|instance| instance.run_state) {
        _ if want.terminating => no(READY, DELETING, ""),
        Some(RunState::Running) => yes(READY, reason(RunState::Running)),
        Some(state) => no(READY, reason(state), format!("The instance is {}", format!("{state:?}").to_lowercase())),
        None => {
            let message = format!("{id} does not exist in Oxide, and will not be replaced");
            assessment.halt = Some(Halt::unrecoverable(&message));
            no(READY, INSTANCE_DELETED, message)
        }
    };
    if ready.reason == reason(RunState::Failed) {
        assessment.warning = Some((ready.reason, ready.message.clone()));
    }
    assessment.available = ready.status == Some(true);
    assessment.conditions.push(ready);
    assessment.fields.insert("addresses".into(), json!(have.addresses));
    // The rack may yet undo a create, and a machine with a providerID gets no second instance.
    let is_final = have.instance.as_ref().is_none_or(|instance| instance.run_state != RunState::Creating);
    if is_final && want.spec.instance_id().is_none() {
        assessment.spec.insert("providerID".into(), format!("{PROVIDER_ID_PREFIX}{id}").into());
    }
    assessment
}

fn reason(state: RunState) -> &'static str {
    match state {
        RunState::Creating => "InstanceCreating",
        RunState::Starting => "InstanceStarting",
        RunState::Running => "InstanceRunning",
        RunState::Stopping => "InstanceStopping",
        RunState::Stopped => "InstanceStopped",
        RunState::Rebooting => "InstanceRebooting",
        RunState::Migrating => "InstanceMigrating",
        RunState::Repairing => "InstanceRepairing",
        RunState::Failed => "InstanceFailed",
        RunState::Destroyed => "InstanceDestroyed",
        RunState::Unknown => "InstanceUnknown",
    }
}

/// The next steps of a deletion, or what it waits for.
pub fn teardown<'a>(want: &Want, have: &'a Have) -> Result<Vec<Teardown<'a>>, Halt> {
    if let Some(instance) = &have.instance {
        let id = &instance.named.id;
        return match instance.run_state {
            RunState::Stopped | RunState::Failed => Ok(vec![Teardown::DeleteInstance(id)]),
            RunState::Running | RunState::Rebooting | RunState::Starting => {
                want.let_endpoint_leave(instance).map(|()| vec![Teardown::Stop(id)])
            }
            _ => Err(Halt::polling("Waiting for the instance to stop")),
        };
    }
    let disks = have.disks.as_deref().unwrap_or_default();
    let (free, busy): (Vec<_>, Vec<_>) =
        disks.iter().partition(|disk| matches!(&*disk.state.state, "detached" | "faulted"));
    match busy.first().filter(|_| free.is_empty()) {
        Some(disk) => {
            Err(Halt::polling(format!("Waiting for disk {}, which is {}", disk.named.name, disk.state.state)))
        }
        None => Ok(free.into_iter().map(|disk| Teardown::DeleteDisk(&disk.named.id)).collect()),
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::connection::decode;
    use crate::names::owner;

    pub fn want() -> Want {
        let spec = json!({
            "nCPUs": 2, "memory": "4Gi", "diskSize": "20Gi", "imageID": "ubuntu", "ipPool": "",
            "dataDisks": [{"size": "1Gi"}],
        });
        let (owner, spec) = (owner("ns", "m"), decode(&spec).unwrap());
        Want {
            owner,
            spec,
            terminating: false,
            provisioned: true,
            endpoint_holder: None,
            noted_disks: None,
            known_addresses: None,
        }
    }

    fn have(state: &str) -> Have {
        let instance = json!({"id": "i", "name": "capi-ns-m", "project_id": "p", "run_state": state});
        Have { instance: decode(&instance).ok(), ..Have::default() }
    }

    fn disk(name: &str, on: Option<&str>) -> Disk {
        let state = json!({"state": if on.is_some() { "attached" } else { "detached" }, "instance": on});
        decode(&json!({"id": name, "name": name, "state": state})).unwrap()
    }

    #[test]
    fn only_a_stop_or_a_failed_first_start_is_answered_with_a_start() {
        for (state, provisioned, starts) in
            [("stopped", true, 1), ("failed", false, 1), ("failed", true, 0), ("running", true, 0), ("new", true, 0)]
        {
            assert_eq!(plan(&Want { provisioned, ..want() }, &have(state)).unwrap().changes.len(), starts, "{state}");
        }
    }

    #[test]
    fn the_provider_id_waits_until_the_create_cannot_be_undone() {
        assert!(assess(&want(), "i", &have("creating")).spec.is_empty());
        assert_eq!(assess(&want(), "i", &have("stopped")).spec["providerID"], "oxide://i");
    }

    #[test]
    fn the_endpoint_leaves_before_a_start_and_before_a_stop() {
        let holder = Want { endpoint_holder: Some("i".into()), ..want() };
        assert!(matches!(plan(&holder, &have("stopped")), Err(Halt::Wait(_))));
        assert!(matches!(teardown(&holder, &have("running")), Err(Halt::Wait(_))));
        assert_eq!(teardown(&want(), &have("running")), Ok(vec![Teardown::Stop("i")]));
        assert_eq!(teardown(&holder, &have("failed")), Ok(vec![Teardown::DeleteInstance("i")]));
    }

    #[test]
    fn an_unmarked_disk_is_ours_only_by_name_and_attachment_together() {
        let instance = have("running").instance;
        for (name, on, ours) in [
            ("capi-boot-ns-m", Some("i"), true),
            ("capi-data-0-ns-m", Some("i"), true),
            ("capi-data-0-ns-m", None, false),
            ("capi-boot-ns-m", Some("other"), false),
            ("pvc-1", Some("i"), false),
        ] {
            assert_eq!(want().owns_disk(&disk(name, on), instance.as_ref()), ours, "{name} on {on:?}");
        }
        assert!(Want { noted_disks: Some(vec!["d".into()]), ..want() }.owns_disk(&disk("d", None), None));
    }

    #[test]
    fn a_disk_in_use_holds_up_only_itself() {
        let both = Have { disks: Some(vec![disk("a", Some("other")), disk("b", None)]), ..Have::default() };
        assert_eq!(teardown(&want(), &both), Ok(vec![Teardown::DeleteDisk("b")]));
        let last = Have { disks: Some(vec![disk("a", Some("other"))]), ..Have::default() };
        assert_eq!(teardown(&want(), &last), Err(Halt::polling("Waiting for disk a, which is attached")));
    }
}
