//! What the engine has to be allowed to do to each cloud's kinds. The chart makes its roles from this.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use keelson_engine::Kind;
use serde_json::{Value, json};

/// The engine reads from its caches, so it never gets an object.
const WATCH: &[&str] = &["list", "watch"];
const RECONCILE: &[&str] = &["list", "watch", "patch"];

#[derive(Default)]
struct Needs {
    /// The plurals that have a CRD, by group.
    kinds: BTreeMap<&'static str, BTreeSet<&'static str>>,
    /// Resources, by group and verbs.
    rules: BTreeMap<(&'static str, &'static [&'static str]), BTreeSet<String>>,
}

impl Needs {
    fn allow(&mut self, kind: &dyn Kind, subresource: &str, verbs: &'static [&'static str]) {
        let descriptor = kind.descriptor();
        let resources = self.rules.entry((descriptor.id.group, verbs)).or_default();
        resources.insert(format!("{}{subresource}", descriptor.plural));
    }

    fn to_json(&self) -> Value {
        let rules = (self.rules.iter())
            .map(|((group, verbs), resources)| json!({"apiGroups": [group], "resources": resources, "verbs": verbs}));
        json!({"kinds": self.kinds, "rules": rules.collect::<Vec<_>>()})
    }
}

pub fn by_cloud(kinds: &[Arc<dyn Kind>]) -> Value {
    let mut clouds = BTreeMap::<_, Needs>::new();
    for kind in kinds {
        let (kind, descriptor) = (&**kind, kind.descriptor());
        let needs = clouds.entry(descriptor.cloud.to_lowercase()).or_default();
        if kind.crd().is_null() {
            needs.allow(kind, "", WATCH);
            continue;
        }
        needs.kinds.entry(descriptor.id.group).or_default().insert(descriptor.plural);
        needs.allow(kind, "", RECONCILE);
        needs.allow(kind, "/status", &["patch"]);
        for companion in kinds.iter().filter(|other| kind.companion_kinds().contains(&other.descriptor().id)) {
            needs.allow(&**companion, "", &["create", "delete"]);
            // Some clusters ask for this before a companion may block its owner's deletion.
            needs.allow(kind, "/finalizers", &["update"]);
        }
    }
    clouds.into_iter().map(|(cloud, needs)| (cloud, needs.to_json())).collect()
}
