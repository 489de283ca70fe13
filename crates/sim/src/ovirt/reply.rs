//! Replies and faults.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::xml;

pub type Result<T = Response> = std::result::Result<T, Fault>;

pub fn raw(status: u16, media_type: &'static str, body: String) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (status, [(header::CONTENT_TYPE, media_type)], body).into_response()
}

fn document(status: u16, root: &str, value: &Value) -> Response {
    raw(status, "application/xml;charset=UTF-8", xml::render(root, value))
}

pub fn ok(root: &str, value: &Value) -> Response {
    document(200, root, value)
}

/// `pending` says that storage work goes on.
pub fn created(root: &str, mut entity: Value, pending: bool) -> Response {
    if pending {
        entity["creation_status"] = "pending".into();
        return document(202, root, &entity);
    }
    let location = xml::href(root, &entity).map(|href| [(header::LOCATION, href)]);
    (location, document(201, root, &entity)).into_response()
}

/// The answer to an action or a deletion. It means accepted, not done.
pub fn complete() -> Response {
    ok("action", &json!({"status": "complete"}))
}

pub struct Fault {
    status: u16,
    /// Absent for an empty body.
    body: Option<(&'static str, Value)>,
}

impl Fault {
    pub fn new(status: u16, reason: &str, detail: &str) -> Self {
        Self { status, body: Some(("fault", json!({"reason": reason, "detail": detail}))) }
    }

    pub fn not_found() -> Self {
        Self { status: 404, body: None }
    }

    /// Something that the body refers to is missing.
    pub fn no_entity(what: &str) -> Self {
        Self::new(404, "Operation Failed", &format!("Entity not found: {what}"))
    }

    pub fn conflict(sentence: impl AsRef<str>) -> Self {
        Self::new(409, "Operation Failed", &format!("[{}]", sentence.as_ref()))
    }

    pub fn invalid(sentence: impl AsRef<str>) -> Self {
        Self { status: 400, ..Self::conflict(sentence) }
    }

    pub fn name_in_use(verb: &str, type_: &str) -> Self {
        Self::conflict(format!(
            "Cannot {verb} {type_}. The {type_} name is already in use, please choose a unique name and try again."
        ))
    }

    /// The form that a failed action takes.
    pub fn of_action(self) -> Self {
        Self { body: self.body.map(|(_, fault)| ("action", json!({"fault": fault, "status": "failed"}))), ..self }
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        match self.body {
            Some((root, body)) => document(self.status, root, &body),
            None => StatusCode::NOT_FOUND.into_response(),
        }
    }
}

/// Refuses a body that lacks one of `fields`, each written as the engine does: `cluster.id|name`.
pub fn require(body: &Value, type_: &str, fields: &[&str]) -> Result<()> {
    let present = |field: &str| {
        let (holder, names) = field.split_once('.').map_or((body, field), |(parent, names)| (&body[parent], names));
        names.split('|').any(|name| !holder[name].is_null())
    };
    let missing: Vec<_> = fields.iter().copied().filter(|field| !present(field)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(Fault::new(400, "Incomplete parameters", &format!("{type_} [{}] required for add", missing.join(", "))))
}
