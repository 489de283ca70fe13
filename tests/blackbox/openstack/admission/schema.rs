//! Walks a schema, and makes values that fit it.

use std::fmt;

use serde_json::{Value, json};

use crate::harness::{items, text};

const ITEM: &str = "[]";

/// A place under `spec`. The first entry of a list stands for all.
#[derive(Clone)]
pub struct Field<'a> {
    /// Each step from `spec`, with the schema that it leads to.
    steps: Vec<(&'a str, &'a Value)>,
    pub schema: &'a Value,
}

impl<'a> Field<'a> {
    pub fn all(spec: &'a Value) -> Vec<Self> {
        let mut all = vec![Self { steps: Vec::new(), schema: spec }];
        let mut next = 0;
        while let Some(parent) = all.get(next).cloned() {
            let properties = parent.schema["properties"].as_object().into_iter().flatten();
            let entry = parent.schema.get("items").map(|schema| (ITEM, schema));
            for step in properties.map(|(name, schema)| (name.as_str(), schema)).chain(entry) {
                all.push(Self { steps: [&parent.steps[..], &[step]].concat(), schema: step.1 });
            }
            next += 1;
        }
        all
    }

    /// The field of `spec` that this one is part of, with its schema.
    pub fn top(&self) -> Option<(&'a str, &'a Value)> {
        self.steps.first().copied()
    }

    /// The schema of what holds this field, and the field's name there.
    pub fn parent(&self, spec: &'a Value) -> Option<(&'a Value, &'a str)> {
        let (&(name, _), above) = self.steps.split_last()?;
        Some((above.last().map_or(spec, |step| step.1), name))
    }

    /// The specs, those that have more of the way to this field first.
    pub fn nearest_first(&self, specs: &[Value]) -> Vec<Value> {
        let depth = |spec: &Value| {
            let inner = |at: &mut &Value, step| {
                *at = if step == ITEM { at.get(0) } else { at.get(step) }?;
                Some(())
            };
            self.steps.iter().map(|step| step.0).scan(spec, inner).count()
        };
        let mut specs = specs.to_vec();
        specs.sort_by_key(|spec| std::cmp::Reverse(depth(spec)));
        specs
    }

    /// The field's value in a spec, which gains whatever is missing on the way.
    pub fn reach<'s>(&self, spec: &'s mut Value) -> &'s mut Value {
        self.steps.iter().fold(spec, |at, &(step, schema)| {
            let inner = if step == ITEM { &mut at[0] } else { &mut at[step] };
            if inner.is_null() {
                *inner = sample(schema, 0);
            }
            inner
        })
    }

    pub fn set(&self, spec: &Value, value: &Value) -> Value {
        let mut spec = spec.clone();
        *self.reach(&mut spec) = value.clone();
        spec
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("spec")?;
        self.steps.iter().try_for_each(|&(step, _)| write!(f, "{}{step}", if step == ITEM { "" } else { "." }))
    }
}

/// A bound. Those on numbers come as floats.
pub fn bound(schema: &Value, keyword: &str) -> Option<i64> {
    schema.get(keyword).map(|bound| bound.to_string().trim_end_matches(".0").parse().unwrap())
}

pub fn count(schema: &Value, keyword: &str) -> Option<usize> {
    bound(schema, keyword).map(|count| count.try_into().unwrap())
}

/// A small value that fits. Texts and numbers differ for each `n`.
pub fn sample(schema: &Value, n: usize) -> Value {
    if let Some(first) = items(&schema["enum"]).first() {
        return first.clone();
    }
    match (&*text(&schema["type"]), schema["format"].as_str()) {
        ("boolean", _) => json!(n % 2 == 1),
        ("integer", _) => json!(bound(schema, "minimum").unwrap_or(0) + i64::try_from(n).unwrap()),
        ("array", _) => json!([sample(&schema["items"], n)]),
        ("object", _) => object_of(schema, count(schema, "minProperties").unwrap_or(0), n),
        (_, Some("uuid")) => json!(format!("00000000-0000-4000-8000-{n:012}")),
        (_, Some("cidr")) => json!(format!("10.0.{}.0/24", n % 256)),
        (_, Some("uri")) => json!(format!("http://images.test/{n}")),
        (_, Some("date-time")) => json!(format!("{}-01-01T00:00:00Z", 2100 + n)),
        _ if is_duration(schema) => json!(format!("{n}s")),
        _ => json!(format!("a{n}")),
    }
}

/// An object with its required fields, and with further ones until it has `size`.
pub fn object_of(schema: &Value, size: usize, n: usize) -> Value {
    let mut names: Vec<_> = items(&schema["required"]).iter().map(text).collect();
    if names == ["sourceType"] {
        // A block device's first type of source needs this by a rule.
        names.push("volumeRef".into());
    }
    for name in schema["properties"].as_object().into_iter().flat_map(|all| all.keys()) {
        if names.len() < size && !names.contains(name) {
            names.push(name.clone());
        }
    }
    Value::Object(names.iter().map(|name| (name.clone(), sample(&schema["properties"][name], n))).collect())
}

fn is_duration(schema: &Value) -> bool {
    schema["pattern"].as_str().is_some_and(|pattern| pattern.contains("|ms|s|m|h)"))
}

/// A text of this length that fits in every other way, if there is one.
pub fn text_of(schema: &Value, length: usize) -> Option<String> {
    let text = match schema["format"].as_str() {
        Some("uri") => format!("{:a<length$}", "http://images.test/"),
        Some("cidr") => "0000:0000:0000:0000:0000:ffff:255.255.255.255/128".into(),
        Some(_) => text(&sample(schema, 0)),
        None if schema["enum"].is_array() => return None,
        None if is_duration(schema) => "1s".repeat(length / 2),
        None => "a".repeat(length),
    };
    (text.len() == length).then_some(text)
}

/// Another value that fits, unless the schema allows only one.
pub fn other_than(schema: &Value, value: &Value) -> Option<Value> {
    match value {
        Value::Array(entries) => Some(json!([other_than(&schema["items"], &entries[0])?])),
        Value::Object(fields) => {
            let properties = schema["properties"].as_object()?;
            let changed = fields.iter().find_map(|(name, it)| Some((name, other_than(&properties[name], it)?)));
            let absent = properties.iter().find(|(name, _)| !fields.contains_key(*name));
            let (name, inner) = changed.or_else(|| absent.map(|(name, schema)| (name, sample(schema, 0))))?;
            let mut other = value.clone();
            other[name] = inner;
            Some(other)
        }
        _ if schema["enum"].is_array() => items(&schema["enum"]).iter().find(|it| *it != value).cloned(),
        _ => (0..2).map(|n| sample(schema, n)).find(|it| it != value),
    }
}
