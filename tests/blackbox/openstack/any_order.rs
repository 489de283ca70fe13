//! Objects can be applied and deleted in any order.

use serde_json::json;

use super::fixtures::subnet_of;
use super::{SECRET, World, refuse};
use crate::harness::Cloud;

#[tokio::test]
async fn the_example_converges_and_its_namespace_drains() {
    let w = World::start().await;
    w.converge(&w.example()).await;
    assert_eq!([w.added("servers").len(), w.added("volumes").len(), w.added("networks").len()], [3, 3, 1]);
    w.drain().await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn the_example_is_applied_and_deleted_in_a_random_order() {
    let w = World::start().await;
    let mut manifests = w.example();
    let seed = std::env::var("KEELSON_TEST_SEED").map_or_else(|_| fastrand::u64(..), |seed| seed.parse().unwrap());
    println!("KEELSON_TEST_SEED={seed}");
    let mut random = fastrand::Rng::with_seed(seed);
    random.shuffle(&mut manifests);
    let mut objects = w.converge(&manifests).await;
    objects.push(format!("Secret/{SECRET}"));
    random.shuffle(&mut objects);
    for object in &objects {
        w.delete(object).await;
    }
    for object in &objects {
        w.gone(object).await;
    }
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn a_waiting_object_names_what_it_waits_for() {
    let w = World::start().await;
    w.delete_and_wait(&format!("Secret/{SECRET}")).await;
    w.declare("Port/web", json!({"networkRef": "web", "addresses": [{"subnetRef": "web"}]})).await;
    let waiting = w.says("Port/web", "Secret").await;
    assert_eq!(waiting["message"], "Waiting for Secret/openstack-clouds to be created");

    w.cloud.add_credentials(&w).await;
    w.says("Port/web", "Waiting for Network/web to be created\nWaiting for Subnet/web to be created").await;
    w.declare("Subnet/web", subnet_of("web")).await;
    w.says("Port/web", "Waiting for Network/web to be created\nWaiting for Subnet/web to be ready").await;
    w.assert_no_writes();
    w.network("web").await;
    w.ready("Port/web").await;
}

#[tokio::test]
async fn a_namespace_drains_of_objects_that_wait_or_have_failed() {
    let w = World::start().await;
    w.inject(refuse(409).method("POST").path("/routers$"));
    w.declare("Router/refused", json!({})).await;
    w.declare("Subnet/waiting", subnet_of("missing")).await;
    w.import("Network/absent", json!({"id": "00000000-0000-4000-8000-000000000000"})).await;
    w.import("Network/unmatched", json!({"filter": {"name": "nothing"}})).await;
    let bad_cloud = json!({"spec": {"cloudCredentialsRef": {"cloudName": "nowhere"}, "resource": {}}});
    w.declare_with("Network/unreachable", bad_cloud).await;
    w.says("Router/refused", "409").await;
    w.says("Subnet/waiting", "Network/missing").await;
    w.says("Network/absent", "does not exist").await;
    w.says("Network/unmatched", "created externally").await;
    w.says("Network/unreachable", "nowhere").await;
    w.drain().await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn deleting_everything_in_mid_flight_leaves_nothing() {
    let w = World::start().await;
    let mut objects = Vec::new();
    for manifest in w.example() {
        objects.push(w.apply(&manifest).await);
    }
    w.until_calls(1, |call| call.method == "POST" && call.path.ends_with("/servers")).await;
    for object in objects.iter().rev() {
        w.delete(object).await;
    }
    for object in &objects {
        w.gone(object).await;
    }
    w.until_cloud_is_as_found().await;
}
