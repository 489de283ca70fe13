//! Application credentials.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{CRASH, enforce, has_name, invalid, listing, new_id, with_implied};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result};

pub fn handle(cloud: &mut Cloud, request: &Request, user_id: &str, path: &[&str]) -> Result {
    let caller = &request.caller;
    let keystone = &cloud.keystone;
    let allow = |owner: &str, action| enforce(caller.user_id == owner || caller.is_admin(), action);
    // The user in the path plays no part in finding one.
    let find = |id, action| {
        let row = keystone.credentials.get(id).ok_or_else(|| not_found(id))?;
        allow(row.text("user_id"), action).map(|()| row)
    };
    let token = request.header("x-auth-token").and_then(|token| keystone.live(token));
    if request.method != "GET" && token.is_some_and(|token| token.body["application_credential"].flag("restricted")) {
        return Err(Error::forbidden(
            "Using method 'application_credential' is not allowed for managing additional application credentials.",
        ));
    }
    match (request.method.as_str(), path) {
        ("POST", []) => {
            enforce(caller.user_id == user_id, "create_application_credential")?;
            create(cloud, request)
        }
        ("GET", []) => {
            allow(user_id, "list_application_credentials")?;
            let named = |row: &&Value| request.param("name").is_none_or(|name| has_name(row, name));
            listing(request, "application_credentials", keystone.credentials.find("user_id", user_id).filter(named))
        }
        ("GET", [id]) => Ok(Reply::ok(json!({"application_credential": find(id, "get_application_credential")?}))),
        ("DELETE", [id]) => {
            find(id, "delete_application_credential")?;
            cloud.keystone.purge(id);
            Ok(Reply::empty(204))
        }
        _ => Err(Error::no_route()),
    }
}

fn create(cloud: &mut Cloud, request: &Request) -> Result {
    let (keystone, caller) = (&mut cloud.keystone, &request.caller);
    let given = &request.json()?["application_credential"];
    let name = given.text("name");
    if name.is_empty() {
        return Err(invalid("application_credential", given, "'name' is a required property"));
    }
    if keystone.credentials.find("user_id", &caller.user_id).any(|row| has_name(row, name)) {
        return Err(Error::conflict(format!(
            "Conflict occurred attempting to store application_credential - Duplicate entry found with name {name}."
        )));
    }
    let expires_at = given["expires_at"].as_str().map(checked_expiry).transpose()?;
    let access = given.list("access_rules").iter().map(access_rule).collect::<Result<Vec<_>>>()?;
    let pick = |asked: &Value| {
        let role = keystone.roles_of(caller).find(|role| role["id"] == asked["id"] || role["name"] == asked["name"]);
        let refusal = "Invalid application credential: Cannot create an application credential with unassigned role";
        role.map(|role| role.text("name")).ok_or_else(|| Error::bad_request(refusal))
    };
    let picked = with_implied(given.list("roles").iter().map(pick).collect::<Result<Vec<_>>>()?.into_iter());
    let is_picked = |role: &&Value| picked.is_empty() || picked.iter().any(|name| role["name"] == *name);
    let roles: Vec<&Value> = keystone.roles_of(caller).filter(is_picked).collect();
    let id = new_id();
    let mut credential = json!({
        "id": id, "name": name, "description": given["description"], "expires_at": expires_at,
        "user_id": caller.user_id, "project_id": caller.project_id, "system": null, "roles": roles,
        "unrestricted": given["unrestricted"],
        "links": {"self": format!("{}/identity/v3/application_credentials/{id}", cloud.url)},
    });
    if !access.is_empty() {
        credential["access_rules"] = access.into();
    }
    keystone.credentials.insert(credential.clone());
    let secret =
        given["secret"].as_str().filter(|it| !it.is_empty()).map_or_else(|| new_id() + &new_id(), String::from);
    credential["secret"] = secret.as_str().into();
    keystone.secrets.insert(id, secret);
    Ok(Reply::json(201, json!({"application_credential": credential})))
}

fn access_rule(given: &Value) -> Result<Value> {
    let (method, path) = (&given["method"], &given["path"]);
    if method.as_str().is_some_and(|it| !["DELETE", "GET", "HEAD", "PATCH", "POST", "PUT"].contains(&it)) {
        return Err(invalid("method", method, "It is not one of ['DELETE', 'GET', 'HEAD', 'PATCH', 'POST', 'PUT']"));
    }
    if path.as_str().is_some_and(|it| !it.starts_with('/') || it.chars().count() > 225) {
        return Err(invalid("path", path, "It must start with a slash, and have at most 225 characters"));
    }
    if ![method, path, &given["service"]].iter().all(|part| part.is_string()) {
        return Err(Error::new(CRASH, ""));
    }
    Ok(json!({"id": new_id(), "service": given["service"], "path": path, "method": method}))
}

/// The time as Keystone shows it.
fn checked_expiry(time: &str) -> Result<String> {
    match expiry(time) {
        None => Err(Error::bad_request("Timestamp not in expected format.")),
        Some(time) if time <= Timestamp::now() => Err(Error::bad_request("The 'expires_at' must not be before now.")),
        Some(time) => Ok(format!("{time:.6}").replace('Z', "")),
    }
}

/// Reads a time in UTC, with or without a `Z`. Keystone takes no offset.
pub fn expiry(time: &str) -> Option<Timestamp> {
    format!("{}Z", time.trim_end_matches('Z')).parse().ok()
}

pub fn not_found(id: &str) -> Error {
    Error::not_found(format!("Could not find Application Credential: {id}."))
}
