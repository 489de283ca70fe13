//! From holdings to manifests. An object is managed only if the kind's own plan for it is empty, so that
//! applying it changes nothing. Any other is observed.

use std::collections::HashMap;

use futures::StreamExt;
use keelson_engine::estate::{Estate, Holding, Link};
use keelson_engine::{Halt, KindId, annotations};
use serde::Deserialize;
use serde_json::{Value, json};

use super::fit::{fit, with_defaults};
use super::names;
use crate::cli::terminal::Progress;

const CHECKS_AT_ONCE: usize = 16;

pub async fn manifests(estate: &mut Estate, manage: bool) -> Result<Vec<Value>, Halt> {
    let own = estate.holdings.len();
    add_what_is_linked(estate).await?;
    let composer = Composer::new(estate);
    let progress = Progress::start("Writing manifests");
    let compose = async |index| composer.manifest(index, manage && index < own).await;
    let mut stream = futures::stream::iter(0..estate.holdings.len()).map(compose).buffered(CHECKS_AT_ONCE);
    let mut results = Vec::new();
    while let Some(result) = stream.next().await {
        results.push(result?);
        progress.count(results.len(), estate.holdings.len());
    }
    drop(stream);

    // The kinds stay in the order of the survey, which puts what is needed first.
    let rank = |manifest: &Value| estate.holdings.iter().position(|it| manifest["kind"] == it.kind.kind);
    results.sort_by_cached_key(|(manifest, _)| (rank(manifest), manifest["metadata"]["name"].to_string()));
    let (manifests, omissions): (Vec<_>, Vec<Vec<String>>) = results.into_iter().unzip();
    estate.omissions.extend(omissions.concat());
    Ok(manifests)
}

/// Adds what the specs name and the survey left out, such as a public network or a flavor.
async fn add_what_is_linked(estate: &mut Estate) -> Result<(), Halt> {
    let mut links = Vec::new();
    for holding in &estate.holdings {
        replace_links(&mut holding.spec.clone(), &mut |link| {
            links.push((link.kind, link.id));
            Value::Null
        });
    }
    links.sort();
    links.dedup();
    let known = index_of(&estate.holdings);
    for (kind, id) in links.into_iter().filter(|link| !known.contains_key(link)) {
        let linked = estate.read(estate.kind(&kind)?.descriptor().id, &id).await?;
        estate.holdings.extend(linked);
    }
    Ok(())
}

fn index_of(holdings: &[Holding]) -> HashMap<(String, String), usize> {
    holdings.iter().enumerate().map(|(index, it)| ((it.kind.kind.into(), it.id.clone()), index)).collect()
}

fn replace_links(value: &mut Value, replace: &mut impl FnMut(Link) -> Value) {
    match (Link::deserialize(&*value), value) {
        (Ok(link), value @ Value::Object(_)) => *value = replace(link),
        (_, Value::Object(fields)) => fields.values_mut().for_each(|field| replace_links(field, replace)),
        (_, Value::Array(items)) => items.iter_mut().for_each(|item| replace_links(item, replace)),
        _ => {}
    }
}

struct Composer<'a> {
    estate: &'a Estate,
    names: Vec<String>,
    index: HashMap<(String, String), usize>,
    /// The properties of each kind's spec.
    schemas: HashMap<KindId, Value>,
}

/// A `spec.resource` with names in place of its links.
struct Draft<'a> {
    resource: Value,
    named: Vec<(&'a str, &'a Holding)>,
    missing: Option<Link>,
}

impl<'a> Composer<'a> {
    fn new(estate: &'a Estate) -> Self {
        let spec = |mut crd: Value| {
            crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"].take()
        };
        let schemas = estate.kinds.iter().map(|kind| (kind.descriptor().id, spec(kind.crd()))).collect();
        Self { estate, names: names::choose(&estate.holdings), index: index_of(&estate.holdings), schemas }
    }

