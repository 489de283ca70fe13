//! Affinity and anti-affinity groups.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::require;
use super::request::Identity;
use super::{Error, Kind, Rack, Record, Result};

const MOST_MEMBERS: usize = 32;
const MOST_GROUPS: usize = 16;

#[derive(Deserialize)]
pub struct GroupCreate {
    #[serde(flatten)]
    identity: Identity,
    policy: Policy,
    failure_domain: FailureDomain,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Policy {
    Allow,
    Fail,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum FailureDomain {
    Sled,
}

pub fn member(instance: &Record) -> Value {
    let value = json!({"id": instance.id, "name": instance.text("name"), "run_state": instance.text("run_state")});
    json!({"type": "instance", "value": value})
}

impl Rack {
    pub fn create_group(&mut self, kind: Kind, project: &str, group: &GroupCreate) -> Result<Record> {
        let view = json!({"policy": group.policy, "failure_domain": group.failure_domain});
        self.insert(kind, project, &group.identity, view)
    }

    fn is_member(&self, group: &str, instance: &str) -> bool {
        self.guests.get(instance).is_some_and(|guest| guest.groups.contains(group))
    }

    pub fn members(&self, group: &str) -> impl Iterator<Item = &Record> {
        self.all(Kind::Instance).filter(move |instance| self.is_member(group, &instance.id))
    }

    pub fn groups_of(&self, kind: Kind, instance: &str) -> impl Iterator<Item = &Record> {
        self.all(kind).filter(move |group| self.is_member(&group.id, instance))
    }

    pub fn membership(&self, group: &Record, instance: &Record) -> Result<Value> {
        let missing = || Error::not_found(&format!("{}-member", group.kind.label()), "id", &instance.id);
        self.is_member(&group.id, &instance.id).then(|| member(instance)).ok_or_else(missing)
    }

    pub fn join(&mut self, group: &Record, instance: &Record) -> Result<Value> {
        let label = group.kind.label();
        require(
            self.members(&group.id).count() < MOST_MEMBERS,
            format!("{label} already has the maximum of {MOST_MEMBERS} members"),
        )?;
        require(
            self.groups_of(group.kind, &instance.id).count() < MOST_GROUPS,
            format!("instance is already in the maximum of {MOST_GROUPS} groups"),
        )?;
        let guest = self.guest(&instance.id)?;
        require(guest.sled.is_none(), format!("Instance cannot be added to {label} with reservation"))?;
        if !guest.groups.insert(group.id.clone()) {
            return Err(Error::exists(&format!("{label}-member"), &instance.id));
        }
        Ok(member(instance))
    }

    pub fn leave(&mut self, group: &Record, instance: &Record) -> Result<()> {
        self.membership(group, instance)?;
        self.guest(&instance.id)?.groups.remove(&group.id);
        Ok(())
    }

    /// The rack does not protect a group that is in use.
    pub fn disband(&mut self, group: &str) {
        for guest in self.guests.values_mut() {
            guest.groups.remove(group);
        }
    }
}
