//! The HTTP front: authentication, the API version, request IDs and the record of exchanges.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use parking_lot::{Mutex, MutexGuard};
use serde_json::{Value, json};

use super::rack::new_id;
use super::{Error, Rack, Request, Result, Settings, TOKEN};
use crate::control::{self, Profile};

const LARGEST_BODY: usize = 1 << 20;

#[derive(Clone)]
pub struct Nexus {
    pub settings: Arc<Mutex<Settings>>,
    rack: Arc<Mutex<Rack>>,
    exchanges: Arc<Mutex<Vec<Value>>>,
}

impl Profile for Nexus {
    fn service(&self, _path: &str) -> &'static str {
        "nexus"
    }

    fn is_login(&self, _path: &str) -> bool {
        false
    }

    fn latency(&self) -> Duration {
        self.settings.lock().latency
    }
}

impl Nexus {
    pub fn new(rack: Rack) -> Self {
        Self { settings: Arc::new(rack.settings.into()), rack: Arc::new(rack.into()), exchanges: Arc::default() }
    }

    /// The rack, brought up to the present.
    pub fn rack(&self) -> MutexGuard<'_, Rack> {
        let mut rack = self.rack.lock();
        rack.settings = *self.settings.lock();
        rack.advance();
        rack
    }

    pub fn api(&self) -> Router {
        let answer = async |nexus: State<Self>, head: Parts, body: Bytes| nexus.answer(&head, &body);
        Router::new().fallback(answer).layer(DefaultBodyLimit::disable()).with_state(self.clone())
    }

    pub fn inspect(&self) -> Router {
        let crash = async |nexus: State<Self>, Path(id): Path<String>| {
            nexus.rack().crash(&id).map_err(|error| (StatusCode::BAD_REQUEST, error.message))
        };
        let dumped = self.clone();
        Router::new()
            .route("/exchanges", get(async |nexus: State<Self>| Json(nexus.exchanges.lock().clone())))
            .route("/instances/{id}/crash", post(crash))
            .with_state(self.clone())
            .merge(control::inspect(self.settings.clone(), move || dumped.rack().dump()))
    }

    fn answer(&self, head: &Parts, body: &Bytes) -> Response {
        let request_id = new_id();
        let (status, reply) = self.call(head, body).unwrap_or_else(|error| {
            let mut reply = json!({"request_id": request_id, "message": error.message});
            if let Some(code) = error.code {
                reply["error_code"] = json!(code);
            }
            (error.status, reply)
        });
        self.exchanges.lock().push(json!({
            "method": head.method.as_str(),
            "target": head.uri.to_string(),
            "request": serde_json::from_slice::<Value>(body).ok(),
            "status": status,
            "reply": reply,
        }));
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let headers = [("x-request-id", request_id)];
        if reply.is_null() { (status, headers).into_response() } else { (status, headers, Json(reply)).into_response() }
    }

    fn call(&self, head: &Parts, body: &Bytes) -> Result<(u16, Value)> {
        let header = |name: &str| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let mut rack = self.rack();
        if let Some(version) = header("api-version") {
            check_version(version, rack.settings.api_version)?;
        }
        let path = head.uri.path().strip_prefix("/v1/").ok_or_else(Error::no_route)?;
        let token = header(header::AUTHORIZATION.as_str()).and_then(|value| value.strip_prefix("Bearer "));
        if token != Some(TOKEN) && path != "ping" {
            return Err(Error::new(401, "Unauthorized", "credentials missing or invalid"));
        }
        if body.len() > LARGEST_BODY {
            return Err(Error::unparsed(format!("request body exceeded maximum size of {LARGEST_BODY} bytes")));
        }
        let request = Request::new(head.uri.query().unwrap_or_default(), body.clone())?;
        rack.transact(head.method.as_str(), path, &request)
    }
}

fn check_version(version: &str, newest: u64) -> Result<()> {
    match version.split('.').map(str::parse).collect::<std::result::Result<Vec<u64>, _>>().as_deref() {
        Ok(&[major, minor, patch]) if (major, minor, patch) <= (newest, 0, 0) => Ok(()),
        Ok([_, _, _]) => Err(Error::unparsed(format!("server does not support this API version: {version}"))),
        _ => Err(Error::unparsed(format!("bad value for header \"api-version\": {version}"))),
    }
}
