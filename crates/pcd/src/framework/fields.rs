//! Field types that several kinds share.

use std::borrow::Cow;
use std::time::Duration;

use keelson_engine::schema::{Rule, resync_period};
use keelson_engine::{Halt, text_type};
use schemars::transform::Transform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, Value};

/// `immutable` alone would let a name be added or dropped, and either renames the resource.
pub(crate) fn keeps_its_name(schema: &mut Schema) {
    Rule("has(self.name) == has(oldSelf.name)", "name is immutable").transform(schema);
}

text_type!(
    /// The name in resmgr. The object's name when unset.
    Name, "minLength": 1, "maxLength": 253, "pattern": "^[^/]*[^/.][^/]*$"
);
text_type!(Text, "maxLength": 1024);
text_type!(Word, "minLength": 1, "maxLength": 255);
text_type!(Period, "maxLength": 32, "pattern": "^([0-9]{1,6}(ms|s|m|h))+$");

impl Period {
    pub fn duration(&self) -> Result<Duration, Halt> {
        let parsed = resync_period(Some(self)).map_err(|_| Halt::invalid(format!("{:?} is not a duration", self.0)))?;
        Ok(parsed.unwrap_or_default())
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ByName {
    /// The name in resmgr.
    pub name: Word,
}

/// Settings of any JSON type.
#[derive(Default, Deserialize)]
pub(crate) struct Settings(pub Map<String, Value>);

impl JsonSchema for Settings {
    fn schema_name() -> Cow<'static, str> {
        "Settings".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
    }
}
