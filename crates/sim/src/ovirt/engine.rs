//! The engine's state, and its clock.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::{Value, json};
use uuid::Uuid;

use super::Settings;
use super::disks::Disk;
use super::reply::{Fault, Result};
use super::seed::{self, Site};
use super::templates::Template;
use super::transfers::Transfer;
use super::vm::Vm;
use super::xml::Doc;

pub const MIB: i64 = 1 << 20;
pub const GIB: i64 = 1 << 30;

type Step = Box<dyn FnOnce(&mut Engine) + Send>;

pub struct Engine {
    pub url: String,
    pub site: Site,
    pub vms: BTreeMap<String, Vm>,
    pub disks: BTreeMap<String, Disk>,
    pub templates: BTreeMap<String, Template>,
    pub transfers: BTreeMap<String, Transfer>,
    pub tags: Vec<Value>,
    pub affinity_groups: Vec<Value>,
    pub jobs: Vec<Value>,
    /// Each job's correlation ID, which can be searched for but not read.
    pub job_labels: HashMap<String, String>,
    /// When each token was last used.
    pub tokens: HashMap<String, Instant>,
    /// Of the request being served.
    pub correlation_id: String,
    pub macs_issued: u16,
    pub now: Instant,
    settings: Arc<Mutex<Settings>>,
    /// Steps that are due at the same time run in the order in which they were added.
    agenda: BTreeMap<Instant, Vec<Step>>,
}

impl Engine {
    pub fn seeded(url: &str, settings: Arc<Mutex<Settings>>) -> Self {
        let mut engine = Self {
            url: url.into(),
            site: Site::new(),
            vms: BTreeMap::new(),
            disks: BTreeMap::new(),
            templates: BTreeMap::new(),
            transfers: BTreeMap::new(),
            tags: vec![json!({"id": seed::NIL, "name": "root", "description": "root"})],
            affinity_groups: Vec::new(),
            jobs: Vec::new(),
            job_labels: HashMap::new(),
            tokens: HashMap::new(),
            correlation_id: String::new(),
            macs_issued: 0,
            now: Instant::now(),
            settings,
            agenda: BTreeMap::new(),
        };
        seed::add_templates(&mut engine);
        engine
    }

    pub fn settings(&self) -> Settings {
        *self.settings.lock()
    }

    pub fn after(&mut self, delay: Duration, step: impl FnOnce(&mut Self) + Send + 'static) {
        self.agenda.entry(self.now + delay).or_default().push(Box::new(step));
    }

    /// Runs the steps that are due, each at its own time, so that a chain of them does not depend on being watched.
    pub fn catch_up(&mut self) {
        let now = Instant::now();
        while let Some(entry) = self.agenda.first_entry().filter(|entry| *entry.key() <= now) {
            let (due, steps) = entry.remove_entry();
            self.now = due;
            for step in steps {
                step(self);
            }
        }
        self.now = now;
    }

    pub fn vm(&self, id: &str) -> Result<&Vm> {
        self.vms.get(id).ok_or_else(Fault::not_found)
    }

    pub fn vm_mut(&mut self, id: &str) -> Result<&mut Vm> {
        self.vms.get_mut(id).ok_or_else(Fault::not_found)
    }

    pub fn disk(&self, id: &str) -> Result<&Disk> {
        self.disks.get(id).ok_or_else(Fault::not_found)
    }

    /// The VMs that a disk is attached to, each with its attachment.
    pub fn users_of<'a>(&'a self, disk: &'a str) -> impl Iterator<Item = (&'a Vm, &'a Value)> {
        self.vms.values().filter_map(move |vm| Some((vm, by_id(&vm.attachments, disk).ok()?)))
    }

    pub fn dump(&mut self) -> Value {
        self.catch_up();
        let open_transfers = self.transfers.values().filter(|transfer| !transfer.is_finished());
        json!({
            "vms": self.vms.values().map(Vm::dump).collect::<Value>(),
            "disks": self.disks.values().map(Disk::dump).collect::<Value>(),
            "templates": self.templates.values().map(|template| template.doc.clone()).collect::<Value>(),
            "image_transfers": open_transfers.map(|transfer| transfer.doc.clone()).collect::<Value>(),
            "tags": self.tags,
            "affinity_groups": self.affinity_groups,
        })
    }
}

pub fn new_id() -> String {
    Uuid::new_v4().to_string()
}

/// The ID that the caller chose for a new entity, or else a new one.
pub fn chosen_id(body: &Value) -> Result<String> {
    let Some(id) = body["id"].as_str() else { return Ok(new_id()) };
    let parsed = Uuid::try_parse(id).map(|id| id.to_string());
    parsed.map_err(|_| Fault::new(400, "Operation failed", &format!("Invalid UUID string: {id}")))
}

pub fn timestamp() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%S%.3f+00:00").to_string()
}

pub fn by_id<'a>(items: &'a [Value], id: &str) -> Result<&'a Value> {
    items.iter().find(|item| item.id() == id).ok_or_else(Fault::not_found)
}

/// Replaces the item that has the same ID.
pub fn store(items: &mut [Value], changed: &Value) {
    if let Some(item) = items.iter_mut().find(|item| item.id() == changed.id()) {
        item.clone_from(changed);
    }
}

/// The item that a request refers to, by ID or else by name.
pub fn resolve<'a>(items: impl IntoIterator<Item = &'a Value>, reference: &Value) -> Result<&'a Value> {
    let key = if reference["id"].is_null() { "name" } else { "id" };
    items.into_iter().find(|item| item[key] == reference[key]).ok_or_else(|| Fault::no_entity(reference[key].text()))
}

pub fn reference(id: &str) -> Value {
    json!({"id": id})
}
