//! From a name or an ID to an entity.
//!
//! The engine's search ignores case, has a wildcard with no escape, and answers a query that it cannot parse
//! with an empty list. So it only ever narrows a list, and the names are compared here.

use keelson_http::Error;
use serde_json::Value;
use url::form_urlencoded::byte_serialize;

use super::xml::Tree;
use super::{Api, is_id};

pub struct Collection {
    path: &'static str,
    element: &'static str,
    noun: &'static str,
    name_field: &'static str,
}

const fn collection(path: &'static str, element: &'static str, noun: &'static str) -> Collection {
    Collection { path, element, noun, name_field: "name" }
}

pub const CLUSTERS: Collection = collection("clusters", "cluster", "cluster");
pub const DISKS: Collection = Collection { name_field: "alias", ..collection("disks", "disk", "disk") };
pub const HOSTS: Collection = collection("hosts", "host", "host");
pub const STORAGE_DOMAINS: Collection = collection("storagedomains", "storage_domain", "storage domain");
pub const TEMPLATES: Collection = collection("templates", "template", "template");
pub const VMS: Collection = collection("vms", "vm", "VM");
pub const VNIC_PROFILES: Collection = collection("vnicprofiles", "vnic_profile", "vNIC profile");

impl Collection {
    /// The entities with exactly this name.
    pub async fn named(&self, api: &Api, name: &str) -> Result<Vec<Value>, Error> {
        let mut found = api.list(&self.search_path(name), self.element).await?;
        found.retain(|entity| entity.text(self.name_field) == name);
        Ok(found)
    }

    /// The entities that a user may mean by a name or an ID.
    pub async fn matching(&self, api: &Api, key: &str) -> Result<Vec<Value>, Error> {
        let id = key.to_ascii_lowercase();
        if is_id(&id)
            && let Some(entity) = api.get(&format!("{}/{id}", self.path), self.element).await?
        {
            return Ok(vec![entity]);
        }
        self.named(api, key).await
    }

    pub async fn one(&self, api: &Api, key: &str) -> Result<Value, Error> {
        self.only(key, self.matching(api, key).await?)
    }

    pub async fn id(&self, api: &Api, key: &str) -> Result<String, Error> {
        Ok(self.one(api, key).await?.text("id").to_owned())
    }

    pub fn only(&self, key: &str, found: Vec<Value>) -> Result<Value, Error> {
        let noun = self.noun;
        match <[Value; 1]>::try_from(found) {
            Ok([only]) => Ok(only),
            Err(none) if none.is_empty() => {
                let has = if is_id(&key.to_ascii_lowercase()) { "has the ID" } else { "is named" };
                Err(Error::unsent(format!("no {noun} {has} {key:?}")))
            }
            Err(several) => {
                let mut ids: Vec<&str> = several.iter().map(|entity| entity.text("id")).collect();
                ids.sort_unstable();
                Err(Error::unsent(format!("{} {noun}s are named {key:?}: {}; give an ID", ids.len(), ids.join(", "))))
            }
        }
    }

    fn search_path(&self, name: &str) -> String {
        if !name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
            return self.path.to_owned();
        }
        let query: String = byte_serialize(format!("{}=\"{name}\"", self.name_field).as_bytes()).collect();
        format!("{}?search={query}&case_sensitive=true", self.path)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_plain_name_reaches_the_search() {
        assert_eq!(DISKS.search_path("web-1"), "disks?search=alias%3D%22web-1%22&case_sensitive=true");
        for name in ["web*", "a\" or name=\"b", "a\\", "a and b", "é"] {
            assert_eq!(DISKS.search_path(name), "disks");
        }
    }

    #[test]
    fn none_and_several_are_different_errors() {
        assert_eq!(CLUSTERS.only("a", vec![]).unwrap_err().message, r#"no cluster is named "a""#);
        let several = CLUSTERS.only("a", vec![json!({"id": "2"}), json!({"id": "1"})]);
        assert_eq!(several.unwrap_err().message, r#"2 clusters are named "a": 1, 2; give an ID"#);
    }
}
