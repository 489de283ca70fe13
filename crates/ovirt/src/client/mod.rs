//! A thin client for the engine's XML API. It knows nothing of Kubernetes.

mod fault;
pub mod lookup;
mod session;
pub mod upload;
pub mod xml;

use std::sync::Arc;

use keelson_http::{Error, Reply};
use reqwest::Method;
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::fault::Refusal;
use self::session::Session;
pub use self::session::{Config, Sessions};
use self::xml::Tree;

const XML: &str = "application/xml";

/// A write, as data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub method: String,
    /// Below the API's root, with any query.
    pub path: String,
    /// A document for [`xml::write`], or null.
    pub body: Value,
}

impl Call {
    pub fn post(path: impl Into<String>, body: Value) -> Self {
        Self { method: "POST".into(), path: path.into(), body }
    }

    pub fn put(path: impl Into<String>, body: Value) -> Self {
        Self { method: "PUT".into(), path: path.into(), body }
    }

    pub fn delete(path: impl Into<String>) -> Self {
        Self { method: "DELETE".into(), path: path.into(), body: Value::Null }
    }

    pub fn action(path: impl Into<String>) -> Self {
        Self::post(path, json!({"action": {}}))
    }
}

#[derive(Clone)]
pub struct Api(Arc<Session>);

impl Api {
    /// What these credentials can see. It is stored in claims and compared as text, so the wording has to stay.
    pub fn scope(&self) -> String {
        format!("{} as seen by {}", self.0.base(), self.0.username())
    }

    /// The root element of a reply, which has to be `element`. `None` means that the engine has no such thing.
    pub async fn get(&self, path: &str, element: &str) -> Result<Option<Value>, Error> {
        let reply = self.exchange(Method::GET, path, None).await?;
        if fault::is_absence(&reply) {
            return Ok(None);
        }
        let root = document(&reply)?.get_mut(element).map(Value::take);
        root.map(Some).ok_or_else(|| Error::bad_reply(format!("{}: the reply is not a <{element}>", reply.call)))
    }

    /// Like `get`, for what has to exist.
    pub async fn require(&self, path: &str, element: &str) -> Result<Value, Error> {
        self.get(path, element).await?.ok_or_else(|| Error::unsent(format!("the engine has no {path}")))
    }

    /// The members of a collection. One that is below a missing entity is empty.
    pub async fn list(&self, path: &str, element: &str) -> Result<Vec<Value>, Error> {
        let wrapper = format!("{element}s");
        let list = if path.split('?').next().is_some_and(|path| path.contains('/')) {
            self.get(path, &wrapper).await?.unwrap_or_default()
        } else {
            self.require(path, &wrapper).await?
        };
        Ok(list.all(element).to_vec())
    }

    /// Returns the reply's document, or null if it has none.
    pub async fn send(&self, call: &Call) -> Result<Value, Error> {
        let method = Method::from_bytes(call.method.as_bytes()).map_err(|error| Error::unsent(error.to_string()))?;
        let body = (!call.body.is_null()).then(|| xml::write(&call.body)).transpose().map_err(Error::unsent)?;
        let reply = self.exchange(method, &call.path, body).await?;
        let document = document(&reply)?;
        if document.text("action/status") == "failed" { Err(fault::error(&reply)) } else { Ok(document) }
    }

    async fn exchange(&self, method: Method, path: &str, body: Option<String>) -> Result<Reply, Error> {
        let url = self.0.url(&format!("api/{path}"))?;
        let request = |token: &SecretString| {
            let request = (self.0.client.request(method.clone(), url.clone()))
                .bearer_auth(token.expose_secret())
                .header(ACCEPT, XML)
                .header("Version", "4");
            match &body {
                Some(body) => request.header(CONTENT_TYPE, XML).body(body.clone()),
                None => request,
            }
        };
        let mut token = self.0.token(None).await?;
        let mut reply = self.0.client.send("ovirt", self.0.base(), request(&token)).await?;
        if reply.status == 401 {
            token = self.0.token(Some(&token)).await?;
            reply = self.0.client.send("ovirt", self.0.base(), request(&token)).await?;
        }
        if !reply.is_success() {
            reply.body = self.0.redact(&String::from_utf8_lossy(&reply.body), Some(&token)).into_bytes();
        }
        Ok(reply)
    }
}

fn document(reply: &Reply) -> Result<Value, Error> {
    if !reply.is_success() {
        Err(fault::error(reply))
    } else if reply.body.is_empty() {
        Ok(Value::Null)
    } else {
        xml::parse(&reply.body)
            .map_err(|cause| Error::bad_reply(format!("{}: the reply is not XML: {cause}", reply.call)))
    }
}

/// Whether `text` is a UUID as the engine writes them.
pub fn is_id(text: &str) -> bool {
    uuid::Uuid::try_parse(text).is_ok_and(|id| id.to_string() == text)
}
