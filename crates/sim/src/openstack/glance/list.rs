//! Lists of images. A parameter that Glance does not know filters on the property of that name.

use serde_json::{Value, json};

use super::images::VISIBILITIES;
use super::{find, is_visible};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result};

const NOT_PROPERTIES: [&str; 9] =
    ["limit", "marker", "sort", "sort_key", "sort_dir", "member_status", "visibility", "os_hidden", "tag"];

pub fn list(cloud: &Cloud, request: &Request) -> Result {
    let (caller, images) = (&request.caller, &cloud.glance.images);
    let visibility = request.param("visibility");
    if let Some(unknown) = visibility.filter(|asked| *asked != "all" && !VISIBILITIES.contains(asked)) {
        return Err(Error::bad_request(format!("Invalid visibility value: {unknown}")));
    }
    if request.param("marker").is_some_and(|marker| find(cloud, caller, marker).is_err()) {
        return Err(Error::bad_request("marker not found"));
    }
    let marker = request.param("marker").unwrap_or_default();
    let hidden = request.param("os_hidden").is_some_and(|asked| asked.eq_ignore_ascii_case("true"));
    let tags: Vec<_> = request.query.iter().filter(|(key, _)| key == "tag").map(|(_, tag)| json!(tag)).collect();
    let properties = request.query.iter().filter(|(key, _)| !NOT_PROPERTIES.contains(&key.as_str()));
    let filters = properties.map(|(key, value)| Ok((key, choices(key, value)?))).collect::<Result<Vec<_>>>()?;

    let name = filters.iter().find(|(key, choices)| *key == "name" && choices.len() == 1);
    let candidates: Box<dyn Iterator<Item = &Value>> = match name {
        Some((_, names)) => Box::new(images.find("name", names[0]).filter(|image| image.text("id") > marker)),
        None => Box::new(images.after(marker)),
    };
    let matching = candidates.filter(|image| {
        let listed = match visibility {
            None => image["visibility"] != "community" || image["owner"] == caller.project_id,
            Some(asked) => asked == "all" || image["visibility"] == asked,
        };
        listed
            && is_visible(caller, image)
            && image.flag("os_hidden") == hidden
            && tags.iter().all(|tag| image.list("tags").contains(tag))
            && filters.iter().all(|(key, choices)| is_among(&image[*key], choices))
    });
    let (page, next) = request.page(cloud.settings().page_size, matching, |image| image.text("id").into())?;
    let mut body = json!({"images": page, "first": "/v2/images", "schema": "/v2/schemas/images"});
    // The link is relative to the endpoint, and lacks the endpoint's own path.
    if let Some((_, query)) = next.as_ref().and_then(|next| next.split_once('?')) {
        body["next"] = format!("/v2/images?{query}").into();
    }
    Ok(Reply::ok(body))
}

/// In some fields, whatever comes before a colon is an operator, even in a name such as `debian:12`.
fn choices<'a>(field: &str, filter: &'a str) -> Result<Vec<&'a str>> {
    let has_operators = matches!(field, "id" | "name" | "status" | "disk_format" | "container_format");
    match filter.split_once(':').filter(|_| has_operators) {
        None => Ok(vec![filter]),
        Some(("eq", value)) => Ok(vec![value]),
        Some(("in", values)) => Ok(values.split(',').map(|value| value.trim_matches('"')).collect()),
        Some((operator, _)) => Err(Error::bad_request(format!("Unable to filter by unknown operator '{operator}'."))),
    }
}

fn is_among(value: &Value, choices: &[&str]) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => choices.contains(&text.as_str()),
        other => choices.contains(&other.to_string().as_str()),
    }
}
