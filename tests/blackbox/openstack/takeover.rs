//! Objects as ORC leaves them: with finalizers, guards and status, and without a claim.

use serde_json::json;

use super::{SECRET, World};
use crate::harness::items;

const CLAIM: &str = "keelson.dev/claim";

/// Stops the operator, makes the objects look like those of ORC v2.6.0, and starts it again.
async fn take_over(w: &mut World, objects: &[String]) {
    w.stop_operator().await;
    for object in objects {
        w.annotate(object, CLAIM, None).await;
        w.set_status(object, &json!({"lastSyncTime": null})).await;
    }
    w.forget_calls();
    w.start_operator().await;
    for object in objects {
        let imported = w.get(object).await["spec"]["managementPolicy"] == "unmanaged";
        w.until(object, "a claim", |found| imported || found["metadata"]["annotations"][CLAIM].is_string()).await;
    }
}

#[tokio::test]
async fn a_takeover_writes_nothing_to_the_cloud_and_lifts_leftover_guards() {
    let mut w = World::start().await;
    let objects = w.converge(&w.example()).await;
    let leftover = ("openstack.k-orc.cloud/volumecontroller", ["openstack.k-orc.cloud/volume"]);
    w.apply_finalizers(&format!("Secret/{SECRET}"), leftover.0, &leftover.1).await;
    take_over(&mut w, &objects).await;
    w.assert_no_writes();

    for object in &objects {
        w.delete(object).await;
    }
    for object in &objects {
        w.gone(object).await;
    }
    w.delete_and_wait(&format!("Secret/{SECRET}")).await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn the_first_edit_after_a_takeover_can_detach_a_listed_volume() {
    let mut w = World::start().await;
    let mut server = w.server_resource().await;
    w.declare("Volume/data", json!({"size": 1})).await;
    server["volumes"] = json!([{"volumeRef": "data"}]);
    w.declare("Server/web", server.clone()).await;
    let (id, volume) = (w.ready("Server/web").await, w.ready("Volume/data").await);
    take_over(&mut w, &["Server/web".into()]).await;

    server["volumes"] = json!([]);
    w.declare("Server/web", server).await;
    w.ready("Server/web").await;
    assert_eq!(w.writes(), [format!("DELETE /compute/v2.1/servers/{id}/os-volume_attachments/{volume}")]);
}

/// ORC removes a finalizer by applying without it, which works only on what its own field manager applied.
#[tokio::test]
async fn orc_can_remove_the_finalizers_that_keelson_added() {
    let mut w = World::start().await;
    w.network("web").await;
    w.stop_operator().await;
    for (object, manager) in [
        ("Network/web".to_owned(), "openstack.k-orc.cloud/networkcontroller/finalizer"),
        (format!("Secret/{SECRET}"), "openstack.k-orc.cloud/networkcontroller"),
    ] {
        assert_eq!(w.get(&object).await["metadata"]["finalizers"], json!(["openstack.k-orc.cloud/network"]));
        w.apply_finalizers(&object, manager, &[]).await;
        assert!(items(&w.get(&object).await["metadata"]["finalizers"]).is_empty(), "{object}");
    }
}
