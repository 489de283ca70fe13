//! Reads of the REST collections that every service has.

use std::collections::HashSet;

use keelson_http::Error;
use serde_json::Value;

use super::{Api, Call, Listed, Query, Service};

const MAX_PAGES: usize = 10_000;
const MAX_ITEMS: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Collection {
    pub service: Service,
    pub path: &'static str,
    /// The key around one resource. Glance has none.
    pub singular: Option<&'static str>,
    /// The key around a list.
    pub plural: &'static str,
    /// The field that holds the ID.
    pub id: &'static str,
    /// Whole resources are listed under `detail`.
    pub detail: bool,
    pub paging: Paging,
    /// Set if a list can stand in for reads.
    pub listed: Option<Listed>,
    /// Reshapes each resource before a query or a caller sees it.
    pub normalize: Option<fn(&mut Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paging {
    Links,
    /// No link says that there is more, so pages are asked for until one is empty.
    Offset,
}

impl Collection {
    pub const fn new(service: Service, path: &'static str, singular: &'static str, plural: &'static str) -> Self {
        Self {
            service,
            path,
            singular: Some(singular),
            plural,
            id: "id",
            detail: false,
            paging: Paging::Links,
            listed: None,
            normalize: None,
        }
    }

    pub const fn detailed(self) -> Self {
        Self { detail: true, ..self }
    }

    pub const fn listed(self, listed: Listed) -> Self {
        Self { listed: Some(listed), ..self }
    }

    pub const fn normalized(self, normalize: fn(&mut Value)) -> Self {
        Self { normalize: Some(normalize), ..self }
    }

    pub fn wrap(&self, attributes: Value) -> Value {
        match self.singular {
            Some(key) => serde_json::json!({key: attributes}),
            None => attributes,
        }
    }

    /// The resource in a reply, with its ID.
    pub fn unwrap(&self, mut reply: Value) -> Result<(String, Value), Error> {
        let mut resource = self.singular.and_then(|key| reply.get_mut(key).map(Value::take)).unwrap_or(reply);
        if let Some(normalize) = self.normalize.filter(|_| resource.is_object()) {
            normalize(&mut resource);
        }
        let Some(id) = resource[self.id].as_str().filter(|id| !id.is_empty()).map(str::to_owned) else {
            return Err(Error::bad_reply(format!("a reply about {} has no {}", self.plural, self.id)));
        };
        Ok((id, resource))
    }

    fn list_call(&self, parent: &[String], query: Vec<(String, String)>) -> Call {
        let own = [self.path].into_iter().chain(self.detail.then_some("detail"));
        Call { query, ..Call::get(&parent.iter().map(String::as_str).chain(own).collect::<Vec<_>>()) }
    }
}

impl Api {
    /// `None` only when the service itself says that there is no such resource.
    pub async fn get(&self, collection: &Collection, id: &str) -> Result<Option<Value>, Error> {
        self.get_under(&[], collection, id).await
    }

    /// The same, in a nested collection.
    pub async fn get_under(&self, parent: &[&str], collection: &Collection, id: &str) -> Result<Option<Value>, Error> {
        match self.call(&collection.service, &Call::get(&[parent, &[collection.path, id]].concat())).await {
            Ok(reply) => Ok(Some(collection.unwrap(reply)?.1)),
            Err(error) if error.status == Some(404) => {
                // A proxy or a wrong endpoint answers 404 too. The service names the ID, and not as part of a path.
                let reason = error.message.split_once(" answered 404: ").map_or("", |(_, reason)| reason);
                if reason.contains(id) && !reason.contains(&format!("/{id}")) {
                    return Ok(None);
                }
                let listed = self.list(collection, &Query::under(parent).local(collection.id, Some(id))).await?;
                if listed.is_empty() { Ok(None) } else { Err(error) }
            }
            Err(error) => Err(error),
        }
    }

    /// Every match, from every page.
    pub async fn list(&self, collection: &Collection, query: &Query) -> Result<Vec<Value>, Error> {
        let mut matches = Vec::new();
        self.each(collection, query, |_, resource| matches.push(resource)).await?;
        Ok(matches)
    }

    /// Hands over each match with its ID, holding one page at a time.
    pub(super) async fn each(
        &self,
        collection: &Collection,
        query: &Query,
        mut found: impl FnMut(String, Value) + Send,
    ) -> Result<(), Error> {
        let fault = |what: &str| Error::bad_reply(format!("the list of {} {what}", collection.plural));
        let (mut seen, mut asked, mut offset) = (HashSet::new(), HashSet::new(), 0);
        let mut next = Some(query.params.clone());
        while let Some(params) = next {
            if !asked.insert(params.clone()) {
                return Err(fault("links back to an earlier page"));
            }
            if asked.len() > MAX_PAGES || seen.len() > MAX_ITEMS {
                return Err(fault(&format!("is over the limit of {MAX_PAGES} pages or {MAX_ITEMS} entries")));
            }
            let mut page = self.call(&collection.service, &collection.list_call(&query.parent, params)).await?;
            let Some(Value::Array(items)) = page.get_mut(collection.plural).map(Value::take) else {
                return Err(fault("is missing from the reply"));
            };
            if page["truncated"] == true {
                return Err(fault("was cut short by the service's list_limit; narrow the filter"));
            }
            offset += items.len();
            let known = seen.len();
            for item in items {
                let (id, resource) = collection.unwrap(item)?;
                if seen.insert(id.clone()) && query.matches(&resource) {
                    found(id, resource);
                }
            }
            next = match collection.paging {
                Paging::Links => next_page(&page),
                Paging::Offset if seen.len() == known => None,
                Paging::Offset => Some([query.params.clone(), vec![("offset".into(), offset.to_string())]].concat()),
            };
        }
        Ok(())
    }
}

/// Only the query of the link is used. Its host may be wrong behind a proxy, and must never get the token.
fn next_page(page: &Value) -> Option<Vec<(String, String)>> {
    let links = page.as_object()?.iter().filter(|(key, _)| key.ends_with("_links")).filter_map(|(_, it)| it.as_array());
    let related = links.flatten().find(|link| link["rel"] == "next").and_then(|link| link["href"].as_str());
    let link = related.or(page["next"].as_str()).or(page["links"]["next"].as_str())?;
    Some(url::form_urlencoded::parse(link.split_once('?')?.1.as_bytes()).into_owned().collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_style_of_link_gives_only_its_query() {
        let href = "https://elsewhere.example/v2/things?marker=a%20b";
        for page in [
            json!({"ports_links": [{"rel": "previous", "href": "x?y=z"}, {"rel": "next", "href": href}]}),
            json!({"next": href}),
            json!({"links": {"next": href}}),
        ] {
            assert_eq!(next_page(&page), Some(vec![("marker".into(), "a b".into())]));
        }
        assert_eq!(next_page(&json!({"links": {"next": null}})), None);
    }
}
