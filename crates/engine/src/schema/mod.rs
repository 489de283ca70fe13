//! CRDs from Rust types.
//!
//! kube's derive takes no generics and would be expanded once per kind, so a kind derives only
//! `JsonSchema` on the parts that are its own, and these functions assemble the rest.

mod common;
mod structural;

use schemars::Schema;
use schemars::transform::Transform;
use serde_json::{Value, json};

pub use self::common::{Envelope, Import, duration_schema, envelope_schema, resync_period, status_schema};
pub use self::structural::{input_schema, output_schema};
use crate::Descriptor;
pub use crate::depends_on::depends_on_schema;

/// A printer column: its heading and its JSON path.
pub type Column = (&'static str, &'static str);

pub const ID_COLUMN: Column = ("ID", ".status.id");
pub const AVAILABLE_COLUMN: Column = ("Available", ".status.conditions[?(@.type=='Available')].status");
pub const MESSAGE_COLUMN: Column = ("Message", ".status.conditions[?(@.type=='Progressing')].message");

pub struct Crd<'a> {
    pub descriptor: &'a Descriptor,
    pub description: &'a str,
    pub category: &'a str,
    pub columns: Vec<Column>,
    pub spec: Value,
    pub status: Value,
}

impl Crd<'_> {
    pub fn build(self) -> Value {
        let Descriptor { id, version, plural, .. } = self.descriptor;
        let column = |(name, path): Column| json!({"name": name, "type": "string", "jsonPath": path});
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{plural}.{}", id.group)},
            "spec": {
                "group": id.group,
                "scope": "Namespaced",
                "names": {
                    "kind": id.kind,
                    "listKind": format!("{}List", id.kind),
                    "plural": plural,
                    "singular": id.kind.to_lowercase(),
                    "categories": [self.category],
                },
                "versions": [{
                    "name": version,
                    "served": true,
                    "storage": true,
                    "subresources": {"status": {}},
                    "additionalPrinterColumns": self.columns.into_iter().map(column).collect::<Vec<_>>(),
                    "schema": {"openAPIV3Schema": {
                        "type": "object",
                        "description": self.description,
                        "required": ["spec"],
                        "properties": {
                            "apiVersion": {"type": "string"},
                            "kind": {"type": "string"},
                            "metadata": {"type": "object"},
                            "spec": self.spec,
                            "status": self.status,
                        },
                    }},
                }],
            },
        })
    }
}

/// A CEL rule and its message: `#[schemars(transform = Rule("has(self.a)", "a is required"))]`.
#[derive(Clone, Copy)]
pub struct Rule(pub &'static str, pub &'static str);

impl Transform for Rule {
    fn transform(&mut self, schema: &mut Schema) {
        let mut value = std::mem::take(schema).to_value();
        add_rule(&mut value, self.0, self.1);
        *schema = value.try_into().unwrap_or_default();
    }
}

pub fn add_rule(schema: &mut Value, rule: &str, message: &str) {
    let rules = &mut schema["x-kubernetes-validations"];
    let mut all = rules.as_array().cloned().unwrap_or_default();
    all.push(json!({"rule": rule, "message": message}));
    *rules = Value::Array(all);
}

/// The value cannot change, though an optional field can be added or dropped.
pub fn immutable(schema: &mut Schema) {
    schema.insert(structural::IMMUTABLE.into(), true.into());
}

/// A list without repeats.
pub fn set(schema: &mut Schema) {
    schema.insert("x-kubernetes-list-type".into(), "set".into());
}

/// A list whose entries differ in this field.
#[derive(Clone, Copy)]
pub struct KeyedBy(pub &'static str);

impl Transform for KeyedBy {
    fn transform(&mut self, schema: &mut Schema) {
        schema.insert("x-kubernetes-list-type".into(), "map".into());
        schema.insert("x-kubernetes-list-map-keys".into(), json!([self.0]));
    }
}

/// Declares a string type with its schema, so that a bound is written once for every field that has it.
#[macro_export]
macro_rules! text_type {
    ($(#[$doc:meta])* $name:ident, $($keyword:literal: $value:expr),*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ::serde::Serialize, ::serde::Deserialize)]
        pub struct $name(pub String);

        impl ::std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl ::schemars::JsonSchema for $name {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                ::schemars::json_schema!({"type": "string", $($keyword: $value),*})
            }
        }
    };
}

text_type!(
    /// The name of an object or Secret in the same namespace.
    Ref, "minLength": 1, "maxLength": 253
);
