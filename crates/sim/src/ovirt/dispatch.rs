//! Hands each HTTP request to the SSO, the API or the image service.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use parking_lot::Mutex;

use super::engine::{Engine, new_id};
use super::reply::{Fault, raw};
use super::request::Request;
use super::{API, Settings, routes, sso, transfers};
use crate::control::Profile;

const LOGIN: &str = "/ovirt-engine/sso/oauth/token";
const LOGOUT: &str = "/ovirt-engine/services/sso-logout";
const IMAGES: &str = "/images/";

pub struct Layout(pub Arc<Mutex<Settings>>);

impl Profile for Layout {
    fn service(&self, path: &str) -> &'static str {
        match path {
            LOGIN | LOGOUT => "sso",
            _ if path.starts_with(IMAGES) => "imageio",
            _ => "api",
        }
    }

    fn is_login(&self, path: &str) -> bool {
        self.service(path) == "sso"
    }

    fn latency(&self) -> Duration {
        self.0.lock().latency
    }
}

pub fn routes(engine: Arc<Mutex<Engine>>) -> Router {
    let serve = async |engine: State<Arc<Mutex<Engine>>>, parts: Parts, body: Bytes| {
        answer(&mut engine.lock(), &Request::new(parts, body))
    };
    Router::new().fallback(serve).layer(DefaultBodyLimit::disable()).with_state(engine)
}

fn answer(engine: &mut Engine, request: &Request) -> Response {
    engine.catch_up();
    let path = request.parts.uri.path();
    match (request.parts.method.as_str(), path, path.strip_prefix(API), path.strip_prefix(IMAGES)) {
        ("POST", LOGIN, ..) => sso::log_in(engine, request),
        ("POST", LOGOUT, ..) => sso::log_out(engine, request),
        (_, _, Some(below), _) => api(engine, request, below.strip_prefix("/v4").unwrap_or(below)),
        (.., Some(ticket)) => transfers::image_service(engine, request, ticket),
        _ => raw(404, "text/html", "<html><body>404 - Not Found</body></html>".into()),
    }
}

fn api(engine: &mut Engine, request: &Request, path: &str) -> Response {
    if !sso::admits(engine, request) {
        return sso::unauthorized();
    }
    if request.header("version").is_some_and(|version| version != "4") {
        return Fault::new(400, "Bad Request", "The requested version of the API is not supported.").into_response();
    }
    let label = request.header("correlation-id").or(request.parameter("correlation_id"));
    let allowed = |c: &char| c.is_ascii_alphanumeric() || "_-".contains(*c);
    engine.correlation_id = label.map_or_else(new_id, |label| label.chars().filter(allowed).take(36).collect());
    let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let reply = routes::route(engine, request, &segments);
    ([("correlation-id", engine.correlation_id.clone())], reply).into_response()
}
