//! Credentials, and one login for each.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use keelson_http::{Client, Effect, Error, Tls, Transport, redact};
use parking_lot::Mutex;
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use secrecy::{ExposeSecret, SecretString};
use sha2::{Digest, Sha256};
use tokio::time::Instant;
use url::{Url, form_urlencoded};

use super::Api;

/// The engine forgets a token that has been idle for this long.
const IDLE_LIFE: Duration = Duration::from_mins(30);
/// Wrong passwords lock the account, so a refused login is not repeated soon. It doubles up to `IDLE_LIFE`.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_mins(2);
/// Lets the passes that queued behind a failed login share its failure.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub struct Config {
    /// The engine's URL, less `/ovirt-engine` and what follows.
    base: String,
    username: String,
    password: SecretString,
    roots: Option<Vec<u8>>,
}

impl Config {
    /// Reads the keys of a Secret, which may have been made from files.
    pub fn parse<'a>(get: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Self, String> {
        let text = |key: &str| {
            let bytes = get(key).ok_or_else(|| format!("the key {key} is missing"))?;
            let text = str::from_utf8(bytes).map_err(|_| format!("the key {key} is not UTF-8"))?;
            let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
            if text.is_empty() { Err(format!("the key {key} is empty")) } else { Ok(text) }
        };
        let url = Url::parse(text("url")?.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("the key url is not like https://engine.example.com/ovirt-engine/api")?;
        let prefix = url.path().split("/ovirt-engine").next().unwrap_or_default().trim_end_matches('/');
        Ok(Self {
            base: url.origin().ascii_serialization() + prefix,
            username: text("username")?.trim().to_owned(),
            password: text("password")?.into(),
            roots: get("ca.crt").filter(|pem| !pem.trim_ascii().is_empty()).map(<[u8]>::to_vec),
        })
    }

    fn fingerprint(&self) -> [u8; 32] {
        let texts = [&self.base, &self.username, self.password.expose_secret()].map(str::as_bytes);
        let mut hash = Sha256::new();
        for part in texts.into_iter().chain(self.roots.as_deref()) {
            hash.update(Sha256::digest(part));
        }
        hash.finalize().into()
    }
}

pub struct Sessions {
    transport: Arc<Transport>,
    /// By fingerprint, each with the time of its last use.
    open: Mutex<HashMap<[u8; 32], (Api, Instant)>>,
}

impl Sessions {
    pub fn new(transport: Arc<Transport>) -> Self {
        Self { transport, open: Mutex::default() }
    }

    /// Sends nothing. The first call logs in.
    pub fn connect(&self, config: Config) -> Result<Api, Error> {
        let (key, mut open) = (config.fingerprint(), self.open.lock());
        if let Some((api, used)) = open.get_mut(&key) {
            *used = Instant::now();
            return Ok(api.clone());
        }
        open.retain(|_, (_, used)| used.elapsed() < IDLE_LIFE);
        let client = self.transport.client(Tls { roots: config.roots.as_deref(), skip_verification: false })?;
        let transport = self.transport.clone();
        let api = Api(Arc::new(Session { client, transport, config, login: tokio::sync::Mutex::default() }));
        open.insert(key, (api.clone(), Instant::now()));
        Ok(api)
    }
}

pub(super) struct Session {
    pub client: Client,
    transport: Arc<Transport>,
    config: Config,
    login: tokio::sync::Mutex<Login>,
}

#[derive(Default)]
struct Login {
    token: Option<Arc<SecretString>>,
    /// The last failure, which stands until the given time.
    failure: Option<(Error, Instant)>,
    refusals: u32,
}

impl Session {
    pub fn base(&self) -> &str {
        &self.config.base
    }

    pub fn username(&self) -> &str {
        &self.config.username
    }

    pub fn downloader(&self) -> Result<Client, Error> {
        self.transport.downloader(self.config.roots.as_deref())
    }

    pub fn url(&self, path: &str) -> Result<Url, Error> {
        Url::parse(&format!("{}/ovirt-engine/{path}", self.base()))
            .map_err(|error| Error::unsent(format!("cannot make a URL of {path}: {error}")))
    }

    /// A token other than `expired`. Of the calls that find one token expired, only the first logs in.
    pub async fn token(&self, expired: Option<&Arc<SecretString>>) -> Result<Arc<SecretString>, Error> {
        let mut login = self.login.lock().await;
        login.token.take_if(|token| expired.is_some_and(|expired| Arc::ptr_eq(token, expired)));
        match (&login.token, &login.failure) {
            (Some(token), _) => return Ok(token.clone()),
            (None, Some((failure, until))) if Instant::now() < *until => return Err(failure.clone()),
            _ => {}
        }
        match self.log_in().await {
            Ok(token) => {
                *login = Login::default();
                Ok(login.token.insert(Arc::new(token)).clone())
            }
            Err(error) => {
                let mut pause = PAUSE_AFTER_FAILURE;
                if matches!(error.status, Some(400 | 401)) {
                    pause = (PAUSE_AFTER_REFUSAL * (1 << login.refusals.min(4))).min(IDLE_LIFE);
                    login.refusals += 1;
                }
                // It says nothing about the call that needed the token, which was not sent.
                let error = Error { effect: Effect::None, status: None, ..error.context("cannot log in") };
                login.failure = Some((error.clone(), Instant::now() + pause));
                Err(error)
            }
        }
    }

    async fn log_in(&self) -> Result<SecretString, Error> {
        let form = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("grant_type", "password"), ("scope", "ovirt-app-api"), ("username", self.username())])
            .append_pair("password", self.config.password.expose_secret())
            .finish();
        let request = (self.client.login(self.url("sso/oauth/token")?))
            .header(ACCEPT, "application/json")
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(form);
        let reply = self.client.send("ovirt", self.base(), request).await?;
        let answer = reply.json().unwrap_or_default();
        if let Some(token) = answer["access_token"].as_str().filter(|_| reply.is_success()) {
            return Ok(token.into());
        }
        let reason = answer["error_description"].as_str().or(answer["error"].as_str());
        let error = reply.error(&self.redact(reason.unwrap_or("the reply holds no token"), None), None);
        // A refusal with no reason comes from something in front of the engine, and counts towards no lockout.
        Err(Error { status: error.status.filter(|_| reason.is_some()), ..error })
    }

    pub fn redact(&self, text: &str, token: Option<&SecretString>) -> String {
        redact(text, token.into_iter().chain([&self.config.password]).map(|secret| secret.expose_secret().as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(url: &str, password: &str) -> Result<Config, String> {
        let keys = [("url", url), ("username", "\u{feff}admin@ovirt@internalsso\r\n"), ("password", password)];
        Config::parse(|key| keys.iter().find(|(name, _)| *name == key).map(|(_, value)| value.as_bytes()))
    }

    #[test]
    fn the_url_may_end_anywhere_in_the_api_root() {
        for path in ["", "/", "/ovirt-engine", "/ovirt-engine/api/\n", "/ovirt-engine/api/v4"] {
            assert_eq!(parse(&format!("https://e.test:8443{path}"), "x").unwrap().base, "https://e.test:8443");
        }
    }

    #[test]
    fn a_password_loses_only_its_line_end() {
        let config = parse("https://e.test", " p&ss \r\n").unwrap();
        assert_eq!((&*config.username, config.password.expose_secret()), ("admin@ovirt@internalsso", " p&ss "));
    }

    #[test]
    fn a_bad_key_is_named() {
        assert_eq!(parse("https://e.test", "\n").err().unwrap(), "the key password is empty");
        assert!(parse("e.test:443", "x").err().unwrap().starts_with("the key url is not like"));
    }
}
