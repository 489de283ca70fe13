//! Bounds, patterns, formats, enums and required fields: what is just within passes, and what is just past is
//! refused with the field named.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};

use super::rules::{is_immutable, rules};
use super::schema::{Field, bound, count, object_of, sample, text_of};
use super::{check_each, kinds, namespace};
use crate::harness::{items, text};

/// Values that a field has to take, and those that it has to refuse, each with where and in which words.
#[derive(Default)]
struct Probes {
    within: Vec<Value>,
    past: Vec<(Value, String, &'static str)>,
}

fn probes(field: &Field<'_>) -> Probes {
    let (schema, mut probes) = (field.schema, Probes::default());
    let mut limit = |within: Option<Value>, past: Value, words| {
        probes.within.extend(within);
        probes.past.push((past, field.to_string(), words));
    };
    let text_within = |length| text_of(schema, length).map(Value::from);
    let list = |length| (0..length).map(|n| sample(&schema["items"], n)).collect::<Value>();
    let properties = schema["properties"].as_object().map_or(0, serde_json::Map::len);
    let required: Vec<_> = items(&schema["required"]).iter().map(text).collect();
    let fewest_properties = count(schema, "minProperties").unwrap_or(0);

    if let Some(most) = count(schema, "maxLength") {
        limit(text_within(most), json!("a".repeat(most + 1)), "Too long");
    }
    if let Some(least) = count(schema, "minLength") {
        limit(text_within(least), json!("a".repeat(least - 1)), "should be at least");
    }
    if let Some(most) = bound(schema, "maximum") {
        limit(Some(json!(most)), json!(most + 1), "should be less than or equal to");
    }
    if let Some(least) = bound(schema, "minimum") {
        limit(Some(json!(least)), json!(least - 1), "should be greater than or equal to");
    }
    if let Some(most) = count(schema, "maxItems") {
        limit(Some(list(most)), list(most + 1), "Too many");
    }
    if let Some(least) = count(schema, "minItems") {
        limit(Some(list(least)), list(least - 1), "should have at least");
    }
    // Unknown fields are pruned first, so only known ones can be too many.
    if let Some(most) = count(schema, "maxProperties").filter(|most| *most < properties) {
        limit(Some(object_of(schema, most, 0)), object_of(schema, most + 1, 0), "Too many");
    }
    if fewest_properties > required.len() {
        limit(Some(sample(schema, 0)), object_of(schema, fewest_properties - 1, 0), "should have at least");
    }
    if schema["pattern"].is_string() {
        limit(Some(sample(schema, 0)), json!(",,"), "should match");
    }
    if schema["type"] == "string" && schema["format"].is_string() {
        limit(Some(sample(schema, 0)), json!("neither"), "must be of type");
    }
    if schema["enum"].is_array() {
        limit(None, if schema["type"] == "string" { json!("other") } else { json!(5) }, "Unsupported value");
        probes.within.extend_from_slice(items(&schema["enum"]));
    }
    if schema["x-kubernetes-list-type"].as_str().is_some_and(|it| it != "atomic") {
        let entry = sample(&schema["items"], 0);
        probes.past.push((json!([entry, entry]), format!("{field}[]"), "Duplicate value"));
    }
    for name in &required {
        let mut without = object_of(schema, fewest_properties + 1, 0);
        without.as_object_mut().unwrap().remove(name);
        probes.past.push((without, format!("{field}.{name}"), "Required value"));
    }
    probes
}

#[tokio::test]
async fn each_limit_takes_what_is_within_and_refuses_what_is_past() {
    let namespace = namespace().await;
    // Such as the credentials, which are the same in every kind and need trying in only one.
    let tried_by = RefCell::new(HashMap::new());
    check_each(&kinds(&namespace).await, async |kind| {
        let (starts, mut faults) = (kind.starting_points(), Vec::new());
        for field in kind.fields() {
            let top = field.top().map(|(name, schema)| format!("{name} {schema}"));
            if top.is_some_and(|top| *tried_by.borrow_mut().entry(top).or_insert(kind.name.clone()) != kind.name) {
                continue;
            }
            let (starts, Probes { within, past }) = (field.nearest_first(&starts), probes(&field));
            'values: for value in within {
                let mut refusals = Vec::new();
                for start in &starts {
                    match kind.try_create(&field.set(start, &value)).await {
                        Ok(()) => continue 'values,
                        Err(refusal) => refusals.push(refusal),
                    }
                }
                faults.push(format!("{field} refuses {:.80}: {:?}", value.to_string(), refusals[0]));
            }
            for (value, at, words) in past {
                let answer = kind.try_create(&field.set(&starts[0], &value)).await;
                if !answer.as_ref().is_err_and(|refusal| refusal.says(&at, words)) {
                    faults.push(format!("{at} does not say {words:?} of {:.80}: {answer:?}", value.to_string()));
                }
            }
        }
        faults
    })
    .await;
}

