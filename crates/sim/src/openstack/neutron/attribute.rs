//! The attribute tables from which requests are validated.

use std::net::IpAddr;

use serde_json::{Value, json};

use super::invalid;
use crate::openstack::{Error, Result};

pub const READ_ONLY: u8 = 0;
pub const POST: u8 = 1;
pub const PUT: u8 = 1 << 1;
pub const WRITE: u8 = POST | PUT;
pub const REQUIRED: u8 = 1 << 2;
/// Only an admin may set it.
pub const ADMIN: u8 = 1 << 3;
/// Only an admin sees it.
pub const HIDDEN: u8 = 1 << 4;

#[derive(Clone, Copy)]
pub enum Type {
    /// Up to 255 characters; empty by default.
    Text,
    /// Text that may be null, as it is by default.
    MaybeText,
    /// With its default.
    Flag(Option<bool>),
    Number,
    Id,
    Ip,
    /// The first is the default, and `""` stands for null.
    OneOf(&'static [&'static str]),
    Strings,
    /// A list of objects with these keys at most.
    Objects(&'static [&'static str]),
    Object,
}

pub struct Attribute {
    pub name: &'static str,
    pub kind: Type,
    rules: u8,
}

pub const fn attribute(name: &'static str, kind: Type, rules: u8) -> Attribute {
    Attribute { name, kind, rules }
}

pub const OWNERSHIP: &[Attribute] = &[
    attribute("id", Type::Id, READ_ONLY),
    attribute("project_id", Type::Text, POST),
    attribute("tenant_id", Type::Text, POST),
];

pub const STANDARD: &[Attribute] = &[
    attribute("description", Type::Text, WRITE),
    attribute("tags", Type::Strings, READ_ONLY),
    attribute("revision_number", Type::Number, READ_ONLY),
    attribute("created_at", Type::Text, READ_ONLY),
    attribute("updated_at", Type::Text, READ_ONLY),
];

impl Attribute {
    pub fn is(&self, rule: u8) -> bool {
        self.rules & rule != 0
    }

    pub fn default(&self) -> Value {
        match self.kind {
            Type::Text => json!(""),
            Type::Flag(default) => json!(default),
            Type::OneOf(choices) => json!(choices.first().filter(|first| !first.is_empty())),
            Type::Strings | Type::Objects(_) => json!([]),
            Type::MaybeText | Type::Number | Type::Id | Type::Ip | Type::Object => Value::Null,
        }
    }

    /// Checks a value, and gives it the type and spelling that Neutron stores.
    pub fn convert(&self, value: &Value) -> Result<Value> {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let refuse = |reason: &str| self.refusal(&format!("'{text}' {reason}"));
        match (self.kind, value) {
            (Type::Text | Type::MaybeText, Value::String(_)) if text.chars().count() > 255 => {
                Err(refuse("exceeds maximum length of 255"))
            }
            (Type::Text | Type::MaybeText, Value::String(_)) | (Type::Object, Value::Object(_)) => Ok(value.clone()),
            (Type::Flag(_), _) => match text.to_lowercase().as_str() {
                "true" | "1" => Ok(true.into()),
                "false" | "0" => Ok(false.into()),
                _ => Err(invalid(format!("'{text}' cannot be converted to boolean"))),
            },
            (_, Value::Null) if !self.is(REQUIRED) && !self.default().is_string() => Ok(self.default()),
            (Type::Text | Type::MaybeText, _) => Err(refuse("is not a valid string")),
            (Type::Number, _) => {
                text.parse::<i64>().map(Value::from).map_err(|_| invalid(format!("'{text}' is not an integer")))
            }
            (Type::Id, _) => {
                uuid::Uuid::try_parse(&text).map(|_| value.clone()).map_err(|_| refuse("is not a valid UUID"))
            }
            (Type::Ip, _) => {
                text.parse::<IpAddr>().map(|ip| json!(ip)).map_err(|_| refuse("is not a valid IP address"))
            }
            (Type::OneOf(choices), _) => {
                let choice = choices.iter().find(|choice| !text.is_empty() && choice.eq_ignore_ascii_case(&text));
                choice.map(|choice| json!(choice)).ok_or_else(|| refuse(&format!("is not in {choices:?}")))
            }
            (Type::Strings, Value::Array(items)) if items.iter().all(Value::is_string) => distinct(items),
            (Type::Objects(keys), Value::Array(items)) => {
                let known =
                    |item: &Value| item.as_object().is_some_and(|item| item.keys().all(|key| keys.contains(&&**key)));
                if items.iter().all(known) { Ok(value.clone()) } else { Err(refuse("has unexpected keys")) }
            }
            (Type::Strings | Type::Objects(_), _) => Err(refuse("is not a list")),
            (Type::Object, _) => Err(refuse("is not a dictionary")),
        }
    }

    fn refusal(&self, reason: &str) -> Error {
        invalid_attribute(self.name, reason)
    }
}

pub fn invalid_attribute(name: &str, reason: impl std::fmt::Display) -> Error {
    Error::bad_request(format!("Invalid input for {name}. Reason: {reason}."))
}

pub fn distinct(items: &[Value]) -> Result<Value> {
    match items.iter().enumerate().find(|(index, item)| items[..*index].contains(item)) {
        Some((_, item)) => Err(invalid(format!("Duplicate items in the list: {}", item.to_string().replace('"', "'")))),
        None => Ok(items.into()),
    }
}

/// Lowers the case of `dns_domain`, which has to be empty or end in a dot.
pub fn check_dns_domain(row: &mut Value) -> Result<()> {
    let domain = row["dns_domain"].as_str().unwrap_or_default().to_lowercase();
    if !domain.is_empty() && !domain.ends_with('.') {
        return Err(invalid_attribute("dns_domain", format!("'{domain}' is not a FQDN")));
    }
    row["dns_domain"] = domain.into();
    Ok(())
}
