//! Watching many resources costs lists, and a list is never trusted further than a read.

use futures::future::join_all;
use keelson_sim::control::{Action, Answer, Call, Fault};
use reqwest::Method;
use serde_json::{Value, json};

use super::{NETWORKS, World, refuse};
use crate::harness::text;

const CROWD: usize = 32;

/// Returns once every object has been through a resync, so that the operator knows of the crowd.
async fn crowd(w: &World, kind: &str, resource: &Value) -> Vec<String> {
    w.cloud.simulator.adjust(|settings| settings.page_size = 20);
    let objects: Vec<_> = (0..CROWD).map(|n| format!("{kind}/n{n}")).collect();
    let fields = json!({"spec": {"resource": resource, "resyncPeriod": "3s"}});
    join_all(objects.iter().map(|object| w.declare_with(object, fields.clone()))).await;
    resync(w, &objects).await;
    objects
}

async fn resync(w: &World, objects: &[String]) {
    for (object, before) in objects.iter().zip(join_all(objects.iter().map(|object| w.get(object))).await) {
        let moved =
            |now: &Value| ![&before["status"]["lastSyncTime"], &Value::Null].contains(&&now["status"]["lastSyncTime"]);
        w.until(object, "a resync", moved).await;
    }
}

fn is_list(call: &Call) -> bool {
    call.method == "GET"
        && (call.path.ends_with("/servers/detail") || call.path == NETWORKS)
        && !call.query.contains("name")
}

#[tokio::test]
async fn a_resync_of_many_servers_costs_pages_and_keeps_what_only_a_read_shows() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    let wired = json!({"spec": {"resource": server, "resyncPeriod": "3s"}});
    w.declare_with("Server/wired", wired).await;
    server["ports"] = json!([]);
    let mut servers = crowd(&w, "Server", &server).await;
    servers.push("Server/wired".into());
    resync(&w, &servers).await;
    let before = w.get("Server/wired").await["status"]["resource"].take();
    assert_eq!(before["interfaces"][0]["portID"], w.ready("Port/web").await);

    w.forget_calls();
    resync(&w, &servers).await;
    resync(&w, &servers).await;
    let singles = w.calls().iter().filter(|call| call.service == "compute" && !is_list(call)).count();
    assert!(singles < CROWD, "{singles} calls about single servers");
    assert_eq!(w.get("Server/wired").await["status"]["resource"], before);
    w.assert_no_writes();
}

#[tokio::test]
async fn drift_and_deletion_in_a_crowd_are_confirmed_by_a_read_and_repaired() {
    let w = World::start().await;
    crowd(&w, "Network", &json!({})).await;
    w.until_calls(1, is_list).await;
    let (drifted, deleted) = (w.ready("Network/n0").await, w.ready("Network/n1").await);
    w.forget_calls();
    let path = format!("{NETWORKS}/{drifted}");
    w.cloud.call(Method::PUT, &path, json!({"network": {"description": "theirs"}})).await;
    w.cloud.call(Method::DELETE, &format!("{NETWORKS}/{deleted}"), Value::Null).await;

    assert_eq!(text(&w.event("Network/n0", "DriftRepaired").await["message"]), "Repaired drift in description");
    let methods: Vec<_> = w.calls().into_iter().filter(|call| call.path == path).map(|call| call.method).collect();
    assert_eq!(methods[0], "GET", "the write rested on a list");
    w.until("Network/n1", "a new ID", |found| found["status"]["id"].as_str().is_some_and(|id| id != deleted)).await;
    assert_eq!(w.added("networks").len(), CROWD);
}

#[tokio::test]
async fn a_list_that_is_empty_or_refused_makes_nothing_seem_gone() {
    let w = World::start().await;
    let networks = crowd(&w, "Network", &json!({})).await;
    let empty = Fault::new(Action::Refuse(Answer { body: Some(r#"{"networks": []}"#.into()), ..Answer::status(200) }));
    for fault in [empty, refuse(403)] {
        w.heal();
        w.inject(fault.method("GET").path("/networks$"));
        w.forget_calls();
        w.until_calls(1, |call| call.faulted).await;
        resync(&w, &networks).await;
        w.assert_no_writes();
    }
}
