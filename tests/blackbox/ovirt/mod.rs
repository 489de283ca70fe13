//! What oVirt's kinds do across restarts, lost replies, lapsed tokens and other people's changes.

mod credentials;
mod exactly_one;
mod only_ours;
mod restarts;
mod starting;

use keelson_sim::control::Control;
use keelson_sim::ovirt::{self, PASSWORD, Settings, USERNAME};
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{self, Cloud, Namespace, TEST_AGENT, eventually, text};

type World = harness::World<Ovirt>;

const SECRET: &str = "ovirt-credentials";

pub struct Ovirt(pub ovirt::Ovirt);

impl Cloud for Ovirt {
    const NAMES: &str = "ovirt";

    async fn start() -> Self {
        keelson_http::install_crypto();
        Self(ovirt::Ovirt::start(Settings::default()).await.unwrap())
    }

    fn control(&self) -> &Control {
        self.0.control()
    }

    fn state(&self) -> Value {
        self.0.state()
    }

    fn spec_defaults() -> Value {
        json!({"cloudCredentialsRef": {"secretName": SECRET}})
    }

    async fn add_credentials(&self, namespace: &Namespace) {
        namespace.secret(SECRET, &[("url", &self.0.api_url()), ("username", USERNAME), ("password", PASSWORD)]).await;
    }
}

impl Ovirt {
    /// Calls the engine behind the operator's back, and waits out any lock.
    async fn call(&self, method: Method, path: &str, body: &str) {
        let http = reqwest::Client::builder().no_proxy().user_agent(TEST_AGENT).build().unwrap();
        let form = format!("grant_type=password&scope=ovirt-app-api&username={USERNAME}&password={PASSWORD}");
        let login = http.post(format!("{}/ovirt-engine/sso/oauth/token", self.0.url())).body(form);
        let login: Value = login.header("accept", "application/json").send().await.unwrap().json().await.unwrap();
        let (url, token) = (format!("{}/{path}", self.0.api_url()), text(&login["access_token"]));
        eventually(&format!("the engine to accept {method} {path}"), async || {
            let request = http.request(method.clone(), &url).bearer_auth(&token).body(body.to_owned());
            let reply = request.header("content-type", "application/xml").send().await.unwrap();
            if reply.status().is_success() { Ok(()) } else { Err(reply.text().await.unwrap()) }
        })
        .await;
    }

    async fn power_off(&self, vm: &str) {
        self.call(Method::POST, &format!("vms/{vm}/stop"), "<action/>").await;
    }
}

/// Declares `Vm/web`, whose name in the engine decides how its guest behaves. Returns its ID.
async fn bootable_vm(w: &World, name: &str) -> String {
    w.declare("Vm/web", json!({"name": name, "cluster": "Default", "template": "appliance"})).await;
    w.ready("Vm/web").await
}

/// An object of every kind, each after those that it needs.
fn every_kind() -> [(&'static str, Value); 10] {
    [
        ("Vm/web", json!({"cluster": "Default", "template": "centos-9", "clone": true, "memoryMiB": 2048})),
        ("Template/web", json!({"vmRef": "web"})),
        ("Disk/web", json!({"storageDomain": "data", "sizeGiB": 1})),
        ("DiskAttachment/web", json!({"vmRef": "web", "diskRef": "web"})),
        ("Nic/web", json!({"vmRef": "web", "vnicProfile": "ovirtmgmt"})),
        ("Tag/web", json!({})),
        ("TagAssignment/web", json!({"vmRef": "web", "tagRef": "web"})),
        ("AffinityGroup/web", json!({"cluster": "Default", "vmsRule": {"positive": false}})),
        ("AffinityGroupMember/web", json!({"vmRef": "web", "affinityGroupRef": "web"})),
        ("VmStart/web", json!({"vmRef": "web", "waitForIP": true})),
    ]
}
