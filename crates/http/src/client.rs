use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Certificate, Method, Request, RequestBuilder, Response, redirect};
use serde_json::Value;
use url::Url;

use crate::error::root_cause;
use crate::limiter::Limiter;
use crate::{Effect, Error, Fence, public_url};

pub const MAX_REPLY_BYTES: usize = 32 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Shorter than the five seconds after which Apache drops an idle connection. A create sent on a
/// connection that is just being dropped has an unknown outcome, which is slow to clear up.
const IDLE_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Clone, Debug)]
pub struct Settings {
    pub request_timeout: Duration,
    pub requests_per_endpoint: usize,
    /// PEM roots for credentials that bring none. `None` means the system's.
    pub default_roots: Option<Vec<u8>>,
    /// Only reads are sent while it is closed.
    pub fence: Fence,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            request_timeout: Duration::from_mins(1),
            requests_per_endpoint: 32,
            default_roots: None,
            fence: Fence::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tls<'a> {
    /// PEM roots, which replace the default ones.
    pub roots: Option<&'a [u8]>,
    pub skip_verification: bool,
}

/// What all clients in a process share: the settings, and one limit per endpoint.
#[derive(Default)]
pub struct Transport {
    settings: Settings,
    limiters: Mutex<HashMap<String, Weak<Limiter>>>,
}

impl Transport {
    pub fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self { settings, limiters: Mutex::default() })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// A client with its own connection pool. It follows no redirect, so credentials stay where they were sent.
    pub fn client(self: &Arc<Self>, tls: Tls<'_>) -> Result<Client, Error> {
        let mut builder = reqwest::Client::builder()
            .redirect(redirect::Policy::none())
            .tls_danger_accept_invalid_certs(tls.skip_verification);
        if let Some(pem) = tls.roots.or(self.settings.default_roots.as_deref()) {
            builder = builder.tls_certs_only(parse_roots(pem)?);
        }
        self.build(builder)
    }

    /// A client for fetching content from anywhere. It carries no cloud credentials, so it follows redirects,
    /// and it trusts the system's roots as well as `roots`.
    pub fn downloader(self: &Arc<Self>, roots: Option<&[u8]>) -> Result<Client, Error> {
        let roots = roots.or(self.settings.default_roots.as_deref()).map(parse_roots).transpose()?;
        let builder = reqwest::Client::builder().redirect(redirect::Policy::limited(10)).referer(false);
        self.build(builder.tls_certs_merge(roots.unwrap_or_default()))
    }

    fn build(self: &Arc<Self>, builder: reqwest::ClientBuilder) -> Result<Client, Error> {
        install_crypto();
        let builder = builder
            .user_agent(concat!("keelson/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_idle_timeout(IDLE_TIMEOUT);
        let inner = builder.build().map_err(|error| {
            Error::unsent(format!("the CA bundle cannot be used to set up TLS: {}", root_cause(&error)))
        })?;
        Ok(Client { inner, transport: self.clone(), limiters: Mutex::default() })
    }

    fn limiter(&self, endpoint: &str) -> Arc<Limiter> {
        let mut limiters = self.limiters.lock();
        limiters.get(endpoint).and_then(Weak::upgrade).unwrap_or_else(|| {
            limiters.retain(|_, limiter| limiter.strong_count() > 0);
            let limiter = Arc::new(Limiter::new(self.settings.requests_per_endpoint));
            limiters.insert(endpoint.to_owned(), Arc::downgrade(&limiter));
            limiter
        })
    }
}

/// Makes ring the process's TLS provider, as kube's is. Later calls do nothing.
#[expect(deprecated, reason = "a second provider would double the TLS code in the binary")]
pub fn install_crypto() {
    let _ = rustls::crypto::ring::default_provider().install_default();
}

fn parse_roots(pem: &[u8]) -> Result<Vec<Certificate>, Error> {
    match Certificate::from_pem_bundle(pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(pem)) {
        Ok(roots) if roots.is_empty() => Err(Error::unsent("the CA bundle holds no PEM certificate")),
        Ok(roots) => Ok(roots),
        Err(error) => Err(Error::unsent(format!("the CA bundle is not valid PEM: {}", root_cause(&error)))),
    }
}

pub struct Client {
    inner: reqwest::Client,
    transport: Arc<Transport>,
    /// Keeps alive the limiters that this client uses.
    limiters: Mutex<HashMap<String, Arc<Limiter>>>,
}

impl Client {
    pub fn request(&self, method: Method, url: Url) -> RequestBuilder {
        self.inner.request(method, url)
    }

    /// Sends a request within the limit of `endpoint`, a service's base URL. Any HTTP status is a reply.
    pub async fn send(&self, endpoint: &str, request: RequestBuilder) -> Result<Reply, Error> {
        let (call, request) = describe(request.timeout(self.transport.settings.request_timeout))?;
        let limiter =
            self.limiters.lock().entry(endpoint.to_owned()).or_insert_with(|| self.transport.limiter(endpoint)).clone();
        let slot = limiter.enter().await;
        let response = self.execute(&call, request).await?;
        let reply = Reply::read(call, response).await?;
        if matches!(reply.status, 429 | 503) {
            let seconds = reply.header(RETRY_AFTER.as_str()).and_then(|seconds| seconds.parse().ok());
            limiter.overloaded(slot, seconds.map(Duration::from_secs));
        } else {
            limiter.served();
        }
        Ok(reply)
    }

    /// Starts a transfer too long for the request timeout. The caller has to give up when it stalls.
    pub async fn transfer(&self, request: RequestBuilder) -> Result<(String, Response), Error> {
        let (call, request) = describe(request)?;
        let response = self.execute(&call, request).await?;
        Ok((call, response))
    }

    /// Like `transfer`, for a URL whose path is a credential. Messages and logs show only its origin.
    pub async fn transfer_with_ticket(&self, request: RequestBuilder) -> Result<Reply, Error> {
        let (_, request) = describe(request)?;
        let call = format!("{} {}", request.method(), request.url().origin().ascii_serialization());
        let response = self.execute(&call, request).await?;
        Reply::read(call, response).await
    }

    async fn execute(&self, call: &str, request: Request) -> Result<Response, Error> {
        if !request.method().is_safe() && !self.transport.settings.fence.is_open() {
            return Err(Error::unsent(format!("{call}: not sent, since this process is not the leader")));
        }
        let response = self.inner.execute(request).await.map_err(|error| Error::transport(call, error))?;
        tracing::debug!(call, status = response.status().as_u16(), "cloud call");
        Ok(response)
    }
}

fn describe(request: RequestBuilder) -> Result<(String, Request), Error> {
    let request = request.build().map_err(|error| Error::transport("cannot build the request", error))?;
    Ok((format!("{} {}", request.method(), public_url(request.url())), request))
}

pub struct Reply {
    /// The method and URL, fit for a message.
    pub call: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub async fn read(call: String, mut response: Response) -> Result<Self, Error> {
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| Error::transport(&call, error))? {
            if body.len() + chunk.len() > MAX_REPLY_BYTES {
                return Err(Error::bad_reply(format!("{call}: the reply is over {} MiB", MAX_REPLY_BYTES >> 20)));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Self { call, status: response.status().as_u16(), headers: std::mem::take(response.headers_mut()), body })
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn json(&self) -> Result<Value, Error> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Error::bad_reply(format!("{}: the reply is not JSON: {error}", self.call)))
    }

    /// This reply as a failure, in the cloud's own words.
    pub fn error(&self, reason: &str, request_id: Option<&str>) -> Error {
        Error {
            message: format!("{} answered {}: {reason}", self.call, self.status),
            effect: Effect::of_status(self.status),
            status: Some(self.status),
            request_id: request_id.map(str::to_owned),
        }
    }
}

