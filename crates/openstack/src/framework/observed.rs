//! The types of fields that are read in the cloud's form and written to status in ORC's. The engine drops
//! the nulls that they serialize.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Left out of status when it is empty or zero.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct IfSet<T = String>(pub T);

impl<T: Default + PartialEq + Serialize> Serialize for IfSet<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Some(&self.0).filter(|value| **value != T::default()).serialize(serializer)
    }
}

impl<T> Deref for IfSet<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// In ORC's schema, and never in its status.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Unreported<T>(pub T);

impl<T> Serialize for Unreported<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_none()
    }
}

/// RFC 3339 in UTC, to the second.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Time(Option<String>);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        // Cinder gives no zone, and means UTC.
        let time = text.parse::<Timestamp>().or_else(|_| Offset::UTC.to_timestamp(text.parse::<DateTime>()?));
        Ok(Self(time.ok().map(keelson_engine::status::whole_seconds)))
    }
}

impl JsonSchema for Time {
    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "date-time"})
    }
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
pub(crate) struct NameValue {
    #[schemars(length(max = 255))]
    pub name: String,
    #[schemars(length(max = 255))]
    pub value: String,
}

pub(crate) fn as_map(entries: &[NameValue]) -> BTreeMap<&str, &str> {
    entries.iter().map(|entry| (entry.name.as_str(), entry.value.as_str())).collect()
}

/// Reads a map as a list, sorted by name.
pub(crate) fn name_values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<NameValue>, D::Error> {
    let map = BTreeMap::<String, String>::deserialize(deserializer)?;
    Ok(map.into_iter().map(|(name, value)| NameValue { name, value }).collect())
}

/// Reads a boolean that a service may spell as text.
pub(crate) fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    Ok(value == true || value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("true")))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn times_become_whole_seconds_in_utc() {
        for text in ["2026-01-02T03:04:05Z", "2026-01-02T03:04:05.678901", "2026-01-02T04:04:05+01:00"] {
            assert_eq!(json!(Time::deserialize(json!(text)).unwrap()), "2026-01-02T03:04:05Z");
        }
    }
}
