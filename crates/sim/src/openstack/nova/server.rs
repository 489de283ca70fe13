//! What Nova knows of its servers.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;

use serde_json::Value;

use super::block_devices::Mapping;
use super::interfaces::Interface;
use super::resize::Migration;
use crate::openstack::{Error, Result, now};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Building,
    Active,
    Stopped,
    Resized,
    Error,
}

impl State {
    /// As `status` and as `vm_state`.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Building => ("BUILD", "building"),
            Self::Active => ("ACTIVE", "active"),
            Self::Stopped => ("SHUTOFF", "stopped"),
            Self::Resized => ("VERIFY_RESIZE", "resized"),
            Self::Error => ("ERROR", "error"),
        }
    }
}

#[derive(Default)]
pub struct Server {
    pub id: String,
    /// Indexed: change it through [`Servers::rename`].
    pub name: String,
    pub hostname: String,
    pub project_id: String,
    pub user_id: String,
    pub state: State,
    pub task: Option<&'static str>,
    /// Counted: change it through [`Servers::place`].
    pub host: Option<&'static str>,
    pub fault: Value,
    /// As it was at creation, or at the last resize.
    pub flavor: Value,
    /// The body of the request that created the server, with later edits.
    pub asked: Value,
    pub group: Option<String>,
    pub tags: BTreeSet<String>,
    pub metadata: BTreeMap<String, String>,
    pub interfaces: Vec<Interface>,
    pub mappings: Vec<Mapping>,
    pub migration: Option<Migration>,
    /// Its creation and the steps of its resizes, oldest first.
    pub actions: Vec<Value>,
    pub created: String,
    pub updated: String,
    pub launched_at: Option<String>,
}

impl Server {
    /// Refuses an action unless the server is in one of those states, with no task under way.
    pub fn require(&self, action: &str, states: &[State]) -> Result<()> {
        let obstacle = match self.task {
            _ if !states.contains(&self.state) => format!("vm_state {}", self.state.names().1),
            Some(task) => format!("task_state {task}"),
            None => return Ok(()),
        };
        Err(Error::conflict(format!("Cannot '{action}' instance {} while it is in {obstacle}", self.id)))
    }

    pub fn require_built(&self, action: &str) -> Result<()> {
        self.require(action, &[State::Active, State::Stopped])
    }

    pub fn is_deleting(&self) -> bool {
        self.task == Some("deleting")
    }
}

#[derive(Default)]
pub struct Servers {
    by_id: BTreeMap<String, Server>,
    /// Name in lower case, and ID.
    by_name: BTreeSet<(String, String)>,
    load: HashMap<&'static str, usize>,
}

pub fn not_found(id: &str) -> Error {
    Error::not_found(format!("Instance {id} could not be found."))
}

impl Servers {
    pub fn get(&self, id: &str) -> Result<&Server> {
        self.by_id.get(id).ok_or_else(|| not_found(id))
    }

    /// The server, marked as updated.
    pub fn edit(&mut self, id: &str) -> Result<&mut Server> {
        let server = self.by_id.get_mut(id).ok_or_else(|| not_found(id))?;
        server.updated = now();
        Ok(server)
    }

    pub fn insert(&mut self, server: Server) {
        self.by_name.insert((server.name.to_lowercase(), server.id.clone()));
        if let Some(host) = server.host {
            *self.load.entry(host).or_default() += 1;
        }
        self.by_id.insert(server.id.clone(), server);
    }

    pub fn remove(&mut self, id: &str) -> Option<Server> {
        let server = self.by_id.remove(id)?;
        self.by_name.remove(&(server.name.to_lowercase(), server.id.clone()));
        if let Some(host) = server.host {
            self.load.entry(host).and_modify(|load| *load -= 1);
        }
        Some(server)
    }

    pub fn rename(&mut self, id: &str, name: &str) {
        if let Some(server) = self.remove(id) {
            self.insert(Server { name: name.into(), ..server });
        }
    }

    pub fn place(&mut self, id: &str, host: Option<&'static str>) {
        if let Some(server) = self.remove(id) {
            self.insert(Server { host, ..server });
        }
    }

    pub fn load(&self, host: &str) -> usize {
        self.load.get(host).copied().unwrap_or(0)
    }

    /// The servers whose IDs sort after `marker`.
    pub fn after<'a>(&'a self, marker: &str) -> impl Iterator<Item = &'a Server> + use<'a> {
        self.by_id.range::<str, _>((Bound::Excluded(marker), Bound::Unbounded)).map(|(_, server)| server)
    }

    /// Like [`Self::after`], among those with this name in any case.
    pub fn named<'a>(&'a self, name: &str, marker: &str) -> impl Iterator<Item = &'a Server> + use<'a> {
        let name = name.to_lowercase();
        let rest = self.by_name.range((Bound::Excluded((name.clone(), marker.to_owned())), Bound::Unbounded));
        rest.take_while(move |(other, _)| *other == name).filter_map(|(_, id)| self.by_id.get(id))
    }
}