/// A field's limits, in the notation of `orc-limits.txt`.
fn describe(field: &Field<'_>, spec: &Value) -> BTreeSet<String> {
    let (schema, mut words) = (field.schema, BTreeSet::new());
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let joined = |list: &Value| items(list).iter().map(plain).collect::<Vec<_>>().join("|");
    for (word, least, most) in [
        ("len", "minLength", "maxLength"),
        ("range", "minimum", "maximum"),
        ("items", "minItems", "maxItems"),
        ("props", "minProperties", "maxProperties"),
    ] {
        let [least, most] =
            [least, most].map(|keyword| bound(schema, keyword).map(|it| it.to_string()).unwrap_or_default());
        words.extend((!least.is_empty() || !most.is_empty()).then(|| format!("{word}={least}..{most}")));
    }
    words.extend(schema.get("default").map(|it| format!("default={it}")));
    words.extend(schema.get("enum").map(|it| format!("enum={}", joined(it))));
    words.extend(schema.get("pattern").map(|it| format!("pattern={}", plain(it))));
    words.extend(schema.get("format").filter(|it| *it != "int32").map(|it| format!("format={}", plain(it))));
    words.extend((schema["x-kubernetes-list-type"] == "set").then(|| "list=set".into()));
    words.extend(schema.get("x-kubernetes-list-map-keys").map(|it| format!("list=map({})", joined(it))));
    let mut immutable = is_immutable(schema);
    if let Some((parent, name)) = field.parent(spec) {
        words.extend(items(&parent["required"]).contains(&json!(name)).then(|| "required".into()));
        // Unless the object opts in to a change.
        let holds_it =
            |rule: &Value| rule["fieldPath"] == format!(".{name}") && rule["message"] == format!("{name} is immutable");
        immutable |= rules(parent).iter().any(holds_it);
    }
    words.extend(immutable.then(|| "immutable".into()));
    words
}

/// The other tests take their limits from the CRDs, so this one says that those are the right ones.
#[tokio::test]
async fn the_limits_are_orcs() {
    let mut orcs: BTreeMap<&str, BTreeMap<String, BTreeSet<String>>> = BTreeMap::new();
    for line in include_str!("orc-limits.txt").lines().filter(|line| !line.starts_with('#')) {
        let (line, pattern) = line.find(" pattern=").map_or((line, ""), |at| line.split_at(at));
        let mut words = line.split(' ').chain(pattern.get(1..));
        let (kind, path) = (words.next().unwrap(), words.next().unwrap());
        orcs.entry(kind).or_default().insert(format!("spec.{path}"), words.map(String::from).collect());
    }
    let namespace = namespace().await;
    check_each(&kinds(&namespace).await, async |kind| {
        let ours: BTreeMap<_, _> = kind.fields().iter().map(|it| (it.to_string(), describe(it, kind.schema))).collect();
        let mut theirs = orcs["*"].clone();
        theirs.retain(|path, _| ours.contains_key(path));
        theirs.extend(orcs[&*kind.name].clone());
        theirs.retain(|path, limits| ours.get(path) != Some(limits));
        theirs.iter().map(|(path, limits)| format!("{path} has {:?}, and not {limits:?}", ours.get(path))).collect()
    })
    .await;
}
