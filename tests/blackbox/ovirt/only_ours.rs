//! The engine deletes more than it is asked to, and Keelson must not let it.

use keelson_sim::control::{Action, Answer, Fault};
use reqwest::Method;
use serde_json::json;

use super::{World, bootable_vm};

#[tokio::test]
async fn a_disk_that_someone_attached_to_a_stopped_vm_is_not_deleted() {
    let w = World::start().await;
    w.declare("Disk/data", json!({"storageDomain": "data", "sizeGiB": 1})).await;
    let (vm, disk) = (bootable_vm(&w, "web").await, w.ready("Disk/data").await);
    let attachment = format!("<disk_attachment><disk id='{disk}'/><interface>virtio</interface></disk_attachment>");
    w.cloud.call(Method::POST, &format!("vms/{vm}/diskattachments"), &attachment).await;

    w.forget_calls();
    w.delete("Disk/data").await;
    w.says("Disk/data", &format!("detached from the VM {vm}")).await;
    w.assert_no_writes();

    w.cloud.call(Method::DELETE, &format!("vms/{vm}/diskattachments/{disk}"), "").await;
    w.gone("Disk/data").await;
    assert!(!w.added("disks").contains(&disk));
}

#[tokio::test]
async fn a_vm_whose_disks_cannot_be_listed_is_not_deleted() {
    let w = World::start().await;
    bootable_vm(&w, "web").await;
    w.inject(Fault::new(Action::Refuse(Answer::status(404))).method("GET").path("/diskattachments$"));
    w.forget_calls();
    w.delete("Vm/web").await;
    w.says("Vm/web", "diskattachments").await;
    w.assert_no_writes();
}

#[tokio::test]
async fn a_tag_does_not_take_other_peoples_tags_with_it() {
    let w = World::start().await;
    w.declare("Tag/team", json!({})).await;
    let tag = w.ready("Tag/team").await;
    w.cloud.call(Method::POST, "tags", &format!("<tag><name>theirs</name><parent id='{tag}'/></tag>")).await;

    w.delete("Tag/team").await;
    w.says("Tag/team", "child tag \"theirs\"").await;
    assert_eq!(w.added("tags").len(), 2);
}
