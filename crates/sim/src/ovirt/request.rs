//! A request, as the handlers see it.

use std::collections::HashMap;

use axum::http::request::Parts;
use bytes::Bytes;
use serde_json::Value;
use url::form_urlencoded;

use super::reply::{Fault, Result};
use super::xml;

pub struct Request {
    pub parts: Parts,
    pub bytes: Bytes,
    query: HashMap<String, String>,
}

pub fn form(encoded: &[u8]) -> HashMap<String, String> {
    form_urlencoded::parse(encoded).into_owned().collect()
}

impl Request {
    pub fn new(parts: Parts, bytes: Bytes) -> Self {
        Self { query: form(parts.uri.query().unwrap_or_default().as_bytes()), parts, bytes }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.parts.headers.get(name)?.to_str().ok()
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.parameter(name) == Some("true")
    }

    /// A switch that is either a header or a parameter.
    pub fn mode(&self, name: &str) -> bool {
        self.flag(name) || self.header(&name.replace('_', "-")) == Some("true")
    }

    pub fn body(&self, root: &str) -> Result<Value> {
        if !self.header("content-type").is_some_and(|it| it.starts_with("application/xml")) {
            return Err(Fault::new(415, "Unsupported Media Type", "Cannot consume content type"));
        }
        xml::parse(&self.bytes, root).map_err(|cause| Fault::new(400, "Request syntactically incorrect.", &cause))
    }

    /// The body of a PUT to the entity `id`.
    pub fn update(&self, root: &str, id: &str) -> Result<Value> {
        let body = self.body(root)?;
        if body.get("id").is_some_and(|sent| sent != id) {
            return Err(Fault::new(409, "Broken immutability constraint", "Attempt to set immutable field: id"));
        }
        Ok(body)
    }
}
