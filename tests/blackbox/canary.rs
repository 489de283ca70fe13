//! A marked value in every kind of Secret, which each cloud repeats in an error. It must show nowhere.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::{Value, json};

use crate::harness::{Cloud, World};
use crate::openstack::OpenStack;
use crate::ovirt::Ovirt;
use crate::oxide::{self, Oxide};
use crate::pcd::Pcd;

const CANARY: &str = "canary-9f3c1d7e";
const IN_BASE64: &str = "Y2FuYXJ5LTlmM2MxZDdl";
/// Begins each echo, and has to get through.
const ECHO: &str = "Cannot use";

async fn start<C: Cloud>() -> World<C> {
    let w = World::<C>::start_with(World::<C>::METRICS).await;
    w.secret("canary", &[("value", CANARY), ("password", CANARY), ("user-data", CANARY)]).await;
    w
}

/// Refuses the POSTs to `path`, in the form of that cloud's errors.
fn echo<C: Cloud>(w: &World<C>, path: &str) {
    let said = format!("{ECHO} {CANARY} or {IN_BASE64}");
    let body = if path.contains("ovirt-engine/api") {
        format!("<fault><detail>[{said}]</detail></fault>")
    } else {
        json!({"message": said, "error_description": said, "request_id": "1"}).to_string()
    };
    w.inject(Fault::new(Action::Refuse(Answer { body: Some(body), ..Answer::status(400) })).method("POST").path(path));
}

async fn assert_hidden<C: Cloud>(w: &World<C>, objects: &[(&str, &str)]) {
    let mut places = Vec::new();
    for (object, cause) in objects {
        let found = w.until(object, cause, |found| found["status"].to_string().contains(cause)).await;
        w.event(object, cause).await;
        places.push(found["status"].to_string() + &found["metadata"]["annotations"].to_string());
    }
    let metrics = w.metrics_with("keelson_cloud_calls_total");
    places.extend([metrics.await, json!(w.list("Event").await).to_string(), w.log()]);
    for line in places.iter().flat_map(|place| place.lines()) {
        assert!(!line.contains(CANARY) && !line.contains(IN_BASE64), "the secret is in {line}");
    }
}

async fn declare_using<C: Cloud>(w: &World<C>, object: &str, secret: &str, resource: Value) {
    w.declare_with(object, json!({"spec": {"cloudCredentialsRef": {"secretName": secret}, "resource": resource}}))
        .await;
}

async fn openstack_logins() {
    let w = start::<OpenStack>().await;
    echo(&w, "/auth/tokens$");
    for (name, mut auth) in [
        ("password", json!({"username": "demo", "password": CANARY})),
        ("token", json!({"token": CANARY, "project_name": "demo"})),
        ("application", json!({"application_credential_id": "1", "application_credential_secret": CANARY})),
    ] {
        auth["auth_url"] = w.cloud.auth_url().into();
        w.secret(name, &[("clouds.yaml", &json!({"clouds": {"openstack": {"auth": auth}}}).to_string())]).await;
        declare_using(&w, &format!("Network/{name}"), name, json!({})).await;
    }
    assert_hidden(&w, &["Network/password", "Network/token", "Network/application"].map(|it| (it, ECHO))).await;
}

async fn openstack_resources() {
    let w = start::<OpenStack>().await;
    echo(&w, "/(servers|users|application_credentials)$");
    let mut server = w.server_resource().await;
    server["userData"] = json!({"secretRef": "canary"});
    w.declare("Server/web", server).await;
    let admin = json!({"cloudName": "openstack-admin"});
    w.declare_with("User/new", json!({"spec": {"cloudCredentialsRef": admin, "resource": {"passwordRef": "canary"}}}))
        .await;
    let demo =
        json!({"cloudCredentialsRef": admin, "managementPolicy": "unmanaged", "import": {"filter": {"name": "demo"}}});
    w.declare_with("User/demo", json!({"spec": demo})).await;
    w.declare("ApplicationCredential/ci", json!({"userRef": "demo", "secretRef": "canary"})).await;
    let url = format!("{}.missing?signature={CANARY}", w.cloud.image.url.replace("://", &format!("://me:{CANARY}@")));
    w.declare("Image/disk", json!({"content": {"diskFormat": "raw", "download": {"url": url, "decompress": "gz"}}}))
        .await;
    let objects = [("Server/web", ECHO), ("User/new", ECHO), ("ApplicationCredential/ci", ECHO), ("Image/disk", "404")];
    assert_hidden(&w, &objects).await;
}

async fn pcd() {
    let w = start::<Pcd>().await;
    echo(&w, "/blueprint$");
    let filer = json!({"driver": "NFS", "configFrom": {"san_password": {"secretName": "canary", "key": "password"}}});
    w.declare("ClusterBlueprint/region", json!({"storageBackends": {"filer": {"filer-a": filer}}})).await;
    assert_hidden(&w, &[("ClusterBlueprint/region", ECHO)]).await;
}

async fn ovirt() {
    let w = start::<Ovirt>().await;
    echo(&w, "ovirt-engine/api/vms$");
    w.declare("Vm/web", json!({"cluster": "Default", "cloudInit": {"secretRef": "canary"}})).await;
    w.says("Vm/web", ECHO).await;
    echo(&w, "/oauth/token$");
    w.secret("login", &[("url", &w.cloud.0.api_url()), ("username", "admin@internal"), ("password", CANARY)]).await;
    declare_using(&w, "Tag/prod", "login", json!({})).await;
    assert_hidden(&w, &[("Vm/web", ECHO), ("Tag/prod", ECHO)]).await;
}

async fn oxide() {
    let mut w = start::<Oxide>().await;
    echo(&w, "/instances$");
    oxide::machine(&w, oxide::MACHINE, json!({})).await;
    w.secret("bootstrap", &[("value", CANARY)]).await;
    oxide::cluster(&w, json!({})).await;
    assert_hidden(&w, &[(oxide::MACHINE, ECHO)]).await;

    // The old token must have been dropped before the echo begins, since the canary is no secret to it.
    w.stop_operator().await;
    w.inject(Fault::new(Action::Refuse(Answer { body: Some(format!("{ECHO} {CANARY}")), ..Answer::status(400) })));
    w.secret(oxide::SECRET, &[("oxide-host", w.cloud.0.url()), ("oxide-token", CANARY)]).await;
    w.start_operator().await;
    assert_hidden(&w, &[(oxide::CLUSTER, ECHO)]).await;
}

#[tokio::test]
async fn no_secret_reaches_a_status_an_event_a_log_or_a_metric() {
    tokio::join!(
        Box::pin(openstack_logins()),
        Box::pin(openstack_resources()),
        Box::pin(pcd()),
        Box::pin(ovirt()),
        Box::pin(oxide())
    );
}
