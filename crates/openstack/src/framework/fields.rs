//! The types of spec fields that many kinds have, each with ORC's bounds.

use std::net::IpAddr;

use ipnet::IpNet;
use keelson_engine::schema::set;
use keelson_engine::text_type;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::client::{Query, TagMatch};

text_type!(Name, "description": "The name in the cloud. A managed resource takes the object's name by default.",
    "minLength": 1, "maxLength": 255, "pattern": "^[^,]+$");
text_type!(Description, "description": "Free text about the resource.", "minLength": 1, "maxLength": 255);
text_type!(Text, "minLength": 1, "maxLength": 255);
text_type!(Ip, "minLength": 1, "maxLength": 45);
text_type!(Cidr, "format": "cidr", "minLength": 1, "maxLength": 49);

/// Declares a string type that takes one of the given values, which are passed to the cloud as they are.
macro_rules! one_of {
    ($name:ident: $values:literal) => {
        keelson_engine::text_type!($name, "enum": $values.split_whitespace().collect::<Vec<_>>());
    };
}
pub(crate) use one_of;

/// Makes a field of `spec.resource` immutable, in ORC's words, unless the object sets the flag that is named second.
pub(crate) struct ImmutableUnless(pub &'static str, pub &'static str);

impl schemars::transform::Transform for ImmutableUnless {
    fn transform(&mut self, schema: &mut schemars::Schema) {
        let Self(field, flag) = self;
        let rule = format!(
            "(has(self.{flag}) && self.{flag}) || !has(self.{field}) || !has(oldSelf.{field}) || \
             self.{field} == oldSelf.{field}"
        );
        let rules = schema.ensure_object().entry("x-kubernetes-validations").or_insert(json!([]));
        if let Some(rules) = rules.as_array_mut() {
            rules.push(
                json!({"rule": rule, "message": format!("{field} is immutable"), "fieldPath": format!(".{field}")}),
            );
        }
    }
}

/// A set of at most `COUNT` tags of at most `LENGTH` characters.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Tags<const COUNT: usize = 64, const LENGTH: usize = 255>(pub Vec<String>);

impl<const COUNT: usize, const LENGTH: usize> Tags<COUNT, LENGTH> {
    pub fn sorted(&self) -> Vec<&String> {
        super::changes::sorted(&self.0)
    }
}

impl<const COUNT: usize, const LENGTH: usize> JsonSchema for Tags<COUNT, LENGTH> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Tags{COUNT}x{LENGTH}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = schemars::json_schema!({
            "type": "array",
            "description": "The complete set of tags.",
            "maxItems": COUNT,
            "items": {"type": "string", "minLength": 1, "maxLength": LENGTH},
        });
        set(&mut schema);
        schema
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "TagFilter{COUNT}x{LENGTH}")]
pub(crate) struct TagFilter<const COUNT: usize = 64, const LENGTH: usize = 255> {
    /// Has all of these tags.
    #[serde(default)]
    tags: Tags<COUNT, LENGTH>,
    /// Has at least one of these tags.
    #[serde(default)]
    tags_any: Tags<COUNT, LENGTH>,
    /// Lacks at least one of these tags.
    #[serde(default)]
    not_tags: Tags<COUNT, LENGTH>,
    /// Has none of these tags.
    #[serde(default)]
    not_tags_any: Tags<COUNT, LENGTH>,
}

impl<const COUNT: usize, const LENGTH: usize> TagFilter<COUNT, LENGTH> {
    pub fn query(&self) -> Query {
        Query::default()
            .tags(TagMatch::All, self.tags.0.clone())
            .tags(TagMatch::Any, self.tags_any.0.clone())
            .tags(TagMatch::NotAll, self.not_tags.0.clone())
            .tags(TagMatch::NotAny, self.not_tags_any.0.clone())
    }
}

/// One spelling for an address or a prefix. Other text is left for the cloud to judge.
pub(crate) fn canonical(address: &str) -> String {
    let parsed = address.parse::<IpAddr>().map(|ip| ip.to_string());
    parsed.or_else(|_| address.parse::<IpNet>().map(|net| net.to_string())).unwrap_or_else(|_| address.into())
}

/// A prefix as Neutron stores it, without host bits.
pub(crate) fn network_of(cidr: &str) -> String {
    let net = cidr.parse::<IpNet>().or_else(|_| cidr.parse::<IpAddr>().map(IpNet::from));
    net.map_or_else(|_| cidr.into(), |net| net.trunc().to_string())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn prefixes_lose_their_host_bits() {
        assert_eq!(network_of("10.0.0.7/24"), "10.0.0.0/24");
        assert_eq!(network_of("2001:DB8:0::1/64"), "2001:db8::/64");
        assert_eq!(network_of("10.0.0.7"), "10.0.0.7/32");
    }

    proptest! {
        #[test]
        fn every_spelling_of_an_address_is_one_value(groups: [u16; 8]) {
            let long = groups.map(|group| format!("{group:04X}")).join(":");
            prop_assert_eq!(canonical(&long), std::net::Ipv6Addr::from(groups).to_string());
        }
    }
}
