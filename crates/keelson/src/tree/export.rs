//! The graph for other programs: JSON, Mermaid and Graphviz.

use std::collections::{BTreeMap, BTreeSet};

use keelson_engine::Key;
use serde_json::{Value, json};

use super::causes::{Cause, root_causes};
use super::graph::{Graph, Node};
use super::state::State;
use crate::cli::terminal::{Naming, identify};

pub fn json(graph: &Graph) -> Value {
    let with = |key: &Key, details: Value| {
        let mut object = identify(key);
        json_patch::merge(&mut object, &details);
        object
    };
    let object = |(key, node): (_, &Node)| {
        let [needs, held_by] = [&node.needs, &node.held_by].map(|keys| keys.iter().map(identify).collect::<Value>());
        let (state, message) = (node.state.name(), &node.message);
        with(key, json!({"state": state, "message": message, "id": node.id, "needs": needs, "heldUpBy": held_by}))
    };
    let cause = |cause: &Cause<'_>| {
        with(cause.key, json!({"holdsUp": cause.holds_up.iter().map(|key| identify(key)).collect::<Value>()}))
    };
    json!({
        "objects": graph.nodes.iter().map(object).collect::<Value>(),
        "rootCauses": root_causes(graph).iter().map(cause).collect::<Value>(),
    })
}

pub fn mermaid(graph: &Graph) -> Vec<String> {
    let escape = |text: String| -> String {
        let plain = |character: char| character.is_alphanumeric() || "/.-".contains(character);
        text.chars().map(|it| if plain(it) { it.to_string() } else { format!("#{};", u32::from(it)) }).collect()
    };
    let mut lines = vec!["flowchart LR".to_owned()];
    lines.extend(boxes(graph).map(|(number, name, state)| {
        format!("  n{number}[\"{}<br/>{state}\"]:::{state}", escape(name), state = state.name())
    }));
    lines.extend(
        arrows(graph).map(|(from, to, holds)| format!("  n{from} {} n{to}", if holds { "==>" } else { "-->" })),
    );
    let states: BTreeSet<State> = graph.nodes.values().map(|node| node.state).collect();
    lines.extend(states.iter().map(|state| format!("  classDef {} fill:{},color:#000", state.name(), fill(*state))));
    lines
}

pub fn dot(graph: &Graph) -> Vec<String> {
    let head =
        ["digraph keelson {", "  rankdir=LR", "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica]"];
    let mut lines = head.map(String::from).to_vec();
    lines.extend(boxes(graph).map(|(number, name, state)| {
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        format!("  n{number} [label=\"{name}\\n{}\", fillcolor=\"{}\"]", state.name(), fill(state))
    }));
    let weight = |holds| if holds { " [penwidth=3]" } else { "" };
    lines.extend(arrows(graph).map(|(from, to, holds)| format!("  n{from} -> n{to}{}", weight(holds))));
    lines.push("}".into());
    lines
}

fn boxes(graph: &Graph) -> impl Iterator<Item = (usize, String, State)> {
    let naming = Naming::among(graph.nodes.keys());
    graph.nodes.iter().enumerate().map(move |(number, (key, node))| (number, naming.of(key), node.state))
}

/// From each object to what it needs, and whether either holds the other up.
fn arrows(graph: &Graph) -> impl Iterator<Item = (usize, usize, bool)> {
    let numbers: BTreeMap<&Key, usize> = graph.nodes.keys().zip(0..).collect();
    let edges = graph.nodes.iter().flat_map(|(key, node)| node.needs.iter().map(move |need| (key, node, need)));
    edges.filter_map(move |(key, node, need)| {
        let holds = node.held_by.contains(need) || graph.nodes.get(need)?.held_by.contains(key);
        Some((*numbers.get(key)?, *numbers.get(need)?, holds))
    })
}

fn fill(state: State) -> &'static str {
    match state {
        State::Error | State::Missing => "#f8c9c4",
        State::Unknown | State::Paused => "#dde3ea",
        State::Deleting => "#e5d1f5",
        State::Waiting => "#fdeeb3",
        State::Ready => "#c9ebd0",
    }
}
