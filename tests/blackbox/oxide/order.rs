//! `dependsOn`, and deletions that come in the wrong order.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::{Value, json};

use super::{CLUSTER, MACHINE, POLL, World, cluster, cluster_was_read, machine, ready_says, until_true};

fn depending_on(kind: &str, name: &str) -> Value {
    json!({"spec": {"dependsOn": [{"kind": kind, "name": name}]}})
}

#[tokio::test]
async fn a_cluster_makes_nothing_before_what_it_depends_on() {
    let w = World::start_with(&[POLL]).await;
    cluster(&w, depending_on("OxideCluster", "first")).await;
    ready_says(&w, CLUSTER, "Waiting for OxideCluster/first to be created").await;
    w.patch(CLUSTER, depending_on("OxideMachineTemplate", "workers")).await;
    ready_says(&w, CLUSTER, "dependsOn names the kind OxideMachineTemplate").await;
    w.assert_no_writes();

    w.patch(CLUSTER, json!({"spec": {"dependsOn": null}})).await;
    until_true(&w, CLUSTER, "Ready").await;
    // The same slip in a running cluster does not end the watch over its endpoint.
    w.patch(CLUSTER, depending_on("Typo", "first")).await;
    w.event(CLUSTER, "dependsOn names the kind Typo").await;
    cluster_was_read(&w).await;
}

#[tokio::test]
async fn a_machine_comes_after_what_it_depends_on_and_goes_before_it() {
    let w = World::start_with(&[POLL]).await;
    cluster(&w, json!({})).await;
    machine(&w, "OxideMachine/b", depending_on("OxideMachine", "a")).await;
    ready_says(&w, "OxideMachine/b", "Waiting for OxideMachine/a to be created").await;
    assert_eq!(w.added("instances").len(), 0);
    machine(&w, MACHINE, depending_on("OxideCluster", "demo")).await;
    until_true(&w, "OxideMachine/b", "Ready").await;

    w.delete(MACHINE).await;
    ready_says(&w, MACHINE, "keelson.dev/depends-on").await;
    assert_eq!(w.added("instances").len(), 2);
    // Unlike the rest of the spec, it can still be changed.
    w.patch("OxideMachine/b", json!({"spec": {"dependsOn": null}})).await;
    w.gone(MACHINE).await;
}

#[tokio::test]
async fn a_machine_is_deleted_after_its_cluster_but_not_while_the_rack_is_unreadable() {
    let w = World::start_with(&[POLL]).await;
    cluster(&w, json!({"metadata": {"annotations": {"cluster.x-k8s.io/managed-by": "test"}}})).await;
    machine(&w, MACHINE, json!({})).await;
    until_true(&w, MACHINE, "Ready").await;
    w.delete_and_wait(CLUSTER).await;
    assert_eq!(ready_says(&w, MACHINE, "Waiting for OxideCluster/demo").await, "Unknown");

    // A proxy's 404 is not the rack's.
    w.inject(Fault::new(Action::Refuse(Answer::status(404))).path("/instances/"));
    w.delete(MACHINE).await;
    ready_says(&w, MACHINE, "404").await;
    w.heal();
    w.gone(MACHINE).await;
    w.until_cloud_is_as_found().await;
}
