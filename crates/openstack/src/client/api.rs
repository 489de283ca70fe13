//! Authenticated calls.

use std::sync::Arc;
use std::time::Duration;

use keelson_http::{Client, Error, Reply};
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderValue, IF_MATCH};
use reqwest::{Body, Method, RequestBuilder};
use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::SemaphorePermit;
use url::Url;

use super::session::{Session, Token};
use super::survey::Survey;
use super::{Collection, Service};

/// A catalog that lacks a service is fetched again at this age, since the service may have been added.
const CATALOG_STALE_AFTER: Duration = Duration::from_secs(10);

/// A request as data, relative to a service.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub method: String,
    /// Each segment is escaped, so an ID or a name stays one segment.
    pub path: Vec<String>,
    pub query: Vec<(String, String)>,
    pub body: Option<Value>,
    /// Neutron refuses the call if the resource has moved on from this revision.
    pub revision: Option<i64>,
    pub content_type: Option<String>,
    /// In place of the service's usual one, for a call that older clouds lack.
    pub microversion: Option<String>,
}

impl Call {
    pub fn new(method: &Method, path: &[&str]) -> Self {
        Self {
            method: method.to_string(),
            path: path.iter().map(|&segment| segment.into()).collect(),
            ..Self::default()
        }
    }

    pub fn get(path: &[&str]) -> Self {
        Self::new(&Method::GET, path)
    }

    pub fn delete(path: &[&str]) -> Self {
        Self::new(&Method::DELETE, path)
    }

    pub fn post(path: &[&str], body: Value) -> Self {
        Self { body: Some(body), ..Self::new(&Method::POST, path) }
    }

    pub fn put(path: &[&str], body: Value) -> Self {
        Self { body: Some(body), ..Self::new(&Method::PUT, path) }
    }

    pub fn patch(path: &[&str], body: Value) -> Self {
        Self { body: Some(body), ..Self::new(&Method::PATCH, path) }
    }
}

/// A logged-in cloud. Its calls share a request ID, by which the services' logs can be searched.
#[derive(Clone)]
pub struct Api {
    session: Arc<Session>,
    login: Arc<Token>,
    request_id: String,
}

impl Api {
    pub(super) fn new(session: Arc<Session>, login: Arc<Token>) -> Self {
        Self { session, login, request_id: format!("req-{}", uuid::Uuid::new_v4()) }
    }

    pub fn project_id(&self) -> Option<&str> {
        self.login.details.project.as_ref().map(|project| project.id.as_str())
    }

    pub fn user_id(&self) -> &str {
        &self.login.details.user.id
    }

    pub fn region(&self) -> Option<&str> {
        self.session.config.get(&["region_name"])
    }

    /// Whether the cloud is Platform9's Private Cloud Director.
    pub fn is_pcd(&self) -> bool {
        self.login.details.catalog.is_pcd()
    }

    /// The versioned base URL of a service.
    pub async fn endpoint(&self, service: &Service) -> Result<Url, Error> {
        self.locate(service, &*self.token_for(service).await?)
    }

    /// Logs in again, so that later calls follow the catalog as it is now.
    pub async fn refresh_catalog(&self) -> Result<(), Error> {
        let old = self.session.token(None).await?;
        self.session.token(Some(&old)).await.map(drop)
    }

    async fn token_for(&self, service: &Service) -> Result<Arc<Token>, Error> {
        let token = self.session.token(None).await?;
        // PCD's admin Glance comes and goes with the image-library role.
        let may_change = self.locate(service, &token).is_err() || (*service == Service::IMAGE && self.is_pcd());
        if may_change && token.issued.elapsed() > CATALOG_STALE_AFTER {
            return self.session.token(Some(&token)).await;
        }
        Ok(token)
    }

    /// The reply's JSON, or null if it has no body.
    pub async fn call(&self, service: &Service, call: &Call) -> Result<Value, Error> {
        let mut token = self.token_for(service).await?;
        let mut reply = self.send(service, call, &token).await?;
        if reply.status == 401 {
            token = self.session.token(Some(&token)).await?;
            reply = self.send(service, call, &token).await?;
        }
        if !reply.is_success() {
            Err(self.session.refusal(&reply, Some(&token)))
        } else if reply.body.trim_ascii().is_empty() || call.method == "DELETE" {
            Ok(Value::Null)
        } else {
            reply.json()
        }
    }