#[cfg(test)]
mod tests {
    use axum::Router;
    use axum::response::Redirect;
    use axum::routing::get;
    use tokio::net::TcpListener;

    use super::*;

    async fn fetch(path: &str, request_timeout: Duration) -> Result<Reply, Error> {
        let app = Router::new()
            .route("/hang", get(std::future::pending::<()>))
            .route("/huge", get(async || vec![0_u8; MAX_REPLY_BYTES + 1]))
            .route("/moved", get(async || Redirect::temporary("/huge")));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = Url::parse(&format!("http://{}{path}", listener.local_addr().unwrap())).unwrap();
        tokio::spawn(async { axum::serve(listener, app).await });
        let client = Transport::new(Settings { request_timeout, ..Settings::default() }).client(Tls::default())?;
        client.send("test", client.request(Method::GET, url)).await
    }

    #[tokio::test]
    async fn a_timeout_may_still_be_running() {
        let error = fetch("/hang", Duration::from_millis(500)).await.err().unwrap();
        assert!(error.message.ends_with("/hang: timed out"), "{error}");
        assert_eq!(error.effect, Effect::InFlight);
    }

    #[tokio::test]
    async fn a_reply_past_the_limit_is_refused() {
        let error = fetch("/huge", Duration::from_mins(1)).await.err().unwrap();
        assert!(error.message.ends_with("the reply is over 32 MiB"), "{error}");
    }

    #[tokio::test]
    async fn a_redirect_is_not_followed() {
        assert_eq!(fetch("/moved", Duration::from_mins(1)).await.unwrap().status, 307);
    }

    #[tokio::test]
    async fn a_closed_fence_keeps_a_write_from_being_sent() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = Url::parse(&format!("http://{}", listener.local_addr().unwrap())).unwrap();
        let client =
            Transport::new(Settings { fence: Fence::closed(), ..Settings::default() }).client(Tls::default()).unwrap();
        let error = client.send("test", client.request(Method::POST, url)).await.err().unwrap();
        assert!(error.message.ends_with("not the leader") && error.effect == Effect::None, "{error}");
    }

    #[test]
    fn a_bad_ca_bundle_is_an_error_and_not_a_fallback() {
        let junk = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
        for pem in ["not a certificate", junk] {
            let tls = Tls { roots: Some(pem.as_bytes()), skip_verification: false };
            let error = Transport::new(Settings::default()).client(tls).err().unwrap();
            assert!(error.message.starts_with("the CA bundle"), "{error}");
        }
    }
}
