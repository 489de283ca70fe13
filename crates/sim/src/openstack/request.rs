//! A call as a service's handler sees it.

use axum::http::{HeaderMap, Method};
use bytes::Bytes;
use serde_json::Value;

use super::{Error, Result};

/// Whom a token stands for. Fields that do not apply are empty.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub user_id: String,
    pub project_id: String,
    pub domain_id: String,
    /// With the roles that they imply.
    pub roles: Vec<String>,
}

impl Caller {
    pub fn has_role(&self, role: &str) -> bool {
        self.roles.iter().any(|held| held == role)
    }

    pub fn is_admin(&self) -> bool {
        self.has_role("admin")
    }

    /// Whether the caller is in that project, or an admin.
    pub fn owns(&self, project_id: &str) -> bool {
        self.is_admin() || self.project_id == project_id
    }
}

#[derive(Clone, Default)]
pub struct Request {
    pub method: Method,
    /// The URL without its query.
    pub url: String,
    /// Decoded path segments after the service's prefix, such as `["v2.1", "servers"]`.
    pub segments: Vec<String>,
    pub query: Vec<(String, String)>,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// Empty for version discovery and logins, which need no token.
    pub caller: Caller,
}

impl Request {
    /// A call from within the cloud. `path` follows the service's prefix.
    pub fn internal(caller: &Caller, method: Method, path: &str, body: &Value) -> Self {
        let segments = path.split('/').filter(|segment| !segment.is_empty()).map(String::from).collect();
        Self { method, segments, body: body.to_string().into(), caller: caller.clone(), ..Self::default() }
    }

    /// For `match (request.method.as_str(), request.path().as_slice())`.
    pub fn path(&self) -> Vec<&str> {
        self.segments.iter().map(String::as_str).collect()
    }

    pub fn param(&self, name: &str) -> Option<&str> {
        self.query.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn json(&self) -> Result<Value> {
        serde_json::from_slice(&self.body).map_err(|_| Error::bad_request("Malformed request body"))
    }

    /// Takes one page from `items`, which the handler has filtered and started after `marker`.
    /// Like the real services, it links to a next page whenever this one is full.
    pub fn page<T>(
        &self,
        page_size: usize,
        items: impl IntoIterator<Item = T>,
        id: impl Fn(&T) -> String,
    ) -> Result<(Vec<T>, Option<String>)> {
        let asked = self.param("limit").map_or(Ok(0), |limit| {
            let message = format!("Limit must be an integer 0 or greater and not '{limit}'");
            limit.parse::<usize>().map_err(|_| Error::bad_request(message))
        })?;
        let limit = if asked == 0 { page_size } else { asked.min(page_size) }.max(1);
        let page: Vec<T> = items.into_iter().take(limit).collect();
        let next = page.last().filter(|_| page.len() == limit).map(|last| {
            let mut query = url::form_urlencoded::Serializer::new(String::new());
            query.extend_pairs(self.query.iter().filter(|(key, _)| key != "marker"));
            format!("{}?{}", self.url, query.append_pair("marker", &id(last)).finish())
        });
        Ok((page, next))
    }
}
