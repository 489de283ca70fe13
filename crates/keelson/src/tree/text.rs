//! The graph as a tree, each object above those that it needs.

use std::collections::{BTreeMap, BTreeSet};

use console::{Alignment, measure_text_width, pad_str, style, truncate_str};
use keelson_engine::Key;

use super::causes::root_causes;
use super::graph::{Graph, Node};
use super::state::State;
use crate::cli::terminal::{Naming, counted, listed, printable};

const CAUSES_SHOWN: usize = 10;
/// A root cause has its message in full.
const STATUS_WIDTH: usize = 80;

pub struct Drawing<'a> {
    graph: &'a Graph,
    naming: Naming,
}

impl<'a> Drawing<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        Self { graph, naming: Naming::among(graph.nodes.keys()) }
    }

    pub fn whole(&self) -> Vec<String> {
        [self.causes(CAUSES_SHOWN), self.tree(true), self.users(), vec![String::new(), self.summary()]].concat()
    }

    /// As much as fits in `height` lines.
    pub fn within(&self, height: usize) -> Vec<String> {
        let whole = self.whole();
        if whole.len() <= height {
            return whole;
        }
        let mut lines = [self.causes(1), self.tree(false)].concat();
        if lines.len() + 2 > height {
            let left_out = lines.drain(height.saturating_sub(3).min(lines.len())..).count();
            lines.push(style(format!("… {}", counted(left_out, "more line"))).dim().to_string());
        }
        [lines, vec![String::new(), self.summary()]].concat()
    }

    fn causes(&self, most: usize) -> Vec<String> {
        let causes = root_causes(self.graph);
        if causes.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![style(if causes.len() == 1 { "Root cause" } else { "Root causes" }).bold().to_string()];
        for cause in causes.iter().take(most) {
            let Some(node) = self.graph.nodes.get(cause.key) else { continue };
            let (name, held) =
                (style(self.naming.of(cause.key)).bold(), self.naming.list(cause.holds_up.iter().copied()));
            if cause.in_use {
                lines.push(format!("  {name} is not being deleted"));
            } else {
                lines.push(format!("  {name}  {}", node.state.style().apply_to(node.state.name())));
                lines.extend(printable(&node.message).lines().map(|line| format!("    {line}")));
            }
            lines.extend((!held.is_empty()).then(|| format!("    {}", style(format!("It holds up {held}")).dim())));
        }
        lines.extend((causes.len() > most).then(|| format!("  and {} more", causes.len() - most)));
        lines.push(String::new());
        lines
    }

    fn tree(&self, with_repeats: bool) -> Vec<String> {
        let nodes = &self.graph.nodes;
        let needed: BTreeSet<&Key> = nodes.values().flat_map(|node| &node.needs).collect();
        let focus = &self.graph.focus;
        let is_top = |&key: &&Key| nodes.get(key).is_some_and(|node| node.needed_by.is_disjoint(focus));
        let mut walk = Walk { drawing: self, with_repeats, drawn: BTreeSet::new(), rows: Vec::new() };
        // The last are the members of circles, which have no top.
        for key in
            focus.iter().filter(is_top).chain(nodes.keys().filter(|key| !needed.contains(key))).chain(nodes.keys())
        {
            if walk.drawn.insert(key) {
                walk.add(key, "", "", true);
            }
        }
        let width = walk.rows.iter().map(|(label, _)| measure_text_width(label)).max().unwrap_or_default();
        walk.rows
            .iter()
            .map(|(label, rest)| format!("{}  {rest}", pad_str(label, width, Alignment::Left, None)))
            .collect()
    }

    /// What needs the one object that was asked for, which a tree that starts at it cannot show.
    fn users(&self) -> Vec<String> {
        let only = self.graph.focus.first().filter(|_| self.graph.focus.len() == 1);
        let only = only.and_then(|key| self.graph.nodes.get_key_value(key)).filter(|(_, it)| !it.needed_by.is_empty());
        let line = |(key, node): (_, &Node)| {
            format!("{} is needed by {}.", self.naming.of(key), self.naming.list(&node.needed_by))
        };
        only.map(|only| vec![String::new(), line(only)]).unwrap_or_default()
    }

    pub fn summary(&self) -> String {
        let mut counts = BTreeMap::<State, usize>::new();
        for node in self.graph.nodes.values() {
            *counts.entry(node.state).or_default() += 1;
        }
        let part = |(state, count): (&State, _)| {
            let word = if *state == State::Error { "in error".into() } else { state.name().to_lowercase() };
            state.style().apply_to(format!("{count} {word}")).to_string()
        };
        format!(
            "{}: {}.",
            counted(self.graph.nodes.len(), "object"),
            counts.iter().rev().map(part).collect::<Vec<_>>().join(", ")
        )
    }

    pub fn name(&self, key: &Key) -> String {
        self.naming.of(key)
    }

    /// The state, and the reason for it on one line.
    pub fn status(&self, node: &Node) -> String {
        let state = node.state.style().apply_to(node.state.name());
        let reason = match node.state {
            State::Deleting if !node.held_by.is_empty() => format!("held up by {}", self.naming.list(&node.held_by)),
            State::Waiting if !node.held_by.is_empty() => format!("for {}", self.naming.list(&node.held_by)),
            State::Ready | State::Missing | State::Unknown => String::new(),
            State::Waiting if node.message.lines().all(|line| line.starts_with("Waiting for ")) => {
                format!(
                    "for {}",
                    listed(printable(&node.message).lines().map(|it| it.trim_start_matches("Waiting for ")))
                )
            }
            _ => printable(&node.message).replace('\n', "; "),
        };
        if reason.is_empty() { state.to_string() } else { format!("{state:<8}  {reason}") }
    }
}

struct Walk<'a> {
    drawing: &'a Drawing<'a>,
    with_repeats: bool,
    drawn: BTreeSet<&'a Key>,
    rows: Vec<(String, String)>,
}

impl<'a> Walk<'a> {
    fn add(&mut self, key: &'a Key, branch: &str, indent: &str, expand: bool) {
        let Some(node) = self.drawing.graph.nodes.get(key) else { return };
        let above = if expand || node.needs.is_empty() { "" } else { " ↑" };
        let label = format!("{}{}{}", style(branch).dim(), self.drawing.name(key), style(above).dim());
        self.rows.push((label, truncate_str(&self.drawing.status(node), STATUS_WIDTH, "…").into_owned()));
        if !expand {
            return;
        }
        let mut needs: Vec<&Key> = node.needs.iter().collect();
        if !self.with_repeats {
            needs.retain(|key| self.drawn.insert(key));
        }
        for (index, key) in needs.iter().enumerate() {
            let (fork, line) = if index + 1 == needs.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            let is_first = self.drawn.insert(key) || !self.with_repeats;
            self.add(key, &format!("{indent}{fork}"), &format!("{indent}{line}"), is_first);
        }
    }
}
