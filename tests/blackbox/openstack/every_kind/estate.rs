//! Reads `estate.yaml`, and builds what it describes.

use std::collections::BTreeSet;

use futures::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Namespace, text};
use crate::openstack::{OpenStack, World};

/// A Secret that has every key that a kind asks for, and that nothing may guard.
pub const VALUE_SECRET: &str = "Secret/value";

pub struct Estate {
    pub supports: Vec<Entry>,
    pub subjects: Vec<Entry>,
}

pub struct Entry {
    /// `Kind/name`.
    pub object: String,
    pub facts: Value,
}

pub fn kind_of(object: &str) -> &str {
    object.split('/').next().unwrap()
}

pub fn words(list: &Value) -> BTreeSet<&str> {
    list.as_str().unwrap_or_default().split_whitespace().collect()
}

impl Estate {
    /// Fails if some kind has no subject.
    pub async fn read(w: &World) -> Self {
        let yaml = include_str!("estate.yaml").replace("${KEELSON_IMAGE_URL}", &w.cloud.image.url);
        let all: Value = serde_saphyr::from_str(&yaml).unwrap();
        for kind in OpenStack::schemas(w).await.keys() {
            assert!(all["subjects"].get(kind).is_some(), "estate.yaml has no subject of the kind {kind}");
        }
        let entries = |part: &str, suffix: &str| {
            let entry =
                |(key, facts): (&String, &Value)| Entry { object: format!("{key}{suffix}"), facts: facts.clone() };
            all[part].as_object().unwrap().iter().map(entry).collect()
        };
        Self { supports: entries("supports", ""), subjects: entries("subjects", "/it") }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.supports.iter().chain(&self.subjects)
    }

    /// The entries' objects, and the one that Subnet/base makes.
    pub fn objects(&self) -> Vec<String> {
        self.entries().map(|entry| entry.object.clone()).chain(["RouterInterface/base-subnet".into()]).collect()
    }

    pub async fn build_supports(&self, namespace: &Namespace) {
        add_value_secret(namespace).await;
        join_all(self.supports.iter().map(|entry| entry.build(namespace))).await;
    }

    pub async fn build(&self, namespace: &Namespace) {
        self.build_supports(namespace).await;
        join_all(self.subjects.iter().map(|entry| entry.build(namespace))).await;
        namespace.until("Port/server", "ACTIVE", |port| port["status"]["resource"]["status"] == "ACTIVE").await;
        join_all(self.objects().iter().map(|object| namespace.settled(object))).await;
    }
}

pub async fn add_value_secret(namespace: &Namespace) {
    let name = VALUE_SECRET.trim_start_matches("Secret/");
    namespace.secret(name, &[("value", "correct-horse"), ("password", "battery-staple")]).await;
}

impl Entry {
    pub fn kind(&self) -> &str {
        kind_of(&self.object)
    }

    pub fn manifest(&self, namespace: &Namespace) -> Value {
        let mut spec = json!({"cloudCredentialsRef": {"cloudName": "openstack-admin"}});
        match self.facts.get("import") {
            Some(import) => (spec["managementPolicy"], spec["import"]) = (json!("unmanaged"), import.clone()),
            None => spec["resource"] = self.facts["resource"].clone(),
        }
        let mut manifest = namespace.manifest(&self.object, json!({"spec": spec}));
        if let Some(whole) = self.facts.get("spec") {
            manifest["spec"] = whole.clone();
        }
        manifest
    }

    /// Returns the object once it has settled.
    pub async fn build(&self, namespace: &Namespace) -> Value {
        namespace.apply(&self.manifest(namespace)).await;
        namespace.settled(&self.object).await
    }

    /// A fact that every subject has to state, unless it says `none`.
    pub fn unless_none(&self, fact: &str) -> Option<&Value> {
        let stated = self.facts.get(fact).unwrap_or_else(|| panic!("{} has no {fact} in estate.yaml", self.kind()));
        Some(stated).filter(|stated| *stated != "none")
    }
}

/// Puts IDs in place of `{id}` and `{Kind/name}`, anywhere in a value.
pub async fn with_ids(namespace: &Namespace, value: &Value, own: &Value) -> Value {
    let mut filled = value.to_string().replace("{id}", own["status"]["id"].as_str().unwrap_or_default());
    let template = filled.clone();
    for (object, _) in template.split('{').filter_map(|rest| rest.split_once('}')) {
        if object.starts_with(|first: char| first.is_ascii_uppercase()) {
            filled = filled.replace(&format!("{{{object}}}"), &text(&namespace.get(object).await["status"]["id"]));
        }
    }
    serde_json::from_str(&filled).unwrap()
}

/// What two readings of one resource have in common: a status, less what moves by itself.
pub fn lasting(status: &Value) -> Value {
    const MOVING: [&str; 5] = ["lastSyncTime", "status", "revisionNumber", "updatedAt", "portState"];
    match status {
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(field, _)| !MOVING.contains(&field.as_str()));
            kept.map(|(field, value)| (field, lasting(value))).collect()
        }
        Value::Array(entries) => entries.iter().map(lasting).collect(),
        other => other.clone(),
    }
}
