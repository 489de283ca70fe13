//! An object's state in one word.

use console::Style;
use keelson_engine::Class;
use keelson_engine::status::find;
use kube::api::DynamicObject;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Error,
    /// Something names it, and it does not exist.
    Missing,
    /// Something names it, and the user may not read it.
    Unknown,
    Paused,
    Deleting,
    Waiting,
    Ready,
}

pub const UNSEEN: &str = "The operator has not looked at it yet";

impl State {
    /// The state and its message. `is_passive` is for kinds whose objects need no status to be of use.
    pub fn of(object: &DynamicObject, is_passive: bool) -> (Self, String) {
        let status = &object.data["status"];
        let usable = find(status, "Available").or(find(status, "Ready")).unwrap_or(&Value::Null);
        let latest = find(status, "Progressing").unwrap_or(usable);
        let text = |field: &str| latest[field].as_str().unwrap_or_default();
        let is_current = latest["observedGeneration"].as_i64() >= object.metadata.generation || is_passive;
        let failed =
            [Class::Transient, Class::Invalid, Class::Unrecoverable].map(Class::reason).contains(&text("reason"));
        let is_done = usable["status"] == "True" && (latest == usable || latest["status"] == "False") && !failed;
        let message = match (text("message"), text("reason")) {
            _ if is_done => "",
            ("", reason) => reason,
            (message, _) => message,
        };
        let (state, message) = match () {
            () if text("reason") == "Paused" => (Self::Paused, message),
            () if find(status, "Paused").is_some_and(|paused| paused["status"] == "True") => (Self::Paused, ""),
            () if object.metadata.deletion_timestamp.is_some() => (Self::Deleting, message),
            () if latest.is_null() && is_passive => (Self::Ready, ""),
            () if latest.is_null() || !is_current => (Self::Waiting, UNSEEN),
            () if failed => (Self::Error, message),
            () if is_done => (Self::Ready, ""),
            () => (Self::Waiting, message),
        };
        (state, message.to_owned())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "Error",
            Self::Missing => "Missing",
            Self::Unknown => "Unknown",
            Self::Paused => "Paused",
            Self::Deleting => "Deleting",
            Self::Waiting => "Waiting",
            Self::Ready => "Ready",
        }
    }

    pub fn style(self) -> Style {
        match self {
            Self::Error | Self::Missing => Style::new().red(),
            Self::Unknown | Self::Paused => Style::new().cyan(),
            Self::Deleting => Style::new().magenta(),
            Self::Waiting => Style::new().yellow(),
            Self::Ready => Style::new().green(),
        }
    }

    pub fn exists(self) -> bool {
        !matches!(self, Self::Missing | Self::Unknown)
    }
}
