//! Which failures are final, and which are retried.

use keelson_sim::control::{Action, Fault};
use reqwest::Method;
use serde_json::json;

use super::brief;
use crate::openstack::{NETWORKS, SECRET, World, refuse};

#[tokio::test]
async fn only_409_and_501_are_final_and_only_on_creates_and_attribute_updates() {
    let w = World::start().await;
    w.inject(refuse(501).method("POST").path("/networks$").times(1));
    w.declare("Network/web", json!({})).await;
    w.says("Network/web", "invalid configuration creating resource: ").await;
    let failed = w.get("Network/web").await;
    assert_eq!(brief(&failed), ["Available False InvalidConfiguration", "Progressing False InvalidConfiguration"]);
    w.delete_and_wait("Network/web").await;

    let id = w.network("web").await;
    for (status, path, last) in [
        (400, &*id, false),
        (403, &id, false),
        (404, &id, false),
        (412, &id, false),
        (409, &id, true),
        (501, &id, true),
        (409, "tags", false),
    ] {
        w.inject(refuse(status).method("PUT").path(&format!("/{path}$")));
        w.declare("Network/web", json!({"description": format!("{status} {path}"), "tags": ["a"]})).await;
        let words = format!("{path} answered {status}");
        let message = w.says("Network/web", &words).await["message"].take();
        let failed = w.get("Network/web").await;
        let progressing =
            if last { "Progressing False InvalidConfiguration" } else { "Progressing True TransientError" };
        assert_eq!(brief(&failed), ["Available True Success", progressing], "{words}");
        assert_eq!(message.as_str().unwrap().starts_with("invalid configuration updating resource: "), last, "{words}");
        assert_eq!(failed["status"].get("lastSyncTime"), None);
        w.heal();
        w.declare("Network/web", json!({"description": "plain"})).await;
        w.ready("Network/web").await;
    }

    w.inject(refuse(409).method("DELETE"));
    w.delete("Network/web").await;
    assert_eq!(w.says("Network/web", "409").await["reason"], "TransientError");
    w.heal();
    w.gone("Network/web").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn an_update_is_retried_after_a_lost_connection_and_never_overwrites_a_newer_revision() {
    let w = World::start().await;
    let id = w.network("web").await;
    w.inject(Fault::new(Action::ApplyThenDrop).method("PUT").times(1));
    w.declare("Network/web", json!({"description": "first"})).await;
    w.event("Network/web", "TransientError").await;
    w.ready("Network/web").await;

    w.inject(Fault::new(Action::HangBefore).method("PUT").times(1));
    w.declare("Network/web", json!({"description": "second"})).await;
    w.until_hung().await;
    w.cloud.call(Method::PUT, &format!("{NETWORKS}/{id}"), json!({"network": {"name": "theirs"}})).await;
    w.heal();
    w.until_calls(1, |call| call.status == Some(412)).await;
    w.ready("Network/web").await;
    let network = w.resource("networks", &id);
    assert_eq!([&network["name"], &network["description"]], ["web", "second"]);
}

#[tokio::test]
async fn a_request_that_cannot_be_built_is_final() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    server["schedulerHints"] = json!({"query": r#"["=", "too short"]"#});
    let port = |key: &str| json!({"networkRef": "private", "valueSpecs": [{"key": key, "value": "a"}]});
    w.forget_calls();
    for (object, resource) in [
        ("Server/query", server),
        ("Port/shared", port("shared")),
        ("Port/tenant", port("tenant_id")),
        ("Port/clash", port("name")),
        ("SecurityGroup/aimless", json!({"rules": [{"ethertype": "IPv4", "protocol": "tcp"}]})),
    ] {
        w.declare(object, resource).await;
        assert_eq!(w.says(object, "invalid configuration creating resource: ").await["reason"], "InvalidConfiguration");
    }
    assert_eq!(w.writes(), ["POST /networking/v2.0/security-groups"]);
}

#[tokio::test]
async fn a_service_that_the_catalog_lacks_is_retried() {
    let w = World::start().await;
    let elsewhere = w.cloud.simulator.clouds_yaml().replace("RegionOne", "RegionTwo");
    w.secret(SECRET, &[("clouds.yaml", &elsewhere)]).await;
    w.declare("Network/web", json!({})).await;
    assert_eq!(w.says("Network/web", "RegionTwo").await["reason"], "TransientError");
}

#[tokio::test]
async fn detaching_and_dropping_an_import_need_no_credentials() {
    let w = World::start().await;
    w.declare_with("Network/web", json!({"spec": {"managedOptions": {"onDelete": "detach"}, "resource": {}}})).await;
    let id = w.ready("Network/web").await;
    w.import("Network/imported", json!({"id": id})).await;
    w.ready("Network/imported").await;
    w.secret(SECRET, &[("clouds.yaml", "clouds: {}")]).await;
    w.inject(refuse(500));
    tokio::join!(w.delete_and_wait("Network/web"), w.delete_and_wait("Network/imported"));
    assert_eq!(w.added("networks"), [id]);
}
