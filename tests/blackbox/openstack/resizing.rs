//! A Server's flavor and a Volume's size: one try for each edit, whatever crashes, and only ours is confirmed.

use keelson_sim::control::{Action, Fault};
use reqwest::Method;
use serde_json::{Value, json};

use super::World;
use crate::harness::{condition, eventually, text};

const SERVER: &str = "Server/web";
const ACTION: &str = "/action$";

/// A server of the flavor m1.tiny that may change it, with `Flavor/small` at hand.
async fn with_server() -> (World, String) {
    let w = World::start().await;
    let mut resource = w.server_resource().await;
    resource["allowFlavorChange"] = true.into();
    w.import("Flavor/small", json!({"filter": {"name": "m1.small"}})).await;
    w.declare(SERVER, resource).await;
    let id = w.ready(SERVER).await;
    (w, id)
}

async fn edit(w: &World, object: &str, resource: Value) {
    w.patch(object, json!({"spec": {"resource": resource}})).await;
}

async fn act(w: &World, id: &str, action: Value) {
    w.cloud.call(Method::POST, &format!("/compute/v2.1/servers/{id}/action"), action).await;
}

fn actions_sent(w: &World) -> usize {
    w.writes().iter().filter(|write| write.ends_with("/action")).count()
}

async fn until_status(w: &World, id: &str, status: &str) {
    eventually(status, async || {
        let now = text(&w.resource("servers", id)["status"]);
        (now == status).then_some(()).ok_or(now)
    })
    .await;
}

/// Waits for the terminal failure, and then for passes after a restart that could have tried again.
async fn fails_for_good(w: &mut World, object: &str, cause: &str) {
    assert_eq!(w.says(object, cause).await["reason"], "InvalidConfiguration");
    assert_eq!(condition(&w.get(object).await, "Available")["status"], "True");
    w.kill_operator();
    w.set_status(object, &json!({"conditions": null})).await;
    w.start_operator().await;
    w.says(object, cause).await;
}

#[tokio::test]
async fn a_crash_at_either_call_leaves_one_resize_and_one_confirmation() {
    let (mut w, id) = with_server().await;
    for (skip, flavor) in [(0, "small"), (1, "tiny")] {
        w.forget_calls();
        w.inject(Fault::new(Action::HangAfter).path(ACTION).skip(skip).times(1));
        edit(&w, SERVER, json!({"flavorRef": flavor})).await;
        w.until_hung().await;
        w.kill_operator();
        w.heal();
        w.start_operator().await;
        w.ready(SERVER).await;
        assert_eq!(w.resource("servers", &id)["flavor"]["original_name"], format!("m1.{flavor}"));
        assert_eq!(actions_sent(&w), 2);
    }
}

#[tokio::test]
async fn refused_calls_are_sent_again_and_a_begun_resize_outlives_the_opt_in() {
    let (w, id) = with_server().await;
    w.inject(super::refuse(503).path(ACTION).times(1));
    w.inject(super::refuse(409).path(ACTION).skip(1));
    edit(&w, SERVER, json!({"flavorRef": "small"})).await;
    w.says(SERVER, "409").await;
    edit(&w, SERVER, json!({"allowFlavorChange": null})).await;
    w.heal();
    w.ready(SERVER).await;
    assert_eq!(w.resource("servers", &id)["flavor"]["original_name"], "m1.small");
}

#[tokio::test]
async fn a_resize_that_someone_else_began_is_theirs_to_confirm() {
    let (w, id) = with_server().await;
    act(&w, &id, json!({"resize": {"flavorRef": w.ready("Flavor/small").await}})).await;
    edit(&w, SERVER, json!({"flavorRef": "small"})).await;
    w.says(SERVER, "a resize that someone else began").await;
    act(&w, &id, json!({"confirmResize": null})).await;
    w.ready(SERVER).await;
    assert_eq!(actions_sent(&w), 0);
}

#[tokio::test]
async fn a_resize_that_someone_reverted_is_not_repeated() {
    let (mut w, id) = with_server().await;
    w.inject(Fault::new(Action::HangAfter).path(ACTION).times(1));
    edit(&w, SERVER, json!({"flavorRef": "small"})).await;
    w.until_hung().await;
    w.kill_operator();
    w.heal();
    until_status(&w, &id, "VERIFY_RESIZE").await;
    act(&w, &id, json!({"revertResize": null})).await;
    w.start_operator().await;
    fails_for_good(&mut w, SERVER, "someone reverted it").await;
    assert_eq!(actions_sent(&w), 1);
}

#[tokio::test]
async fn a_resize_with_no_host_is_tried_once_for_each_edit() {
    let (mut w, _) = with_server().await;
    let huge = json!({"ram": 5_000_000, "vcpus": 1, "disk": 1});
    let spec = json!({"cloudCredentialsRef": {"cloudName": "openstack-admin"}, "resource": huge});
    w.declare_with("Flavor/huge", json!({"spec": spec})).await;
    edit(&w, SERVER, json!({"flavorRef": "huge"})).await;
    fails_for_good(&mut w, SERVER, "no host can take the server").await;
    w.event(SERVER, "ResizeFailed").await;
    assert_eq!(actions_sent(&w), 1);

    edit(&w, SERVER, json!({"tags": ["again"]})).await;
    w.until_calls(2, |call| call.path.ends_with("/action")).await;
    edit(&w, SERVER, json!({"flavorRef": "tiny"})).await;
    w.ready(SERVER).await;
    assert_eq!(actions_sent(&w), 2);
}

#[tokio::test]
async fn an_extension_that_finds_no_room_is_tried_once_and_can_be_taken_back() {
    let mut w = World::start().await;
    w.declare("Volume/data", json!({"size": 1, "allowSizeChange": true})).await;
    let id = w.ready("Volume/data").await;
    edit(&w, "Volume/data", json!({"size": 60_000})).await;
    fails_for_good(&mut w, "Volume/data", "left it at 1").await;
    assert_eq!(actions_sent(&w), 1);

    edit(&w, "Volume/data", json!({"size": 2})).await;
    w.ready("Volume/data").await;
    assert_eq!(w.resource("volumes", &id)["size"], 2);
}

#[tokio::test]
async fn a_volume_that_someone_else_grew_is_left_at_its_size() {
    let w = World::start().await;
    w.declare("Volume/data", json!({"size": 1})).await;
    let id = w.ready("Volume/data").await;
    let extend = json!({"os-extend": {"new_size": 5}});
    w.cloud.call(Method::POST, &format!("/volume/v3/volumes/{id}/action"), extend).await;
    edit(&w, "Volume/data", json!({"description": "not compared"})).await;
    w.ready("Volume/data").await;

    edit(&w, "Volume/data", json!({"allowSizeChange": true, "size": 2})).await;
    w.says("Volume/data", "has 5 GiB and cannot shrink to 2").await;
    assert_eq!(actions_sent(&w), 0);
}
