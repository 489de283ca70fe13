//! Cuts a value down to what a schema knows, and checks it as far as that can be done without an API server.

use regex::Regex;
use serde_json::Value;

const UUID: &str = "^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$";

/// Drops unknown fields, empty ones and defaults. The error names a field that the API server would refuse.
pub fn fit(value: &mut Value, schema: &Value, path: &str) -> Result<(), String> {
    match value {
        Value::Object(fields) if schema["properties"].is_object() => {
            let required: Vec<_> =
                schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
            for (name, mut field) in std::mem::take(fields) {
                let (schema, is_required) = (&schema["properties"][&name], required.contains(&&*name));
                if schema.is_null() || field.is_null() || (is_empty(&field) && !is_required) {
                    continue;
                }
                fit(&mut field, schema, format!("{path}.{name}").trim_start_matches('.'))?;
                if is_required || field != schema["default"] {
                    fields.insert(name, field);
                }
            }
            match required.iter().find(|name| !fields.contains_key(**name)) {
                Some(name) => Err(format!("it has no {}", format!("{path}.{name}").trim_start_matches('.'))),
                None => Ok(()),
            }
        }
        Value::Array(items) => {
            items.iter_mut().try_for_each(|item| fit(item, &schema["items"], path))?;
            within(items.len().into(), schema, ["minItems", "maxItems"])
                .then_some(())
                .ok_or_else(|| format!("it has {} {path}, which the schema does not allow", items.len()))
        }
        _ if is_allowed(value, schema) => Ok(()),
        _ => Err(format!("its {path} is {value}, which the schema does not allow")),
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_empty),
        other => other.is_null(),
    }
}

fn is_allowed(value: &Value, schema: &Value) -> bool {
    let pattern = if schema["format"] == "uuid" { Some(UUID) } else { schema["pattern"].as_str() };
    let matches = |text| pattern.and_then(|it| Regex::new(it).ok()).is_none_or(|it| it.is_match(text));
    schema["enum"].as_array().is_none_or(|allowed| allowed.contains(value))
        && match value {
            Value::String(text) => {
                within(text.chars().count().into(), schema, ["minLength", "maxLength"]) && matches(text)
            }
            Value::Number(number) => within(number.clone(), schema, ["minimum", "maximum"]),
            _ => true,
        }
}

#[expect(clippy::needless_pass_by_value, reason = "callers convert to it")]
fn within(number: serde_json::Number, schema: &Value, [least, most]: [&str; 2]) -> bool {
    let number = number.as_f64().unwrap_or_default();
    schema[least].as_f64().is_none_or(|least| number >= least)
        && schema[most].as_f64().is_none_or(|most| number <= most)
}

/// The value as the API server would store it.
pub fn with_defaults(value: &Value, schema: &Value) -> Value {
    match (value, schema["properties"].as_object()) {
        (Value::Object(fields), Some(properties)) => {
            let field = |(name, schema): (&String, &Value)| {
                Some((name.clone(), with_defaults(fields.get(name).or(schema.get("default"))?, schema)))
            };
            Value::Object(properties.iter().filter_map(field).collect())
        }
        (Value::Array(items), _) => items.iter().map(|item| with_defaults(item, &schema["items"])).collect(),
        _ => value.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn schema() -> Value {
        let rule = json!({"properties": {"protocol": {"enum": ["tcp"]}, "port": {"maximum": 9}}});
        let name = json!({"maxLength": 3, "pattern": "^[^,]+$"});
        let properties =
            json!({"name": name, "up": {"default": true}, "rules": {"items": rule, "maxItems": 1}, "note": {}});
        json!({"required": ["name"], "properties": properties})
    }

    #[test]
    fn only_what_says_something_is_kept() {
        let mut value = json!({"name": "äöü", "up": true, "note": "", "status": "UP", "rules": [{"id": 1, "port": 9}]});
        fit(&mut value, &schema(), "").unwrap();
        assert_eq!(value, json!({"name": "äöü", "rules": [{"port": 9}]}));
        assert_eq!(with_defaults(&value, &schema())["up"], true);
    }

    #[test]
    fn what_the_api_server_would_refuse_is_named() {
        for (mut value, cause) in [
            (json!({}), "it has no name"),
            (json!({"name": "a,b"}), "its name is \"a,b\""),
            (json!({"name": "long"}), "its name is \"long\""),
            (json!({"name": "a", "rules": [{"protocol": "112"}]}), "its rules.protocol is \"112\""),
            (json!({"name": "a", "rules": [{"port": 10}]}), "its rules.port is 10"),
            (json!({"name": "a", "rules": [{}, {}]}), "it has 2 rules"),
        ] {
            let error = fit(&mut value, &schema(), "").unwrap_err();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
