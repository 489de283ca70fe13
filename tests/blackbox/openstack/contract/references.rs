//! What an object waits for, in which order, and what it guards.

use serde_json::{Value, json};

use crate::harness::items;
use crate::openstack::World;
use crate::openstack::fixtures::subnet_of;

#[tokio::test]
async fn all_missing_references_are_reported_together_in_orcs_order() {
    let w = World::start().await;
    let cases: Value = serde_saphyr::from_str(include_str!("waits.yaml")).unwrap();
    futures::future::join_all(items(&cases).iter().enumerate().map(async |(index, case)| {
        let object = format!("{}/n{index}", case["kind"].as_str().unwrap());
        match case.get("filter") {
            Some(filter) => w.import(&object, json!({"filter": filter})).await,
            None => w.declare(&object, case["resource"].clone()).await,
        }
        let lines = case["waits"].as_str().unwrap().split(' ').map(|it| format!("Waiting for {it} to be created"));
        assert_eq!(w.says(&object, "Waiting").await["message"], lines.collect::<Vec<_>>().join("\n"), "{case}");
    }))
    .await;
    w.assert_no_writes();
}

#[tokio::test]
async fn a_filters_references_are_not_guarded_and_not_needed_again() {
    let w = World::start().await;
    w.import("Network/private", json!({"filter": {"name": "private"}})).await;
    w.import("Subnet/private", json!({"filter": {"networkRef": "private", "ipVersion": 4}})).await;
    let id = w.ready("Subnet/private").await;
    w.delete_and_wait("Network/private").await;
    w.patch("Subnet/private", json!({"spec": {"import": {"filter": {"name": "something-else"}}}})).await;
    assert_eq!(w.ready("Subnet/private").await, id);
}

#[tokio::test]
async fn a_ready_reference_is_guarded_while_another_is_missing() {
    let w = World::start().await;
    w.network("web").await;
    w.declare("Port/web", json!({"networkRef": "web", "securityGroupRefs": ["missing"]})).await;
    w.says("Port/web", "SecurityGroup/missing").await;
    w.delete("Network/web").await;
    w.says("Network/web", "Waiting for finalizer openstack.k-orc.cloud/port to be removed").await;
}

#[tokio::test]
async fn an_adopted_object_guards_its_create_only_references() {
    let w = World::start().await;
    let network = w.network("web").await;
    let theirs = json!({"network_id": network, "ip_version": 4, "cidr": "10.1.0.0/24"});
    let id = w.cloud.plant("/networking/v2.0/subnets", "subnet", theirs).await;
    let metadata = json!({"annotations": {"keelson.dev/adopt": id}});
    w.declare_with("Subnet/web", json!({"metadata": metadata, "spec": {"resource": subnet_of("web")}})).await;
    assert_eq!(w.ready("Subnet/web").await, id);
    w.delete("Network/web").await;
    w.says("Network/web", "Waiting for finalizer openstack.k-orc.cloud/subnet to be removed").await;
}

#[tokio::test]
async fn a_server_guards_its_boot_volume_and_outlives_what_it_does_not_guard() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    w.declare("Volume/root", json!({"size": 1, "imageRef": "blank"})).await;
    server.as_object_mut().unwrap().remove("imageRef");
    (server["bootVolume"], server["userData"]) = (json!({"volumeRef": "root"}), json!({"secretRef": "init"}));
    w.secret("init", &[("other", "text")]).await;
    w.declare("Server/web", server.clone()).await;
    w.says("Server/web", "User data secret does not contain \"value\" key").await;
    w.secret("init", &[("value", "#cloud-config")]).await;
    let id = w.ready("Server/web").await;

    for object in ["Flavor/tiny", "Image/blank", "Secret/init"] {
        w.delete_and_wait(object).await;
    }
    w.delete("Volume/root").await;
    server["tags"] = json!(["edited"]);
    w.declare("Server/web", server).await;
    assert_eq!(w.ready("Server/web").await, id);
    w.says("Volume/root", "Waiting for finalizer openstack.k-orc.cloud/server to be removed").await;
    assert_eq!(w.get("Volume/root").await["status"]["resource"]["status"], "in-use");
}
