//! Following the graph as it changes.

use std::time::Duration;

use anyhow::bail;
use console::{Term, truncate_str};
use tokio::time::{Instant, timeout, timeout_at};

use super::graph::Graph;
use super::state::State;
use super::text::Drawing;
use super::{Args, Format, export};
use crate::cli::Inventory;
use crate::cli::terminal::{self, counted};

/// Changes come in bursts, and one picture serves for each.
const BURST: Duration = Duration::from_millis(100);

pub async fn follow(args: &Args, mut inventory: Inventory, view: impl Fn(&Inventory) -> Graph) -> anyhow::Result<()> {
    let began = Instant::now();
    let mut screen = Screen { format: args.output, terminal: Term::buffered_stdout(), began, shown: None, height: 0 };
    loop {
        let graph = view(&inventory);
        if args.until_ready && graph.unready() == 0 {
            return screen.finish(&graph);
        }
        screen.show(&graph)?;
        let left = args.timeout.map_or(Duration::MAX, |limit| limit.saturating_sub(began.elapsed()));
        match timeout(left, inventory.follow()).await {
            Ok(followed) if !left.is_zero() => followed?,
            _ => {
                screen.finish(&graph)?;
                bail!("timed out, with {} not ready", counted(graph.unready(), "object"));
            }
        }
        let end = Instant::now() + BURST;
        while let Ok(followed) = timeout_at(end, inventory.follow()).await {
            followed?;
        }
    }
}

struct Screen {
    format: Format,
    terminal: Term,
    began: Instant,
    shown: Option<Graph>,
    /// The lines to erase before drawing again.
    height: usize,
}

impl Screen {
    fn show(&mut self, graph: &Graph) -> anyhow::Result<()> {
        if self.shown.as_ref() == Some(graph) {
            return Ok(());
        }
        let lines = match self.format {
            Format::Json => vec![export::json(graph).to_string()],
            _ if self.terminal.is_term() => self.redraw(graph)?,
            _ => self.news(graph),
        };
        // Unlike other output, this has to end when its reader does.
        lines.iter().try_for_each(|line| self.terminal.write_line(line))?;
        self.terminal.flush()?;
        self.shown = Some(graph.clone());
        Ok(())
    }

    /// Lines that neither wrap nor scroll, or they could not be erased.
    fn redraw(&mut self, graph: &Graph) -> anyhow::Result<Vec<String>> {
        let (rows, columns) = self.terminal.size();
        let lines = if graph.nodes.is_empty() {
            vec!["No objects.".into()]
        } else {
            Drawing::of(graph).within(usize::from(rows).saturating_sub(1))
        };
        self.terminal.clear_last_lines(std::mem::replace(&mut self.height, lines.len()))?;
        Ok(lines.iter().map(|line| truncate_str(line, columns.into(), "…").into_owned()).collect())
    }

    /// For a log: a line for each object that has changed.
    fn news(&self, graph: &Graph) -> Vec<String> {
        let nothing = Graph::default();
        let before = self.shown.as_ref().unwrap_or(&nothing);
        let (now, then) = (Drawing::of(graph), Drawing::of(before));
        let statuses = graph.nodes.iter().map(|(key, node)| (key, now.status(node)));
        let changed =
            statuses.filter(|(key, status)| before.nodes.get(*key).is_none_or(|it| then.status(it) != *status));
        let gone =
            before.nodes.iter().filter(|(key, node)| node.state == State::Deleting && !graph.nodes.contains_key(*key));
        let news = changed.map(|(key, status)| (now.name(key), status));
        let news = news.chain(gone.map(|(key, _)| (then.name(key), "Gone".into())));
        news.map(|(name, status)| format!("{:>4}s  {name:<32}  {status}", self.began.elapsed().as_secs())).collect()
    }

    /// Leaves the whole of the last picture.
    fn finish(&mut self, graph: &Graph) -> anyhow::Result<()> {
        self.show(graph)?;
        if self.format == Format::Json || graph.nodes.is_empty() {
            return Ok(());
        }
        if self.terminal.is_term() {
            self.terminal.clear_last_lines(self.height)?;
        } else {
            self.terminal.write_line("")?;
        }
        self.terminal.flush()?;
        Ok(terminal::print(&(Drawing::of(graph).whole().join("\n") + "\n"))?)
    }
}
