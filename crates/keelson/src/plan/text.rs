//! A plan, for people.

use std::fmt::{self, Write};

use console::{Style, measure_text_width, style};
use keelson_engine::preview::Action;

use super::diff::{self, Line, show};
use super::report::{Entry, Report};
use crate::cli::terminal::{Naming, counted, printable};

pub fn render(report: &Report) -> Result<String, fmt::Error> {
    let naming = Naming::among(report.entries.iter().map(|entry| &entry.key));
    let mut page = Page { report, naming, text: String::new() };
    let is = |entry: &Entry, action| entry.action == Some(action);
    page.section("Keelson would look these up, and not own them:", |entry| is(entry, Action::Read))?;
    page.changes()?;
    page.section("These objects would go, and the cloud would keep what it has:", |entry| is(entry, Action::Keep))?;
    page.section("Keelson would leave these as they are:", |entry| {
        is(entry, Action::Skip) || (is(entry, Action::Unchanged) && !entry.messages.is_empty())
    })?;
    page.section("These cannot go ahead:", Entry::is_stuck)?;
    page.summary()?;
    Ok(page.text)
}

struct Page<'a> {
    report: &'a Report,
    naming: Naming,
    text: String,
}

/// The sign, the colour and the words of an action.
fn look(entry: &Entry) -> (&'static str, Style, &'static str) {
    let style = Style::new();
    match entry.action {
        Some(Action::Create) if entry.drift => ("+", style.green(), " is gone, and will be created again"),
        Some(Action::Create) => ("+", style.green(), " will be created"),
        Some(Action::Update) if entry.drift => ("~", style.yellow(), " has drifted, and will be put back"),
        Some(Action::Update) => ("~", style.yellow(), " will be updated in place"),
        Some(Action::Adopt) if entry.changes.is_empty() => (">", style.cyan(), " will be adopted"),
        Some(Action::Adopt) => (">", style.cyan(), " will be adopted and updated"),
        Some(Action::Read) if entry.id.is_none() => ("<", style.cyan(), " will be known after apply"),
        Some(Action::Read) => ("<", style.cyan(), ""),
        Some(Action::Delete) => ("-", style.red(), " will be destroyed"),
        Some(Action::Keep | Action::Unchanged | Action::Skip) => ("=", style.dim(), ""),
        Some(Action::Blocked) => ("!", style.red(), " is blocked"),
        Some(Action::Waiting) => ("?", style.magenta(), " would keep waiting"),
        Some(Action::Failed) => ("!", style.red(), " has an error"),
        None => ("!", style.red(), " is refused by the API server"),
    }
}

