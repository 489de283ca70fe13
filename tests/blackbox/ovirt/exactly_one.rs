//! A lost reply leaves no twin and no leak.

use keelson_sandbox::ImageServer;
use keelson_sim::control::{Action, Fault};
use serde_json::json;

use super::{World, every_kind};
use crate::harness::items;

#[tokio::test]
async fn every_kind_survives_the_loss_of_its_reply() {
    let w = World::start_with(&["--lost-create-wait=2s"]).await;
    // Every one, because a first create may meet a lock and have no effect.
    w.inject(Fault::new(Action::ApplyThenDrop).service("api").method("POST"));
    for (object, resource) in every_kind() {
        w.declare(object, resource).await;
        w.ready(object).await;
    }
    w.heal();

    let counts = ["vms", "templates", "tags", "affinity_groups", "disks"].map(|collection| w.added(collection).len());
    assert_eq!(counts, [1, 1, 1, 1, 3], "the disks are the VM's, the template's and the declared one");
    let vm = w.resource("vms", &w.added("vms")[0]);
    assert_eq!(["nics", "disk_attachments", "tags", "history"].map(|list| items(&vm[list]).len()), [1, 2, 1, 1]);

    for (object, _) in every_kind() {
        w.delete(object).await;
    }
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn an_upload_that_a_crash_cut_short_is_made_again() {
    let (mut w, image) = (World::start().await, ImageServer::start().await.unwrap());
    w.inject(Fault::new(Action::HangBefore).service("imageio").method("PUT").times(1));
    w.declare("Disk/image", json!({"storageDomain": "data", "url": image.url})).await;
    w.until_hung().await;
    w.kill_operator();
    w.start_operator().await;

    let id = w.ready("Disk/image").await;
    assert_eq!(w.resource("disks", &id)["sha256"], image.sha256);
    assert_eq!(w.added("disks"), [id]);
    w.delete_and_wait("Disk/image").await;
    w.until_cloud_is_as_found().await;
}
