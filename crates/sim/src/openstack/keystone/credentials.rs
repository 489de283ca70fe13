//! Application credentials.

use jiff::Timestamp;
use jiff::tz::Offset;
use serde_json::{Value, json};

use super::{enforce, has_name, invalid, listing, new_id};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result};

pub fn handle(cloud: &mut Cloud, request: &Request, user_id: &str, path: &[&str]) -> Result {
    let caller = &request.caller;
    let keystone = &cloud.keystone;
    let allow = |action| enforce(caller.user_id == user_id || caller.is_admin(), action);
    let find = |id| keystone.credentials.get(id).filter(|row| row["user_id"] == user_id).ok_or_else(|| not_found(id));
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
            allow("list_application_credentials")?;
            let named = |row: &&Value| request.param("name").is_none_or(|name| has_name(row, name));
            listing(request, "application_credentials", keystone.credentials.find("user_id", user_id).filter(named))
        }
        ("GET", [id]) => {
            allow("get_application_credential")?;
            Ok(Reply::ok(json!({"application_credential": find(id)?})))
        }
        ("DELETE", [id]) => {
            allow("delete_application_credential")?;
            find(id)?;
            cloud.keystone.credentials.remove(id);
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
        return Err(Error::conflict("Conflict occurred attempting to store application_credential - Duplicate entry."));
    }
    if given["expires_at"].as_str().is_some_and(|time| expiry(time).is_none_or(|time| time <= Timestamp::now())) {
        return Err(Error::bad_request("The 'expires_at' must be an ISO 8601 time that is not before now."));
    }
    let held = || keystone.roles.iter().filter(|role| caller.has_role(role.text("name")));
    let pick = |asked: &Value| {
        let role = held().find(|role| role["id"] == asked["id"] || role["name"] == asked["name"]);
        role.ok_or_else(|| Error::bad_request(format!("Invalid application credential: role {asked} is not assigned.")))
    };
    let roles: Vec<&Value> = match given.list("roles") {
        [] => held().collect(),
        asked => asked.iter().map(pick).collect::<Result<_>>()?,
    };
    let id = new_id();
    let mut credential = json!({
        "id": id, "name": name, "description": given["description"], "expires_at": given["expires_at"],
        "user_id": caller.user_id, "project_id": caller.project_id, "system": null, "roles": roles,
        "unrestricted": given["unrestricted"],
        "links": {"self": format!("{}/identity/v3/application_credentials/{id}", cloud.url)},
    });
    keystone.credentials.insert(credential.clone());
    let secret = given["secret"].as_str().map_or_else(|| new_id() + &new_id(), String::from);
    credential["secret"] = secret.as_str().into();
    keystone.secrets.insert(id, secret);
    Ok(Reply::json(201, json!({"application_credential": credential})))
}

/// Reads a time, which is in UTC unless it says otherwise.
pub fn expiry(time: &str) -> Option<Timestamp> {
    time.parse().ok().or_else(|| Offset::UTC.to_timestamp(time.parse().ok()?).ok())
}

pub fn not_found(id: &str) -> Error {
    Error::not_found(format!("Could not find Application Credential: {id}."))
}
