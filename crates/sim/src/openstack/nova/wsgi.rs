//! What Nova's and Cinder's APIs have in common: errors, policy, links and lists.

use serde_json::{Value, json};

use super::schema::spelt_boolean;
use crate::openstack::{Error, Reply, Request, Result};

pub fn render_error(error: &Error) -> Reply {
    let name = match error.status {
        400 => "badRequest",
        403 => "forbidden",
        404 => "itemNotFound",
        409 => "conflictingRequest",
        413 => "overLimit",
        _ => "computeFault",
    };
    Reply::json(error.status, json!({name: {"code": error.status, "message": error.message}}))
}

pub fn require_role(request: &Request, role: &str, policy: &str) -> Result<()> {
    if request.caller.has_role(role) {
        return Ok(());
    }
    Err(Error::forbidden(format!("Policy doesn't allow {policy} to be performed.")))
}

/// The minor version that `OpenStack-API-Version` asks of a service, within `oldest..=newest`.
pub fn microversion(asked: Option<&str>, major: u16, oldest: u16, newest: u16) -> Result<u16> {
    let Some(asked) = asked else { return Ok(oldest) };
    if asked == "latest" {
        return Ok(newest);
    }
    match asked.split_once('.').map(|(major, minor)| (major.parse::<u16>(), minor.parse())) {
        Some((Ok(asked), Ok(minor))) if asked == major && (oldest..=newest).contains(&minor) => Ok(minor),
        Some((Ok(_), Ok(_))) => Err(Error::new(
            406,
            format!(
                "Version {asked} is not supported by the API. \
                 Minimum is {major}.{oldest} and maximum is {major}.{newest}."
            ),
        )),
        _ => Err(Error::bad_request(format!(
            "API Version String {asked} is of invalid format. Must be of format MajorNum.MinorNum."
        ))),
    }
}

/// What `OpenStack-API-Version` says about one service.
pub fn asked_version<'a>(request: &'a Request, service: &str) -> Option<&'a str> {
    let entries = request.header("openstack-api-version")?.split(',');
    entries.filter_map(|entry| entry.trim().strip_prefix(service)).map(str::trim).next()
}

pub fn links(root: &str, version: &str, path: &str) -> Value {
    json!([
        {"rel": "self", "href": format!("{root}/{version}/{path}")},
        {"rel": "bookmark", "href": format!("{root}/{path}")},
    ])
}

pub fn listing(key: &str, links_key: &str, items: impl IntoIterator<Item = Value>, next: Option<String>) -> Reply {
    let mut body = json!({key: Value::from_iter(items)});
    if let Some(next) = next {
        body[links_key] = json!([{"rel": "next", "href": next}]);
    }
    Reply::ok(body)
}

/// Whether a list is of public or private items, or of both. Only an admin has the choice.
pub fn publicity(request: &Request) -> Result<Option<bool>> {
    match request.param("is_public").filter(|_| request.caller.is_admin()) {
        None => Ok(Some(true)),
        Some(asked) if asked.eq_ignore_ascii_case("none") => Ok(None),
        Some(asked) => spelt_boolean(asked)
            .map(Some)
            .ok_or_else(|| Error::bad_request(format!("Invalid is_public filter [{asked}]"))),
    }
}

/// The project that a list is limited to. Even an admin has to ask for the others.
pub fn listed_project(request: &Request) -> Option<&str> {
    let all = request.param("all_tenants").is_some_and(|asked| spelt_boolean(asked) != Some(false));
    if all && request.caller.is_admin() {
        request.param("project_id").or(request.param("tenant_id"))
    } else {
        Some(&request.caller.project_id)
    }
}

/// The time with microseconds and no zone, as it comes out of the database.
pub fn zoneless_now() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%S.000000").to_string()
}
