//! Logging in and out, and the check of a token.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::engine::{Engine, new_id};
use super::reply::raw;
use super::request::{Request, form};
use super::{PASSWORD, USERNAME};

fn answer(status: u16, body: &Value) -> Response {
    raw(status, "application/json", body.to_string())
}

pub fn log_in(engine: &mut Engine, request: &Request) -> Response {
    let form = form(&request.bytes);
    let field = |name: &str| form.get(name).map_or("", String::as_str);
    if field("scope") != "ovirt-app-api" {
        return answer(400, &json!({"error": "invalid_scope", "error_description": "The requested scope is invalid."}));
    }
    let refuse = |code: &str, text: &str| answer(400, &json!({"error_code": code, "error": text}));
    if request.header("accept") != Some("application/json") {
        return refuse("invalid_request", "Missing parameter: 'Accept'");
    }
    if field("grant_type") != "password" {
        return refuse("unsupported_grant_type", "The authorization grant type is not supported.");
    }
    let user = field("username");
    if (user, field("password")) != (USERNAME, PASSWORD) {
        return refuse("access_denied", &format!("Cannot authenticate user '{user}': Unable to log in."));
    }
    let token = new_id();
    engine.tokens.insert(token.clone(), engine.now);
    let exp = i64::MAX.to_string();
    answer(200, &json!({"access_token": token, "scope": "ovirt-app-api", "exp": exp, "token_type": "bearer"}))
}

pub fn log_out(engine: &mut Engine, request: &Request) -> Response {
    match form(&request.bytes).get("token").and_then(|token| engine.tokens.remove(token)) {
        Some(_) => answer(200, &json!({})),
        None => answer(200, &json!({"error_code": "invalid_grant", "error": "The session has expired."})),
    }
}

/// Whether the request has a live token, which this use keeps alive.
pub fn admits(engine: &mut Engine, request: &Request) -> bool {
    let (now, lifetime) = (engine.now, engine.settings().token_lifetime);
    engine.tokens.retain(|_, used| now.duration_since(*used) < lifetime);
    let token = request.header("authorization").and_then(|value| value.strip_prefix("Bearer "));
    token.and_then(|token| engine.tokens.get_mut(token)).map(|used| *used = now).is_some()
}

/// A servlet's error page, not a fault.
pub fn unauthorized() -> Response {
    let page = "<html><head><title>Error</title></head><body>invalid_grant: The session has expired.<br></body></html>";
    ([(header::WWW_AUTHENTICATE, "Bearer realm=\"RESTAPI\"")], raw(401, "text/html", page.into())).into_response()
}
