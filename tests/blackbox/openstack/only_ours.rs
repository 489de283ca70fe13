//! The operator changes and deletes only what it created or was told to adopt.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::{Value, json};

use super::{SECRET, World, refuse};
use crate::harness::{Cloud, assert_has, condition, text};

const ADOPT: &str = "keelson.dev/adopt";

fn detaching(resource: &Value) -> Value {
    json!({"spec": {"managedOptions": {"onDelete": "detach"}, "resource": resource}})
}

#[tokio::test]
async fn a_stranger_is_left_alone_even_by_deletion() {
    let w = World::start().await;
    let stranger = w.cloud.plant_network("web").await;
    w.declare("Network/web", json!({"description": "mine"})).await;
    w.says("Network/web", &format!("{ADOPT}: {stranger}")).await;
    w.event("Network/web", &stranger).await;
    w.delete_and_wait("Network/web").await;
    w.assert_no_writes();
}

#[tokio::test]
async fn the_annotation_adopts_a_stranger_which_is_then_updated_and_deleted() {
    let w = World::start().await;
    let stranger = w.cloud.plant_network("web").await;
    w.declare("Network/web", json!({"description": "mine"})).await;
    w.says("Network/web", ADOPT).await;
    w.annotate("Network/web", ADOPT, Some(&stranger)).await;
    assert_eq!(w.ready("Network/web").await, stranger);
    assert_eq!(w.resource("networks", &stranger)["description"], "mine");
    w.delete_and_wait("Network/web").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn the_annotation_takes_neither_what_another_object_holds_nor_what_does_not_exist() {
    let w = World::start().await;
    let held = w.network("web").await;
    w.forget_calls();
    w.declare_with("Network/thief", json!({"metadata": {"annotations": {ADOPT: held}}, "spec": {"resource": {}}}))
        .await;
    w.says("Network/thief", "already belongs to").await;
    w.annotate("Network/thief", ADOPT, Some("00000000-0000-4000-8000-000000000000")).await;
    w.says("Network/thief", "does not exist").await;
    w.delete_and_wait("Network/thief").await;
    w.assert_no_writes();
}

#[tokio::test]
async fn a_detached_resource_is_reused_only_if_it_needs_no_change() {
    let w = World::start().await;
    w.declare_with("Network/web", detaching(&json!({"description": "one"}))).await;
    let id = w.ready("Network/web").await;
    w.forget_calls();
    w.delete_and_wait("Network/web").await;

    w.declare_with("Network/web", detaching(&json!({"description": "two"}))).await;
    w.says("Network/web", ADOPT).await;
    w.declare_with("Network/web", detaching(&json!({"description": "one"}))).await;
    assert_eq!(w.ready("Network/web").await, id);
    w.assert_no_writes();
}

#[tokio::test]
async fn adopt_by_name_takes_one_match_and_refuses_two() {
    let w = World::start_with(&["--adopt-by-name"]).await;
    let only = w.cloud.plant_network("web").await;
    assert_eq!(w.network("web").await, only);

    w.cloud.plant_network("twice").await;
    w.cloud.plant_network("twice").await;
    w.declare("Network/twice", json!({})).await;
    let refusal = w.says("Network/twice", "found more than one matching OpenStack resource during adoption").await;
    assert_eq!(refusal["reason"], "InvalidConfiguration");
    w.assert_no_writes();
}

#[tokio::test]
async fn an_object_with_only_a_status_id_is_taken_over() {
    let mut w = World::start().await;
    w.kill_operator();
    let id = w.cloud.plant_network("web").await;
    w.declare("Network/web", json!({})).await;
    w.set_status("Network/web", &json!({"id": id})).await;
    w.start_operator().await;
    assert_eq!(w.ready("Network/web").await, id);
    w.assert_no_writes();
    w.delete_and_wait("Network/web").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn an_import_is_never_written_to() {
    let w = World::start().await;
    let id = w.cloud.plant_network("theirs").await;
    w.import("Network/web", json!({"id": id})).await;
    assert_eq!(w.ready("Network/web").await, id);
    w.delete_and_wait("Network/web").await;
    w.assert_no_writes();
}

#[tokio::test]
async fn one_name_in_two_namespaces_gives_two_resources_even_when_a_reply_is_lost() {
    let mut w = World::start().await;
    let other = w.add_namespace().await;
    w.inject(Fault::new(Action::ApplyThenDrop).method("POST").path("/networks$").times(1));
    tokio::join!(w.declare("Network/web", json!({})), other.declare("Network/web", json!({})));
    let (first, second) = (w.ready("Network/web").await, other.ready("Network/web").await);
    assert_ne!(first, second);
    assert_eq!(w.added("networks").len(), 2);
    w.delete_and_wait("Network/web").await;
    assert_eq!(w.added("networks"), [second]);
}

#[tokio::test]
async fn a_copied_claim_gives_nothing() {
    let mut w = World::start().await;
    let other = w.add_namespace().await;
    let original = w.network("web").await;
    let mut copy = w.backup("Network/web").await;
    assert_has(&text(&copy["metadata"]["annotations"]["keelson.dev/claim"]), &original);

    other.apply(&copy).await;
    assert_ne!(other.ready("Network/web").await, original);
    copy["metadata"]["name"] = json!("copy");
    w.apply(&copy).await;
    assert_ne!(w.ready("Network/copy").await, original);

    other.delete_and_wait("Network/web").await;
    w.delete_and_wait("Network/copy").await;
    assert_eq!(w.added("networks"), [original]);
}

#[tokio::test]
async fn a_copy_with_the_status_too_does_not_delete_the_original() {
    let mut w = World::start().await;
    let original = w.network("web").await;
    w.kill_operator();
    let mut copy = w.backup("Network/web").await;
    copy["metadata"]["name"] = json!("copy");
    w.apply(&copy).await;
    w.set_status("Network/copy", &w.get("Network/web").await["status"]).await;
    w.delete("Network/copy").await;
    w.start_operator().await;
    w.gone("Network/copy").await;
    assert_eq!(w.added("networks"), [original]);
}

#[tokio::test]
async fn a_failed_list_is_not_taken_for_no_match() {
    let w = World::start().await;
    let stranger = w.cloud.plant_network("web").await;
    w.inject(refuse(500).method("GET").path("/networks$"));
    w.declare("Network/web", json!({})).await;
    w.until_calls(3, |call| call.faulted).await;
    assert_eq!(w.says("Network/web", "500").await["reason"], "TransientError");
    w.heal();
    w.says("Network/web", &stranger).await;
    w.assert_no_writes();
}

#[tokio::test]
async fn a_failed_read_is_not_taken_for_deletion() {
    let w = World::start_with(&["--default-resync-period", "1s"]).await;
    let id = w.network("web").await;
    w.forget_calls();
    let page = |status| Answer { body: Some("<html>A proxy's own page</html>".into()), ..Answer::status(status) };
    for answer in [Answer::status(500), Answer::status(403), page(200), page(404)] {
        let status = answer.status;
        w.inject(Fault::new(Action::Refuse(answer)).method("GET").service("networking"));
        let unknown = |found: &Value| condition(found, "Available")["status"] == "Unknown";
        assert_eq!(w.until("Network/web", &format!("Unknown after {status}"), unknown).await["status"]["id"], id);
        w.heal();
        assert_eq!(w.ready("Network/web").await, id);
    }
    w.assert_no_writes();
}

#[tokio::test]
async fn a_failed_read_does_not_end_a_deletion() {
    let w = World::start().await;
    w.network("web").await;
    w.inject(refuse(503).service("networking"));
    w.delete("Network/web").await;
    w.says("Network/web", "503").await;
    w.heal();
    w.gone("Network/web").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn credentials_moved_to_another_project_neither_recreate_nor_leak() {
    let w = World::start_with(&["--default-resync-period", "1s"]).await;
    let id = w.network("web").await;
    w.forget_calls();
    let mut clouds: Value = serde_saphyr::from_str(&w.cloud.simulator.clouds_yaml()).unwrap();
    clouds["clouds"]["openstack"] = clouds["clouds"]["devstack-alt"].clone();
    w.secret(SECRET, &[("clouds.yaml", &clouds.to_string())]).await;
    w.says("Network/web", "the credentials now reach").await;

    w.delete("Network/web").await;
    let seen = |found: &Value| condition(found, "Progressing")["observedGeneration"] == found["metadata"]["generation"];
    assert_eq!(w.until("Network/web", "a pass since the deletion", seen).await["status"]["id"], id);
    w.assert_no_writes();
    w.cloud.add_credentials(&w).await;
    w.gone("Network/web").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn a_match_on_a_later_page_is_seen() {
    let w = World::start().await;
    w.cloud.simulator.adjust(|settings| settings.page_size = 1);
    let mut strangers = Vec::new();
    for _ in 0..4 {
        strangers.push(w.cloud.plant_network("web").await);
    }
    w.declare("Network/web", json!({})).await;
    let message = text(&w.says("Network/web", ADOPT).await["message"]);
    for stranger in &strangers {
        assert_has(&message, stranger);
    }
    // Nova cannot filter flavors by name, so finding one takes every page.
    w.import("Flavor/large", json!({"filter": {"name": "m1.xlarge"}})).await;
    assert_eq!(w.resource("flavors", &w.ready("Flavor/large").await)["name"], "m1.xlarge");
    w.until_calls(2, |call| call.path.contains("/flavors") && call.query.contains("marker=")).await;
}

#[tokio::test]
async fn a_failed_later_page_fails_the_whole_list() {
    let w = World::start().await;
    w.cloud.simulator.adjust(|settings| settings.page_size = 1);
    w.cloud.plant_network("web").await;
    w.cloud.plant_network("web").await;
    w.inject(refuse(500).method("GET").path("/networks$").skip(1).times(1));
    w.import("Network/web", json!({"filter": {"name": "web"}})).await;
    w.says("Network/web", "found more than one").await;
    w.until_calls(1, |call| call.faulted && call.query.contains("marker=")).await;
}

#[tokio::test]
async fn a_claim_moves_to_another_namespace_once_its_original_is_gone() {
    let mut w = World::start().await;
    let other = w.add_namespace().await;
    let id = w.network("web").await;
    w.kill_operator();
    other.apply(&w.backup("Network/web").await).await;
    w.lose("Network/web").await;
    w.forget_calls();
    w.start_operator().await;
    assert_eq!(other.ready("Network/web").await, id);
    w.assert_no_writes();
}

#[tokio::test]
async fn a_stranger_that_comes_after_a_refused_create_is_not_taken_for_it() {
    let w = World::start().await;
    w.inject(refuse(403).method("POST").path("/networks$").times(1));
    w.inject(Fault::new(Action::HangBefore).method("GET").path("/networks$").skip(1).times(1));
    w.declare("Network/web", json!({})).await;
    w.until_hung().await;
    let stranger = w.cloud.plant_network("web").await;
    w.heal();
    w.says("Network/web", &format!("{ADOPT}: {stranger}")).await;
    w.delete_and_wait("Network/web").await;
    assert_eq!(w.added("networks"), [stranger]);
}

#[tokio::test]
async fn a_name_is_matched_as_text_and_not_as_a_pattern() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    server["name"] = json!("web-1");
    w.declare("Server/web", server).await;
    let id = w.ready("Server/web").await;
    for (object, name) in [("Server/dot", "web.1"), ("Server/prefix", "web"), ("Server/unbalanced", "web-1 (old")] {
        w.import(object, json!({"filter": {"name": name}})).await;
        w.says(object, "created externally").await;
    }
    w.import("Server/exact", json!({"filter": {"name": "web-1"}})).await;
    assert_eq!(w.ready("Server/exact").await, id);
}
