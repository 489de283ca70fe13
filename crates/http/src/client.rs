use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use reqwest::header::RETRY_AFTER;
use reqwest::{Certificate, Method, Request, RequestBuilder, Response, redirect};
use url::Url;

use crate::addresses::GuardedResolver;
use crate::error::root_cause;
use crate::limiter::Limiter;
use crate::{AddressPolicy, CallMetrics, Error, Fence, Reply, public_url};

const MAX_REDIRECTS: usize = 10;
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
    /// Only reads and logins are sent while it is closed.
    pub fence: Fence,
    pub addresses: AddressPolicy,
    /// The most that an image may hold, before and after it is decompressed.
    pub max_image_bytes: u64,
    pub metrics: CallMetrics,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            request_timeout: Duration::from_mins(1),
            requests_per_endpoint: 32,
            default_roots: None,
            fence: Fence::default(),
            addresses: AddressPolicy::default(),
            max_image_bytes: 1 << 40,
            metrics: CallMetrics::default(),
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
        let addresses = self.settings.addresses.clone();
        let redirects = redirect::Policy::custom(move |attempt| match addresses.check_url(attempt.url()) {
            Ok(()) => redirect::Policy::limited(MAX_REDIRECTS).redirect(attempt),
            Err(refusal) => attempt.error(refusal),
        });
        let builder = reqwest::Client::builder().redirect(redirects).referer(false);
        self.build(builder.tls_certs_merge(roots.unwrap_or_default()))
    }

    fn build(self: &Arc<Self>, builder: reqwest::ClientBuilder) -> Result<Client, Error> {
        install_crypto();
        let builder = builder
            .user_agent(concat!("keelson/", env!("CARGO_PKG_VERSION")))
            .dns_resolver(Arc::new(GuardedResolver(Arc::new(self.settings.addresses.clone()))))
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_idle_timeout(IDLE_TIMEOUT);
        let inner = builder.build().map_err(|error| {
            Error::unsent(format!("the CA bundle cannot be used to set up TLS: {}", root_cause(&error)))
        })?;
        Ok(Client { inner, transport: self.clone(), limiters: Mutex::default(), login: OnceLock::new() })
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
    login: OnceLock<Url>,
}

impl Client {
    /// A POST to the one URL at which this client logs in. Reads need it, so a closed fence lets it through.
    pub fn login(&self, url: Url) -> RequestBuilder {
        let _ = self.login.set(url.clone());
        self.inner.post(url)
    }

    pub fn request(&self, method: Method, url: Url) -> RequestBuilder {
        self.inner.request(method, url)
    }

    /// Sends a request within the limit of `endpoint`, a service's base URL. Any HTTP status is a reply.
    /// `service` labels the call in metrics.
    pub async fn send(&self, service: &'static str, endpoint: &str, request: RequestBuilder) -> Result<Reply, Error> {
        let (call, request) = describe(request.timeout(self.transport.settings.request_timeout))?;
        let limiter =
            self.limiters.lock().entry(endpoint.to_owned()).or_insert_with(|| self.transport.limiter(endpoint)).clone();
        let slot = limiter.enter().await;
        let response = self.execute(service, &call, request).await?;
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
    pub async fn transfer(&self, service: &'static str, request: RequestBuilder) -> Result<(String, Response), Error> {
        let (call, request) = describe(request)?;
        let response = self.execute(service, &call, request).await?;
        Ok((call, response))
    }

    /// Like `transfer`, for a URL whose path is a credential. Messages and logs show only its origin.
    pub async fn transfer_with_ticket(&self, service: &'static str, request: RequestBuilder) -> Result<Reply, Error> {
        let (_, request) = describe(request)?;
        let call = format!("{} {}", request.method(), request.url().origin().ascii_serialization());
        let response = self.execute(service, &call, request).await?;
        Reply::read(call, response).await
    }

    async fn execute(&self, service: &'static str, call: &str, request: Request) -> Result<Response, Error> {
        let is_login = request.method() == Method::POST && self.login.get() == Some(request.url());
        if !request.method().is_safe() && !is_login && !self.transport.settings.fence.is_open() {
            return Err(Error::unsent(format!("{call}: not sent, since this process is not the leader")));
        }
        let Settings { addresses, metrics, .. } = &self.transport.settings;
        addresses.check_url(request.url()).map_err(|refusal| Error::unsent(format!("{call}: {refusal}")))?;
        let began = Instant::now();
        let response = self.inner.execute(request).await;
        metrics.record(service, response.as_ref().ok().map(Response::status), began.elapsed());
        let response = response.map_err(|error| Error::transport(call, error))?;
        tracing::debug!(call, status = response.status().as_u16(), "cloud call");
        Ok(response)
    }
}

fn describe(request: RequestBuilder) -> Result<(String, Request), Error> {
    let request = request.build().map_err(|error| Error::transport("cannot build the request", error))?;
    Ok((format!("{} {}", request.method(), public_url(request.url())), request))
}

#[cfg(test)]
mod tests;
