//! The engine's promises, and what is particular to OpenStack.

mod addresses;
mod admission;
mod adoption_keys;
mod any_order;
mod api_restart;
mod attachments;
mod contract;
mod credentials;
mod crowds;
mod depends_on;
mod every_kind;
mod exactly_one;
mod fixtures;
mod guards;
mod identity;
mod images;
mod isolation;
mod manager;
mod only_ours;
mod quiet;
mod remote_groups;
mod resizing;
mod says_why;
mod trunks;

use std::collections::BTreeMap;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use keelson_sandbox::ImageServer;
use keelson_sim::control::{Action, Answer, Control, Fault};
use keelson_sim::openstack::{self, Settings};
use kube::Api;
use kube::api::ListParams;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::harness::{self, Cloud, Namespace, TEST_AGENT, text};

type World = harness::World<OpenStack>;

const SECRET: &str = "openstack-clouds";
pub const NETWORKS: &str = "/networking/v2.0/networks";

pub struct OpenStack {
    pub simulator: openstack::OpenStack,
    pub image: ImageServer,
    http: reqwest::Client,
}

impl Cloud for OpenStack {
    const NAMES: &str = "openstack";

    async fn start() -> Self {
        keelson_http::install_crypto();
        Self {
            simulator: openstack::OpenStack::start(Settings::default()).await.unwrap(),
            image: ImageServer::start().await.unwrap(),
            http: reqwest::Client::builder().no_proxy().user_agent(TEST_AGENT).build().unwrap(),
        }
    }

    fn control(&self) -> &Control {
        self.simulator.control()
    }

    fn state(&self) -> Value {
        self.simulator.state()
    }

    fn spec_defaults() -> Value {
        json!({"cloudCredentialsRef": {"secretName": SECRET, "cloudName": "openstack"}})
    }

    async fn add_credentials(&self, namespace: &Namespace) {
        namespace.secret(SECRET, &[("clouds.yaml", &self.simulator.clouds_yaml())]).await;
    }
}

impl OpenStack {
    /// The schema of each kind that the API server has.
    async fn schemas(namespace: &Namespace) -> &'static BTreeMap<String, Value> {
        static SCHEMAS: OnceCell<BTreeMap<String, Value>> = OnceCell::const_new();
        let read = async || {
            let crds =
                Api::<CustomResourceDefinition>::all(namespace.client.clone()).list(&ListParams::default()).await;
            let ours = crds.unwrap().into_iter().map(|crd| crd.spec).filter(|it| it.group == "openstack.k-orc.cloud");
            let root = |schema| json!(schema)["openAPIV3Schema"].take();
            ours.map(|mut crd| (crd.names.kind, root(crd.versions.remove(0).schema))).collect()
        };
        SCHEMAS.get_or_init(read).await
    }

    pub fn auth_url(&self) -> String {
        format!("{}/identity", self.simulator.url())
    }

    /// Logs in to the project `demo`. Returns the token and its description.
    async fn log_in(&self, user: &str) -> (String, Value) {
        let domain = json!({"id": "default"});
        let password = json!({"user": {"name": user, "password": "secret", "domain": domain}});
        let scope = json!({"project": {"name": "demo", "domain": domain}});
        let body = json!({"auth": {"identity": {"methods": ["password"], "password": password}, "scope": scope}});
        let request = self.http.post(format!("{}/v3/auth/tokens", self.auth_url())).json(&body);
        let reply = request.send().await.unwrap().error_for_status().unwrap();
        let token = reply.headers()["x-subject-token"].to_str().unwrap().to_owned();
        (token, reply.json::<Value>().await.unwrap()["token"].take())
    }

    /// Calls the cloud behind the operator's back, as the same user. The call has to succeed.
    pub async fn call(&self, method: Method, path: &str, body: Value) -> Value {
        self.call_as("demo", method, path, body).await
    }

    async fn call_as(&self, user: &str, method: Method, path: &str, body: Value) -> Value {
        let mut request = self.http.request(method, format!("{}{path}", self.simulator.url()));
        request = request.header("x-auth-token", self.log_in(user).await.0);
        if !body.is_null() {
            request = request.json(&body);
        }
        let reply = request.send().await.unwrap();
        let (status, body) = (reply.status(), reply.text().await.unwrap());
        assert!(status.is_success(), "{path}: {status} {body}");
        serde_json::from_str(&body).unwrap_or_default()
    }

    /// Makes a resource that the operator knows nothing of, and returns its ID.
    async fn plant(&self, path: &str, envelope: &str, fields: Value) -> String {
        text(&self.call(Method::POST, path, json!({envelope: fields})).await[envelope]["id"])
    }

    pub async fn plant_network(&self, name: &str) -> String {
        self.plant(NETWORKS, "network", json!({"name": name})).await
    }
}

fn refuse(status: u16) -> Fault {
    Fault::new(Action::Refuse(Answer::status(status)))
}
