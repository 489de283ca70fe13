//! An instance's run states, and its deletion.

use std::collections::BTreeSet;
use std::time::Instant;

use serde_json::{Value, json};

use super::error::require;
use super::rack::now;
use super::{Error, Kind, Rack, Record, Result};

/// What the `Instance` in a reply does not show.
#[derive(Clone, Default)]
pub struct Guest {
    /// Held from the start until the instance has stopped or failed.
    pub sled: Option<usize>,
    pub groups: BTreeSet<String>,
    pub ssh_keys: BTreeSet<String>,
    /// Its SNAT and ephemeral addresses.
    pub addresses: Vec<Value>,
    pub user_data: String,
    /// The state that it reaches by itself, and when.
    pub next: Option<(&'static str, Instant)>,
}

impl Rack {
    pub fn guest(&mut self, id: &str) -> Result<&mut Guest> {
        self.guests.get_mut(id).ok_or_else(|| Error::not_found("instance", "id", id))
    }

    /// Puts an instance in a state, from which it may go on to `then`.
    pub fn enter(&mut self, id: &str, state: &str, then: Option<&'static str>) -> Result<Value> {
        let restarts = state == "failed" && self.by_id(Kind::Instance, id)?.view["auto_restart_enabled"] == true;
        let settings = self.settings;
        let guest = self.guest(id)?;
        guest.next = if restarts {
            Some(("starting", Instant::now() + settings.restart_delay))
        } else {
            then.map(|then| (then, Instant::now() + settings.transition_time))
        };
        if matches!(state, "stopped" | "failed") {
            guest.sled = None;
        }
        self.set(id, "time_run_state_updated", now());
        Ok(self.set(id, "run_state", json!(state)))
    }

    /// Ends the transitions that are due.
    pub fn advance(&mut self) {
        let due = |(id, guest): (&String, &Guest)| {
            guest.next.filter(|(_, at)| *at <= Instant::now()).map(|(state, _)| (id.clone(), state))
        };
        for (id, state) in self.guests.iter().filter_map(due).collect::<Vec<_>>() {
            let reached = match state {
                "starting" => self.by_id(Kind::Instance, &id).and_then(|instance| self.start(&instance)),
                _ => self.enter(&id, state, None),
            };
            // A restart that finds no sled.
            reached.or_else(|_| self.enter(&id, "failed", None)).ok();
        }
    }

    pub fn start(&mut self, instance: &Record) -> Result<Value> {
        match instance.text("run_state") {
            "starting" | "running" | "rebooting" => Ok(instance.view.clone()),
            "stopped" | "failed" => {
                self.guest(&instance.id)?.sled = Some(self.place(instance)?);
                self.enter(&instance.id, "starting", Some("running"))
            }
            state => Err(Error::conflict(format!("instance is in state {state} but it must be stopped to be started"))),
        }
    }

    pub fn stop(&mut self, instance: &Record) -> Result<Value> {
        match instance.text("run_state") {
            "stopped" | "stopping" => Ok(instance.view.clone()),
            "failed" => self.enter(&instance.id, "stopped", None),
            _ => self.enter(&instance.id, "stopping", Some("stopped")),
        }
    }

    pub fn reboot(&mut self, instance: &Record) -> Result<Value> {
        let state = instance.text("run_state");
        require(matches!(state, "running" | "rebooting"), format!("cannot reboot an instance in state \"{state}\""))?;
        self.enter(&instance.id, "rebooting", Some("running"))
    }

    /// A crash reads as `stopping`, and then as `failed`.
    pub fn crash(&mut self, id: &str) -> Result<()> {
        require(self.guest(id)?.sled.is_some(), "the instance is not running")?;
        self.enter(id, "stopping", Some("failed")).map(drop)
    }

    /// Readies an instance for deletion. Its disks and floating IPs stay, detached.
    pub fn release_instance(&mut self, instance: &Record) -> Result<()> {
        require(
            matches!(instance.text("run_state"), "stopped" | "failed"),
            "cannot delete instance: instance is running or has not yet fully stopped",
        )?;
        for disk in self.disks_of(&instance.id).cloned().collect::<Vec<_>>() {
            self.set(&disk.id, "state", json!({"state": "detached"}));
        }
        for floating_ip in self.floating_ips_of(&instance.id).cloned().collect::<Vec<_>>() {
            self.set(&floating_ip.id, "instance_id", Value::Null);
        }
        self.guests.remove(&instance.id);
        Ok(())
    }
}
