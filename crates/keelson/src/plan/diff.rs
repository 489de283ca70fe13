//! A change to a field, as lines short enough to read.

use keelson_engine::preview::is_unknown;
use serde_json::Value;

use super::report::UNKNOWN;
use super::secrecy::SENSITIVE;

/// A longer value is broken up.
const WIDTH: usize = 100;

pub struct Line<'a> {
    pub path: String,
    pub from: &'a Value,
    pub to: &'a Value,
}

pub fn lines<'a>(path: &str, from: &'a Value, to: &'a Value) -> Vec<Line<'a>> {
    let whole = || vec![Line { path: path.to_owned(), from, to }];
    let is_short = show(from).len() + show(to).len() <= WIDTH;
    match (from, to) {
        (Value::Object(_) | Value::Null, Value::Object(_)) | (Value::Object(_), Value::Null) => {
            let names = [from, to].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
            let mut names: Vec<_> = names.filter(|name| from[name] != to[name]).collect();
            names.sort();
            names.dedup();
            // An item of a list is easier to tell from the next if it has one line.
            if names.is_empty() || (is_short && path.ends_with(']')) {
                return whole();
            }
            names.into_iter().flat_map(|name| lines(&format!("{path}.{name}"), &from[name], &to[name])).collect()
        }
        (Value::Null, Value::Array(items)) if !is_short => {
            items.iter().enumerate().flat_map(|(index, item)| lines(&format!("{path}[{index}]"), from, item)).collect()
        }
        (Value::Array(before), Value::Array(after)) if !is_short => {
            let line = |from, to| Line { path: format!("{path}[]"), from, to };
            let removed = before.iter().filter(|item| !after.contains(item)).map(|item| line(item, &Value::Null));
            let added = after.iter().filter(|item| !before.contains(item)).map(|item| line(&Value::Null, item));
            Some(removed.chain(added).collect::<Vec<_>>()).filter(|lines| !lines.is_empty()).unwrap_or_else(whole)
        }
        _ => whole(),
    }
}

/// On one line, with text in quotes.
pub fn show(value: &Value) -> String {
    match value {
        Value::String(text) if is_unknown(text) => UNKNOWN.into(),
        Value::String(text) if text == UNKNOWN || text == SENSITIVE => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let fields = fields.iter().filter(|(_, field)| !field.is_null());
            format!(
                "{{{}}}",
                fields.map(|(name, field)| format!("{name} = {}", show(field))).collect::<Vec<_>>().join(", ")
            )
        }
        scalar => scalar.to_string(),
    }
}

/// Every text in a value, with the name of the field that holds it.
pub fn texts<'a>(name: &'a str, value: &'a Value) -> Vec<(&'a str, &'a str)> {
    match value {
        Value::String(text) => vec![(name, text)],
        Value::Array(items) => items.iter().flat_map(|item| texts(name, item)).collect(),
        Value::Object(fields) => fields.iter().flat_map(|(name, field)| texts(name, field)).collect(),
        _ => Vec::new(),
    }
}
