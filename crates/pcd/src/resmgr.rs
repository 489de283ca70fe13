//! The resmgr client. It knows nothing of Kubernetes.

use keelson_http::Error;
use keelson_openstack::client::{Api, Call, Service};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Shorter text is too common to hide, and too weak to be a password.
const SHORTEST_SECRET: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Endpoint {
    V1,
    V2,
    Cinder,
}

impl Endpoint {
    pub fn service(self) -> Service {
        match self {
            Self::V1 => Service::RESMGR_V1,
            Self::V2 => Service::RESMGR_V2,
            Self::Cinder => Service::BLOCK_STORAGE,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Collection {
    endpoint: Endpoint,
    pub path: &'static str,
    /// The field by which one item is addressed.
    pub key: &'static str,
}

pub(crate) const BLUEPRINTS: Collection = Collection { endpoint: Endpoint::V2, path: "blueprint", key: "name" };
pub(crate) const CLUSTERS: Collection = Collection { endpoint: Endpoint::V2, path: "clusters", key: "name" };
pub(crate) const HOST_CONFIGS: Collection = Collection { endpoint: Endpoint::V2, path: "hostconfigs", key: "id" };
/// With cluster roles and `hostconfig_id`.
pub(crate) const HOSTS: Collection = Collection { endpoint: Endpoint::V2, path: "hosts", key: "id" };
/// With granular roles and their convergence.
pub(crate) const HOSTS_V1: Collection = Collection { endpoint: Endpoint::V1, ..HOSTS };

pub(crate) struct Resmgr(pub Api);

impl Resmgr {
    pub async fn call(&self, endpoint: Endpoint, call: &Call) -> Result<Value, Error> {
        self.0.call(&endpoint.service(), call).await
    }

    /// `None` for each of resmgr's three ways to say that there is nothing: 404, `null` and an empty body.
    pub async fn fetch(&self, endpoint: Endpoint, path: &[&str]) -> Result<Option<Value>, Error> {
        match self.call(endpoint, &Call::get(path)).await {
            Ok(Value::Null) | Err(Error { status: Some(404), .. }) => Ok(None),
            Ok(found @ Value::Object(_)) => Ok(Some(found)),
            Ok(_) => Err(Error::bad_reply(format!("resmgr's {} is not an object", path.join("/")))),
            Err(error) => Err(error),
        }
    }

    pub async fn list(&self, collection: Collection) -> Result<Vec<Value>, Error> {
        match self.call(collection.endpoint, &Call::get(&[collection.path])).await? {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) if items.iter().all(|item| item[collection.key].is_string()) => Ok(items),
            _ => Err(Error::bad_reply(format!("resmgr's list of {} cannot be understood", collection.path))),
        }
    }

    /// An item as the list shows it.
    pub async fn listed(&self, collection: Collection, key: &str) -> Result<Option<Value>, Error> {
        Ok(self.list(collection).await?.into_iter().find(|item| item[collection.key] == key))
    }

    /// `None` only when the list omits the item too, since a proxy or a wrong endpoint also answers 404.
    pub async fn get(&self, collection: Collection, key: &str) -> Result<Option<Value>, Error> {
        if let Some(item) = self.fetch(collection.endpoint, &[collection.path, key]).await? {
            return Ok(Some(item));
        }
        match self.listed(collection, key).await? {
            // A host answers 404 for minutes after its last role is removed.
            Some(_) if collection.path != HOSTS.path => {
                Err(Error::bad_reply(format!("resmgr lists {}/{key}, but does not return it", collection.path)))
            }
            listed => Ok(listed),
        }
    }

    /// The region's one blueprint, passwords included.
    pub async fn blueprint(&self) -> Result<Option<Value>, Error> {
        match self.list(BLUEPRINTS).await?.first() {
            Some(listed) => self.get(BLUEPRINTS, text(&listed["name"])).await,
            None => Ok(None),
        }
    }
}

/// Absent, null and `""` are alike to resmgr.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn nonempty(value: &Value) -> Option<String> {
    Some(text(value).to_owned()).filter(|text| !text.is_empty())
}

pub(crate) fn texts(list: &Value) -> Vec<String> {
    let mut texts: Vec<_> = list.as_array().into_iter().flatten().filter_map(nonempty).collect();
    texts.sort();
    texts
}

/// The call, and resmgr's own words.
fn split(error: &Error) -> Option<(&str, &str)> {
    let marker = format!(" answered {}: ", error.status?);
    Some(error.message.split_at(error.message.find(&marker)? + marker.len()))
}

/// The name that begins resmgr's message, such as `RoleUpdateConflict`.
pub(crate) fn error_name(error: &Error) -> &str {
    split(error).and_then(|(_, reason)| reason.split(':').next()).unwrap_or_default().trim()
}

/// The error without anything that it repeats of `confidential`. An echoed structure is dropped whole, since
/// escapes and truncation would let a password in it pass unrecognised.
pub(crate) fn withhold(error: Error, confidential: &Value) -> Error {
    let Some((call, reason)) = split(&error).filter(|_| !confidential.is_null()) else { return error };
    let mut secrets = Vec::new();
    gather_words(confidential, &mut secrets);
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    let mut reason = secrets.iter().fold(reason.to_owned(), |reason, secret| reason.replace(secret, "[redacted]"));
    if let Some(start) = reason.find('{') {
        reason.replace_range(start.., "[redacted]");
    }
    Error { message: format!("{call}{reason}"), ..error }
}

fn gather_words(value: &Value, words: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.values().for_each(|field| gather_words(field, words)),
        Value::Array(items) => items.iter().for_each(|item| gather_words(item, words)),
        Value::Null | Value::Bool(_) => {}
        // Messages have their white space folded.
        Value::String(text) => words.push(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        Value::Number(number) => words.push(number.to_string()),
    }
    words.retain(|word| word.len() >= SHORTEST_SECRET);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::framework::testing::refusal;

    #[test]
    fn the_name_is_what_precedes_the_first_colon() {
        assert_eq!(error_name(&refusal(409, "HostIntfConflict:  Host Interface: eno1")), "HostIntfConflict");
        assert_eq!(error_name(&refusal(500, "Request Failed")), "Request Failed");
        assert_eq!(error_name(&Error::unsent("HostDown: never sent")), "");
    }

    #[test]
    fn a_refusal_repeats_no_password() {
        let sent = json!({"a": {"config": {"password": "open  sesame", "pin": 123_456, "other": "q\"uote"}}});
        for (reason, shown) in [
            ("Bad: open sesame or 123456", "Bad: [redacted] or [redacted]"),
            (r#"Bad: {"other": "q\"uote"}"#, "Bad: [redacted]"),
            ("Request Failed", "Request Failed"),
        ] {
            assert_eq!(withhold(refusal(400, reason), &sent).message, refusal(400, shown).message);
        }
    }
}
