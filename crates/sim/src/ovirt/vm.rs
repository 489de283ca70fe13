//! One VM's state, and how the API shows it.

use serde_json::{Value, json};

use super::API;
use super::guest::Agent;
use super::reply::{Fault, Result};
use super::request::Request;
use super::xml::Doc;

#[derive(Default)]
pub struct Vm {
    /// The configuration in force.
    pub doc: Value,
    /// The configuration that waits for the VM to go down.
    pub next_run: Option<Value>,
    pub status: &'static str,
    /// Counts power actions, so that each cancels the transitions of the one before.
    pub epoch: u32,
    pub host: Option<String>,
    pub attachments: Vec<Value>,
    pub nics: Vec<Value>,
    pub tags: Vec<String>,
    pub agent: Agent,
    /// The initialization that the guest has run.
    pub initialized_with: Value,
    /// What happened to the guest: `start`, `shutdown`, `power-off`, `reboot`, `suspend` or `resume`.
    pub history: Vec<&'static str>,
}

impl Vm {
    pub fn name(&self) -> &str {
        self.doc["name"].text()
    }

    pub fn is_down(&self) -> bool {
        self.status == "down"
    }

    /// Refuses unless the VM has one of these statuses. `what` is like `attach Virtual Disk`.
    pub fn must_be(&self, statuses: &[&str], what: &str) -> Result<()> {
        if statuses.contains(&self.status) { Ok(()) } else { Err(self.wrong_status(what)) }
    }

    pub fn wrong_status(&self, what: &str) -> Fault {
        let status = match self.status {
            "image_locked" => {
                return Fault::conflict(format!("Cannot {what}: VM is locked. Please try again in a few minutes."));
            }
            "wait_for_launch" => "Wait for Launch".into(),
            other => other.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" "),
        };
        Fault::conflict(format!("Cannot {what} because the VM is in {status} status."))
    }

    pub fn view(&self, request: &Request) -> Value {
        let mut view = self.next_run.as_ref().filter(|_| request.flag("next_run")).unwrap_or(&self.doc).clone();
        let links = |rels: &[&str]| -> Value {
            rels.iter().map(|rel| json!({"href": format!("{API}/vms/{}/{rel}", self.doc.id()), "rel": rel})).collect()
        };
        view.merge(&json!({
            "status": self.status,
            "next_run_configuration_exists": self.next_run.is_some(),
            "host": self.host.as_ref().map(|id| json!({"id": id})),
            "origin": "ovirt",
            "actions": {"link": links(&["start", "shutdown", "stop", "reboot", "suspend"])},
            "link": links(&["diskattachments", "nics", "reporteddevices", "tags"]),
        }));
        if let Some(password) = view.pointer_mut("/initialization/root_password") {
            *password = "******".into();
        }
        if !request.mode("all_content") {
            view.merge(&json!({"console": null, "virtio_scsi": null}));
        }
        if request.mode("filter") {
            view.merge(&json!({"host": null, "placement_policy": null}));
        }
        view
    }

    pub fn dump(&self) -> Value {
        let mut dump = self.doc.clone();
        dump.merge(&json!({
            "status": self.status, "host": self.host, "next_run": self.next_run, "disk_attachments": self.attachments,
            "nics": self.nics, "tags": self.tags, "initialized_with": self.initialized_with, "history": self.history,
        }));
        dump
    }
}
