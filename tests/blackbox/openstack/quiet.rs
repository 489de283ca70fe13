//! A converged object causes no write. A resync repairs what has drifted, and a pause stops everything.

use reqwest::Method;
use serde_json::{Value, json};

use super::{NETWORKS, SECRET, World};
use crate::harness::condition;

const RESYNC: &[&str] = &["--default-resync-period", "1s"];
const PAUSED: &str = "keelson.dev/paused";

async fn snapshot(w: &World, objects: &[String]) -> Vec<Value> {
    let mut snapshot = Vec::new();
    for object in objects {
        snapshot.push(w.get(object).await);
    }
    snapshot
}

/// Converges the example, down to the Ports' hearing of their Servers.
async fn settle_example(w: &World) -> Vec<String> {
    let mut objects = w.converge(&w.example()).await;
    objects.push("RouterInterface/demo-subnet".into());
    for port in objects.iter().filter(|object| object.starts_with("Port/")) {
        w.until(port, "ACTIVE", |found| found["status"]["resource"]["status"] == "ACTIVE").await;
    }
    for object in &objects {
        w.ready(object).await;
    }
    objects
}

#[tokio::test]
async fn a_restart_writes_to_neither_the_cloud_nor_the_objects() {
    let mut w = World::start().await;
    let mut objects = settle_example(&w).await;
    objects.push(format!("Secret/{SECRET}"));
    w.stop_operator().await;
    let before = snapshot(&w, &objects).await;
    w.forget_calls();

    w.start_operator().await;
    // A new object's pass starts after the passes of the old ones, and SIGTERM waits for all of them.
    w.import("Network/later", json!({"filter": {"name": "private"}})).await;
    w.ready("Network/later").await;
    w.stop_operator().await;
    w.assert_no_writes();
    assert!(w.calls().iter().all(|call| call.service == "identity" || call.path.contains("/networks")));
    assert_eq!(snapshot(&w, &objects).await, before);
}

#[tokio::test]
async fn a_resync_moves_only_last_sync_time() {
    let w = World::start_with(&["--default-resync-period", "2s"]).await;
    let objects = settle_example(&w).await;
    w.forget_calls();
    let mut rounds = Vec::new();
    for _ in 0..2 {
        futures::future::join_all(objects.iter().map(|object| w.resynced(object))).await;
        let mut round = snapshot(&w, &objects).await;
        for object in &mut round {
            object["status"]["lastSyncTime"].take();
            object["metadata"]["resourceVersion"].take();
            object["metadata"]["managedFields"].take();
        }
        rounds.push(round);
    }
    assert_eq!(rounds[0], rounds[1]);
    w.assert_no_writes();
}

#[tokio::test]
async fn values_that_the_cloud_spells_differently_are_not_written_again() {
    let w = World::start_with(RESYNC).await;
    w.declare("Network/web", json!({"tags": ["b", "a"]})).await;
    let subnet = json!({
        "networkRef": "web",
        "ipVersion": 6,
        "cidr": "2001:DB8:0:0::/64",
        "gateway": {"type": "IP", "ip": "2001:DB8::0001"},
        "allocationPools": [{"start": "2001:db8:0::10", "end": "2001:DB8::00FF"}],
    });
    w.declare("Subnet/web", subnet).await;
    w.ready("Subnet/web").await;
    w.forget_calls();
    tokio::join!(w.resynced("Network/web"), w.resynced("Subnet/web"));
    w.assert_no_writes();
}

#[tokio::test]
async fn a_resync_repairs_drift_with_one_write() {
    let w = World::start_with(RESYNC).await;
    w.declare("Network/web", json!({"description": "ours"})).await;
    let id = w.ready("Network/web").await;
    w.forget_calls();
    let path = format!("{NETWORKS}/{id}");
    w.cloud.call(Method::PUT, &path, json!({"network": {"name": "other", "description": "theirs"}})).await;
    w.resynced("Network/web").await;
    let network = w.resource("networks", &id);
    assert_eq!([&network["name"], &network["description"]], ["web", "ours"]);
    assert_eq!(w.writes(), [format!("PUT {path}")]);
    assert_eq!(w.event("Network/web", "DriftRepaired").await["message"], "Repaired drift in name, description");

    w.declare("Network/web", json!({"description": "edited"})).await;
    w.event("Network/web", "Updated: Updated description").await;
}

#[tokio::test]
async fn a_resource_deleted_externally_is_made_again_and_its_import_fails() {
    let w = World::start_with(RESYNC).await;
    let old = w.network("web").await;
    w.import("Network/imported", json!({"id": old})).await;
    w.ready("Network/imported").await;
    w.cloud.call(Method::DELETE, &format!("{NETWORKS}/{old}"), Value::Null).await;

    w.until("Network/web", "a new ID", |found| found["status"]["id"].as_str().is_some_and(|id| id != old)).await;
    let new = w.ready("Network/web").await;
    assert_eq!(w.added("networks"), [new]);
    w.event("Network/web", "DeletedExternally").await;
    let failure = w.says("Network/imported", "resource has been deleted from OpenStack").await;
    assert_eq!(failure["reason"], "UnrecoverableError");
}

#[tokio::test]
async fn a_pause_stops_creation_update_and_deletion_until_it_ends() {
    let w = World::start().await;
    let paused_now = |found: &Value| {
        let progressing = condition(found, "Progressing");
        progressing["message"].as_str().is_some_and(|message| message.contains(PAUSED))
            && progressing["observedGeneration"] == found["metadata"]["generation"]
    };
    w.declare_with("Network/web", json!({"metadata": {"annotations": {PAUSED: "true"}}, "spec": {"resource": {}}}))
        .await;
    w.until("Network/web", "paused", paused_now).await;
    w.event("Network/web", "Paused").await;
    assert!(w.calls().is_empty());
    w.annotate("Network/web", PAUSED, None).await;
    let id = w.ready("Network/web").await;

    w.annotate("Network/web", PAUSED, Some("true")).await;
    w.until("Network/web", "paused", paused_now).await;
    w.forget_calls();
    w.patch("Network/web", json!({"spec": {"resource": {"description": "later"}}})).await;
    w.until("Network/web", "paused", paused_now).await;
    assert!(w.calls().is_empty());
    w.annotate("Network/web", PAUSED, None).await;
    w.ready("Network/web").await;
    assert_eq!(w.resource("networks", &id)["description"], "later");

    w.annotate("Network/web", PAUSED, Some("true")).await;
    w.delete("Network/web").await;
    w.until("Network/web", "paused", paused_now).await;
    assert_eq!(w.added("networks"), [id]);
    w.annotate("Network/web", PAUSED, None).await;
    w.gone("Network/web").await;
    w.until_cloud_is_as_found().await;
}
