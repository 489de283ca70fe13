//! `spec.dependsOn` orders any two objects.

use serde_json::json;

use super::World;

async fn declare_after(w: &World, object: &str, kind: &str, name: &str) {
    w.declare_with(object, json!({"spec": {"resource": {}, "dependsOn": [{"kind": kind, "name": name}]}})).await;
}

#[tokio::test]
async fn a_dependency_is_awaited_and_then_guarded() {
    let w = World::start().await;
    declare_after(&w, "Router/late", "Network", "early").await;
    w.says("Router/late", "Waiting for Network/early to be created").await;
    w.assert_no_writes();

    let network = w.network("early").await;
    w.ready("Router/late").await;
    w.delete("Network/early").await;
    w.says("Network/early", "Waiting for finalizer keelson.dev/depends-on to be removed").await;
    assert_eq!(w.added("networks"), [network]);

    w.delete("Router/late").await;
    w.gone("Network/early").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn a_cycle_is_reported_and_ends_when_any_member_is_mended() {
    let w = World::start().await;
    declare_after(&w, "Network/a", "Router", "b").await;
    declare_after(&w, "Router/b", "Network", "a").await;
    w.says("Network/a", "cycle: Network/a -> Router/b -> Network/a").await;
    w.says("Router/b", "cycle: Router/b -> Network/a -> Router/b").await;
    w.assert_no_writes();

    w.declare("Router/b", json!({})).await;
    w.ready("Network/a").await;
}

#[tokio::test]
async fn a_cycle_through_a_reference_can_still_be_deleted() {
    let w = World::start().await;
    w.network("web").await;
    w.declare("Port/web", json!({"networkRef": "web"})).await;
    w.ready("Port/web").await;
    declare_after(&w, "Network/web", "Port", "web").await;
    w.event("Network/web", "cycle: Network/web -> Port/web -> Network/web").await;
    w.ready("Network/web").await;

    w.drain().await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn an_unknown_kind_is_named_and_does_not_block_deletion() {
    let w = World::start().await;
    declare_after(&w, "Network/web", "Netwrok", "other").await;
    let condition = w.says("Network/web", "dependsOn names the kind Netwrok.openstack.k-orc.cloud").await;
    assert_eq!(condition["reason"], "InvalidConfiguration");
    w.delete_and_wait("Network/web").await;
    w.assert_no_writes();
}
