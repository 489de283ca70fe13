//! The operator stops, or dies, and starts again.

use std::time::Duration;

use keelson_sim::control::{Action, Fault};
use serde_json::{Value, json};

use super::{World, apply_example, is_region, until_ready};
use crate::harness::{Cloud, items, text};

const CLUSTER: &str = "HostCluster/compute";

#[tokio::test]
async fn a_restart_and_a_resync_write_nothing() {
    let mut w = World::start().await;
    let objects = apply_example(&w, |_| true).await;
    until_ready(&w, &objects).await;
    w.stop_operator().await;
    w.forget_calls();

    w.flags.extend(["--default-resync-period".into(), "2s".into()]);
    w.start_operator().await;
    futures::future::join_all(objects.iter().map(|object| w.resynced(object))).await;
    w.assert_no_writes();
}

#[tokio::test]
async fn a_crash_before_the_reply_to_each_create_leaves_one_of_each_and_all_of_them_ours() {
    let mut w = World::start().await;
    let creates = ["/blueprint$", "/hostconfigs$", "/clusters$", "/hostconfig/", "/roles/"];
    for path in creates {
        w.inject(Fault::new(Action::HangAfter).service("resmgr").writes().path(path).times(1));
    }
    let objects = apply_example(&w, is_region).await;
    while w.cloud.simulator.control().faults().iter().any(|fault| fault.times != Some(0)) {
        w.until_hung().await;
        w.kill_operator();
        w.cloud.simulator.control().release();
        w.start_operator().await;
    }
    // The last call may have begun to hang since the loop looked.
    w.heal();
    until_ready(&w, &objects).await;
    let state = w.cloud.simulator.state();
    assert_eq!(["blueprints", "hostconfigs", "clusters"].map(|it| items(&state[it]).len()), [1, 1, 1]);

    for object in &objects {
        w.delete(object).await;
    }
    w.until_cloud_is_as_found().await;
    let state = w.cloud.simulator.state();
    assert_eq!((&state["hosts"][0]["roles"], &state["hosts"][0]["hostconfig_id"]), (&json!([]), &Value::Null));
}

#[tokio::test]
async fn the_window_for_a_cold_region_is_counted_across_restarts() {
    let mut w = World::start().await;
    w.cloud.simulator.adjust(|settings| settings.warm_up_time = Duration::from_hours(1));
    w.declare("ClusterBlueprint/region", json!({})).await;
    w.declare(CLUSTER, json!({})).await;
    let deadline = async |w: &World| {
        let message = text(&w.says(CLUSTER, "retried until ").await["message"]);
        message.split("retried until ").nth(1).unwrap().split(": ").next().unwrap().to_owned()
    };
    let first = deadline(&w).await;
    // These span seconds, so a window that began again would end at another time.
    w.until_calls(2, |call| call.write && call.path.ends_with("/clusters")).await;
    w.kill_operator();
    w.set_status(CLUSTER, &json!({"conditions": null})).await;

    w.flags.push("--lost-create-wait=1s".into());
    w.start_operator().await;
    assert_eq!(deadline(&w).await, first);
}

#[tokio::test]
async fn a_host_keeps_its_config_while_a_role_is_on_its_way() {
    const ASSIGNMENT: &str = "HostConfigAssignment/kvm1";
    let w = World::start().await;
    until_ready(&w, &apply_example(&w, |it| is_region(it) && it["kind"] != "HostClusterRole").await).await;
    w.inject(Fault::new(Action::HangBefore).method("PUT").path("/roles/"));
    w.declare("HostClusterRole/dns", json!({"hostRef": "kvm1", "role": "dns"})).await;
    w.until_hung().await;
    w.delete(ASSIGNMENT).await;
    w.says(ASSIGNMENT, "the end of the creation of HostClusterRole/").await;

    w.heal();
    w.ready("HostClusterRole/dns").await;
    w.delete_and_wait("HostClusterRole/dns").await;
    w.gone(ASSIGNMENT).await;
    assert_eq!(w.cloud.state()["hazards"], json!([]));
}