    /// Also returns what the user should know of it.
    async fn manifest(&self, index: usize, manage: bool) -> Result<(Value, Vec<String>), Halt> {
        let (holding, name) = (&self.estate.holdings[index], &self.names[index]);
        let (kind, schema) = (self.estate.kind(holding.kind.kind)?.descriptor(), &self.schemas[&holding.kind]);
        let mut manifest = json!({"apiVersion": kind.api_version(), "kind": kind.id.kind, "metadata": {"name": name}});
        let (draft, mut remarks) = (self.draft(holding), Vec::new());
        let import = import(holding, &draft, schema).unwrap_or_else(|cause| {
            remarks.push(format!("{}/{name} needs an import filter by hand, since {cause}", kind.id.kind));
            json!({"id": holding.id})
        });
        manifest["spec"] = json!({"managementPolicy": "unmanaged", "import": import});
        if manage && schema["resource"].is_object() {
            match self.resource(holding, name, draft, &schema["resource"]).await {
                Ok(resource) => {
                    manifest["metadata"]["annotations"] = json!({annotations::ADOPT: holding.id});
                    manifest["spec"] = json!({"managedOptions": {"onDelete": "detach"}, "resource": resource});
                }
                Err(cause) => remarks.push(format!("{}/{name} is only observed, since {cause}", kind.id.kind)),
            }
        }
        if !holding.available {
            remarks.push(format!("{}/{name} will not be Available in its present state", kind.id.kind));
        }
        manifest["spec"]["cloudCredentialsRef"] = self.estate.credentials.clone();
        Ok((manifest, remarks))
    }

    fn draft(&self, holding: &Holding) -> Draft<'_> {
        let (mut resource, mut named, mut missing) = (holding.spec.clone(), Vec::new(), None);
        replace_links(&mut resource, &mut |link| {
            let Some(&index) = self.index.get(&(link.kind.clone(), link.id.clone())) else {
                missing = missing.take().or(Some(link).filter(|link| !link.optional));
                return Value::Null;
            };
            named.push((&*self.names[index], &self.estate.holdings[index]));
            json!(self.names[index])
        });
        Draft { resource, named, missing }
    }

    async fn resource(&self, holding: &Holding, name: &str, draft: Draft<'_>, schema: &Value) -> Result<Value, String> {
        let Draft { mut resource, named, missing } = draft;
        let missing = missing.map(|link| format!("its {} {} no longer exists", link.kind, link.id));
        if let Some(obstacle) = holding.obstacle.clone().or(missing) {
            return Err(obstacle);
        }
        if resource["name"] == name {
            resource["name"].take();
        }
        fit(&mut resource, schema, "")?;
        match self.estate.differences(holding, name, &with_defaults(&resource, schema), &named).await {
            Ok(fields) if fields.is_empty() => Ok(resource),
            Ok(fields) => Err(format!("managing it would change its {}", fields.join(", "))),
            Err(halt) => Err(format!("its spec could not be checked: {}", halt.message())),
        }
    }
}

/// By ID, unless the resource is known by the objects that it joins, or the schema refuses its ID, as it does a
/// flavor's `1`. The error says why it cannot be named at all.
fn import(holding: &Holding, draft: &Draft<'_>, schema: &Value) -> Result<Value, String> {
    let schema = &schema["import"];
    let fitted = |mut import: Value| fit(&mut import, schema, "").map(|()| import);
    let mut required = schema["properties"]["filter"]["required"].as_array().into_iter().flatten();
    let joins = required.any(|field| field.as_str().is_some_and(|field| field.ends_with("Ref")));
    let by_objects = fitted(json!({"filter": draft.resource})).ok().filter(|it| joins && it["filter"].is_object());
    let by_name =
        || fitted(json!({"filter": {"name": holding.name}})).ok().filter(|it| !it["filter"]["name"].is_null());
    by_objects.map_or_else(|| fitted(json!({"id": holding.id})).or_else(|refusal| by_name().ok_or(refusal)), Ok)
}
