//! Crashes, late creates and restores leave no twin and no leak, and a restart writes nothing.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::json;

use super::{
    CLUSTER, MACHINE, POLL, World, cluster, cluster_was_read, converged, machine, ready_says, set_owner, until_true,
};
use crate::harness::eventually;

fn counts(w: &World) -> [usize; 5] {
    ["floating_ips", "anti_affinity_groups", "vpc_firewall_rules", "instances", "disks"].map(|it| w.added(it).len())
}

/// Kills the operator after each of its writes has taken effect, and before it has heard so.
async fn crash_at_every_write(w: &mut World, writes: usize) {
    for left in (0..writes).rev() {
        w.until_hung().await;
        w.kill_operator();
        w.heal();
        eventually("the call to end", async || (w.cloud.0.control().hung() == 0).then_some(()).ok_or("hung".into()))
            .await;
        if left > 0 {
            w.inject(Fault::new(Action::HangAfter).writes());
        }
        w.start_operator().await;
    }
}

#[tokio::test]
async fn a_crash_at_every_write_leaves_no_twin_and_no_leak() {
    let mut w = World::start_with(&[POLL]).await;
    w.inject(Fault::new(Action::HangAfter).writes());
    cluster(&w, json!({})).await;
    // The address, the group and the rule.
    crash_at_every_write(&mut w, 3).await;
    until_true(&w, CLUSTER, "Ready").await;

    w.inject(Fault::new(Action::HangAfter).writes());
    machine(&w, MACHINE, json!({})).await;
    // The instance and the attachment.
    crash_at_every_write(&mut w, 2).await;
    converged(&w).await;
    assert_eq!((counts(&w), w.writes().len()), ([1, 1, 1, 1, 2], 5));

    w.inject(Fault::new(Action::HangAfter).writes());
    w.delete(CLUSTER).await;
    ready_says(&w, CLUSTER, "Waiting for OxideMachine/a to be deleted").await;
    w.delete(MACHINE).await;
    // The stop, the instance, two disks, the rule, the group and the address.
    crash_at_every_write(&mut w, 7).await;
    w.gone(CLUSTER).await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn a_create_that_lands_after_the_wait_is_still_recognised() {
    let mut w = World::start_with(&[POLL, "--lost-create-wait=1ms"]).await;
    cluster(&w, json!({})).await;
    w.inject(Fault::new(Action::HangBefore).method("POST").path("/instances$").times(1));
    w.inject(Fault::new(Action::Refuse(Answer::status(400))).method("POST").path("/instances$"));
    machine(&w, MACHINE, json!({})).await;
    w.until_hung().await;
    w.kill_operator();
    w.start_operator().await;
    w.event(MACHINE, "RequestRefused").await;

    w.stop_operator().await;
    w.heal();
    eventually("the first create", async || (counts(&w)[3] == 1).then_some(()).ok_or("none".into())).await;
    w.start_operator().await;
    converged(&w).await;
    assert_eq!(counts(&w), [1, 1, 1, 1, 2]);
}

#[tokio::test]
async fn a_restart_writes_nothing_and_a_restore_nothing_to_the_rack() {
    let mut w = World::start_with(&[POLL]).await;
    cluster(&w, json!({})).await;
    machine(&w, MACHINE, json!({})).await;
    converged(&w).await;
    cluster_was_read(&w).await;

    w.stop_operator().await;
    let before = [w.get(CLUSTER).await, w.get(MACHINE).await];
    w.forget_calls();
    w.start_operator().await;
    cluster_was_read(&w).await;
    // Every pass reads the project, and only the cluster's read the rules.
    let reads = |path: &str| w.calls().iter().filter(|call| call.path.ends_with(path)).count();
    eventually("the machine to be read", async || {
        (reads("/projects/default") > reads("/vpc-firewall-rules") + 3).then_some(()).ok_or("fewer".into())
    })
    .await;
    assert_eq!([w.get(CLUSTER).await, w.get(MACHINE).await], before);

    w.stop_operator().await;
    for (owner, object) in [("Cluster/demo", CLUSTER), ("Machine/a", MACHINE)] {
        let backup = w.backup(object).await;
        w.lose(object).await;
        w.apply(&backup).await;
        set_owner(&w, owner, object).await;
    }
    w.start_operator().await;
    converged(&w).await;
    w.assert_no_writes();
    w.delete(CLUSTER).await;
    w.delete(MACHINE).await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn a_copy_of_a_machine_neither_takes_nor_deletes_its_instance() {
    let w = World::start_with(&[POLL]).await;
    cluster(&w, json!({})).await;
    machine(&w, MACHINE, json!({})).await;
    converged(&w).await;
    w.forget_calls();

    let mut copy = w.backup(MACHINE).await;
    copy["metadata"]["name"] = json!("copy");
    let copy = w.apply(&copy).await;
    set_owner(&w, "Machine/a", &copy).await;
    ready_says(&w, &copy, "already belongs to").await;
    w.delete_and_wait(&copy).await;
    cluster_was_read(&w).await;
    w.assert_no_writes();
}
