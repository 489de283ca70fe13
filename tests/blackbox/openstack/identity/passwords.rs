//! A User's password follows its Secret, and is set no more often than it has to be.

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::{Value, json};

use super::{World, refuse};
use crate::harness::{condition, eventually};

const USER: &str = "User/alice";
const FIRST: &str = "first-9f3c1d7e";
const SECOND: &str = "second-5b8a2c4f";

impl World {
    /// A world with the user, whose password is [`FIRST`], and its ID.
    async fn with_alice() -> (Self, String) {
        let w = Self::of_admin(&[]).await;
        w.set_password(FIRST).await;
        let id = w.made(USER, json!({"passwordRef": "password"})).await;
        assert!(w.has_password(&id, FIRST).await);
        assert_eq!(w.writes(), ["POST /identity/v3/users"]);
        w.forget_calls();
        (w, id)
    }

    async fn set_password(&self, password: &str) {
        self.secret("password", &[("password", password)]).await;
    }

    async fn has_password(&self, id: &str, password: &str) -> bool {
        self.logs_in_with("password", json!({"user": {"id": id, "password": password}})).await
    }

    async fn until_password(&self, id: &str, password: &str) {
        let works = async || self.has_password(id, password).await.then_some(()).ok_or("a refusal".into());
        eventually("the password to work", works).await;
    }

    /// Waits until the claim says that the Secret, as it is now, has been applied.
    async fn until_noted(&self) {
        let secret = self.get("Secret/password").await["metadata"].take();
        let revision = json!(format!("{}/{}", secret["uid"], secret["resourceVersion"]).replace('"', ""));
        self.until(USER, "the revision to be noted", |user| notes(user)["password"]["revision"] == revision).await;
    }

    async fn label_secret(&self) {
        self.patch("Secret/password", json!({"metadata": {"labels": {"team": "a"}}})).await;
    }

    async fn applied(&self) -> Value {
        self.get(USER).await["status"]["resource"]["appliedPasswordRef"].take()
    }
}

fn notes(object: &Value) -> Value {
    let claim = object["metadata"]["annotations"][super::CLAIM].as_str().unwrap_or("{}");
    serde_json::from_str::<Value>(claim).unwrap()["notes"].take()
}

#[tokio::test]
async fn an_edit_is_applied_once_even_if_the_operator_missed_it() {
    let (mut w, id) = World::with_alice().await;
    w.set_password(SECOND).await;
    w.until_noted().await;
    assert!(w.has_password(&id, SECOND).await && !w.has_password(&id, FIRST).await);

    w.stop_operator().await;
    w.set_password(FIRST).await;
    w.start_operator().await;
    w.until_noted().await;
    assert_eq!(w.sent(), [SECOND, FIRST].map(|password| json!({"user": {"password": password}})));

    // All that is stored is which Secret it was.
    let secret = w.get("Secret/password").await["metadata"].take();
    let revision = format!("{}/{}", secret["uid"], secret["resourceVersion"]).replace('"', "");
    assert_eq!(notes(&w.get(USER).await), json!({"password": {"secret": "password", "revision": revision}}));
}

#[tokio::test]
async fn a_secret_that_is_labelled_deleted_or_restored_causes_no_write() {
    let (w, id) = World::with_alice().await;
    w.label_secret().await;
    w.until_noted().await;
    w.delete_and_wait("Secret/password").await;
    w.patch(USER, json!({"spec": {"resyncPeriod": "1h"}})).await;
    w.ready(USER).await;
    assert_eq!(w.applied().await, "password");
    w.set_password(FIRST).await;
    w.until_noted().await;
    w.assert_no_writes();

    w.delete_and_wait("Secret/password").await;
    w.set_password(SECOND).await;
    w.until_password(&id, SECOND).await;
}

/// ORC records a first `passwordRef` on an existing user without applying it.
#[tokio::test]
async fn a_first_or_another_secret_is_awaited_and_then_applied() {
    let w = World::of_admin(&[]).await;
    let id = w.made(USER, json!({})).await;
    let mut applied = Value::Null;
    for (secret, password) in [("first", FIRST), ("second", SECOND)] {
        w.declare(USER, json!({"passwordRef": secret, "description": secret})).await;
        w.says(USER, &format!("Waiting for Secret/{secret} to be created")).await;
        assert_eq!(w.resource("users", &id)["description"], secret);
        w.secret(secret, &[("other", password)]).await;
        w.says(USER, "Password secret does not contain \"password\" key").await;
        assert_eq!(w.applied().await, applied);
        w.secret(secret, &[("password", password)]).await;
        w.ready(USER).await;
        assert!(w.has_password(&id, password).await);
        applied = w.applied().await;
        assert_eq!(applied, secret);
    }
}

#[tokio::test]
async fn a_takeover_sets_no_password_and_a_later_edit_does() {
    let (mut w, id) = World::with_alice().await;
    // Settled, and then due for a resync.
    for period in ["0s", "1h"] {
        w.patch(USER, json!({"spec": {"resyncPeriod": period}})).await;
        w.ready(USER).await;
        w.stop_operator().await;
        w.strip_claim(USER).await;
        // An edit that ORC did not notice.
        w.set_password(&format!("unapplied-{period}")).await;
        w.start_operator().await;
        w.until_noted().await;
        w.ready(USER).await;
    }
    w.assert_no_writes();
    assert!(w.has_password(&id, FIRST).await);
    w.set_password(SECOND).await;
    w.until_password(&id, SECOND).await;
}

#[tokio::test]
async fn a_refused_password_is_hidden_and_its_retries_try_no_login() {
    let (w, id) = World::with_alice().await;
    let echo = json!({"error": {"message": format!("{SECOND} is too weak")}}).to_string();
    w.inject(Fault::new(Action::Refuse(Answer { body: Some(echo), ..Answer::status(400) })).method("PATCH"));
    w.set_password(&format!("\u{feff}{SECOND}\r\n")).await;
    w.says(USER, "is too weak").await;
    w.event(USER, "is too weak").await;
    w.until_calls(3, |call| call.method == "PATCH").await;
    // One for the password, and one for the bytes that ORC would have sent.
    assert_eq!(w.calls().iter().filter(|call| call.status == Some(401)).count(), 2);
    let shown = [w.get(USER).await.to_string(), json!(w.list("Event").await).to_string(), w.log()].concat();
    assert!(!shown.contains(FIRST) && !shown.contains(SECOND), "{shown}");
    w.heal();
    w.until_password(&id, SECOND).await;
}

#[tokio::test]
async fn an_empty_password_is_refused_and_the_old_one_stays() {
    let (w, id) = World::with_alice().await;
    w.set_password("\n").await;
    w.says(USER, "the key password of Secret/password is empty").await;
    assert!(w.has_password(&id, FIRST).await);
    w.assert_no_writes();
}

#[tokio::test]
async fn the_applied_secret_outlasts_a_failed_read() {
    let (w, _) = World::with_alice().await;
    w.inject(refuse(503).path("/users/"));
    w.patch(USER, json!({"spec": {"resyncPeriod": "1h"}})).await;
    let unread = w.until(USER, "a failed read", |user| condition(user, "Available")["status"] == "Unknown").await;
    assert_eq!(unread["status"]["resource"], json!({"appliedPasswordRef": "password"}));
}
