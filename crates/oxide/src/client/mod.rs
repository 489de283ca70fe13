//! A thin client for the rack's API. It knows nothing of Kubernetes.

mod credentials;
pub mod model;

use std::collections::HashMap;
use std::sync::Arc;

use keelson_http::{Client, Effect, Error, Reply, Tls, Transport};
use parking_lot::Mutex;
use reqwest::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::credentials::Credentials;

/// Rack release v19, the first that can show every firewall rule. Without a pin, shapes change with upgrades.
const API_VERSION: &str = "2026032500.0.0";
const PAGE_SIZE: &str = "1000";
/// Ends a scan of a server whose pages never do.
const MAX_PAGES: usize = 1000;
const MAX_POOLS: usize = 64;
const MAX_REASON_CHARS: usize = 1000;

pub type Query<'a> = &'a [(&'a str, &'a str)];

/// One connection pool for each CA bundle.
pub struct Racks {
    transport: Arc<Transport>,
    pools: Mutex<HashMap<Option<Vec<u8>>, Arc<Client>>>,
}

impl Racks {
    pub fn new(transport: Arc<Transport>) -> Self {
        Self { transport, pools: Mutex::default() }
    }

    pub fn connect(&self, credentials: Credentials, roots: Option<&[u8]>) -> Result<Rack, Error> {
        let key = roots.map(<[u8]>::to_vec);
        let mut pools = self.pools.lock();
        if let Some(http) = pools.get(&key) {
            return Ok(Rack { http: http.clone(), credentials });
        }
        if pools.len() >= MAX_POOLS {
            pools.clear();
        }
        let http = Arc::new(self.transport.client(Tls { roots, skip_verification: false })?);
        pools.insert(key, http.clone());
        Ok(Rack { http, credentials })
    }
}

/// Paths are given as segments after `/v1`, so that a name cannot leave its segment.
pub struct Rack {
    http: Arc<Client>,
    credentials: Credentials,
}

#[derive(Default, Deserialize)]
struct Fault {
    error_code: Option<String>,
    message: String,
}

#[derive(Deserialize)]
struct Page<T> {
    items: Vec<T>,
    next_page: Option<String>,
}

impl Rack {
    pub async fn get<T: DeserializeOwned>(&self, path: &[&str], query: Query<'_>) -> Result<T, Error> {
        self.parse(&self.send(Method::GET, path, query, None).await?)
    }

    /// `None` only when the rack says that there is no such object.
    pub async fn find<T: DeserializeOwned>(&self, path: &[&str], query: Query<'_>) -> Result<Option<T>, Error> {
        let reply = self.send(Method::GET, path, query, None).await?;
        if is_absent(&reply) { Ok(None) } else { self.parse(&reply).map(Some) }
    }

    pub async fn list<T: DeserializeOwned>(&self, path: &[&str], query: Query<'_>) -> Result<Vec<T>, Error> {
        let mut items = Vec::new();
        let mut page: Page<T> = self.get(path, &[query, &[("limit", PAGE_SIZE)]].concat()).await?;
        for _ in 0..MAX_PAGES {
            items.append(&mut page.items);
            let Some(token) = page.next_page else { return Ok(items) };
            page = self.get(path, &[("page_token", &token), ("limit", PAGE_SIZE)]).await?;
        }
        Err(Error::bad_reply(format!("the list of {} does not end", path.join("/"))))
    }

    /// Returns the ID of what was created or acted on.
    pub async fn post(&self, path: &[&str], query: Query<'_>, body: Option<&Value>) -> Result<String, Error> {
        Ok(self.parse::<model::Named>(&self.send(Method::POST, path, query, body).await?)?.id)
    }

    pub async fn put(&self, path: &[&str], query: Query<'_>, body: &Value) -> Result<(), Error> {
        self.check(&self.send(Method::PUT, path, query, Some(body)).await?)
    }

    /// What is gone already counts as deleted.
    pub async fn delete(&self, collection: &str, id: &str) -> Result<(), Error> {
        let reply = self.send(Method::DELETE, &[collection, id], &[], None).await?;
        if is_absent(&reply) { Ok(()) } else { self.check(&reply) }
    }

    async fn send(
        &self,
        method: Method,
        path: &[&str],
        query: Query<'_>,
        body: Option<&Value>,
    ) -> Result<Reply, Error> {
        // A URL drops these, which would turn a look-up into a list.
        if let Some(segment) = path.iter().find(|segment| matches!(**segment, "" | "." | "..")) {
            return Err(Error::unsent(format!("{segment:?} is not a name or an ID")));
        }
        let mut url = self.credentials.host.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().push("v1").extend(path);
        }
        let mut request = self.http.request(method, url).query(query).header("api-version", API_VERSION);
        if let Some(body) = body {
            request = request.json(body);
        }
        self.http.send("oxide", self.credentials.host.as_str(), request.bearer_auth(&self.credentials.token)).await
    }

    fn parse<T: DeserializeOwned>(&self, reply: &Reply) -> Result<T, Error> {
        self.check(reply)?;
        serde_json::from_slice(&reply.body).map_err(|error| {
            Error::bad_reply(format!("{}: cannot understand the reply: {}", reply.call, self.quote(&error.to_string())))
        })
    }

    fn check(&self, reply: &Reply) -> Result<(), Error> {
        if reply.is_success() {
            return Ok(());
        }
        let reason = match serde_json::from_slice(&reply.body) {
            Ok(Fault { message, .. }) => self.quote(&message),
            Err(_) => self.quote(&String::from_utf8_lossy(&reply.body)),
        };
        let error = reply.error(&reason, reply.header("x-request-id"));
        // The rack undoes all of a request that it has no room for.
        Err(if reply.status == 507 { Error { effect: Effect::None, ..error } } else { error })
    }

    /// The rack's words, fit for a message.
    fn quote(&self, text: &str) -> String {
        let text = keelson_http::redact(text, [self.credentials.token.as_bytes()]);
        text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_REASON_CHARS).collect()
    }
}

/// An unknown route and a proxy answer 404 too.
fn is_absent(reply: &Reply) -> bool {
    let fault = || serde_json::from_slice::<Fault>(&reply.body).unwrap_or_default();
    reply.status == 404 && fault().error_code.as_deref() == Some("ObjectNotFound")
}

/// The rack wants the parent with a name, and refuses it with an ID.
pub fn within<'a>(parent: &'a str, value: &'a str, name_or_id: &str) -> Vec<(&'a str, &'a str)> {
    if is_id(name_or_id) { Vec::new() } else { vec![(parent, value)] }
}

pub fn is_id(text: &str) -> bool {
    uuid::Uuid::try_parse(text).is_ok()
}
