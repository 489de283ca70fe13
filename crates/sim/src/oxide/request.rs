//! A call as a handler sees it: names, selectors and paging.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use bytes::Bytes;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use uuid::Uuid;

use super::{Error, Result};

type Query = BTreeMap<String, String>;

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(pub String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        let fault = if name.len() > 63 {
            "name may contain at most 63 characters"
        } else if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
            "name must begin with an ASCII lowercase character"
        } else if !name.chars().all(allowed) {
            "name contains an invalid character (allowed characters are lowercase ASCII, digits, and \"-\")"
        } else if name.ends_with('-') {
            "name cannot end with \"-\""
        } else if Uuid::parse_str(&name).is_ok() {
            "name cannot be a UUID to avoid ambiguity with IDs"
        } else {
            return Ok(Self(name));
        };
        Err(fault.into())
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub enum NameOrId {
    Name(String),
    Id(String),
}

impl TryFrom<String> for NameOrId {
    type Error = String;

    fn try_from(key: String) -> std::result::Result<Self, String> {
        match Uuid::parse_str(&key) {
            Ok(id) => Ok(Self::Id(id.to_string())),
            Err(_) => Name::try_from(key).map(|name| Self::Name(name.0)),
        }
    }
}

/// What every create call carries.
#[derive(Deserialize)]
pub struct Identity {
    pub name: Name,
    pub description: String,
}

impl Identity {
    pub fn new(name: &str, description: &str) -> Self {
        Self { name: Name(name.into()), description: description.into() }
    }
}

pub struct Request {
    pub query: Query,
    pub body: Bytes,
}

impl Request {
    /// A page token stands for the whole query of the first page, except for `limit`.
    pub fn new(query: &str, body: Bytes) -> Result<Self> {
        let mut query: Query = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        if let Some(token) = query.get("page_token") {
            let first = URL_SAFE.decode(token).ok().and_then(|json| serde_json::from_slice::<Query>(&json).ok());
            let mut first = first.ok_or_else(|| bad_query("failed to parse pagination token"))?;
            first.extend(query.remove_entry("limit"));
            query = first;
        }
        Ok(Self { query, body })
    }

    pub fn selector(&self, name: &str) -> Result<Option<NameOrId>> {
        self.query.get(name).map(|key| NameOrId::try_from(key.clone()).map_err(bad_query)).transpose()
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Error::unparsed(format!("unable to parse JSON body: {error}")))
    }

    /// One page of `items`. It names a next page whenever it is not empty.
    pub fn page(&self, items: impl IntoIterator<Item = Value>) -> Result<Value> {
        let limit =
            self.query.get("limit").map_or(Ok(100), |limit| limit.parse::<std::num::NonZero<usize>>().map(usize::from));
        let limit = limit.map_err(bad_query)?.min(10_000);
        let (field, descending) = match self.query.get("sort_by").map(String::as_str) {
            None | Some("name_ascending") => ("name", false),
            Some("name_descending") => ("name", true),
            Some("id_ascending") => ("id", false),
            Some(other) => return Err(bad_query(format!("unknown variant `{other}`"))),
        };
        // A group's member has its name and ID one level down.
        let key = |item: &Value| item.get("value").unwrap_or(item)[field].as_str().unwrap_or_default().to_owned();
        let mut items: Vec<_> = items.into_iter().collect();
        items.sort_by_key(key);
        if descending {
            items.reverse();
        }
        if let Some(last) = self.query.get("last_seen") {
            items.retain(|item| if descending { key(item) < *last } else { key(item) > *last });
        }
        items.truncate(limit);
        let next = items.last().map(|last| {
            let mut query = self.query.clone();
            query.remove("limit");
            query.insert("last_seen".into(), key(last));
            URL_SAFE.encode(json!(query).to_string())
        });
        Ok(json!({"items": items, "next_page": next}))
    }
}

pub fn path_key(segment: &str) -> Result<NameOrId> {
    NameOrId::try_from(segment.to_owned())
        .map_err(|fault| Error::unparsed(format!("bad parameter in URL path: {fault}")))
}

pub fn bad_query(fault: impl std::fmt::Display) -> Error {
    Error::unparsed(format!("unable to parse query string: {fault}"))
}
