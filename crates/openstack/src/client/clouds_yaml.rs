//! One cloud's entry in a clouds.yaml, as people really write it.
//!
//! Values are read as the text that was typed, so the password `007` stays `007`. Only the chosen entry and
//! the keys that we use are looked at; the keys that name files are not among them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

const MAX_BYTES: usize = 1 << 20;
const MAX_ALIASED_NODES: usize = 100_000;

const KEYS: &[&str] = &[
    "application_credential_id",
    "application_credential_name",
    "application_credential_secret",
    "auth_type",
    "auth_url",
    "default_domain",
    "default_domain_id",
    "default_domain_name",
    "domain_id",
    "domain_name",
    "insecure",
    "password",
    "project_domain_id",
    "project_domain_name",
    "project_id",
    "project_name",
    "system_scope",
    "tenant_id",
    "tenant_name",
    "token",
    "trust_id",
    "user_domain_id",
    "user_domain_name",
    "user_id",
    "user_name",
    "username",
    "verify",
];
/// Each also counts with a service in front, as in `image_interface`.
const SERVICE_KEYS: &[&str] = &["endpoint_override", "endpoint_type", "interface", "region_name"];
const SECRET_KEYS: &[&str] = &["application_credential_secret", "password", "token"];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("clouds.yaml is over the limit of 1 MiB")]
    TooLarge,
    #[error("clouds.yaml is not UTF-8 or UTF-16 text")]
    Encoding,
    #[error("clouds.yaml cannot be read: {0}")]
    Syntax(String),
    #[error("clouds.yaml has no entries under `clouds`")]
    NoClouds,
    #[error("clouds.yaml has no cloud named {name:?}; it has {}", known.join(", "))]
    UnknownCloud { name: String, known: Vec<String> },
}

/// The settings of one cloud, with those under `auth` and those of its region merged in.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct CloudConfig(BTreeMap<String, String>);

impl CloudConfig {
    pub fn parse(file: &[u8], cloud: &str) -> Result<Self, ConfigError> {
        if file.len() > MAX_BYTES {
            return Err(ConfigError::TooLarge);
        }
        let text = decode(file).ok_or(ConfigError::Encoding)?;
        let mut options = serde_saphyr::Options::default();
        // A snippet would quote the passwords around the fault.
        options.with_snippet = false;
        options.duplicate_keys = serde_saphyr::DuplicateKeyPolicy::LastWins;
        options.alias_limits.max_total_replayed_events = MAX_ALIASED_NODES;
        if let Some(budget) = &mut options.budget {
            // Many clouds may share one anchor. The limit above is what stops a bomb.
            budget.enforce_alias_anchor_ratio = false;
        }
        let mut found = Found::default();
        if text.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with('#')) {
            let search = Search { cloud, found: &mut found, inside_clouds: false };
            serde_saphyr::with_deserializer_from_str_with_options(&text, options, |yaml| search.deserialize(yaml))
                .map_err(|error| ConfigError::Syntax(error.to_string()))?;
        }
        match found.entry {
            Some(entry) => Ok(entry.flatten()),
            None if found.names.is_empty() => Err(ConfigError::NoClouds),
            None => Err(ConfigError::UnknownCloud { name: cloud.into(), known: found.names }),
        }
    }

    /// Lets the settings of a `secure.yaml` win.
    pub fn overlay(&mut self, secure: Self) {
        self.0.extend(secure.0);
    }

    /// A clouds.yaml with this one entry.
    pub fn to_file(&self, cloud: &str) -> Vec<u8> {
        serde_json::json!({"clouds": {cloud: self.0}}).to_string().into_bytes()
    }

    /// The first of `keys` that is set.
    pub fn get(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.0.get(*key)).map(String::as_str)
    }

    pub fn verifies_certificates(&self) -> bool {
        let is = |key, words: [&str; 4]| self.get(&[key]).is_some_and(|text| words.contains(&&*text.to_lowercase()));
        !is("verify", ["false", "no", "off", "0"]) && !is("insecure", ["true", "yes", "on", "1"])
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &str> {
        SECRET_KEYS.iter().filter_map(|key| self.get(&[key]))
    }
}

impl fmt::Debug for CloudConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Windows PowerShell saves UTF-16.
fn decode(file: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok().filter(|_| rest.is_empty())
    };
    match file {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => String::from_utf8(text.to_vec()).ok(),
    }
}

#[derive(Default)]
struct Found {
    entry: Option<Entry>,
    names: Vec<String>,
}

/// Walks down to one entry, and passes over the rest.
struct Search<'a> {
    cloud: &'a str,
    found: &'a mut Found,
    inside_clouds: bool,
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<(), D::Error> {
        yaml.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if !self.inside_clouds && key == "clouds" {
                map.next_value_seed(Search { cloud: self.cloud, found: self.found, inside_clouds: true })?;
            } else if self.inside_clouds && key == self.cloud {
                self.found.entry = Some(map.next_value()?);
            } else {
                map.next_value::<IgnoredAny>()?;
                if self.inside_clouds && self.found.names.len() < 20 {
                    self.found.names.push(key);
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Entry {
    settings: BTreeMap<String, String>,
    regions: Vec<Region>,
}

impl Entry {
    fn flatten(mut self) -> CloudConfig {
        let chosen = self.settings.get("region_name").cloned();
        if let Some(region) = self.regions.into_iter().find(|it| chosen.as_ref().is_none_or(|name| *name == it.name)) {
            self.settings.extend(region.values.settings);
            self.settings.insert("region_name".into(), region.name);
        }
        CloudConfig(self.settings)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        yaml.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Entry {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mapping of settings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut auth = None;
        while let Some(key) = map.next_key::<String>()?.map(|key| key.replace('-', "_")) {
            if key == "auth" {
                auth = map.next_value::<Option<Self>>()?;
            } else if key == "regions" {
                self.regions = map.next_value::<Option<_>>()?.unwrap_or_default();
            } else if KEYS.contains(&&*key) || SERVICE_KEYS.iter().any(|suffix| key.ends_with(suffix)) {
                let text = map.next_value::<Option<String>>()?.unwrap_or_default();
                // A block scalar ends in a line break, which is no part of the value.
                let text = if SECRET_KEYS.contains(&&*key) { text.trim_end_matches(['\r', '\n']) } else { text.trim() };
                if !text.is_empty() {
                    self.settings.insert(key, text.to_owned());
                }
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        self.settings.extend(auth.into_iter().flat_map(|auth| auth.settings));
        Ok(self)
    }
}

/// A name, or a mapping with `name` and `values`.
#[derive(Default)]
struct Region {
    name: String,
    values: Entry,
}

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        yaml.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Region {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a region's name, or a mapping with `name` and `values`")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self { name: name.trim().into(), ..self })
    }

    fn visit_u64<E: de::Error>(self, name: u64) -> Result<Self, E> {
        self.visit_str(&name.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "name" => self.name = map.next_value()?,
                "values" => self.values = map.next_value::<Option<_>>()?.unwrap_or_default(),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests;
