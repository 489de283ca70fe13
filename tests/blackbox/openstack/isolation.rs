//! A dead cloud, or one bad object, holds up nobody else.

use keelson_sim::control::{Action, Fault};
use serde_json::json;

use super::{OpenStack, World};
use crate::harness::{Cloud, eventually};

/// Longer than any test waits, so that what is stuck stays stuck.
const NO_TIMEOUT: &[&str] = &["--request-timeout", "1h"];
/// More than one lane of passes, or one endpoint, takes at once.
const CROWD: usize = 80;

async fn works_beside_a_cloud_that_hangs_in(service: &str) {
    let (w, dead) = (World::start_with(NO_TIMEOUT).await, OpenStack::start().await);
    dead.control().inject(Fault::new(Action::HangBefore).service(service)).unwrap();
    w.secret("dead", &[("clouds.yaml", &dead.simulator.clouds_yaml())]).await;
    let stuck = json!({"spec": {"cloudCredentialsRef": {"secretName": "dead"}, "resource": {}}});
    for index in 0..CROWD {
        w.declare_with(&format!("Network/stuck-{index}"), stuck.clone()).await;
    }
    eventually("a call to hang", async || (dead.control().hung() > 0).then_some(()).ok_or("none".into())).await;

    w.network("web").await;
    w.delete_and_wait("Network/web").await;
    assert!(dead.control().calls().iter().filter(|call| call.faulted).all(|call| call.status.is_none()));
    dead.control().clear_faults();
    w.ready(&format!("Network/stuck-{}", CROWD - 1)).await;
}

#[tokio::test]
async fn a_cloud_that_hangs_at_login_holds_up_no_other() {
    works_beside_a_cloud_that_hangs_in("identity").await;
}

#[tokio::test]
async fn a_cloud_that_hangs_after_login_holds_up_no_other() {
    works_beside_a_cloud_that_hangs_in("networking").await;
}

#[tokio::test]
async fn a_hung_create_holds_up_no_other_object() {
    let w = World::start_with(NO_TIMEOUT).await;
    w.inject(Fault::new(Action::HangBefore).method("POST").path("/networks$").times(1));
    w.declare("Network/stuck", json!({})).await;
    w.until_hung().await;
    let id = w.network("web").await;
    assert_eq!(w.added("networks"), [id]);
}

#[tokio::test]
async fn a_hung_call_times_out_and_says_so() {
    let w = World::start_with(&["--request-timeout", "2s"]).await;
    w.inject(Fault::new(Action::HangBefore).service("networking"));
    w.declare("Network/web", json!({})).await;
    assert_eq!(w.says("Network/web", "timed out").await["reason"], "TransientError");
    w.heal();
    w.ready("Network/web").await;
}

#[tokio::test]
async fn an_unreadable_claim_stops_only_its_own_object() {
    let w = World::start().await;
    let damaged = json!({"metadata": {"annotations": {"keelson.dev/claim": "{"}}, "spec": {"resource": {}}});
    w.declare_with("Network/damaged", damaged).await;
    w.says("Network/damaged", "keelson.dev/claim").await;
    let id = w.network("web").await;
    assert_eq!(w.added("networks"), [id]);
    w.annotate("Network/damaged", "keelson.dev/claim", None).await;
    w.ready("Network/damaged").await;
}
