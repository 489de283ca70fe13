//! Logging in to the engine.

use keelson_sim::control::{Action, Answer, Fault};
use keelson_sim::ovirt::{PASSWORD, USERNAME};
use serde_json::json;

use super::{SECRET, World};
use crate::harness::{Cloud, tls_in_front_of};

#[tokio::test]
async fn a_lapsed_token_costs_one_more_login() {
    let w = World::start().await;
    w.declare("Tag/before", json!({})).await;
    w.ready("Tag/before").await;
    w.cloud.0.revoke_tokens();
    w.declare("Tag/after", json!({})).await;
    w.ready("Tag/after").await;
    assert_eq!(w.calls().iter().filter(|call| call.service == "sso").count(), 2);
}

#[tokio::test]
async fn a_wrong_password_is_reported_and_kept_secret() {
    let w = World::start().await;
    w.secret(SECRET, &[("url", w.cloud.0.url()), ("username", USERNAME), ("password", "hunter2")]).await;
    w.declare("Tag/web", json!({})).await;
    let said = w.says("Tag/web", "Cannot authenticate user 'admin@internal'").await;
    assert!(!format!("{said}{}", w.log()).contains("hunter2"));

    w.cloud.add_credentials(&w).await;
    w.ready("Tag/web").await;
}

#[tokio::test]
async fn a_gateways_401_is_not_taken_for_a_wrong_password() {
    let w = World::start().await;
    w.inject(Fault::new(Action::Refuse(Answer::status(401))).service("sso").times(2));
    w.declare("Tag/web", json!({})).await;
    w.ready("Tag/web").await;
    assert_eq!(w.calls().iter().filter(|call| call.service == "sso").count(), 3);
}

#[tokio::test]
async fn a_private_certificate_needs_its_ca() {
    let w = World::start().await;
    let (url, ca) = tls_in_front_of(w.cloud.0.url()).await;
    let login = [("url", url.as_str()), ("username", USERNAME), ("password", PASSWORD), ("ca.crt", &ca)];
    w.secret(SECRET, &login[..3]).await;
    w.declare("Tag/web", json!({})).await;
    w.says("Tag/web", "certificate").await;

    w.secret(SECRET, &login).await;
    w.ready("Tag/web").await;
}

#[tokio::test]
async fn a_deletion_finishes_through_another_address_of_the_engine() {
    let mut w = World::start().await;
    w.declare("Disk/data", json!({"storageDomain": "data", "sizeGiB": 1})).await;
    w.ready("Disk/data").await;
    w.stop_operator().await;
    let (url, ca) = tls_in_front_of(w.cloud.0.url()).await;
    w.secret(SECRET, &[("url", &url), ("username", USERNAME), ("password", PASSWORD), ("ca.crt", &ca)]).await;
    w.start_operator().await;

    w.delete_and_wait("Disk/data").await;
    w.until_cloud_is_as_found().await;
}
