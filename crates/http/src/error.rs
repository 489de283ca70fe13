use std::fmt;

use url::Url;

/// What a failed request may have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It was never sent, or was refused.
    None,
    /// The service answered, so the work is over, but some of it may have been done.
    Possible,
    /// No answer came from the service itself, so the work may still be running.
    InFlight,
}

impl Effect {
    pub fn of_status(status: u16) -> Self {
        match status {
            408 | 502 | 504..=599 => Self::InFlight,
            300..=499 | 501 => Self::None,
            _ => Self::Possible,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    pub effect: Effect,
    pub status: Option<u16>,
    pub request_id: Option<String>,
}

impl Error {
    /// A failure before anything was sent.
    pub fn unsent(message: impl Into<String>) -> Self {
        Self { message: message.into(), effect: Effect::None, status: None, request_id: None }
    }

    /// A reply that arrived and cannot be used.
    pub fn bad_reply(message: impl Into<String>) -> Self {
        Self { effect: Effect::Possible, ..Self::unsent(message) }
    }

    pub fn transport(call: &str, error: reqwest::Error) -> Self {
        let harmless = error.is_connect() || error.is_builder() || error.is_redirect();
        let effect = if harmless { Effect::None } else { Effect::InFlight };
        let cause = if error.is_timeout() { "timed out".to_owned() } else { root_cause(&error.without_url()) };
        Self { effect, ..Self::unsent(format!("{call}: {cause}")) }
    }

    pub fn context(self, what: &str) -> Self {
        Self { message: format!("{what}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.request_id.as_ref().map_or(Ok(()), |id| write!(f, " (request ID {id})"))
    }
}

impl std::error::Error for Error {}

pub(crate) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// The URL without the parts that can hold a password or a signature.
pub fn public_url(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_refusal_rules_out_an_effect() {
        for (status, effect) in [
            (400, Effect::None),
            (429, Effect::None),
            (501, Effect::None),
            (500, Effect::Possible),
            (503, Effect::Possible),
            (502, Effect::InFlight),
            (504, Effect::InFlight),
        ] {
            assert_eq!(Effect::of_status(status), effect, "{status}");
        }
    }

    #[test]
    fn public_url_drops_credentials_and_signatures() {
        let url = Url::parse("https://me:hunter2@images.example:8443/a.raw?sig=abc#x").unwrap();
        assert_eq!(public_url(&url), "https://images.example:8443/a.raw");
    }
}
