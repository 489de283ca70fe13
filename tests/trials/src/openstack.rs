//! Calls to OpenStack that share no code with the operator's: the judge's reads, and the benchmark's floors.

use anyhow::{Context, Result, bail};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde_json::{Value, json};

use crate::cluster::{items, text};

pub struct Session {
    http: reqwest::Client,
    token: String,
    catalog: Value,
}

impl Session {
    /// Takes a cloud whose user and project are named, and in the default domain.
    pub async fn log_in(clouds_yaml: &str, cloud: &str) -> Result<Self> {
        let file: Value = serde_saphyr::from_str(clouds_yaml).ok().context("clouds.yaml is not valid YAML")?;
        let (auth, domain) = (&file["clouds"][cloud]["auth"], json!({"id": "default"}));
        let url = auth["auth_url"].as_str().with_context(|| format!("clouds.yaml has no auth_url for {cloud}"))?;
        let user = json!({"name": auth["username"], "password": auth["password"], "domain": domain});
        let body = json!({"auth": {
            "identity": {"methods": ["password"], "password": {"user": user}},
            "scope": {"project": {"name": auth["project_name"], "domain": domain}},
        }});
        let http = reqwest::Client::builder().no_proxy().build()?;
        let url = format!("{}/v3/auth/tokens", url.trim_end_matches('/').trim_end_matches("/v3"));
        let reply = http.post(url).json(&body).send().await?.error_for_status()?;
        let token = reply.headers().get("x-subject-token").context("Keystone gave no token")?.to_str()?.to_owned();
        Ok(Self { http, token, catalog: reply.json::<Value>().await?["token"]["catalog"].take() })
    }

    /// `target` is a service's type and a path below its endpoint, as in `network/v2.0/ports`.
    pub fn request(&self, method: Method, target: &str) -> Result<RequestBuilder> {
        let (service, path) = target.split_once('/').with_context(|| format!("{target} names no service"))?;
        let entry = items(&self.catalog).iter().find(|entry| entry["type"] == service);
        let public = entry.and_then(|entry| items(&entry["endpoints"]).iter().find(|it| it["interface"] == "public"));
        let base = text(&public.with_context(|| format!("the catalog has no {service}"))?["url"]);
        let request = self.http.request(method, format!("{}/{path}", base.trim_end_matches('/')));
        let request = request.header("x-auth-token", &self.token);
        Ok(if service == "compute" { request.header("openstack-api-version", "compute 2.71") } else { request })
    }

    /// Null if the cloud says that there is no such resource.
    pub async fn get(&self, target: &str) -> Result<Value> {
        let reply = self.request(Method::GET, target)?.send().await?;
        if reply.status() == StatusCode::NOT_FOUND { Ok(Value::Null) } else { read(reply).await }
    }

    pub async fn send(&self, method: Method, target: &str, body: Value) -> Result<Value> {
        let request = self.request(method, target)?;
        read(if body.is_null() { request } else { request.json(&body) }.send().await?).await
    }
}

async fn read(reply: reqwest::Response) -> Result<Value> {
    let (status, url, body) = (reply.status(), reply.url().clone(), reply.text().await?);
    if !status.is_success() {
        bail!("{url}: {status} {body}");
    }
    Ok(serde_json::from_str(&body).unwrap_or_default())
}
