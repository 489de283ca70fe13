//! What to ask Keystone for a cloud's settings.

use serde_json::{Value, json};
use url::Url;

use super::CloudConfig;
use super::catalog::parse_url;

pub(super) enum Login {
    /// The body of a request for a new token.
    Issue(Value),
    /// A token to use as it is.
    Validate(String),
}

pub(super) fn tokens_url(config: &CloudConfig) -> Result<Url, String> {
    let auth_url = config.get(&["auth_url"]).ok_or("auth.auth_url is missing")?;
    let mut url = parse_url(auth_url).map_err(|cause| format!("auth.auth_url {cause}"))?;
    let root = url.path().trim_end_matches('/').trim_end_matches("/v3").trim_end_matches("/v2.0").to_owned();
    url.set_path(&format!("{root}/v3/auth/tokens"));
    Ok(url)
}

pub(super) fn login(config: &CloudConfig) -> Result<Login, String> {
    let has = |key| config.get(&[key]).is_some();
    let required = |key| config.get(&[key]).ok_or_else(|| format!("auth.{key} is missing"));
    let method = match config.get(&["auth_type"]).map(|name| name.to_lowercase().replace(['_', '-'], "")).as_deref() {
        Some("password" | "v3password") => "password",
        Some("token" | "v3token") => "token",
        Some("applicationcredential" | "v3applicationcredential") => "application_credential",
        Some(other) => {
            return Err(format!("auth_type {other} is not supported; use password, token or v3applicationcredential"));
        }
        None if has("application_credential_secret") => "application_credential",
        None if has("token") && !has("password") => "token",
        None => "password",
    };
    let (proof, scope) = match method {
        "password" => {
            let mut user = user(config)?;
            user["password"] = required("password")?.into();
            (json!({"user": user}), scope(config))
        }
        "token" => match scope(config) {
            None => return Ok(Login::Validate(required("token")?.into())),
            scope => (json!({"id": required("token")?}), scope),
        },
        // An application credential brings its own scope, and Keystone refuses another.
        _ => {
            let secret = required("application_credential_secret")?;
            match config.get(&["application_credential_name"]).filter(|_| !has("application_credential_id")) {
                Some(name) => (json!({"name": name, "user": user(config)?, "secret": secret}), None),
                None => (json!({"id": required("application_credential_id")?, "secret": secret}), None),
            }
        }
    };
    let mut auth = json!({"identity": {"methods": [method], method: proof}});
    if let Some(scope) = scope {
        auth["scope"] = scope;
    }
    Ok(Login::Issue(json!({"auth": auth})))
}

fn user(config: &CloudConfig) -> Result<Value, String> {
    if let Some(id) = config.get(&["user_id"]) {
        return Ok(json!({"id": id}));
    }
    let name = config.get(&["username", "user_name"]).ok_or("auth.username is missing")?;
    Ok(json!({"name": name, "domain": domain_of(config, "user_", "project_")}))
}

fn scope(config: &CloudConfig) -> Option<Value> {
    if let Some(id) = config.get(&["trust_id"]) {
        Some(json!({"OS-TRUST:trust": {"id": id}}))
    } else if let Some(id) = config.get(&["project_id", "tenant_id"]) {
        Some(json!({"project": {"id": id}}))
    } else if let Some(name) = config.get(&["project_name", "tenant_name"]) {
        Some(json!({"project": {"name": name, "domain": domain_of(config, "project_", "user_")}}))
    } else if config.get(&["system_scope"]).is_some() {
        Some(json!({"system": {"all": true}}))
    } else {
        domain(config, "").map(|domain| json!({"domain": domain}))
    }
}

/// The domain of the user or the project: its own, the shared one, the default, or else the other's.
fn domain_of(config: &CloudConfig, own: &str, other: &str) -> Value {
    [own, "", "default_"]
        .iter()
        .find_map(|prefix| domain(config, prefix))
        .or_else(|| config.get(&["default_domain"]).map(|id| json!({"id": id})))
        .or_else(|| domain(config, other))
        .unwrap_or_else(|| json!({"id": "default"}))
}

fn domain(config: &CloudConfig, prefix: &str) -> Option<Value> {
    ["id", "name"].iter().find_map(|by| Some(json!({*by: config.get(&[&format!("{prefix}domain_{by}")])?})))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(auth: &str) -> CloudConfig {
        CloudConfig::parse(format!("clouds: {{c: {{auth: {{{auth}}}}}}}").as_bytes(), "c").unwrap()
    }

    fn body(auth: &str) -> Value {
        let Ok(Login::Issue(mut body)) = login(&config(auth)) else { panic!("no request for {auth}") };
        body["auth"].take()
    }

    #[test]
    fn auth_url_may_leave_out_the_version_or_end_in_a_slash() {
        for url in ["https://k/identity", "https://k/identity/", "https://k/identity/v3", "https://k/identity/v3/"] {
            let tokens = tokens_url(&config(&format!("auth_url: '{url}'"))).unwrap();
            assert_eq!(tokens.as_str(), "https://k/identity/v3/auth/tokens");
        }
        assert_eq!(
            tokens_url(&config("auth_url: 'k:5000'")).unwrap_err(),
            "auth.auth_url has to begin with https:// or http://"
        );
    }

    #[test]
    fn domain_name_serves_user_and_project() {
        let auth = body("username: u, password: 1, project_name: p, domain_name: D");
        assert_eq!(
            auth["identity"]["password"]["user"],
            json!({"name": "u", "password": "1", "domain": {"name": "D"}})
        );
        assert_eq!(auth["scope"], json!({"project": {"name": "p", "domain": {"name": "D"}}}));
    }

    #[test]
    fn an_application_credential_sends_no_scope() {
        let auth = body("application_credential_id: i, application_credential_secret: s, project_id: p");
        let identity =
            json!({"methods": ["application_credential"], "application_credential": {"id": "i", "secret": "s"}});
        assert_eq!(auth, json!({"identity": identity}));
    }

    #[test]
    fn a_token_is_rescoped_only_when_a_scope_is_given() {
        assert!(matches!(login(&config("token: t")), Ok(Login::Validate(token)) if token == "t"));
        assert_eq!(body("token: t, project_id: 5")["scope"], json!({"project": {"id": "5"}}));
    }

    #[test]
    fn a_missing_key_is_named() {
        assert_eq!(login(&config("username: u")).err().unwrap(), "auth.password is missing");
    }
}
