//! Why a pass stopped short. Waiting is a value and not an error, and several waits add up to one message.

use keelson_http::Effect;

use crate::KindId;

#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Wait(Wait),
    Fail(Failure),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wait {
    pub lines: Vec<String>,
    /// No Kubernetes event will end this wait, so the cloud has to be asked again.
    pub poll: bool,
    /// See [`Halt::because`].
    pub reason: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub class: Class,
    pub message: String,
    /// What the failed call may have done in the cloud.
    pub effect: Effect,
    /// See [`Halt::because`].
    pub reason: Option<&'static str>,
}

/// In rising order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The object changed during the pass. Retried without a word.
    Stale,
    /// Retried with backoff.
    Transient,
    /// Stays until the spec changes.
    Invalid,
    /// Beyond repair.
    Unrecoverable,
}

impl Failure {
    pub fn new(class: Class, message: impl Into<String>) -> Self {
        Self { class, message: message.into(), effect: Effect::None, reason: None }
    }

    pub fn is_terminal(&self) -> bool {
        self.class >= Class::Invalid
    }
}

impl Halt {
    pub fn transient(message: impl Into<String>) -> Self {
        Self::Fail(Failure::new(Class::Transient, message))
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Fail(Failure::new(Class::Invalid, message))
    }

    pub fn unrecoverable(message: impl Into<String>) -> Self {
        Self::Fail(Failure::new(Class::Unrecoverable, message))
    }

    /// Waits for a change to this object or to one that it names.
    pub fn until_event(line: impl Into<String>) -> Self {
        Self::Wait(Wait { lines: vec![line.into()], poll: false, reason: None })
    }

    /// Waits for the cloud.
    pub fn polling(line: impl Into<String>) -> Self {
        Self::Wait(Wait { lines: vec![line.into()], poll: true, reason: None })
    }

    /// Waits for another object to be `state`: "created", "ready" or "deleted".
    pub fn for_object(kind: KindId, name: &str, state: &str) -> Self {
        Self::until_event(format!("Waiting for {}/{name} to be {state}", kind.kind))
    }

    /// Waits for this object's resource in `cloud` to be `state`.
    pub fn for_resource(cloud: &str, state: &str) -> Self {
        Self::polling(format!("Waiting for {cloud} resource to be {state}"))
    }

    /// Names the cause in one word, for Events and for kinds that render their own conditions.
    pub fn because(mut self, cause: &'static str) -> Self {
        let (Self::Wait(Wait { reason, .. }) | Self::Fail(Failure { reason, .. })) = &mut self;
        *reason = Some(cause);
        self
    }

    pub fn reason(&self) -> Option<&'static str> {
        let (Self::Wait(Wait { reason, .. }) | Self::Fail(Failure { reason, .. })) = self;
        *reason
    }

    /// A failure outranks a wait, and the first of two equal failures stands.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Wait(mut first), Self::Wait(second)) => {
                for line in second.lines {
                    if !first.lines.contains(&line) {
                        first.lines.push(line);
                    }
                }
                Self::Wait(Wait {
                    poll: first.poll || second.poll,
                    lines: first.lines,
                    reason: first.reason.or(second.reason),
                })
            }
            (Self::Fail(first), Self::Fail(second)) if second.class > first.class => Self::Fail(second),
            (Self::Fail(failure), _) | (_, Self::Fail(failure)) => Self::Fail(failure),
        }
    }

    /// Succeeds when there is no halt, and otherwise adds them up.
    pub fn all(halts: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        halts.into_iter().reduce(Self::and).map_or(Ok(()), Err)
    }

    pub fn message(&self) -> String {
        match self {
            Self::Wait(wait) => wait.lines.join("\n"),
            Self::Fail(failure) => failure.message.clone(),
        }
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Fail(failure)
    }
}

impl From<keelson_http::Error> for Failure {
    fn from(error: keelson_http::Error) -> Self {
        Self { effect: error.effect, ..Self::new(Class::Transient, error.to_string()) }
    }
}

impl From<keelson_http::Error> for Halt {
    fn from(error: keelson_http::Error) -> Self {
        Self::Fail(error.into())
    }
}

/// The message without what differs between two occurrences of one failure.
pub(crate) fn without_request_id(message: &str) -> &str {
    message.rsplit_once(" (request ID ").map_or(message, |(cause, _)| cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_add_up_in_order_without_repeats() {
        let sum = Halt::all([Halt::until_event("b"), Halt::polling("a"), Halt::until_event("b")]);
        assert_eq!(sum, Err(Halt::Wait(Wait { lines: vec!["b".into(), "a".into()], poll: true, reason: None })));
    }

    #[test]
    fn terminal_outranks_transient_which_outranks_waiting() {
        let halts = [Halt::polling("wait"), Halt::transient("retry"), Halt::invalid("stop"), Halt::transient("again")];
        assert_eq!(Halt::all(halts[..2].to_vec()), Err(Halt::transient("retry")));
        assert_eq!(Halt::all(halts), Err(Halt::invalid("stop")));
    }
}
