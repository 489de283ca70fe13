//! Starts that do not go to plan.

use keelson_sim::control::{Action, Answer, Fault};
use reqwest::Method;
use serde_json::json;

use super::{World, bootable_vm};
use crate::harness::text;

#[tokio::test]
async fn a_start_that_fails_on_the_host_is_reported_and_repeated() {
    let w = World::start().await;
    bootable_vm(&w, "fails-to-start").await;
    let fault = "<fault><detail>[Network error during communication with the Host.]</detail></fault>";
    let answer = Answer { body: Some(fault.into()), ..Answer::status(400) };
    w.inject(Fault::new(Action::Refuse(answer)).path("/start$").times(1));
    w.declare("VmStart/web", json!({"vmRef": "web"})).await;
    w.event("VmStart/web", "Network error during communication with the Host").await;
    w.event("VmStart/web", "went down while starting").await;

    w.patch("Vm/web", json!({"spec": {"resource": {"name": "repaired"}}})).await;
    w.ready("VmStart/web").await;
}

#[tokio::test]
async fn a_vm_that_is_made_again_starts_with_its_nics() {
    let w = World::start().await;
    let old = bootable_vm(&w, "web").await;
    w.declare("Nic/extra", json!({"vmRef": "web", "vnicProfile": "backend"})).await;
    w.ready("Nic/extra").await;
    w.declare_with("VmStart/web", json!({"spec": {"resource": {"vmRef": "web"}, "resyncPeriod": "1s"}})).await;
    w.ready("VmStart/web").await;

    w.forget_calls();
    w.cloud.power_off(&old).await;
    w.cloud.call(Method::DELETE, &format!("vms/{old}"), "").await;
    let restarted = |it: &serde_json::Value| it["status"]["id"].as_str().is_some_and(|id| id != old);
    let new = text(&w.until("VmStart/web", "another VM", restarted).await["status"]["id"]);

    let writes = w.writes();
    let position = |end: &str| writes.iter().position(|it| it.ends_with(&format!("{new}/{end}")));
    assert!(position("nics").is_some() && position("nics") < position("start"), "{writes:?}");
}
