//! Nexus's errors.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    pub status: u16,
    pub code: Option<&'static str>,
    pub message: String,
}

impl Error {
    pub fn new(status: u16, code: &'static str, message: impl Display) -> Self {
        Self { status, code: Some(code), message: message.to_string() }
    }

    /// From the HTTP framework, which gives no `error_code`.
    pub fn unparsed(message: impl Display) -> Self {
        Self { status: 400, code: None, message: message.to_string() }
    }

    pub fn no_route() -> Self {
        Self { status: 404, code: None, message: "Not Found".into() }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(400, "InvalidRequest", message)
    }

    pub fn bad_size(message: impl Display) -> Self {
        Self::new(400, "InvalidValue", format!("unsupported value for \"size\": {message}"))
    }

    pub fn exists(label: &str, name: &str) -> Self {
        Self::new(400, "ObjectAlreadyExists", format!("already exists: {label} \"{name}\""))
    }

    /// `by` is `name` or `id`.
    pub fn not_found(label: &str, by: &str, key: &str) -> Self {
        Self::new(404, "ObjectNotFound", format!("not found: {label} with {by} \"{key}\""))
    }

    pub fn conflict(message: impl Display) -> Self {
        Self::new(409, "Conflict", message)
    }

    pub fn internal() -> Self {
        Self::new(500, "Internal", "Internal Server Error")
    }

    pub fn unavailable() -> Self {
        Self::new(503, "ServiceNotAvailable", "Service Unavailable")
    }

    pub fn no_capacity(message: impl Display) -> Self {
        Self::new(507, "InsufficientCapacity", format!("Insufficient capacity: {message}"))
    }
}

/// An `InvalidRequest` unless the condition holds.
pub fn require(condition: bool, message: impl Display) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::invalid(message)) }
}
