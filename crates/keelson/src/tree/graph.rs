//! The objects and what each needs, from the references that the engine itself follows.

use std::collections::{BTreeMap, BTreeSet};

use keelson_engine::{Key, SECRET};
use kube::ResourceExt;

use super::state::{State, UNSEEN};
use crate::cli::{Catalog, Inventory, cluster_api};

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub state: State,
    pub message: String,
    pub id: Option<String>,
    pub needs: BTreeSet<Key>,
    pub needed_by: BTreeSet<Key>,
    /// What it waits for or, if it is being deleted, what holds that up.
    pub held_by: BTreeSet<Key>,
    /// The objects that the operator made for it.
    companions: BTreeSet<Key>,
}

impl Node {
    pub fn new(state: State, message: impl Into<String>) -> Self {
        let (id, needs, needed_by, held_by, companions) = Default::default();
        Self { state, message: message.into(), id, needs, needed_by, held_by, companions }
    }

    /// The objects that its message waits for. A VmStart waits for the VM's devices, and names none in its spec.
    fn awaited(&self, catalog: &Catalog, key: &Key) -> Vec<Key> {
        let awaited = self.message.lines().filter_map(|line| {
            let object = line.strip_prefix("Waiting for ")?.strip_suffix(" to be ready")?;
            let (kind, name) = object.split_once('/')?;
            let kind = catalog.ids().iter().find(|id| id.group == key.kind.group && id.kind == kind)?;
            Some(key.sibling(*kind, name))
        });
        awaited.collect()
    }

    /// Whether its message says that it waits for `other`.
    fn awaits(&self, other: &Key) -> bool {
        let names = [format!("{}/{}", other.kind.kind, other.name), other.to_string()];
        self.message == UNSEEN || self.message.split_whitespace().any(|word| names.iter().any(|name| name == word))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: BTreeMap<Key, Node>,
    /// The objects that were asked for, if not all were.
    pub focus: BTreeSet<Key>,
}

impl Graph {
    pub fn of(catalog: &Catalog, inventory: &Inventory) -> Self {
        let (mut graph, objects) = (Self::default(), &inventory.objects);
        for (key, raw) in objects {
            let (state, mut message) = State::of(raw, !catalog.has_resources(key.kind));
            if key.kind == SECRET && state == State::Deleting {
                message = format!("Waiting for the finalizers {} to be removed", raw.finalizers().join(", "));
            }
            graph.nodes.insert(key.clone(), Node::new(state, message));
        }
        for (key, raw) in objects {
            let Some(object) = catalog.read(key, raw) else { continue };
            graph.edit(key, |node| node.id.clone_from(&object.summary().id));
            for reference in object.declaration().into_iter().flat_map(|declaration| &declaration.references) {
                let target = reference.target(key);
                graph.link(inventory, key, &target, false);
                let Some(live) = objects.get(&target) else { continue };
                let is_companion = object.is_owned_by(&target);
                let guards =
                    reference.guard.is_some_and(|guard| live.finalizers().iter().any(|it| it == guard.finalizer));
                graph.edit(&target, |node| {
                    node.companions.extend(is_companion.then(|| key.clone()));
                    // An owner deletes its companion only when nothing else holds it.
                    let holds = if is_companion { object.terminating } else { guards };
                    node.held_by.extend((node.state == State::Deleting && holds).then(|| key.clone()));
                });
            }
            for awaited in graph.nodes.get(key).map(|node| node.awaited(catalog, key)).unwrap_or_default() {
                graph.link(inventory, key, &awaited, false);
            }
            if let Some(infrastructure) = cluster_api::infrastructure(catalog, key, raw) {
                graph.link(inventory, key, &infrastructure, true);
            }
            let cluster = cluster_api::cluster(key, raw).filter(|_| key.kind.kind == "Machine");
            if let Some(cluster) = cluster.filter(|cluster| objects.contains_key(cluster)) {
                graph.link(inventory, &cluster, key, true);
            }
        }
        graph
    }

    /// An object waits for a part of itself without saying so, and a deletion of it waits for the part to go.
    fn link(&mut self, inventory: &Inventory, from: &Key, to: &Key, is_part: bool) {
        let target = self.nodes.entry(to.clone()).or_insert_with(|| {
            if inventory.shows(to.kind, &to.namespace) {
                Node::new(State::Missing, "It does not exist")
            } else {
                Node::new(State::Unknown, "It is outside what was read")
            }
        });
        target.needed_by.insert(from.clone());
        let state = target.state;
        self.edit(from, |node| {
            node.needs.insert(to.clone());
            let is_held = match node.state {
                State::Deleting => is_part && state.exists(),
                State::Waiting if state == State::Unknown => node.message != UNSEEN && node.awaits(to),
                State::Waiting => state != State::Ready && (is_part || node.awaits(to)),
                _ => false,
            };
            node.held_by.extend(is_held.then(|| to.clone()));
        });
    }

    fn edit(&mut self, key: &Key, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.nodes.get_mut(key) {
            change(node);
        }
    }

    /// Keeps the `chosen` objects, all that they need, and whatever holds up the deletion of any of those.
    pub fn around(mut self, chosen: BTreeSet<Key>, in_focus: bool) -> Self {
        let mut nodes = BTreeMap::new();
        let mut pending: Vec<Key> = chosen.iter().cloned().collect();
        while let Some(key) = pending.pop() {
            let Some(node) = self.nodes.remove(&key) else { continue };
            // Every object has credentials, so those are shown only when they are in the way.
            let matters = |&key: &&Key| {
                let is_fine = |it: &Node| matches!(it.state, State::Ready | State::Unknown);
                key.kind != SECRET || !self.nodes.get(key).is_some_and(is_fine)
            };
            pending.extend(node.needs.iter().filter(matters).chain(&node.held_by).chain(&node.companions).cloned());
            nodes.insert(key, node);
        }
        let kept: BTreeSet<Key> = nodes.keys().cloned().collect();
        for node in nodes.values_mut() {
            node.needs.retain(|key| kept.contains(key));
        }
        Self { nodes, focus: if in_focus { chosen } else { BTreeSet::new() } }
    }

    pub fn unready(&self) -> usize {
        self.nodes.values().filter(|node| node.state.exists() && node.state != State::Ready).count()
    }
}
