//! Hands each HTTP request to its service, once its token is checked.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::request::Parts;
use bytes::Bytes;
use parking_lot::Mutex;
use url::form_urlencoded;

use super::{Cloud, Error, Reply, Request, Result, Settings, cinder, glance, keystone, manila, neutron, new_id, nova};
use crate::control::Profile;

struct Service {
    prefix: &'static str,
    handle: fn(&mut Cloud, &Request) -> Result,
    render_error: fn(&Error) -> Reply,
}

static SERVICES: [Service; 6] = [
    Service { prefix: "identity", handle: keystone::handle, render_error: keystone::render_error },
    Service { prefix: "networking", handle: neutron::handle, render_error: neutron::render_error },
    Service { prefix: "compute", handle: nova::handle, render_error: nova::render_error },
    Service { prefix: "image", handle: glance::handle, render_error: glance::render_error },
    Service { prefix: "volume", handle: cinder::handle, render_error: cinder::render_error },
    Service { prefix: "share", handle: manila::handle, render_error: manila::render_error },
];

fn service_at(path: &str) -> Option<&'static Service> {
    SERVICES.iter().find(|service| path.split('/').nth(1) == Some(service.prefix))
}

pub struct DevStack(pub Arc<Mutex<Settings>>);

impl Profile for DevStack {
    fn service(&self, path: &str) -> &'static str {
        service_at(path).map_or("", |service| service.prefix)
    }

    fn is_login(&self, path: &str) -> bool {
        path == "/identity/v3/auth/tokens"
    }

    fn latency(&self) -> Duration {
        self.0.lock().latency
    }
}

pub fn routes(cloud: Arc<Mutex<Cloud>>) -> Router {
    let handler =
        async |cloud: State<Arc<Mutex<Cloud>>>, parts: Parts, body: Bytes| answer(&mut cloud.lock(), parts, body);
    Router::new().fallback(handler).layer(DefaultBodyLimit::disable()).with_state(cloud)
}

fn answer(cloud: &mut Cloud, parts: Parts, body: Bytes) -> Reply {
    let prefix = parts.uri.path().split('/').nth(1).unwrap_or_default().to_owned();
    let request = parse(cloud, parts, body);
    serve(cloud, &prefix, &request)
}

/// Brings the cloud up to now, and reads a request. Its caller is empty unless its token is good.
pub fn parse(cloud: &mut Cloud, parts: Parts, body: Bytes) -> Request {
    cloud.catch_up();
    let path = parts.uri.path();
    let token = parts.headers.get("x-auth-token").and_then(|token| token.to_str().ok());
    Request {
        caller: token.and_then(|token| cloud.keystone.caller(token)).unwrap_or_default(),
        method: parts.method,
        url: format!("{}{path}", cloud.url),
        segments: path.split('/').filter(|segment| !segment.is_empty()).skip(1).map(decode).collect(),
        query: form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()).into_owned().collect(),
        headers: parts.headers,
        body,
    }
}

/// What every service's middleware answers to a missing or dead token.
pub fn challenge(cloud: &Cloud) -> Reply {
    keystone::render_error(&keystone::unauthorized())
        .header("www-authenticate", format!("Keystone uri=\"{}/identity\"", cloud.url))
}

pub fn serve(cloud: &mut Cloud, prefix: &str, request: &Request) -> Reply {
    let Some(service) = SERVICES.iter().find(|service| service.prefix == prefix) else {
        return Reply::raw(
            404,
            "text/html",
            "<h1>Not Found</h1><p>The requested URL was not found on this server.</p>",
        );
    };
    let reply = if request.caller.user_id.is_empty() && needs_token(request) {
        challenge(cloud)
    } else {
        (service.handle)(cloud, request).unwrap_or_else(|error| (service.render_error)(&error))
    };
    let id = format!("req-{}", new_id());
    let reply = if service.prefix == "compute" { reply.header("x-compute-request-id", &id) } else { reply };
    reply.header("x-openstack-request-id", id)
}

/// Version discovery and logging in are open to all.
fn needs_token(request: &Request) -> bool {
    request.segments.len() > 1 && !(request.method == "POST" && request.path() == ["v3", "auth", "tokens"])
}

/// Percent-decodes a path segment, in which a form's separators are plain text.
fn decode(segment: &str) -> String {
    let escaped = segment.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    form_urlencoded::parse(escaped.as_bytes()).map(|(text, _)| text).collect()
}
