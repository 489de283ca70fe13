//! Keystone. Groups have no members, and no assignment is inherited.

mod assignments;
mod catalog;
mod credentials;
mod projects;
mod records;
mod seed;
mod tokens;

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Caller, Cloud, Dump, Error, Fields, Reply, Request, Result, Table};
use assignments::Assignment;
use projects::Kind;
use records::Record;
pub use seed::{clouds_yaml, seed};

#[derive(Default)]
pub struct Keystone {
    domains: Table,
    projects: Table,
    users: Table,
    groups: Table,
    roles: Table,
    services: Table,
    endpoints: Table,
    /// The services that stand for those of the [`Site`](super::Site), which alone decides their place in the catalog.
    site_services: Vec<String>,
    credentials: Table,
    assignments: Vec<Assignment>,
    /// Passwords and application credentials' secrets, by the ID of what they belong to.
    secrets: HashMap<String, String>,
    tokens: HashMap<String, tokens::Token>,
    admin: Caller,
}

const SYSTEM: &str = "system";
/// The status of an exception that Keystone does not catch. The reply has no body.
const CRASH: u16 = 500;

impl Keystone {
    /// The seeded admin, in the project `admin`: for seeding, and for calls between services.
    pub fn admin(&self) -> Caller {
        self.admin.clone()
    }

    /// Makes the seeded admin an admin of one more project, and returns them in it.
    pub fn admit_admin(&mut self, project: &str) -> Caller {
        let caller = Caller { project_id: self.projects.ids("name", project).concat(), ..self.admin() };
        let role = self.roles.ids("name", "admin").concat();
        self.assignments.push(Assignment { actor: caller.user_id.clone(), target: caller.project_id.clone(), role });
        caller
    }

    pub fn projects(&self) -> &Table {
        &self.projects
    }

    pub fn revoke_tokens(&mut self) {
        self.tokens.clear();
    }

    /// A user's roles on a target, with those that they imply.
    fn roles_on(&self, user_id: &str, target: &str) -> Vec<String> {
        let held = self.assignments.iter().filter(|held| held.actor == user_id && held.target == target);
        // A domain's own roles never reach a token.
        let global = held.filter_map(|held| self.roles.get(&held.role)).filter(|role| role["domain_id"].is_null());
        with_implied(global.map(|role| role.text("name")))
    }

    /// Removes whatever has this ID, with all that belongs to it.
    fn purge(&mut self, id: &str) {
        let Self { domains, projects, users, groups, roles, services, endpoints, credentials, .. } = self;
        let mut belongings = Vec::new();
        for table in [domains, projects, users, groups, roles, services, endpoints, credentials] {
            table.remove(id);
            belongings.extend(["domain_id", "service_id", "user_id", "project_id"].map(|owner| table.ids(owner, id)));
        }
        self.secrets.remove(id);
        self.assignments.retain(|held| ![&held.actor, &held.target, &held.role].iter().any(|end| *end == id));
        belongings.concat().iter().for_each(|belonging| self.purge(belonging));
    }
}

