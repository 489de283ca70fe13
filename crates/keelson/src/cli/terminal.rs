//! Output for people. Results go to standard output, and warnings and progress to standard error.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use console::style;
use indicatif::{ProgressBar, ProgressStyle};
use keelson_engine::Key;

const NAMES_LISTED: usize = 5;

/// Colour is on for a terminal or with `CLICOLOR_FORCE`, and `NO_COLOR` overrules both.
pub fn choose_colours() {
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
}

/// A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(print(&(serde_json::to_string_pretty(value)? + "\n"))?)
}

pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "{} {}", style("Warning:").for_stderr().yellow().bold(), printable(message));
}

pub fn fail(error: &anyhow::Error) {
    let message = format!("{error:#}");
    let _ = writeln!(io::stderr(), "{} {}", style("Error:").for_stderr().red().bold(), printable(&message));
}

/// Text from a cloud or a file, without the characters that would command a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() && character != '\n' { ' ' } else { character }).collect()
}

/// A spinner with a count, drawn only on a terminal, and erased when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(doing: impl Into<Cow<'static, str>>) -> Self {
        let bar = ProgressBar::new_spinner().with_prefix(doing);
        if let Ok(style) = ProgressStyle::with_template("{spinner:.cyan} {prefix} {wide_msg:.dim}") {
            bar.set_style(style);
        }
        bar.enable_steady_tick(Duration::from_millis(100));
        Self(bar)
    }

    pub fn count(&self, done: usize, total: usize) {
        self.0.set_message(format!("{done}/{total}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// `1 object` or `2 objects`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`. A long list ends in `and 7 more`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > NAMES_LISTED + 1 {
        let more = items.drain(NAMES_LISTED..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, first @ [_, ..])) => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// Names objects as `Kind/name`, or as `Kind/namespace/name` where several namespaces are shown.
#[derive(Clone, Copy)]
pub struct Naming {
    with_namespace: bool,
}

impl Naming {
    pub fn among<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Self {
        let mut namespaces = keys.into_iter().map(|key| &key.namespace);
        let first = namespaces.next();
        Self { with_namespace: namespaces.any(|namespace| Some(namespace) != first) }
    }

    pub fn of(self, key: &Key) -> String {
        let name = if self.with_namespace { key.to_string() } else { format!("{}/{}", key.kind.kind, key.name) };
        printable(&name).replace('\n', " ")
    }

    pub fn list<'a>(self, keys: impl IntoIterator<Item = &'a Key>) -> String {
        listed(keys.into_iter().map(|key| self.of(key)))
    }
}

/// An object's name in JSON output.
pub fn identify(key: &Key) -> serde_json::Value {
    serde_json::json!({"group": key.kind.group, "kind": key.kind.kind, "namespace": key.namespace, "name": key.name})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_as_a_sentence_and_stays_short() {
        assert_eq!([0, 1, 2, 3].map(|count| listed(0..count)), ["", "0", "0 and 1", "0, 1 and 2"]);
        assert_eq!([6, 7].map(|count| listed(0..count)), ["0, 1, 2, 3, 4 and 5", "0, 1, 2, 3, 4 and 2 more"]);
    }

    #[test]
    fn outside_text_cannot_command_the_terminal() {
        assert_eq!(printable("a\u{1b}[2Jb\r\nc"), "a [2Jb \nc");
    }
}
