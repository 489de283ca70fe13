//! The search language: blind to case, with wildcards, and silent about a query that it cannot parse.

use std::sync::LazyLock;

use axum::response::Response;
use regex::{Regex, RegexBuilder};
use serde_json::Value;

use super::engine::{Engine, by_id};
use super::reply::ok;
use super::request::Request;
use super::xml::Doc;

static TERM: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"^\s*(\w+)\s*(!?=)\s*(?:"([^"\\]*)"|([^\s"\\]+))(?:\s+((?i)and|or)\s|\s*$)"#).ok());
static TAIL: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)(?:(?:^|\s)sortby name(?: asc)?)?(?:(?:^|\s)page ([0-9]+))?\s*$").ok());

struct Term {
    field: String,
    negated: bool,
    pattern: Regex,
}

struct Query {
    /// An item matches if it matches every term of one alternative.
    alternatives: Vec<Vec<Term>>,
    page: usize,
}

fn fields(collection: &str) -> &'static [&'static str] {
    match collection {
        "vms" => &["name", "id", "status", "cluster", "tag", "description", "comment"],
        "disks" => &["alias", "name", "id"],
        "storage_domains" => &["name", "datacenter"],
        "templates" => &["name", "datacenter", "cluster", "version_name"],
        "vnic_profiles" => &["name", "network_name", "datacenter"],
        "jobs" => &["correlation_id"],
        _ => &["name"],
    }
}

fn parse(query: &str, fields: &[&str], case_sensitive: bool) -> Option<Query> {
    let tail = TAIL.as_ref()?.captures(query)?;
    let page = tail.get(1).map_or(Some(1), |page| page.as_str().parse().ok())?;
    let mut rest = query[..tail.get(0)?.start()].trim();
    let mut alternatives = vec![Vec::new()];
    while !rest.is_empty() {
        let term = TERM.as_ref()?.captures(rest)?;
        let field = Some(term[1].to_lowercase()).filter(|field| fields.contains(&field.as_str()))?;
        let pieces: Vec<_> = term.get(3).or(term.get(4))?.as_str().split('*').map(regex::escape).collect();
        let pattern = RegexBuilder::new(&format!("^{}$", pieces.join(".*"))).case_insensitive(!case_sensitive).build();
        alternatives.last_mut()?.push(Term { field, negated: &term[2] == "!=", pattern: pattern.ok()? });
        if term.get(5).is_some_and(|joint| joint.as_str().eq_ignore_ascii_case("or")) {
            alternatives.push(Vec::new());
        }
        rest = &rest[term.get(0)?.end()..];
    }
    Some(Query { alternatives, page })
}

/// The texts that a search field has for an item.
fn values<'a>(engine: &'a Engine, item: &'a Value, field: &str) -> Vec<&'a str> {
    let site = &engine.site;
    let follow = |items: &'a [Value], reference: &Value| by_id(items, reference.id()).unwrap_or(&Value::Null);
    let (cluster, network) = (follow(&site.clusters, &item["cluster"]), follow(&site.networks, &item["network"]));
    match field {
        "cluster" => vec![cluster["name"].text()],
        "network_name" => vec![network["name"].text()],
        "version_name" => vec![item["version"][field].text()],
        "datacenter" => [&cluster["data_center"], &network["data_center"], &item["data_centers"][0]]
            .map(|center| follow(&site.data_centers, center)["name"].text())
            .into(),
        "correlation_id" => engine.job_labels.get(item.id()).map(String::as_str).into_iter().collect(),
        // A tag's ancestors match too.
        "tag" => (engine.vms.get(item.id()).into_iter().flat_map(|vm| &vm.tags))
            .flat_map(|id| {
                let parent = |tag: &&'a Value| by_id(&engine.tags, tag["parent"].id()).ok();
                std::iter::successors(by_id(&engine.tags, id).ok(), parent).take(engine.tags.len())
            })
            .map(|tag| tag["name"].text())
            .collect(),
        _ => vec![item[field].text()],
    }
}

pub fn list(engine: &Engine, request: &Request, collection: &str, items: impl Iterator<Item = Value>) -> Response {
    let text = request.parameter("search").unwrap_or_default();
    let Some(query) = parse(text, fields(collection), request.flag("case_sensitive")) else {
        return ok(collection, &Value::Array(Vec::new()));
    };
    let holds = |item: &Value, term: &Term| {
        values(engine, item, &term.field).iter().any(|value| term.pattern.is_match(value)) != term.negated
    };
    let mut found: Vec<_> =
        items.filter(|item| query.alternatives.iter().any(|all| all.iter().all(|term| holds(item, term)))).collect();
    found.sort_by(|a, b| a["name"].text().cmp(b["name"].text()));
    let max = request.parameter("max").and_then(|max| max.parse().ok()).unwrap_or(usize::MAX);
    ok(collection, &found.into_iter().skip(query.page.saturating_sub(1).saturating_mul(max)).take(max).collect())
}
