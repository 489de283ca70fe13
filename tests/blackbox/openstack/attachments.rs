//! A Server detaches only what its own `volumes` and `ports` attached.

use reqwest::Method;
use serde_json::{Value, json};

use super::World;
use crate::harness::{eventually, items, text};

async fn volume(w: &World, name: &str, resource: Value) -> String {
    let object = format!("Volume/{name}");
    w.declare(&object, resource).await;
    w.ready(&object).await
}

async fn until_volume_is(w: &World, id: &str, status: &str) {
    eventually(&format!("volume {id} to be {status}"), async || {
        let now = text(&w.resource("volumes", id)["status"]);
        (now == status).then_some(()).ok_or(now)
    })
    .await;
}

/// The IDs of what the operator has detached or deleted.
fn removed(w: &World) -> Vec<String> {
    let deletes = w.calls().into_iter().filter(|call| call.method == "DELETE");
    deletes.map(|call| call.path.rsplit('/').next().unwrap().to_owned()).collect()
}

async fn apply_server(w: &World, resource: &Value) -> String {
    w.declare("Server/web", resource.clone()).await;
    w.ready("Server/web").await
}

#[tokio::test]
async fn a_volume_that_something_else_attached_stays() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    let ours = volume(&w, "data", json!({"size": 1})).await;
    server["volumes"] = json!([{"volumeRef": "data"}]);
    let id = apply_server(&w, &server).await;

    let foreign = w.cloud.plant("/volume/v3/volumes", "volume", json!({"size": 1})).await;
    until_volume_is(&w, &foreign, "available").await;
    let attachments = format!("/compute/v2.1/servers/{id}/os-volume_attachments");
    w.cloud.call(Method::POST, &attachments, json!({"volumeAttachment": {"volumeId": foreign}})).await;
    until_volume_is(&w, &foreign, "in-use").await;

    server["volumes"] = json!([]);
    apply_server(&w, &server).await;
    until_volume_is(&w, &ours, "available").await;
    assert_eq!(removed(&w), [ours]);
    assert_eq!(w.resource("volumes", &foreign)["status"], "in-use");
}

#[tokio::test]
async fn a_port_that_something_else_attached_stays() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    let ours = w.port("second").await;
    server["ports"] = json!([{"portRef": "web"}, {"portRef": "second"}]);
    let id = apply_server(&w, &server).await;

    let network = w.ready("Network/private").await;
    let foreign = w.cloud.plant("/networking/v2.0/ports", "port", json!({"network_id": network})).await;
    let interfaces = format!("/compute/v2.1/servers/{id}/os-interface");
    w.cloud.call(Method::POST, &interfaces, json!({"interfaceAttachment": {"port_id": foreign}})).await;

    server["ports"] = json!([{"portRef": "web"}]);
    apply_server(&w, &server).await;
    assert_eq!(removed(&w), [ours]);
    assert_eq!(w.resource("ports", &foreign)["device_id"], id);
}

#[tokio::test]
async fn boot_time_devices_stay_attached_and_their_volumes_outlive_the_server() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    let root = volume(&w, "root", json!({"size": 1, "imageRef": "blank"})).await;
    let extra = volume(&w, "extra", json!({"size": 1})).await;
    let data = volume(&w, "data", json!({"size": 1})).await;
    server.as_object_mut().unwrap().remove("imageRef");
    server["bootVolume"] = json!({"volumeRef": "root"});
    server["blockDevices"] = json!([
        {"sourceType": "volume", "volumeRef": "extra"},
        {"sourceType": "blank", "destinationType": "volume", "volumeSizeGiB": 1, "deleteOnTermination": true},
    ]);
    // Naming a boot-time device here as well does not make it detachable.
    server["volumes"] = json!([{"volumeRef": "data"}, {"volumeRef": "extra"}]);
    apply_server(&w, &server).await;

    server["volumes"] = json!([]);
    apply_server(&w, &server).await;
    assert_eq!(removed(&w), [&*data]);
    assert_eq!(items(&w.get("Server/web").await["status"]["resource"]["volumes"]).len(), 3);

    w.delete_and_wait("Server/web").await;
    let mut kept = [root, extra, data];
    kept.sort();
    eventually("only the blank volume to go", async || {
        let left = w.added("volumes");
        (left == kept).then_some(()).ok_or(format!("{left:?}"))
    })
    .await;
}

#[tokio::test]
async fn a_volume_dropped_while_the_operator_was_down_is_detached_after_a_restore() {
    let mut w = World::start().await;
    let mut server = w.server_resource().await;
    let data = volume(&w, "data", json!({"size": 1})).await;
    server["volumes"] = json!([{"volumeRef": "data"}]);
    apply_server(&w, &server).await;

    w.kill_operator();
    let mut backup = w.backup("Server/web").await;
    backup["spec"]["resource"]["volumes"] = json!([]);
    w.lose("Server/web").await;
    w.apply(&backup).await;
    w.start_operator().await;
    until_volume_is(&w, &data, "available").await;
}
