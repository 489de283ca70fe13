//! Logging in, and the tokens that it gives.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Keystone, SYSTEM, enforce, has_name, invalid, new_id, unauthorized, with_implied};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result, Table};

pub struct Token {
    caller: Caller,
    expires: Timestamp,
    pub body: Value,
}

/// Who has proved their identity, and the limits that come with the proof.
struct Proof<'a> {
    user: &'a Value,
    credential: Option<&'a Value>,
    expires: Option<Timestamp>,
}

impl Keystone {
    pub fn caller(&self, token: &str) -> Option<Caller> {
        self.live(token).map(|token| token.caller.clone())
    }

    pub(super) fn live(&self, token: &str) -> Option<&Token> {
        self.tokens.get(token).filter(|token| {
            let Caller { user_id, project_id, .. } = &token.caller;
            let in_project =
                || self.is_enabled(self.projects.get(project_id)) && !self.roles_on(user_id, project_id).is_empty();
            token.expires > Timestamp::now()
                && self.is_enabled(self.users.get(user_id))
                && (project_id.is_empty() || in_project())
                && token.body["application_credential"]["id"]
                    .as_str()
                    .is_none_or(|id| self.credentials.get(id).is_some())
        })
    }

    pub(super) fn revoke_tokens_of(&mut self, user_id: &str) {
        self.tokens.retain(|_, token| token.caller.user_id != user_id);
    }

    /// The global roles that a caller has.
    pub(super) fn roles_of<'a>(&'a self, caller: &'a Caller) -> impl Iterator<Item = &'a Value> {
        self.roles.iter().filter(|role| role["domain_id"].is_null() && caller.has_role(role.text("name")))
    }

    /// Whether it exists and is enabled, as its domain must be.
    fn is_enabled(&self, row: Option<&Value>) -> bool {
        row.is_some_and(|row| {
            row.flag("enabled") && row["domain_id"].as_str().is_none_or(|id| self.is_enabled(self.domains.get(id)))
        })
    }

    fn domain(&self, reference: &Value) -> Result<&Value> {
        let found = match (reference["id"].as_str(), reference["name"].as_str()) {
            (Some(id), _) => self.domains.get(id),
            (_, Some(name)) => self.domains.iter().find(|domain| has_name(domain, name)),
            _ => return Err(expecting("id or name", "domain")),
        };
        found.filter(|domain| domain.flag("enabled")).ok_or_else(unauthorized)
    }

    /// Finds a user or a project, by ID or by name and domain.
    fn member<'a>(&self, table: &'a Table, kind: &str, reference: &Value) -> Result<&'a Value> {
        let found = match (reference["id"].as_str(), reference["name"].as_str()) {
            (Some(id), _) => table.get(id),
            (_, Some(_)) if reference["domain"].is_null() => return Err(expecting("domain", kind)),
            (_, Some(name)) => {
                let domain = self.domain(&reference["domain"])?;
                table.iter().find(|row| has_name(row, name) && row["domain_id"] == domain["id"])
            }
            _ => return Err(expecting("id or name", kind)),
        };
        found.filter(|row| self.is_enabled(Some(row))).ok_or_else(unauthorized)
    }

    fn check_secret(&self, owner: &Value, field: &str, given: &Value) -> Result<()> {
        let secret =
            given[field].as_str().ok_or_else(|| invalid(field, &given[field], "It is not of type 'string'"))?;
        self.secrets.get(owner.text("id")).filter(|known| *known == secret).map(drop).ok_or_else(unauthorized)
    }

    fn prove(&self, method: &str, given: &Value) -> Result<Proof<'_>> {
        let user = |id: &str| self.users.get(id).ok_or_else(unauthorized);
        match method {
            _ if !given.is_object() => Err(expecting(method, "identity")),
            "password" => {
                let user = self.member(&self.users, "user", &given["user"])?;
                self.check_secret(user, "password", &given["user"])?;
                Ok(Proof { user, credential: None, expires: None })
            }
            "token" => {
                let token = self.live(given.text("id")).ok_or_else(|| Error::not_found("Failed to validate token"))?;
                if !token.body["application_credential"].is_null() {
                    return Err(Error::forbidden(
                        "Using an application credential token to get a token is not allowed.",
                    ));
                }
                Ok(Proof { user: user(&token.caller.user_id)?, credential: None, expires: Some(token.expires) })
            }
            "application_credential" => {
                let credential = if let Some(id) = given["id"].as_str() {
                    self.credentials.get(id).ok_or_else(|| super::credentials::not_found(id))?
                } else {
                    let owner = self.member(&self.users, "user", &given["user"])?;
                    let mut credentials = self.credentials.find("user_id", owner.text("id"));
                    credentials.find(|credential| has_name(credential, given.text("name"))).ok_or_else(unauthorized)?
                };
                self.check_secret(credential, "secret", given)?;
                let expires = super::credentials::expiry(credential.text("expires_at"));
                if expires.is_some_and(|expires| expires <= Timestamp::now()) {
                    return Err(unauthorized());
                }
                Ok(Proof { user: user(credential.text("user_id"))?, credential: Some(credential), expires })
            }
            _ => Err(Error::new(401, "Attempted to authenticate with an unsupported method.")),
        }
    }

    /// Adds the scope to the token. Returns what roles are looked up on, or nothing if it is unscoped.
    fn apply_scope(&self, scope: &Value, token: &mut Token) -> Result<Option<String>> {
        if scope.as_object().is_some_and(|scope| scope.len() != 1) {
            return Err(expecting("project, domain, OS-TRUST:trust or unscoped", "scope"));
        }
        if let Some(reference) = scope.get("project") {
            let project = self.member(&self.projects, "project", reference)?;
            token.body.merge(&json!({"project": self.summary(project), "is_domain": false}));
            token.caller.project_id = project.text("id").into();
            Ok(Some(project.text("id").into()))
        } else if let Some(reference) = scope.get("domain") {
            let domain = self.domain(reference)?;
            token.body["domain"] = self.summary(domain);
            token.caller.domain_id = domain.text("id").into();
            Ok(Some(domain.text("id").into()))
        } else if scope.get("system").is_some() {
            token.body["system"] = json!({"all": true});
            Ok(Some(SYSTEM.into()))
        } else {
            Ok(None)
        }
    }

    fn summary(&self, row: &Value) -> Value {
        let mut summary = json!({"id": row["id"], "name": row["name"]});
        if let Some(domain) = self.domains.get(row.text("domain_id")) {
            summary["domain"] = self.summary(domain);
        }
        summary
    }
}

