//! The rack's records, and how a request selects them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use uuid::Uuid;

use super::error::require;
use super::instances::Guest;
use super::request::{Identity, bad_query};
use super::{Error, Name, NameOrId, Request, Result, Settings};

/// The size of the database's column, which the API does not check.
const LONGEST_DESCRIPTION: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Project,
    Instance,
    Nic,
    Disk,
    Image,
    FloatingIp,
    AffinityGroup,
    AntiAffinityGroup,
    Vpc,
    Subnet,
    FirewallRule,
    SshKey,
    IpPool,
}

/// Each kind with its collection in a path, and its label in an error.
const KINDS: [(Kind, &str, &str); 13] = [
    (Kind::Project, "projects", "project"),
    (Kind::Instance, "instances", "instance"),
    (Kind::Nic, "network-interfaces", "instance-network-interface"),
    (Kind::Disk, "disks", "disk"),
    (Kind::Image, "images", "image"),
    (Kind::FloatingIp, "floating-ips", "floating-ip"),
    (Kind::AffinityGroup, "affinity-groups", "affinity-group"),
    (Kind::AntiAffinityGroup, "anti-affinity-groups", "anti-affinity-group"),
    (Kind::Vpc, "vpcs", "vpc"),
    (Kind::Subnet, "vpc-subnets", "vpc-subnet"),
    (Kind::FirewallRule, "vpc-firewall-rules", "vpc-firewall-rule"),
    (Kind::SshKey, "ssh-keys", "ssh-key"),
    (Kind::IpPool, "ip-pools", "ip-pool"),
];

impl Kind {
    pub fn of(collection: &str) -> Result<Self> {
        KINDS.iter().find(|kind| kind.1 == collection).map(|kind| kind.0).ok_or_else(Error::no_route)
    }

    pub fn label(self) -> &'static str {
        KINDS.iter().find(|kind| kind.0 == self).map_or("", |kind| kind.2)
    }

    /// The kind within which names are unique. Its label is also the query parameter that selects it.
    fn parent(self) -> Option<Self> {
        match self {
            Self::Project | Self::SshKey | Self::IpPool => None,
            Self::Nic => Some(Self::Instance),
            Self::Subnet | Self::FirewallRule => Some(Self::Vpc),
            _ => Some(Self::Project),
        }
    }
}

#[derive(Clone)]
pub struct Record {
    pub kind: Kind,
    pub id: String,
    /// The parent's ID. Empty for what belongs to the silo or the user.
    pub parent: String,
    /// What the API shows.
    pub view: Value,
}

impl Record {
    pub fn text(&self, field: &str) -> &str {
        self.view[field].as_str().unwrap_or_default()
    }

    pub fn number(&self, field: &str) -> u64 {
        self.view[field].as_u64().unwrap_or_default()
    }
}

#[derive(Clone, Default)]
pub struct Rack {
    pub settings: Settings,
    pub records: Vec<Record>,
    /// What the API does not show of each instance, by ID.
    pub guests: BTreeMap<String, Guest>,
}

pub fn new_id() -> String {
    Uuid::new_v4().to_string()
}

pub fn now() -> Value {
    json!(jiff::Timestamp::now())
}

