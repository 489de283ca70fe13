//! What a handler returns. Each service gives an [`Error`] its own shape on the wire.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde_json::Value;

pub type Result<T = Reply> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    pub status: u16,
    /// The exception's name, which only Neutron shows.
    pub kind: String,
    pub message: String,
}

impl Error {
    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self { status, kind: String::new(), message: message.into() }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(400, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(403, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(404, message)
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(409, message)
    }

    pub fn no_route() -> Self {
        Self::not_found("The resource could not be found.")
    }

    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// The status's reason phrase, such as `Not Found`.
    pub fn title(&self) -> &'static str {
        status_code(self.status).canonical_reason().unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// Null when there is no JSON body.
    pub body: Value,
    raw: Option<(&'static str, Bytes)>,
    headers: Vec<(&'static str, String)>,
}

impl Reply {
    pub fn json(status: u16, body: Value) -> Self {
        Self { status, body, raw: None, headers: Vec::new() }
    }

    pub fn ok(body: Value) -> Self {
        Self::json(200, body)
    }

    pub fn empty(status: u16) -> Self {
        Self::json(status, Value::Null)
    }

    pub fn raw(status: u16, media_type: &'static str, body: impl Into<Bytes>) -> Self {
        Self { raw: Some((media_type, body.into())), ..Self::empty(status) }
    }

    /// Adds a header. Its name is in lower case.
    pub fn header(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.push((name, value.into()));
        self
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let status = status_code(self.status);
        let mut response = match (self.raw, self.body) {
            (Some((media_type, body)), _) => (status, [(header::CONTENT_TYPE, media_type)], body).into_response(),
            (None, Value::Null) => status.into_response(),
            (None, body) => (status, Json(body)).into_response(),
        };
        for (name, value) in self.headers {
            if let Ok(value) = HeaderValue::try_from(value) {
                response.headers_mut().append(name, value);
            }
        }
        response
    }
}

fn status_code(status: u16) -> StatusCode {
    StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}
