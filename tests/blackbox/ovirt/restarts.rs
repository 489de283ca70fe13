//! What has to be remembered when the operator is not.

use std::time::Duration;

use keelson_sim::control::{Action, Fault};
use serde_json::json;

use super::{World, bootable_vm, every_kind};

#[tokio::test]
async fn a_vm_that_was_started_once_stays_down_after_a_restore() {
    let mut w = World::start().await;
    let vm = bootable_vm(&w, "web").await;
    w.declare("VmStart/web", json!({"vmRef": "web"})).await;
    w.ready("VmStart/web").await;

    w.kill_operator();
    w.cloud.power_off(&vm).await;
    let backup = w.backup("VmStart/web").await;
    w.lose("VmStart/web").await;
    w.apply(&backup).await;
    w.forget_calls();
    w.start_operator().await;

    w.says("VmStart/web", "policy Once does not start it again").await;
    w.assert_no_writes();
}

#[tokio::test]
async fn a_crash_does_not_repeat_a_shutdown() {
    let mut w = World::start().await;
    let vm = bootable_vm(&w, "web").await;
    w.declare("VmStart/web", json!({"vmRef": "web", "shutdown": {"timeoutSeconds": 1}})).await;
    w.ready("VmStart/web").await;

    // While the guest shuts down, a second call would cut its power.
    w.cloud.0.adjust(|settings| settings.power_time = Duration::from_hours(1));
    w.inject(Fault::new(Action::HangAfter).path("/shutdown$"));
    w.delete("VmStart/web").await;
    w.until_hung().await;
    w.kill_operator();
    w.heal();
    w.start_operator().await;

    w.says("VmStart/web", "has not shut down within 1s").await;
    assert_eq!(w.resource("vms", &vm)["history"], json!(["start", "shutdown"]));
}

#[tokio::test]
async fn a_restart_writes_nothing() {
    let mut w = World::start().await;
    for (object, resource) in every_kind() {
        w.declare_with(object, json!({"spec": {"resource": resource, "resyncPeriod": "1s"}})).await;
        w.ready(object).await;
    }
    w.patch("Vm/web", json!({"spec": {"resource": {"cpu": {"cores": 2}}}})).await;
    w.says("Vm/web", "restart, which applies: cpu.cores").await;

    w.stop_operator().await;
    w.forget_calls();
    w.start_operator().await;

    w.until_calls(2, |call| call.query.contains("next_run=true")).await;
    let settled = every_kind().into_iter().skip(1);
    futures::future::join_all(settled.map(|(object, _)| w.resynced(object))).await;
    w.assert_no_writes();
}