impl Rack {
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.kind == kind)
    }

    pub fn children(&self, kind: Kind, parent: &str) -> impl Iterator<Item = &Record> {
        self.all(kind).filter(move |record| record.parent == parent)
    }

    pub fn by_id(&self, kind: Kind, id: &str) -> Result<Record> {
        let found = self.all(kind).find(|record| record.id == id);
        found.cloned().ok_or_else(|| Error::not_found(kind.label(), "id", id))
    }

    pub fn named(&self, kind: Kind, parent: &str, name: &str) -> Result<Record> {
        let found = self.children(kind, parent).find(|record| record.text("name") == name);
        found.cloned().ok_or_else(|| Error::not_found(kind.label(), "name", name))
    }

    /// What a request's body refers to. It has to be in `parent`, even when it is given by ID.
    pub fn within(&self, kind: Kind, parent: &str, key: &NameOrId) -> Result<Record> {
        match key {
            NameOrId::Name(name) => self.named(kind, parent, name),
            NameOrId::Id(id) => match self.by_id(kind, id)? {
                record if record.parent == parent => Ok(record),
                _ => Err(Error::not_found(kind.label(), "id", id)),
            },
        }
    }

    /// What a path refers to. A name needs its parent in the query, and an ID forbids it.
    pub fn select(&self, kind: Kind, key: &NameOrId, request: &Request) -> Result<Record> {
        let label = kind.label();
        match key {
            NameOrId::Id(id) => {
                for parent in std::iter::successors(kind.parent(), |kind| kind.parent()).map(Kind::label) {
                    let message = format!("when providing {label} as an ID {parent} should not be specified");
                    require(!request.query.contains_key(parent), message)?;
                }
                self.by_id(kind, id)
            }
            NameOrId::Name(name) => {
                if let Some(parent) = kind.parent().filter(|_| kind != Kind::Image).map(Kind::label) {
                    let message = format!("{label} should either be UUID or {parent} should be specified");
                    require(request.query.contains_key(parent), message)?;
                }
                self.named(kind, &self.scope(kind, request)?, name)
            }
        }
    }

    /// The ID of the parent that the query selects for a list or a create.
    pub fn scope(&self, kind: Kind, request: &Request) -> Result<String> {
        let Some(parent) = kind.parent() else { return Ok(String::new()) };
        match request.selector(parent.label())? {
            Some(key) => Ok(self.select(parent, &key, request)?.id),
            None if kind == Kind::Image => Ok(String::new()),
            None => Err(bad_query(format!("missing field `{}`", parent.label()))),
        }
    }

    /// `view` holds the kind's own fields, and an `id` if that is not to be random.
    pub fn insert(&mut self, kind: Kind, parent: &str, identity: &Identity, mut view: Value) -> Result<Record> {
        if self.named(kind, parent, &identity.name.0).is_ok() {
            return Err(Error::exists(kind.label(), &identity.name.0));
        }
        let id = view["id"].as_str().map_or_else(new_id, String::from);
        view["id"] = json!(id);
        view["name"] = json!(identity.name.0);
        view["description"] = column(&identity.description)?;
        view["time_created"] = now();
        view["time_modified"] = view["time_created"].clone();
        if let Some(owner) = kind.parent() {
            view[format!("{}_id", owner.label())] = json!((!parent.is_empty()).then_some(parent));
        }
        Ok(self.records.push_mut(Record { kind, id, parent: parent.into(), view }).clone())
    }

    /// Changes a field, and returns the new view.
    pub fn set(&mut self, id: &str, field: &str, value: Value) -> Value {
        let Some(record) = self.records.iter_mut().find(|record| record.id == id) else { return Value::Null };
        record.view[field] = value;
        record.view.clone()
    }

    /// A `PUT`, which can change the name and the description and nothing else.
    pub fn rename(&mut self, record: &Record, request: &Request) -> Result<Value> {
        #[derive(Deserialize)]
        struct Update {
            name: Option<Name>,
            description: Option<String>,
        }
        let update: Update = request.json()?;
        if let Some(Name(name)) = update.name {
            if self.named(record.kind, &record.parent, &name).is_ok_and(|other| other.id != record.id) {
                return Err(Error::internal());
            }
            self.set(&record.id, "name", json!(name));
        }
        if let Some(description) = update.description {
            self.set(&record.id, "description", column(&description)?);
        }
        Ok(self.set(&record.id, "time_modified", now()))
    }

    /// Removes a record and its children.
    pub fn remove(&mut self, id: &str) {
        self.records.retain(|record| record.id != id && record.parent != id);
    }

    pub fn dump(&self) -> Value {
        let show = |record: &Record| {
            let mut view = record.view.clone();
            if let Some(guest) = self.guests.get(&record.id) {
                view["sled"] = json!(guest.sled);
                view["groups"] = json!(guest.groups);
                view["user_data"] = json!(guest.user_data);
            }
            view
        };
        let collections = KINDS.map(|(kind, name, _)| (name.replace('-', "_"), self.all(kind).map(show).collect()));
        Value::Object(Map::from_iter(collections))
    }
}

fn column(description: &str) -> Result<Value> {
    if description.chars().count() > LONGEST_DESCRIPTION { Err(Error::internal()) } else { Ok(json!(description)) }
}
