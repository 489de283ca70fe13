//! The blueprint's storage backends: their passwords, and the hosts that serve them.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::{Value, json};

use super::{World, apply_example, is_region, until_ready};
use crate::harness::eventually;

const BLUEPRINT: &str = "ClusterBlueprint/region";
const ROLE: &str = "HostClusterRole/kvm1-storage";

fn filer(w: &World) -> Value {
    w.cloud.simulator.state()["blueprints"][0]["storageBackends"]["filer"].take()
}

async fn until_password_is(w: &World, password: &str) {
    eventually("the password to reach resmgr", async || {
        let stored = filer(w)["a"]["config"]["password"].take();
        (stored == password).then_some(()).ok_or(stored.to_string())
    })
    .await;
}

#[tokio::test]
async fn a_password_changed_while_the_operator_is_down_is_sent_and_never_shown() {
    let mut w = World::start().await;
    w.secret("array", &[("password", "hunter-old")]).await;
    let configuration =
        json!({"driver": "NFS", "configFrom": {"password": {"secretName": "array", "key": "password"}}});
    w.declare(BLUEPRINT, json!({"storageBackends": {"filer": {"a": configuration}}})).await;
    w.ready(BLUEPRINT).await;
    until_password_is(&w, "hunter-old").await;
    w.stop_operator().await;

    w.secret("array", &[("password", "hunter-new")]).await;
    let body = json!({"message": "Refused: hunter-old cannot become {'password': 'hunter-new'}"}).to_string();
    w.inject(Fault::new(Action::Refuse(Answer { body: Some(body), ..Answer::status(500) })).service("resmgr").writes());
    w.start_operator().await;
    let shown = [w.says(BLUEPRINT, "Refused").await, w.event(BLUEPRINT, "Refused").await];
    w.heal();
    until_password_is(&w, "hunter-new").await;
    let shown = format!("{shown:?} {} {:?} {}", w.get(BLUEPRINT).await, w.list("Event").await, w.log());
    assert!(!shown.contains("hunter-"), "{shown}");
}

#[tokio::test]
async fn a_configuration_stays_until_its_host_has_moved_to_another() {
    let w = World::start().await;
    until_ready(&w, &apply_example(&w, is_region).await).await;
    let names = || filer(&w).as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>();
    let backends = json!({"filer": {"filer-a": null, "filer-b": {"driver": "NFS"}}});
    w.patch(BLUEPRINT, json!({"spec": {"resource": {"storageBackends": backends}}})).await;
    w.says(BLUEPRINT, "Waiting for the storage configuration filer-a to be taken off host").await;
    assert_eq!(json!(names()), json!(["filer-a", "filer-b"]));

    w.patch(ROLE, json!({"spec": {"resource": {"backends": ["filer-b"]}}})).await;
    until_ready(&w, &[ROLE.into(), BLUEPRINT.into()]).await;
    assert_eq!(json!(names()), json!(["filer-b"]));
    assert_eq!(w.cloud.simulator.state()["hazards"], json!([]));
}
