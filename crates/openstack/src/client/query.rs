//! What to list. The service narrows the list, and we decide what matches: services compare without case,
//! split on commas, and ignore filters that they do not know.
//!
//! Queries are stored in claims, so this format has to stay readable.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    /// The path that leads to a nested collection.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) parent: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) params: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    fields: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(TagMatch, Vec<String>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TagMatch {
    All,
    Any,
    NotAll,
    NotAny,
}

impl Query {
    /// Everything in a nested collection, such as a user's application credentials.
    pub fn under(parent: &[&str]) -> Self {
        Self { parent: parent.iter().map(|&segment| segment.into()).collect(), ..Self::default() }
    }

    /// A criterion for the service alone. A null one is left out, here and below.
    pub fn param(mut self, name: &str, value: impl Serialize) -> Self {
        match json!(value) {
            Value::Null => {}
            Value::String(text) => self.params.push((name.into(), text)),
            other => self.params.push((name.into(), other.to_string())),
        }
        self
    }

    /// A criterion for us alone. An object matches one that has at least its entries.
    pub fn local(mut self, field: &str, value: impl Serialize) -> Self {
        self.fields.extend(Some((field.into(), json!(value))).filter(|(_, value)| !value.is_null()));
        self
    }

    /// A criterion for both.
    pub fn exact(self, field: &str, value: impl Serialize) -> Self {
        self.param(field, &value).local(field, value)
    }

    /// Tags, for us alone.
    pub fn local_tags(mut self, how: TagMatch, tags: Vec<String>) -> Self {
        self.tags.extend(Some((how, tags)).filter(|(_, tags)| !tags.is_empty()));
        self
    }

    /// Tags for both, as Neutron, Nova and Keystone take them. Exclusions stay with us, since a service that
    /// ignores case would exclude too much.
    pub fn tags(self, how: TagMatch, tags: Vec<String>) -> Self {
        let joined = (!tags.is_empty() && !tags.iter().any(|tag| tag.contains(','))).then(|| tags.join(","));
        match how {
            TagMatch::All => self.param("tags", joined),
            TagMatch::Any => self.param("tags-any", joined),
            TagMatch::NotAll | TagMatch::NotAny => self,
        }
        .local_tags(how, tags)
    }

    pub fn matches(&self, resource: &Value) -> bool {
        let has = |tag: &String| resource["tags"].as_array().is_some_and(|tags| tags.iter().any(|it| it == tag));
        self.fields.iter().all(|(field, wanted)| satisfies(&resource[field], wanted))
            && self.tags.iter().all(|(how, tags)| match how {
                TagMatch::All => tags.iter().all(has),
                TagMatch::Any => tags.iter().any(has),
                TagMatch::NotAll => !tags.iter().all(has),
                TagMatch::NotAny => !tags.iter().any(has),
            })
    }
}

fn satisfies(actual: &Value, wanted: &Value) -> bool {
    // Services spell "nothing" as null, "" or 0.
    let is_nothing = |value: &Value| value.is_null() || value == "" || value == 0;
    match wanted {
        Value::Object(entries) => entries.iter().all(|(key, wanted)| satisfies(&actual[key], wanted)),
        _ => actual == wanted || (is_nothing(actual) && is_nothing(wanted)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_exactly() {
        let query = Query::default().exact("name", "web").exact("description", None::<&str>);
        assert_eq!(query.params, [("name".into(), "web".into())]);
        let matching = ["web", "Web", "web-1", "web "].map(|name| query.matches(&json!({"name": name})));
        assert_eq!(matching, [true, false, false, false]);
    }

    #[test]
    fn each_tag_rule_holds() {
        let rules = [TagMatch::All, TagMatch::Any, TagMatch::NotAll, TagMatch::NotAny];
        let check = |how| Query::default().tags(how, vec!["a".into(), "b".into()]).matches(&json!({"tags": ["a"]}));
        assert_eq!(rules.map(check), [false, true, true, false]);
    }

    #[test]
    fn a_stored_query_still_reads() {
        let stored = json!({"params": [["name", "n"]], "fields": {"name": "n"}, "tags": [["all", ["a,b"]]]});
        let query = Query::default().exact("name", "n").tags(TagMatch::All, vec!["a,b".into()]);
        assert_eq!(Query::deserialize(stored).unwrap(), query);
    }
}