impl Page<'_> {
    fn section(&mut self, title: &str, belongs: impl Fn(&Entry) -> bool) -> fmt::Result {
        let entries: Vec<&Entry> = self.report.entries.iter().filter(|entry| belongs(entry)).collect();
        if entries.is_empty() {
            return Ok(());
        }
        writeln!(self.text, "{title}\n")?;
        self.entries(&entries)
    }

    fn changes(&mut self) -> fmt::Result {
        let changing: Vec<&Entry> = self.report.entries.iter().filter(|entry| entry.step.is_some()).collect();
        let steps: Vec<_> = changing.chunk_by(|a, b| a.step == b.step).collect();
        match steps.len() {
            0 => return Ok(()),
            1 => writeln!(self.text, "Keelson would make these changes:\n")?,
            count => writeln!(self.text, "Keelson would make these changes, in {count} steps:\n")?,
        }
        for (index, entries) in steps.iter().enumerate() {
            if steps.len() > 1 {
                writeln!(self.text, "{}", style(format_args!("Step {}", index + 1)).bold())?;
            }
            self.entries(entries)?;
        }
        Ok(())
    }

    /// Entries of one line stand together, and the others apart.
    fn entries(&mut self, entries: &[&Entry]) -> fmt::Result {
        let blocks = entries.iter().map(|entry| self.entry(entry)).collect::<Result<Vec<_>, _>>()?;
        let is_brief = |block: &String| block.lines().count() == 1;
        for group in blocks.chunk_by(|a, b| is_brief(a) && is_brief(b)) {
            writeln!(self.text, "{}", group.concat())?;
        }
        Ok(())
    }

    fn entry(&self, entry: &Entry) -> Result<String, fmt::Error> {
        let (sign, colour, words) = look(entry);
        let mut text = format!("  {} {}{words}", colour.apply_to(sign), style(self.naming.of(&entry.key)).bold());
        if let Some(aside) = entry.place.as_ref().filter(|_| entry.is_stuck()).or(entry.id.as_ref()) {
            write!(text, "  {}", style(printable(&format!("[{aside}]"))).dim())?;
        }
        text.push('\n');
        let lines: Vec<Line<'_>> =
            entry.changes.iter().flat_map(|it| diff::lines(&it.name, &it.from, &it.to)).collect();
        let width = lines.iter().map(|line| measure_text_width(&line.path)).max().unwrap_or_default();
        for line in &lines {
            let (from, to) = (printable(&show(line.from)), printable(&show(line.to)));
            let (sign, value) = match (line.from.is_null(), line.to.is_null()) {
                (true, _) => (style("+").green(), to),
                (false, true) => (style("-").red(), from),
                (false, false) => (style("~").yellow(), format!("{from} {} {to}", style("->").yellow())),
            };
            let padding = " ".repeat(width - measure_text_width(&line.path));
            write!(text, "      {sign} {}{padding} = {value}", printable(&line.path))?;
            match self.comment(entry, line) {
                Some(comment) => writeln!(text, "  {}", style(format!("# {comment}")).dim())?,
                None => text.push('\n'),
            }
        }
        if !entry.used_by.is_empty() {
            writeln!(text, "      It is still used by {}", self.naming.list(&entry.used_by))?;
        }
        for line in entry.messages.iter().flat_map(|message| message.lines()) {
            writeln!(text, "      {}", printable(line))?;
        }
        Ok(text)
    }

    /// Names the objects behind the IDs on a line, or says that a reference has no ID yet.
    fn comment(&self, entry: &Entry, line: &Line<'_>) -> Option<String> {
        let texts = [diff::texts(&line.path, line.from), diff::texts(&line.path, line.to)].concat();
        // An ID that users choose, such as a name, would match by chance.
        let ids = texts.iter().filter(|(_, text)| uuid::Uuid::try_parse(text).is_ok());
        let mut named = Vec::new();
        for key in ids.filter_map(|(_, id)| self.report.names.get(*id)) {
            if *key != entry.key && !named.contains(&key) {
                named.push(key);
            }
        }
        let refers_to_new = |(field, name): &(&str, &str)| {
            let field = field.to_lowercase();
            entry.after.iter().any(|it| *it.name == **name && field.contains(&(it.kind.kind.to_lowercase() + "ref")))
        };
        if named.is_empty() {
            texts.iter().any(refers_to_new).then(|| "ID known after apply".into())
        } else {
            Some(self.naming.list(named))
        }
    }

    fn summary(&mut self) -> fmt::Result {
        let entries = &self.report.entries;
        let count = |action| entries.iter().filter(|entry| entry.action == action).count();
        let parts = [
            (Some(Action::Create), "to create"),
            (Some(Action::Adopt), "to adopt"),
            (Some(Action::Update), "to update"),
            (Some(Action::Delete), "to destroy"),
            (Some(Action::Keep), "to keep"),
            (Some(Action::Read), "to look up"),
            (Some(Action::Unchanged), "unchanged"),
            (Some(Action::Skip), "skipped"),
            (Some(Action::Blocked), "blocked"),
            (Some(Action::Waiting), "waiting"),
            (Some(Action::Failed), "in error"),
            (None, "refused"),
        ];
        let parts = parts.map(|(action, words)| (count(action), words));
        let parts: Vec<_> =
            parts.iter().filter(|it| it.0 > 0).map(|(count, words)| format!("{count} {words}")).collect();
        if entries.iter().any(|entry| entry.drift) {
            writeln!(self.text, "Drift is repaired at an object's next resync, or when its spec changes.\n")?;
        }
        let no_changes = style("No changes.").green().bold();
        match self.report.exit_status() {
            0 if entries.is_empty() && self.report.deleting => {
                writeln!(self.text, "{no_changes} There is nothing to delete.")
            }
            0 if entries.is_empty() => writeln!(self.text, "{no_changes}"),
            0 if count(Some(Action::Unchanged)) == entries.len() => {
                writeln!(self.text, "{no_changes} The cloud matches {}.", counted(entries.len(), "object"))
            }
            0 => writeln!(self.text, "{no_changes} {}.", parts.join(", ")),
            _ => writeln!(self.text, "{} {}.", style("Plan:").bold(), parts.join(", ")),
        }
    }
}
