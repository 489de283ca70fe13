//! Fault rules: which calls go wrong, and how.

use std::time::Duration;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{Call, millis};

/// What happens to a call that a [`Fault`] applies to.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// Answers without taking effect.
    Refuse(Answer),
    /// Takes effect, then gives this answer in place of the real one.
    ApplyThenAnswer(Answer),
    /// Takes effect, then drops the connection.
    ApplyThenDrop,
    /// Drops the connection, and takes effect after this delay (milliseconds in JSON).
    DropThenApply(#[serde(with = "millis")] Duration),
    /// Waits for a release, then takes effect, even if the client has gone.
    HangBefore,
    /// Takes effect, then waits for a release before it answers.
    HangAfter,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Answer {
    pub status: u16,
    pub body: Option<String>,
    /// Seconds, for the `Retry-After` header.
    pub retry_after: Option<u32>,
}

impl Answer {
    pub fn status(status: u16) -> Self {
        Self { status, body: None, retry_after: None }
    }
}

/// A rule. It matches every call and applies for ever, until narrowed.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub action: Action,
    pub method: Option<String>,
    pub service: Option<String>,
    /// A regular expression, searched for in the path.
    pub path: Option<String>,
    /// Matches only calls that are writes.
    #[serde(default)]
    pub writes: bool,
    /// How many matching calls to let through first.
    #[serde(default)]
    pub skip: u32,
    /// How many calls to apply to.
    pub times: Option<u32>,
}

impl Fault {
    pub fn new(action: Action) -> Self {
        Self { action, method: None, service: None, path: None, writes: false, skip: 0, times: None }
    }

    pub fn method(self, method: &str) -> Self {
        Self { method: Some(method.into()), ..self }
    }

    pub fn service(self, service: &str) -> Self {
        Self { service: Some(service.into()), ..self }
    }

    pub fn path(self, pattern: &str) -> Self {
        Self { path: Some(pattern.into()), ..self }
    }

    pub fn writes(self) -> Self {
        Self { writes: true, ..self }
    }

    pub fn skip(self, skip: u32) -> Self {
        Self { skip, ..self }
    }

    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }
}

/// A fault in force. Its `skip` and `times` count down.
pub(super) struct Rule {
    pub fault: Fault,
    path: Option<Regex>,
}

impl Rule {
    pub fn new(fault: Fault) -> Result<Self, String> {
        if let Action::Refuse(answer) | Action::ApplyThenAnswer(answer) = &fault.action
            && !(200..600).contains(&answer.status)
        {
            return Err(format!("status {} is not between 200 and 599", answer.status));
        }
        let path = fault.path.as_deref().map(Regex::new).transpose().map_err(|error| format!("path: {error}"))?;
        Ok(Self { fault, path })
    }

    /// Counts the call, and says what to do to it.
    pub fn strike(&mut self, call: &Call) -> Option<Action> {
        let fault = &mut self.fault;
        let matches = fault.times != Some(0)
            && (call.write || !fault.writes)
            && fault.method.as_ref().is_none_or(|method| method.eq_ignore_ascii_case(&call.method))
            && fault.service.as_ref().is_none_or(|service| *service == call.service)
            && self.path.as_ref().is_none_or(|path| path.is_match(&call.path));
        if !matches {
            return None;
        }
        if fault.skip > 0 {
            fault.skip -= 1;
            return None;
        }
        fault.times = fault.times.map(|times| times - 1);
        Some(fault.action.clone())
    }
}