fn with_implied<'a>(roles: impl Iterator<Item = &'a str>) -> Vec<String> {
    let ladder = ["admin", "manager", "member", "reader"];
    let implied = |role| ladder.into_iter().skip_while(move |step| *step != role).chain([role]);
    roles.flat_map(implied).map(String::from).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub fn handle(cloud: &mut Cloud, request: &Request) -> Result {
    let base = format!("{}/identity/v3", cloud.url);
    let (method, path) = (request.method.as_str(), request.path());
    match (method, path.as_slice()) {
        ("GET", []) => Ok(Reply::json(300, json!({"versions": {"values": [version(&base)]}}))),
        ("GET", ["v3"]) => Ok(Reply::ok(json!({"version": version(&base)}))),
        ("POST", ["v3", "auth", "tokens"]) => tokens::issue(cloud, request),
        ("GET" | "HEAD", ["v3", "auth", "tokens"]) => tokens::validate(&cloud.keystone, request),
        ("DELETE", ["v3", "auth", "tokens"]) => tokens::revoke(&mut cloud.keystone, request),
        ("GET", ["v3", "auth", "catalog"]) => Ok(Reply::ok(json!({"catalog": catalog::catalog(cloud)}))),
        ("GET", ["v3", "auth", "projects"]) => projects::of_user(cloud, request, &request.caller.user_id),
        ("GET", ["v3", "users", user_id, "projects"]) => projects::of_user(cloud, request, user_id),
        (_, ["v3", "users", user_id, "application_credentials", rest @ ..]) => {
            credentials::handle(cloud, request, user_id, rest)
        }
        ("GET", ["v3", "role_assignments"]) => assignments::list(cloud, request),
        (_, ["v3", scopes @ ("projects" | "domains"), scope, actors @ ("users" | "groups"), actor, "roles", role]) => {
            let scope = (if *scopes == "projects" { Kind::Project } else { Kind::Domain }, *scope);
            let actor = (if *actors == "users" { Record::User } else { Record::Group }, *actor);
            assignments::handle(&mut cloud.keystone, request, scope, actor, role)
        }
        (_, ["v3", "users", rest @ ..]) => records::handle(cloud, request, Record::User, rest),
        (_, ["v3", "groups", rest @ ..]) => records::handle(cloud, request, Record::Group, rest),
        (_, ["v3", "roles", rest @ ..]) => records::handle(cloud, request, Record::Role, rest),
        (_, ["v3", "services", rest @ ..]) => records::handle(cloud, request, Record::Service, rest),
        (_, ["v3", "endpoints", rest @ ..]) => records::handle(cloud, request, Record::Endpoint, rest),
        (_, ["v3", "projects", rest @ ..]) => projects::handle(cloud, request, Kind::Project, rest),
        (_, ["v3", "domains", rest @ ..]) => projects::handle(cloud, request, Kind::Domain, rest),
        _ => Err(Error::no_route()),
    }
}

fn version(base: &str) -> Value {
    json!({
        "id": "v3.14", "status": "stable", "updated": "2020-04-07T00:00:00Z",
        "links": [{"rel": "self", "href": format!("{base}/")}],
        "media-types": [{"base": "application/json", "type": "application/vnd.openstack.identity-v3+json"}],
    })
}

pub fn render_error(error: &Error) -> Reply {
    if error.status == CRASH {
        return Reply::empty(CRASH);
    }
    Reply::json(
        error.status,
        json!({"error": {"code": error.status, "message": error.message, "title": error.title()}}),
    )
}

pub fn dump(cloud: &Cloud, dump: &mut Dump) {
    let keystone = &cloud.keystone;
    dump.insert("domains".into(), keystone.domains.dump());
    dump.insert("projects".into(), keystone.projects.dump());
    dump.insert("users".into(), keystone.users.dump());
    dump.insert("groups".into(), keystone.groups.dump());
    dump.insert("roles".into(), keystone.roles.dump());
    dump.insert("role_assignments".into(), keystone.assignments.iter().map(|held| held.summary(keystone)).collect());
    dump.insert("services".into(), keystone.services.dump());
    dump.insert("endpoints".into(), keystone.endpoints.dump());
    dump.insert("application_credentials".into(), keystone.credentials.dump());
}

pub fn unauthorized() -> Error {
    Error::new(401, "The request you have made requires authentication.")
}

fn enforce(allowed: bool, action: &str) -> Result<()> {
    let message = || format!("You are not authorized to perform the requested action: identity:{action}.");
    if allowed { Ok(()) } else { Err(Error::forbidden(message())) }
}

fn invalid(field: &str, value: &Value, reason: &str) -> Error {
    Error::bad_request(format!("Invalid input for field/attribute {field}. Value: {value}. {reason}"))
}

fn new_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

/// Keystone's database ignores case in names.
fn has_name(row: &Value, name: &str) -> bool {
    row.text("name").eq_ignore_ascii_case(name)
}

fn strip_name(row: &mut Value) {
    if let Some(name) = row["name"].as_str() {
        row["name"] = name.trim().into();
    }
}

/// A list. Keystone pages only when asked for a `limit`.
fn listing<'a>(request: &Request, collection: &str, rows: impl Iterator<Item = &'a Value>) -> Result {
    let marker = request.param("marker").unwrap_or_default();
    let (page, next) =
        request.page(usize::MAX, rows.filter(|row| row.text("id") > marker), |row| row.text("id").into())?;
    Ok(Reply::ok(json!({collection: page, "links": {"self": request.url, "next": next, "previous": null}})))
}
