//! What is in use cannot be deleted from under its user.

use serde_json::json;

use super::fixtures::subnet_of;
use super::{SECRET, World};
use crate::harness::condition;

#[tokio::test]
async fn a_network_stays_until_its_last_user_goes() {
    let w = World::start().await;
    let network = w.network("web").await;
    for port in ["Port/a", "Port/b"] {
        w.declare(port, json!({"networkRef": "web"})).await;
        w.ready(port).await;
    }
    w.delete("Network/web").await;
    w.says("Network/web", "Waiting for finalizer openstack.k-orc.cloud/port to be removed").await;
    w.delete_and_wait("Port/a").await;
    assert_eq!(condition(&w.get("Network/web").await, "Available")["status"], "True");
    assert!(!w.writes().iter().any(|write| write.contains(&network)), "{:?}", w.writes());

    w.delete("Port/b").await;
    w.gone("Network/web").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn the_credentials_stay_and_work_until_their_last_user_goes() {
    let w = World::start().await;
    let (secret, id) = (format!("Secret/{SECRET}"), w.network("web").await);
    w.delete(&secret).await;
    w.declare("Network/web", json!({"description": "still in reach"})).await;
    w.ready("Network/web").await;
    assert_eq!(w.resource("networks", &id)["description"], "still in reach");
    assert_eq!(w.get(&secret).await["metadata"]["finalizers"], json!(["openstack.k-orc.cloud/network"]));

    w.delete("Network/web").await;
    w.gone(&secret).await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn editing_a_reference_away_lifts_its_guard() {
    let w = World::start().await;
    w.network("web").await;
    w.declare("SecurityGroup/ssh", json!({})).await;
    w.declare("Port/web", json!({"networkRef": "web", "securityGroupRefs": ["ssh"]})).await;
    w.ready("Port/web").await;
    w.delete("SecurityGroup/ssh").await;
    w.says("SecurityGroup/ssh", "Waiting for finalizer").await;
    w.declare("Port/web", json!({"networkRef": "web"})).await;
    w.gone("SecurityGroup/ssh").await;
}

#[tokio::test]
async fn guards_hold_across_a_restart() {
    let mut w = World::start().await;
    let network = w.network("web").await;
    w.declare("Subnet/web", subnet_of("web")).await;
    w.ready("Subnet/web").await;
    w.kill_operator();
    w.delete("Network/web").await;
    w.start_operator().await;
    w.says("Network/web", "Waiting for finalizer openstack.k-orc.cloud/subnet").await;
    assert_eq!(w.added("networks"), [network]);
    w.delete("Subnet/web").await;
    w.gone("Network/web").await;
}

#[tokio::test]
async fn a_foreign_finalizer_keeps_the_resource() {
    let w = World::start().await;
    let mut manifest = json!({"metadata": {"finalizers": ["example.com/hold"]}, "spec": {"resource": {}}});
    w.declare_with("Network/web", manifest.clone()).await;
    let id = w.ready("Network/web").await;
    w.delete("Network/web").await;
    w.says("Network/web", "Waiting for finalizer example.com/hold to be removed").await;
    assert_eq!(w.added("networks"), [id]);

    manifest["metadata"] = json!({});
    w.declare_with("Network/web", manifest).await;
    w.gone("Network/web").await;
    w.until_cloud_is_as_found().await;
}
