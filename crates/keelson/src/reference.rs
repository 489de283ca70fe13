//! The CRD reference, written from the schemas so that it cannot fall behind them.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use serde_json::Value;

const INTRODUCTION: &str = "# CRD reference

`make generate` writes this page from the types. A field that a group's first kind has already shown under
`spec` or `status` is not repeated, apart from `resource` and `import.filter`, which are each kind's own.
";

pub fn markdown(crds: &[Value]) -> Result<String, fmt::Error> {
    let mut page = INTRODUCTION.to_owned();
    let mut shown = BTreeSet::new();
    let mut last_group = "";
    for crd in crds {
        let (group, version) = (text(&crd["spec"]["group"]), &crd["spec"]["versions"][0]);
        if std::mem::replace(&mut last_group, group) != group {
            writeln!(page, "\n## {group}/{}\n", text(&version["name"]))?;
            let kinds =
                crds.iter().filter(|it| it["spec"]["group"] == group).map(|it| text(&it["spec"]["names"]["kind"]));
            writeln!(
                page,
                "{}",
                kinds.map(|kind| format!("[{kind}](#{})", kind.to_lowercase())).collect::<Vec<_>>().join(", ")
            )?;
            shown.clear();
        }
        let schema = &version["schema"]["openAPIV3Schema"];
        writeln!(page, "\n### {}\n\n{}\n", text(&crd["spec"]["names"]["kind"]), text(&schema["description"]))?;
        writeln!(page, "| Field | Type | Limits | Description |\n|---|---|---|---|")?;
        let mut rows = Vec::new();
        for part in ["spec", "status"] {
            collect(&schema["properties"][part], part, false, &mut rows);
        }
        let is_own = |row: &str| {
            ["| `spec.resource", "| `spec.import.filter", "| `status.resource."].iter().any(|it| row.starts_with(it))
        };
        for row in rows.into_iter().filter(|row| is_own(row) || shown.insert(row.clone())) {
            writeln!(page, "{row}")?;
        }
    }
    Ok(page)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn collect(schema: &Value, path: &str, required: bool, rows: &mut Vec<String>) {
    let (item, suffix) = schema.get("items").map_or((schema, ""), |item| (item, "[]"));
    let kind =
        if schema.get("additionalProperties").is_some() { "map" } else { item["type"].as_str().unwrap_or("quantity") };
    let mut limits: Vec<String> = required.then(|| "required".to_owned()).into_iter().chain(limits(schema)).collect();
    if !suffix.is_empty() {
        limits.extend(self::limits(item).map(|limit| format!("each: {limit}")));
    }
    let cells =
        [format!("`{path}`"), format!("{kind}{suffix}"), limits.join("; "), text(&schema["description"]).into()];
    rows.push(format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")));
    for (name, field) in item["properties"].as_object().into_iter().flatten() {
        let required = item["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
        collect(field, &format!("{path}{suffix}.{name}"), required, rows);
    }
}

fn limits(schema: &Value) -> impl Iterator<Item = String> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let bounds =
        [("minimum", "maximum", ""), ("minLength", "maxLength", " characters"), ("minItems", "maxItems", " items")];
    let ranges = bounds.into_iter().filter_map(|(low, high, unit)| match (schema.get(low), schema.get(high)) {
        (Some(low), Some(high)) => Some(format!("{low} to {high}{unit}")),
        (Some(low), None) => Some(format!("at least {low}{unit}")),
        (None, Some(high)) => Some(format!("at most {high}{unit}")),
        (None, None) => None,
    });
    let choices = schema["enum"]
        .as_array()
        .map(|all| all.iter().map(|it| format!("`{}`", plain(it))).collect::<Vec<_>>().join(", "));
    let default = schema.get("default").map(|default| format!("default `{}`", plain(default)));
    let rules = schema["x-kubernetes-validations"].as_array().into_iter().flatten();
    let rules = rules
        .map(|rule| if rule["rule"] == "self == oldSelf" { "immutable" } else { text(&rule["message"]) }.to_owned());
    choices.into_iter().chain(default).chain(ranges).chain(rules)
}