pub fn issue(cloud: &mut Cloud, request: &Request) -> Result {
    let keystone = &cloud.keystone;
    let auth = &request.json()?["auth"];
    let methods = auth["identity"].list("methods");
    let method = methods.first().and_then(Value::as_str).ok_or_else(|| expecting("methods", "identity"))?;
    let Proof { user, credential, expires } = keystone.prove(method, &auth["identity"][method])?;

    let issued = Timestamp::now();
    let latest = issued.checked_add(cloud.settings().token_lifetime).unwrap_or(Timestamp::MAX);
    let expires = expires.map_or(latest, |expires| expires.min(latest));
    let mut body = json!({
        "methods": methods, "user": keystone.summary(user), "audit_ids": [new_id()],
        "issued_at": format!("{issued:.6}"), "expires_at": format!("{expires:.6}"),
    });
    body["user"]["password_expires_at"] = Value::Null;
    let mut token = Token { caller: Caller { user_id: user.text("id").into(), ..Caller::default() }, expires, body };

    let mut scope = auth["scope"].clone();
    if let Some(credential) = credential {
        if !scope.is_null() {
            let cause = "Application credentials cannot request a scope.";
            return Err(Error::new(401, format!("Error authenticating with application credential: {cause}")));
        }
        scope = json!({"project": {"id": credential["project_id"]}});
        token.body["application_credential"] =
            json!({"id": credential["id"], "name": credential["name"], "restricted": !credential.flag("unrestricted")});
    }
    if let Some(target) = keystone.apply_scope(&scope, &mut token)? {
        token.caller.roles = match credential {
            Some(credential) => with_implied(credential.list("roles").iter().map(|role| role.text("name"))),
            None => keystone.roles_on(user.text("id"), &target),
        };
        if token.caller.roles.is_empty() {
            return Err(unauthorized());
        }
        token.body["roles"] = keystone.roles_of(&token.caller).map(|role| keystone.summary(role)).collect();
        if request.param("nocatalog").is_none() {
            token.body["catalog"] = super::catalog::catalog(cloud);
        }
    }
    let id = format!("gAAAAA{}{}", new_id(), new_id());
    let reply = Reply::json(201, json!({"token": token.body})).header("x-subject-token", &id);
    cloud.keystone.tokens.insert(id, token);
    Ok(reply)
}

pub fn validate(keystone: &Keystone, request: &Request) -> Result {
    let (id, token) = subject(keystone, request, "validate_token")?;
    Ok(Reply::ok(json!({"token": token.body})).header("x-subject-token", id))
}

pub fn revoke(keystone: &mut Keystone, request: &Request) -> Result {
    let id = subject(keystone, request, "revoke_token")?.0.to_owned();
    keystone.tokens.remove(&id);
    Ok(Reply::empty(204))
}

fn subject<'a>(keystone: &'a Keystone, request: &'a Request, action: &str) -> Result<(&'a str, &'a Token)> {
    let id = request.header("x-subject-token").unwrap_or_default();
    let token = keystone.live(id).ok_or_else(|| Error::not_found("Failed to validate token"))?;
    enforce(request.caller.is_admin() || request.caller.user_id == token.caller.user_id, action)?;
    Ok((id, token))
}

fn expecting(attribute: &str, target: &str) -> Error {
    Error::bad_request(format!(
        "Expecting to find {attribute} in {target}. The server could not comply with the request since it is \
         either malformed or otherwise incorrect. The client is assumed to be in error."
    ))
}
