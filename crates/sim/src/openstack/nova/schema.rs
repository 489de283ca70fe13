//! Request validation in the manner of Nova's and Cinder's JSON schemas, with their messages.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::openstack::{Error, Request, Result};

pub enum Rule {
    Any,
    /// A boolean, or one of its spellings as a string.
    Boolean,
    /// With its minimum. Digits in a string count.
    Integer(i64),
    /// With its least and greatest length.
    Text(usize, usize),
    /// Up to 255 characters, each a letter, a digit or one of those given.
    Word(&'static str),
    Name,
    Tag,
    Uuid,
    Base64,
    Metadata,
    OneOf(&'static [&'static str]),
    /// With its greatest length.
    List(&'static Rule, usize),
    Object(&'static [(&'static str, Rule)]),
    Nullable(&'static Rule),
    Required(&'static Rule),
    /// A field that is unknown before this microversion.
    Since(u16, &'static Rule),
}

pub const TEXT: Rule = Rule::Text(0, 255);
pub const OPTIONAL_TEXT: Rule = Rule::Nullable(&TEXT);

/// The checked value of the body's field `key`.
pub fn body(request: &Request, key: &str, rule: &Rule, version: u16) -> Result<Value> {
    let value = request.json()?.get_mut(key).map(Value::take);
    let value = value.ok_or_else(|| Error::bad_request(format!("'{key}' is a required property")))?;
    rule.check(key, &value, version)?;
    Ok(value)
}

pub fn invalid(field: &str, value: &Value, why: &str) -> Error {
    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
    Error::bad_request(format!("Invalid input for field/attribute {field}. Value: {value}. {why}"))
}

pub fn integer(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())
}

pub fn boolean(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| spelt_boolean(value.as_str()?))
}

pub fn spelt_boolean(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "1" | "on" | "yes" => Some(true),
        "false" | "0" | "off" | "no" => Some(false),
        _ => None,
    }
}

/// The strings of a list, or a lone string.
pub fn strings(value: &Value) -> Vec<String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(Value::as_str).map(String::from).collect()
}

pub fn string_map(value: &Value) -> BTreeMap<String, String> {
    let entries = value.as_object().into_iter().flatten();
    entries.filter_map(|(key, value)| Some((key.clone(), value.as_str()?.into()))).collect()
}

impl Rule {
    pub fn check(&self, field: &str, value: &Value, version: u16) -> Result<()> {
        let shown = value.as_str().map_or_else(|| value.to_string(), |text| format!("'{text}'"));
        let ensure = |holds: bool, why: &str| {
            if holds { Ok(()) } else { Err(invalid(field, value, &format!("{shown} {why}"))) }
        };
        let of_type = |name: &str| invalid(field, value, &format!("{shown} is not of type '{name}'"));
        let text = |least: usize, most: usize| {
            let text = value.as_str().ok_or_else(|| of_type("string"))?;
            ensure(text.chars().count() >= least, "is too short")?;
            ensure(text.chars().count() <= most, "is too long").map(|()| text)
        };
        match self {
            Self::Any => Ok(()),
            Self::Nullable(_) if value.is_null() => Ok(()),
            Self::Nullable(rule) | Self::Required(rule) | Self::Since(_, rule) => rule.check(field, value, version),
            Self::Boolean => boolean(value).map(drop).ok_or_else(|| of_type("boolean")),
            Self::Integer(least) => {
                let number = integer(value).ok_or_else(|| of_type("integer"))?;
                ensure(number >= *least, &format!("is less than the minimum of {least}"))?;
                ensure(number <= i32::MAX.into(), "is greater than the maximum of 2147483647")
            }
            Self::Text(least, most) => text(*least, *most).map(drop),
            Self::Word(others) => {
                let fits = text(1, 255)?.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c));
                ensure(fits, &format!("does not match '^[{others}a-zA-Z0-9]+$'"))
            }
            Self::Name => check_name(text(1, 255)?),
            Self::Tag => ensure(!text(1, 60)?.contains([',', '/']), "does not match '^[^,/]*$'"),
            Self::Uuid => ensure(uuid::Uuid::try_parse(text(0, 255)?).is_ok(), "is not a 'uuid'"),
            Self::Base64 => {
                ensure(BASE64_STANDARD.decode(text(0, 65535)?.replace(['\r', '\n'], "")).is_ok(), "is not a 'base64'")
            }
            Self::Metadata => value.as_object().ok_or_else(|| of_type("object"))?.iter().try_for_each(|(key, item)| {
                let why = format!("'{key}' does not match any of the regexes: '^[a-zA-Z0-9-_:. ]{{1,255}}$'");
                let named = Self::Word("-_:. ").check(field, &key.as_str().into(), version);
                named.map_err(|_| invalid(field, value, &why))?;
                TEXT.check(key, item, version)
            }),
            Self::OneOf(choices) => ensure(choices.contains(&text(0, 255)?), &format!("is not one of {choices:?}")),
            Self::List(rule, most) => {
                let items = value.as_array().ok_or_else(|| of_type("array"))?;
                ensure(items.len() <= *most, "is too long")?;
                items.iter().enumerate().try_for_each(|(index, item)| rule.check(&index.to_string(), item, version))
            }
            Self::Object(_) if !value.is_object() => Err(of_type("object")),
            Self::Object(fields) => check_fields(fields, field, value, version),
        }
    }
}

fn check_name(name: &str) -> Result<()> {
    if name.trim() == name && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(Error::bad_request(
        "An invalid 'name' value was provided. The name must be: printable characters. \
         Can not start or end with whitespace.",
    ))
}

fn check_fields(fields: &[(&str, Rule)], field: &str, object: &Value, version: u16) -> Result<()> {
    for (key, value) in object.as_object().into_iter().flatten() {
        let known = fields.iter().find(|(name, _)| name == key);
        let Some((_, rule)) = known.filter(|(_, rule)| !matches!(rule, Rule::Since(first, _) if *first > version))
        else {
            return Err(invalid(
                field,
                object,
                &format!("Additional properties are not allowed ('{key}' was unexpected)"),
            ));
        };
        rule.check(key, value, version)?;
    }
    match fields.iter().find(|(name, rule)| matches!(rule, Rule::Required(_)) && object.get(name).is_none()) {
        Some((name, _)) => Err(invalid(field, object, &format!("'{name}' is a required property"))),
        None => Ok(()),
    }
}
