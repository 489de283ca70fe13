//! When the cloud is read again.

use serde_json::{Value, json};

use super::{brief, reads_as};
use crate::openstack::{World, refuse};

#[tokio::test]
async fn an_objects_own_period_overrides_the_default_and_outlasts_a_restart() {
    let mut w = World::start_with(&["--default-resync-period", "1s"]).await;
    let mut resting = Vec::new();
    for (name, period) in [("zero", "0s"), ("negative", "-1m"), ("long", "1h30m")] {
        let object = format!("Network/{name}");
        w.declare_with(&object, json!({"spec": {"resyncPeriod": period, "resource": {}}})).await;
        resting.push(w.ready(&object).await);
    }
    w.network("default").await;
    w.stop_operator().await;
    w.forget_calls();
    w.start_operator().await;
    w.resynced("Network/default").await;
    assert!(!w.calls().iter().any(|call| resting.iter().any(|id| call.path.contains(id))), "{:?}", w.calls());
}

#[tokio::test]
async fn a_restart_retries_a_failed_object_only_if_it_has_a_period() {
    let mut w = World::start().await;
    w.inject(refuse(409).method("POST").path("/networks$"));
    for (object, period) in [("Network/off", "0s"), ("Network/on", "1h")] {
        w.declare_with(object, json!({"spec": {"resyncPeriod": period, "resource": {}}})).await;
        w.says(object, "409").await;
    }
    w.stop_operator().await;
    w.heal();
    w.start_operator().await;
    let id = w.ready("Network/on").await;
    w.stop_operator().await;
    assert_eq!(w.added("networks"), [id]);
}

#[tokio::test]
async fn a_resource_that_is_not_available_yet_is_polled_and_not_called_a_success() {
    let w = World::start().await;
    w.import("Network/public", json!({"filter": {"name": "public"}})).await;
    let public = w.ready("Network/public").await;
    for (kind, path, envelope, fields, state) in [
        ("Network", "/networking/v2.0/networks", "network", json!({}), "BUILD"),
        ("Router", "/networking/v2.0/routers", "router", json!({}), "ERROR"),
        ("Port", "/networking/v2.0/ports", "port", json!({"network_id": w.network("web").await}), "BUILD"),
        ("FloatingIP", "/networking/v2.0/floatingips", "floatingip", json!({"floating_network_id": public}), "ERROR"),
        ("Volume", "/volume/v3/volumes", "volume", json!({"size": 1}), "error"),
    ] {
        let (object, id) = (format!("{kind}/theirs"), w.cloud.plant(path, envelope, fields).await);
        w.inject(reads_as(&id, &json!({envelope: {"id": id, "status": state}})));
        w.import(&object, json!({"id": id})).await;
        let waiting = w.until(&object, state, |found: &Value| found["status"]["resource"]["status"] == state).await;
        assert_eq!(brief(&waiting), ["Available False Progressing", "Progressing True Progressing"], "{kind}");
        w.says(&object, "Waiting for OpenStack resource to be ready").await;
        w.heal();
        w.ready(&object).await;
    }
}
