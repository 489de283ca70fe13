//! A failure reaches a condition and an Event, in the cloud's own words. Secrets reach neither, nor the log.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::json;

use super::{SECRET, World, refuse};
use crate::harness::{assert_has, text};

const CANARY: &str = "canary-9f3c1d7e";

fn answer(status: u16, body: &serde_json::Value) -> Fault {
    Fault::new(Action::Refuse(Answer { body: Some(body.to_string()), ..Answer::status(status) }))
}

async fn assert_canary_is_hidden(w: &World, object: &str) {
    let status = w.get(object).await["status"].to_string();
    for (place, shown) in [("status", status), ("Events", json!(w.list("Event").await).to_string()), ("log", w.log())] {
        assert!(!shown.contains(CANARY), "the secret is in the {place}: {shown}");
    }
}

#[tokio::test]
async fn a_refusal_shows_the_clouds_message_and_request_id() {
    let w = World::start().await;
    w.network("web").await;
    let outside = json!({"start": "10.9.0.1", "end": "10.9.0.9"});
    let subnet = json!({"networkRef": "web", "ipVersion": 4, "cidr": "10.1.0.0/24", "allocationPools": [outside]});
    w.declare("Subnet/web", subnet).await;
    let (condition, event) = (w.says("Subnet/web", "10.9.0.1").await, w.event("Subnet/web", "10.9.0.1").await);
    assert_eq!([&condition["reason"], &event["type"]], ["TransientError", "Warning"]);
    for message in [&condition["message"], &event["message"]] {
        assert_has(&text(message), "request ID req-");
    }
}

#[tokio::test]
async fn a_conflict_is_final_until_the_spec_changes() {
    let w = World::start().await;
    let conflict = json!({"NeutronError": {"type": "Conflict", "message": "That name is taken.", "detail": ""}});
    w.inject(answer(409, &conflict).method("POST").path("/networks$").times(1));
    w.declare("Network/web", json!({})).await;
    let failure = w.says("Network/web", "That name is taken.").await;
    assert_eq!([&failure["status"], &failure["reason"]], ["False", "InvalidConfiguration"]);
    w.event("Network/web", "That name is taken.").await;
    w.declare("Network/web", json!({"name": "other"})).await;
    assert_eq!(w.resource("networks", &w.ready("Network/web").await)["name"], "other");
}

#[tokio::test]
async fn a_full_quota_is_retried() {
    let w = World::start().await;
    let over = json!({"NeutronError": {"type": "OverQuota", "message": "Quota exceeded for resources.", "detail": ""}});
    w.inject(answer(409, &over).method("POST").path("/networks$"));
    w.declare("Network/web", json!({})).await;
    assert_eq!(w.says("Network/web", "Quota exceeded").await["reason"], "TransientError");
    w.heal();
    w.ready("Network/web").await;
}

#[tokio::test]
async fn a_repeated_failure_is_one_event_with_a_count() {
    let w = World::start().await;
    w.inject(refuse(400).method("POST").path("/networks$").times(3));
    w.network("web").await;
    let name = text(&w.event("Network/web", "TransientError").await["metadata"]["name"]);
    w.until(&format!("Event/{name}"), "a count of 3", |event| event["count"] == 3).await;
}

#[tokio::test]
async fn a_password_that_the_cloud_echoes_is_hidden() {
    let w = World::start().await;
    let clouds = w.cloud.clouds_with(&json!({"username": "demo", "password": CANARY, "project_name": "demo"}));
    w.secret(SECRET, &[("clouds.yaml", &clouds)]).await;
    w.inject(answer(400, &json!({"error": {"message": format!("Cannot use {CANARY} here")}})).service("identity"));
    w.declare("Network/web", json!({})).await;
    w.says("Network/web", "Cannot use").await;
    w.event("Network/web", "Cannot use").await;
    assert_canary_is_hidden(&w, "Network/web").await;
}

#[tokio::test]
async fn a_password_beside_a_syntax_error_is_hidden() {
    let w = World::start().await;
    let broken = format!("clouds:\n  openstack:\n    auth:\n      password: {CANARY}\n     username: [{CANARY}\n");
    let mistyped = format!("clouds:\n  openstack:\n    auth: {CANARY}\n");
    for (name, clouds) in [("broken", broken), ("mistyped", mistyped)] {
        let object = format!("Network/{name}");
        w.secret(name, &[("clouds.yaml", &clouds)]).await;
        w.declare_with(&object, json!({"spec": {"cloudCredentialsRef": {"secretName": name}, "resource": {}}})).await;
        w.event(&object, "TransientError").await;
        w.says(&object, "clouds.yaml").await;
        assert_canary_is_hidden(&w, &object).await;
    }
}

#[tokio::test]
async fn user_data_that_the_cloud_echoes_is_hidden() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    server["userData"] = json!({"secretRef": "cloud-init"});
    w.secret("cloud-init", &[("value", CANARY)]).await;
    let echo = json!({"badRequest": {"code": 400, "message": format!("Invalid input. Value: {CANARY}")}});
    w.inject(answer(400, &echo).method("POST").path("/servers$"));
    w.declare("Server/web", server).await;
    w.says("Server/web", "Invalid input").await;
    w.event("Server/web", "Invalid input").await;
    assert_canary_is_hidden(&w, "Server/web").await;
}
