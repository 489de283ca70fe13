//! One login and one connection pool per credential, shared by every object that uses it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use keelson_http::{Client, Effect, Error, Reply, Tls, Transport, redact};
use parking_lot::Mutex;
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::catalog::Catalog;
use super::login::{Login, login, tokens_url};
use super::survey::Survey;
use super::{Api, CloudConfig, Service, fault};

const FORGET_AFTER: Duration = Duration::from_hours(1);
/// How long a failed login answers for the others. Many objects with one wrong password could lock the account.
const REMEMBER_REFUSAL: Duration = Duration::from_secs(5);
const REMEMBER_OUTAGE: Duration = Duration::from_millis(200);
const TRANSFERS_AT_ONCE: usize = 4;

type LoginResult = Result<Arc<Token>, Error>;
type Credential = (CloudConfig, Option<Vec<u8>>);

pub struct Sessions {
    transport: Arc<Transport>,
    open: Mutex<HashMap<Credential, (Arc<Session>, Instant)>>,
}

impl Sessions {
    pub fn new(transport: Arc<Transport>) -> Arc<Self> {
        Arc::new(Self { transport, open: Mutex::default() })
    }

    /// Logs in, unless this credential has a token already.
    pub async fn connect(&self, config: CloudConfig, ca_bundle: Option<&[u8]>) -> Result<Api, Error> {
        let session = self.session((config, ca_bundle.map(<[u8]>::to_vec)))?;
        let token = session.token(None).await?;
        Ok(Api::new(session, token))
    }

    fn session(&self, credential: Credential) -> Result<Arc<Session>, Error> {
        let mut open = self.open.lock();
        if let Some((session, used)) = open.get_mut(&credential) {
            *used = Instant::now();
            return Ok(session.clone());
        }
        let (config, ca_bundle) = credential.clone();
        let tls = Tls { roots: ca_bundle.as_deref(), skip_verification: !config.verifies_certificates() };
        let session = Arc::new(Session {
            http: self.transport.client(tls)?,
            transport: self.transport.clone(),
            config,
            ca_bundle,
            state: tokio::sync::Mutex::default(),
            surveys: Mutex::default(),
            transfers: Semaphore::new(TRANSFERS_AT_ONCE),
        });
        open.retain(|_, (_, used)| used.elapsed() < FORGET_AFTER);
        open.insert(credential, (session.clone(), Instant::now()));
        Ok(session)
    }
}

pub(super) struct Session {
    pub http: Client,
    pub transport: Arc<Transport>,
    pub config: CloudConfig,
    pub ca_bundle: Option<Vec<u8>>,
    pub transfers: Semaphore,
    /// By service and path.
    pub surveys: Mutex<HashMap<(&'static str, &'static str), Arc<Survey>>>,
    /// The last login, and until when it stands.
    state: tokio::sync::Mutex<Option<(LoginResult, Instant)>>,
}

pub(super) struct Token {
    pub value: SecretString,
    pub details: Details,
    pub issued: Instant,
}

#[derive(Deserialize)]
pub(super) struct Details {
    pub user: Identified,
    pub project: Option<Identified>,
    #[serde(default)]
    pub catalog: Catalog,
    expires_at: Timestamp,
    issued_at: Option<Timestamp>,
}

#[derive(Deserialize)]
pub(super) struct Identified {
    pub id: String,
}

impl Session {
    /// A token other than `rejected`. Of many callers, one logs in.
    pub async fn token(&self, rejected: Option<&Arc<Token>>) -> Result<Arc<Token>, Error> {
        let mut state = self.state.lock().await;
        if let Some((last, until)) = &*state
            && Instant::now() < *until
            && !last.as_ref().ok().zip(rejected).is_some_and(|(last, rejected)| Arc::ptr_eq(last, rejected))
        {
            return last.clone();
        }
        // Whatever became of the login, the call that needed it was not sent.
        let login =
            self.log_in().await.map_err(|error| Error { effect: Effect::None, ..error.context("cannot log in") });
        let stands_for = match &login {
            Ok(Token { details, .. }) => {
                let life = details.expires_at.duration_since(details.issued_at.unwrap_or_else(Timestamp::now));
                life.unsigned_abs().min(FORGET_AFTER * 2) / 2
            }
            Err(error) if error.status == Some(401) => REMEMBER_REFUSAL,
            Err(_) => REMEMBER_OUTAGE,
        };
        state.insert((login.map(Arc::new), Instant::now() + stands_for)).0.clone()
    }

    async fn log_in(&self) -> Result<Token, Error> {
        let in_file = |cause| Error::unsent(format!("in clouds.yaml, {cause}"));
        let url = tokens_url(&self.config).map_err(in_file)?;
        let (request, given) = match login(&self.config).map_err(in_file)? {
            Login::Issue(body) => (self.http.login(url.clone()).json(&body), None),
            Login::Validate(token) => {
                let request = self.http.request(Method::GET, url.clone());
                (request.header("X-Auth-Token", &token).header("X-Subject-Token", &token), Some(token))
            }
        };
        let reply = self.http.send(Service::IDENTITY.name(), url.as_str(), request).await?;
        if !reply.is_success() {
            return Err(self.refusal(&reply, None));
        }
        let unusable =
            |cause: &str| Error::bad_reply(format!("{}: the reply is not a Keystone token: {cause}", reply.call));
        let value =
            given.as_deref().or(reply.header("X-Subject-Token")).ok_or_else(|| unusable("no X-Subject-Token"))?;
        let details = Details::deserialize(&reply.json()?["token"]).map_err(|error| {
            // The error quotes the value that it met.
            unusable(&redact(&error.to_string(), self.config.secrets().chain([value]).map(str::as_bytes)))
        })?;
        Ok(Token { value: value.into(), details, issued: Instant::now() })
    }

    pub fn refusal(&self, reply: &Reply, token: Option<&Token>) -> Error {
        let secrets = self.config.secrets().chain(token.map(|token| token.value.expose_secret()));
        reply.error(&fault::reason(&reply.body, secrets), fault::request_id(reply))
    }
}
