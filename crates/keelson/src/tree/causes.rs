//! Where waits come from.

use std::collections::{BTreeMap, BTreeSet};

use keelson_engine::Key;

use super::graph::Graph;
use super::state::State;

#[derive(Debug, PartialEq)]
pub struct Cause<'a> {
    pub key: &'a Key,
    /// Its own state is beside the point: it uses something that is being deleted.
    pub in_use: bool,
    pub holds_up: BTreeSet<&'a Key>,
}

/// The worst first, and among equals those that hold up most.
pub fn root_causes(graph: &Graph) -> Vec<Cause<'_>> {
    let is_deleting = |key: &Key| graph.nodes.get(key).is_some_and(|node| node.state == State::Deleting);
    // For each object, those that wait for it, and the deletions that it holds up by staying.
    let (mut waiters, mut used) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for (key, node) in &graph.nodes {
        for holder in &node.held_by {
            let edges = if node.state == State::Deleting && !is_deleting(holder) { &mut used } else { &mut waiters };
            edges.entry(holder).or_default().push(key);
        }
    }
    let cause = |key, in_use| {
        let first = if in_use { &used } else { &waiters };
        let (mut pending, mut holds_up) = (first.get(key).cloned().unwrap_or_default(), BTreeSet::new());
        while let Some(next) = pending.pop() {
            if next != key && holds_up.insert(next) {
                pending.extend(waiters.get(next).into_iter().flatten());
            }
        }
        Cause { key, in_use, holds_up }
    };

    let mut unready: Vec<_> = graph.nodes.iter().filter(|(_, node)| node.state != State::Ready).collect();
    unready.retain(|(key, node)| node.state.exists() || waiters.contains_key(key));
    let mut causes: Vec<_> = used.keys().map(|key| cause(*key, true)).collect();
    causes
        .extend(unready.iter().copied().filter(|(_, node)| node.held_by.is_empty()).map(|(key, _)| cause(key, false)));
    // What is left waits in a circle, or for one. A member of the circle holds up the most.
    let mut explained: BTreeSet<&Key> = causes.iter().flat_map(|cause| cause.holds_up.iter().copied()).collect();
    let left = unready.iter().copied().filter(|(key, node)| !node.held_by.is_empty() && !explained.contains(key));
    let mut circles: Vec<_> = left.map(|(key, _)| cause(key, false)).collect();
    circles.sort_by_key(|cause| std::cmp::Reverse(cause.holds_up.len()));
    for cause in circles {
        if !explained.contains(cause.key) {
            explained.extend(&cause.holds_up);
            causes.push(cause);
        }
    }
    causes.sort_by_key(|cause| {
        let state = graph.nodes.get(cause.key).map(|node| if cause.in_use { State::Paused } else { node.state });
        (state, std::cmp::Reverse(cause.holds_up.len()))
    });
    causes
}

#[cfg(test)]
mod tests {
    use keelson_engine::KindId;

    use super::super::graph::Node;
    use super::*;

    /// Each object is a letter, with its state and those that hold it.
    fn causes(objects: &[(&str, State, &str)]) -> Vec<String> {
        let key = |name: &str| Key::new(KindId { group: "", kind: "K" }, "n", name);
        let mut graph = Graph::default();
        for (name, state, held_by) in objects {
            let mut node = Node::new(*state, "");
            node.held_by = held_by.split_whitespace().map(key).collect();
            graph.nodes.insert(key(name), node);
        }
        let names = |cause: &Cause<'_>| cause.holds_up.iter().map(|key| &*key.name).collect::<String>();
        root_causes(&graph).iter().map(|cause| format!("{}:{}", cause.key.name, names(cause))).collect()
    }

    #[test]
    fn an_error_comes_first_and_a_missing_object_counts_only_if_awaited() {
        use State::{Error, Missing, Waiting};
        let objects =
            [("a", Waiting, "b c"), ("b", Waiting, "d"), ("c", Waiting, ""), ("d", Error, ""), ("e", Missing, "")];
        assert_eq!(causes(&objects), ["d:ab", "c:a"]);
    }

    #[test]
    fn a_circle_is_one_cause() {
        use State::Waiting;
        assert_eq!(causes(&[("a", Waiting, "b"), ("b", Waiting, "c"), ("c", Waiting, "b")]), ["b:ac"]);
    }

    #[test]
    fn a_deletion_is_held_by_the_user_and_not_by_what_that_waits_for() {
        use State::{Deleting, Error, Waiting};
        let objects = [("a", Deleting, "b"), ("b", Deleting, "c"), ("c", Waiting, "d"), ("d", Error, "")];
        assert_eq!(causes(&objects), ["d:c", "c:ab"]);
    }
}
