//! Rewrites what schemars produces as the structural schema that Kubernetes asks for.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::add_rule;

pub(super) const IMMUTABLE: &str = "x-keelson-immutable";

/// The schema of what users write.
pub fn input_schema<T: JsonSchema>() -> Value {
    generate::<T>(SchemaSettings::draft07().for_deserialize(), false)
}

/// The schema of what the operator writes. Nothing in it is required or bounded.
pub fn output_schema<T: JsonSchema>() -> Value {
    generate::<T>(SchemaSettings::draft07().for_serialize(), true)
}

fn generate<T: JsonSchema>(mut settings: SchemaSettings, output: bool) -> Value {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    normalize(&mut schema, "resource", output);
    schema
}

fn normalize(schema: &mut Value, name: &str, output: bool) {
    let Some(node) = schema.as_object_mut() else { return };
    drop_null(node);
    node.remove("title");
    // `#[serde(default)]` on a list says nothing that its absence does not.
    if output || node.get("default").is_some_and(|default| default.is_null() || *default == json!([])) {
        node.remove("default");
    }
    if output {
        node.retain(|keyword, _| !matches!(keyword.as_str(), "required" | "minLength" | "maxLength"));
    }
    if let Some(Value::String(text)) = node.get_mut("description") {
        *text = text.replace('\n', " ");
    }
    if node.get("type").is_some_and(|kind| kind == "array") {
        node.entry("x-kubernetes-list-type").or_insert("atomic".into());
    }
    for (field, child) in node.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        normalize(child, field, output);
    }
    for nested in ["items", "additionalProperties"] {
        node.get_mut(nested).into_iter().for_each(|child| normalize(child, name, output));
    }
    if node.remove(IMMUTABLE).is_some() {
        add_rule(schema, "self == oldSelf", &format!("{name} is immutable"));
    }
}

/// In a CRD an `Option` is a field that is not required, and not one that may be null.
fn drop_null(node: &mut Map<String, Value>) {
    if let Some(Value::Array(choices)) = node.remove("anyOf") {
        let inner = choices.into_iter().filter(|choice| choice["type"] != "null");
        for (keyword, value) in inner.filter_map(|choice| choice.as_object().cloned()).flatten() {
            node.entry(keyword).or_insert(value);
        }
    }
    if let Some(kind) = node.get("type").and_then(|kinds| kinds.as_array()?.iter().find(|kind| *kind != "null")) {
        node.insert("type".into(), kind.clone());
    }
    if let Some(Value::Array(values)) = node.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Ref, immutable, set};

    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only the schema is used")]
    struct Sample {
        /// Two
        /// lines.
        #[schemars(transform = immutable)]
        project: Option<Ref>,
        #[serde(default)]
        #[schemars(transform = set)]
        tags: Vec<bool>,
    }

    #[test]
    fn options_defaults_and_markers_become_structural() {
        let expected = json!({"type": "object", "properties": {
            "project": {
                "type": "string", "description": "Two lines.", "minLength": 1, "maxLength": 253,
                "x-kubernetes-validations": [{"rule": "self == oldSelf", "message": "project is immutable"}],
            },
            "tags": {"type": "array", "items": {"type": "boolean"}, "x-kubernetes-list-type": "set"},
        }});
        assert_eq!(input_schema::<Sample>(), expected);
    }
}