    /// Whether a user can log in with a password. It is tried once, since failures can lock an account.
    pub async fn accepts_password(&self, user_id: &str, password: &str) -> Result<bool, Error> {
        let identity = json!({"methods": ["password"], "password": {"user": {"id": user_id, "password": password}}});
        let login = Call::post(&["auth", "tokens"], json!({"auth": {"identity": identity, "scope": "unscoped"}}));
        let token = self.token_for(&Service::IDENTITY).await?;
        Ok(self.send(&Service::IDENTITY, &login, &token).await?.is_success())
    }

    /// Streams a body, with no limit on the time. The caller has to give up when it stalls.
    pub async fn upload(&self, service: &Service, path: &[&str], body: Body) -> Result<(), Error> {
        let token = self.session.token(None).await?;
        let (_, request) = self.request(service, &Call::new(&Method::PUT, path), &token)?;
        let request = request.header(CONTENT_TYPE, "application/octet-stream").body(body);
        let (call, response) = self.session.http.transfer(service.name(), request).await?;
        let reply = Reply::read(call, response).await?;
        if reply.is_success() { Ok(()) } else { Err(self.session.refusal(&reply, Some(&token))) }
    }

    /// Waits for a turn at long transfers, which are limited per credential.
    pub async fn transfer_slot(&self) -> Option<SemaphorePermit<'_>> {
        self.session.transfers.acquire().await.ok()
    }

    /// A client for content outside the cloud. It trusts the system's roots as well as the cloud's.
    pub fn downloader(&self) -> Result<Client, Error> {
        self.session.transport.downloader(self.session.ca_bundle.as_deref())
    }

    /// How long a transfer may make no progress.
    pub fn patience(&self) -> Duration {
        self.session.transport.settings().request_timeout
    }

    pub fn max_image_bytes(&self) -> u64 {
        self.session.transport.settings().max_image_bytes
    }

    pub(super) fn survey(&self, collection: &Collection) -> Arc<Survey> {
        self.session.surveys.lock().entry((collection.service.name(), collection.path)).or_default().clone()
    }

    async fn send(&self, service: &Service, call: &Call, token: &Token) -> Result<Reply, Error> {
        let (endpoint, request) = self.request(service, call, token)?;
        self.session.http.send(service.name(), endpoint.as_str(), request).await
    }

    fn locate(&self, service: &Service, token: &Token) -> Result<Url, Error> {
        token.details.catalog.locate(service, &self.session.config, self.project_id()).map_err(Error::unsent)
    }

    fn request(&self, service: &Service, call: &Call, token: &Token) -> Result<(Url, RequestBuilder), Error> {
        let endpoint = self.locate(service, token)?;
        let method = call.method.parse().map_err(|_| Error::unsent(format!("{} is not a method", call.method)))?;
        let mut credential = HeaderValue::from_str(token.value.expose_secret())
            .map_err(|_| Error::unsent("the token has characters that a header cannot carry"))?;
        credential.set_sensitive(true);
        let mut request = (self.session.http.request(method, address(&endpoint, call)?))
            .header("X-Auth-Token", credential)
            .header("X-OpenStack-Request-ID", &self.request_id)
            .header(ACCEPT, "application/json");
        if let Some(version) = call.microversion.as_deref().or(service.microversion) {
            request = request.header("OpenStack-API-Version", version);
        }
        if let Some(revision) = call.revision {
            request = request.header(IF_MATCH, format!("revision_number={revision}"));
        }
        if let Some(body) = &call.body {
            let media_type = call.content_type.as_deref().unwrap_or("application/json");
            request = request.header(CONTENT_TYPE, media_type).body(body.to_string());
        }
        Ok((endpoint, request))
    }
}

fn address(endpoint: &Url, call: &Call) -> Result<Url, Error> {
    // No escape keeps these from naming the collection or its parent.
    if let Some(segment) = call.path.iter().find(|segment| matches!(segment.as_str(), "" | "." | "..")) {
        return Err(Error::unsent(format!("{segment:?} cannot be used as an ID or a key")));
    }
    let mut url = endpoint.clone();
    url.path_segments_mut().map_err(|()| Error::unsent("the endpoint has no path"))?.pop_if_empty().extend(&call.path);
    if !call.query.is_empty() {
        url.query_pairs_mut().extend_pairs(&call.query);
    }
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text_in_a_url() {
        let endpoint = Url::parse("http://nova/v2.1").unwrap();
        let call = Call { query: vec![("name".into(), "a&b=c#".into())], ..Call::get(&["keys", "../x y?%"]) };
        assert_eq!(
            address(&endpoint, &call).unwrap().as_str(),
            "http://nova/v2.1/keys/..%2Fx%20y%3F%25?name=a%26b%3Dc%23"
        );
        assert!(address(&endpoint, &Call::delete(&["keys", ".."])).is_err());
    }
}
