//! Listing: filters, field selection and pages.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::attribute::Type;
use super::kind::Kind;
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result};

const NOT_FILTERS: [&str; 4] = ["fields", "limit", "marker", "verbose"];

pub fn list(cloud: &Cloud, request: &Request, kind: Kind) -> Result {
    let (neutron, caller) = (&cloud.neutron, &request.caller);
    let table = &neutron[kind];
    let filters = filters(request, kind)?;
    let marker = request.param("marker").unwrap_or_default();
    if !marker.is_empty() {
        // So a list fails if the last resource of one page is deleted before the next page is read.
        neutron.visible(kind, caller, marker)?;
    }
    let indexed = filters.iter().filter_map(|(field, values)| match values.as_slice() {
        [Value::String(value)] if !value.contains(',') => Some((table.count(field, value)?, *field, value)),
        _ => None,
    });
    let candidates: Box<dyn Iterator<Item = &Value>> = match indexed.min() {
        Some((_, field, value)) => Box::new(table.find_after(field, value, marker)),
        None => Box::new(table.after(marker)),
    };
    let rows = candidates
        .filter(|row| filters.iter().all(|(field, values)| passes(row, field, values)))
        .filter(|row| neutron.is_visible(kind, caller, row));
    let (page, next) = request.page(cloud.settings().page_size, rows, |row| row.text("id").into())?;
    let views: Value = page.iter().map(|row| select_fields(request, neutron.view(kind, caller, row))).collect();
    let mut body = json!({kind.plural(): views});
    if let Some(next) = next {
        body[format!("{}_links", kind.plural())] = json!([{"rel": "next", "href": next}]);
    }
    Ok(Reply::ok(body))
}

pub fn select_fields(request: &Request, mut view: Value) -> Value {
    if let Some(fields) = view.as_object_mut().filter(|_| request.param("fields").is_some()) {
        fields.retain(|name, _| request.query.iter().any(|(key, value)| key == "fields" && value == name));
    }
    view
}

/// The values asked for, by filter.
fn filters(request: &Request, kind: Kind) -> Result<BTreeMap<&str, Vec<Value>>> {
    let mut filters = BTreeMap::<_, Vec<_>>::new();
    for (name, text) in request.query.iter().filter(|(name, _)| !NOT_FILTERS.contains(&name.as_str())) {
        let value = match (name.as_str(), kind.attribute(name)) {
            ("tags" | "tags-any" | "not-tags" | "not-tags-any", _) | ("fixed_ips" | "security_groups", Some(_)) => {
                json!(text)
            }
            (_, Some(attribute)) if matches!(attribute.kind, Type::Flag(_) | Type::Number) => {
                attribute.convert(&json!(text))?
            }
            (_, Some(attribute)) if !matches!(attribute.kind, Type::Strings | Type::Objects(_) | Type::Object) => {
                attribute.convert(&json!(text)).unwrap_or_else(|_| json!(text))
            }
            _ => return Err(Error::bad_request(format!("['{name}'] is invalid attribute for filtering"))),
        };
        filters.entry(name.as_str()).or_default().push(value);
    }
    Ok(filters)
}

fn passes(row: &Value, field: &str, values: &[Value]) -> bool {
    let texts = || values.iter().filter_map(Value::as_str);
    if field.contains("tags") {
        return row.passes_tag_filter(field, &texts().collect::<Vec<_>>().join(",")) == Some(true);
    }
    match field {
        "security_groups" => values.iter().any(|group| row.list(field).contains(group)),
        "fixed_ips" => texts().filter_map(|term| term.split_once('=')).all(|(key, value)| {
            let fits = |ip: &Value| match key {
                "ip_address_substr" => ip.text("ip_address").contains(value),
                _ => ip[key] == value,
            };
            row.list(field).iter().any(fits)
        }),
        _ => values.contains(&row[field]),
    }
}
