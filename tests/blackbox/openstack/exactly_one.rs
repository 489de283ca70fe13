//! Wherever a create is cut, there is no twin and no leak. Every case runs for each way of proving ownership.

use std::time::Duration;

use keelson_sim::control::{Action, Answer, Fault};
use reqwest::Method;
use serde_json::{Value, json};

use super::World;
use super::fixtures::image_from;
use crate::harness::{Cloud, condition, eventually};

/// For cases in which the first create never lands, so that the operator has to give up on it.
const IMPATIENT: &[&str] = &["--lost-create-wait", "1s"];
/// For cases in which it lands late, however slow the machine is.
const PATIENT: &[&str] = &["--lost-create-wait", "4m"];

struct Subject {
    object: &'static str,
    collection: &'static str,
}

/// A world in which everything that the subject needs is ready.
struct Case {
    w: World,
    object: &'static str,
    collection: &'static str,
    resource: Value,
}

impl Subject {
    async fn case(self, flags: &[&str]) -> Case {
        let w = World::start_with(flags).await;
        let resource = match self.collection {
            "floatingips" => {
                w.import("Network/public", json!({"filter": {"name": "public"}})).await;
                json!({"floatingNetworkRef": "public"})
            }
            "images" => image_from(&json!({"url": w.cloud.image.url})),
            "servers" => w.server_resource().await,
            _ => json!({}),
        };
        Case { w, object: self.object, collection: self.collection, resource }
    }
}

impl Case {
    async fn create(&self, action: Action) {
        self.w.inject(Fault::new(action).method("POST").path(&format!("/{}$", self.collection)).times(1));
        self.w.declare(self.object, self.resource.clone()).await;
        self.w.until_calls(1, |call| call.faulted).await;
    }

    async fn create_and_kill(&mut self, hang: Action) {
        self.create(hang).await;
        self.w.until_hung().await;
        self.w.kill_operator();
    }

    /// Waits until the operator has looked for the lost create. With an ID of its own choice it just sends another.
    async fn until_looked(&self) {
        let looked = |found: &Value| {
            let message = condition(found, "Progressing")["message"].as_str().unwrap_or_default();
            message.contains("interrupted call") || found["status"]["id"].is_string()
        };
        self.w.until(self.object, "a look for the lost create", looked).await;
    }

    async fn until_landed(&self) {
        let landed = async || (!self.w.added(self.collection).is_empty()).then_some(()).ok_or("nothing".into());
        eventually("the create to land", landed).await;
    }

    async fn assert_exactly_one(&self) {
        let id = self.w.ready(self.object).await;
        assert_eq!(self.w.added(self.collection), [id]);
        self.w.delete(self.object).await;
        self.assert_none().await;
    }

    async fn assert_none(&self) {
        self.w.gone(self.object).await;
        assert_eq!(self.w.added(self.collection), [""; 0]);
    }

    async fn restore(&mut self) {
        let backup = self.w.backup(self.object).await;
        self.w.lose(self.object).await;
        self.w.apply(&backup).await;
        self.w.start_operator().await;
    }
}

async fn survives(subject: Subject, action: Action) {
    let case = subject.case(PATIENT).await;
    case.create(action).await;
    case.assert_exactly_one().await;
}

async fn the_reply_is_lost(subject: Subject) {
    survives(subject, Action::ApplyThenDrop).await;
}

async fn the_connection_drops_and_the_effect_comes_late(subject: Subject) {
    survives(subject, Action::DropThenApply(Duration::from_secs(2))).await;
}

async fn a_500_had_no_effect(subject: Subject) {
    survives(subject, Action::Refuse(Answer::status(500))).await;
}

async fn a_500_had_its_effect(subject: Subject) {
    survives(subject, Action::ApplyThenAnswer(Answer::status(500))).await;
}

async fn the_cloud_says_to_slow_down(subject: Subject) {
    survives(subject, Action::Refuse(Answer { retry_after: Some(1), ..Answer::status(429) })).await;
}

async fn the_reply_is_garbage(subject: Subject) {
    let garbage = Answer { body: Some("<html>OK</html>".into()), ..Answer::status(200) };
    survives(subject, Action::ApplyThenAnswer(garbage)).await;
}

async fn the_call_times_out_and_lands_later(subject: Subject) {
    let case = subject.case(&[PATIENT, &["--request-timeout", "3s"]].concat()).await;
    case.create(Action::HangBefore).await;
    case.until_looked().await;
    case.w.heal();
    case.assert_exactly_one().await;
}

async fn killed_and_the_create_never_lands(subject: Subject) {
    let mut case = subject.case(IMPATIENT).await;
    case.create_and_kill(Action::HangBefore).await;
    case.w.start_operator().await;
    case.assert_exactly_one().await;
    assert_eq!(case.w.cloud.control().hung(), 1);
}

async fn killed_and_the_create_lands_after_the_restart(subject: Subject) {
    let mut case = subject.case(PATIENT).await;
    case.create_and_kill(Action::HangBefore).await;
    case.w.start_operator().await;
    case.until_looked().await;
    case.w.heal();
    case.assert_exactly_one().await;
}

async fn killed_after_the_effect(subject: Subject) {
    let mut case = subject.case(IMPATIENT).await;
    case.create_and_kill(Action::HangAfter).await;
    let first = case.w.added(case.collection);
    case.w.start_operator().await;
    assert_eq!(first, [case.w.ready(case.object).await]);
    case.assert_exactly_one().await;
}

async fn deleted_while_the_create_is_in_flight(subject: Subject) {
    let case = subject.case(PATIENT).await;
    case.create(Action::HangAfter).await;
    case.until_landed().await;
    case.w.delete(case.object).await;
    case.w.heal();
    case.assert_none().await;
}

async fn killed_and_deleted_before_the_create_lands(subject: Subject) {
    let mut case = subject.case(PATIENT).await;
    case.create_and_kill(Action::HangBefore).await;
    case.w.delete(case.object).await;
    case.w.start_operator().await;
    case.until_looked().await;
    case.w.heal();
    case.assert_none().await;
    assert!(case.w.writes().iter().any(|write| write.starts_with("DELETE")));
}

async fn the_reply_to_the_delete_is_lost(subject: Subject) {
    let case = subject.case(&[]).await;
    case.w.inject(Fault::new(Action::ApplyThenDrop).method("DELETE").times(1));
    case.w.declare(case.object, case.resource.clone()).await;
    case.assert_exactly_one().await;
    case.w.until_calls(1, |call| call.faulted).await;
}

async fn deleted_behind_the_operators_back(subject: Subject) {
    let case = subject.case(&[]).await;
    case.w.declare_with(case.object, json!({"spec": {"resyncPeriod": "1s", "resource": case.resource}})).await;
    let old = case.w.ready(case.object).await;
    let create = case.w.calls().into_iter().find(|call| call.write && call.path.ends_with(case.collection)).unwrap();
    case.w.cloud.call(Method::DELETE, &format!("{}/{old}", create.path), Value::Null).await;
    case.w.until(case.object, "a new ID", |found| found["status"]["id"].as_str().is_some_and(|id| id != old)).await;
    case.assert_exactly_one().await;
}

async fn restored_without_status_or_uid(subject: Subject) {
    let mut case = subject.case(&[]).await;
    case.w.declare(case.object, case.resource.clone()).await;
    let id = case.w.ready(case.object).await;
    case.w.kill_operator();
    case.w.forget_calls();
    case.restore().await;
    assert_eq!(case.w.ready(case.object).await, id);
    case.w.assert_no_writes();
    case.assert_exactly_one().await;
}

async fn restored_from_a_backup_made_in_mid_create(subject: Subject) {
    let mut case = subject.case(IMPATIENT).await;
    case.create_and_kill(Action::HangAfter).await;
    case.restore().await;
    case.assert_exactly_one().await;
}

macro_rules! for_each_subject {
    ($($case:ident),* $(,)?) => {
        for_each_subject!(@ network, "Network/it", "networks", $($case)*);
        for_each_subject!(@ floating_ip, "FloatingIP/it", "floatingips", $($case)*);
        for_each_subject!(@ image, "Image/it", "images", $($case)*);
        for_each_subject!(@ server, "Server/it", "servers", $($case)*);
    };
    (@ $module:ident, $object:literal, $collection:literal, $($case:ident)*) => {
        mod $module {
            $(#[tokio::test]
            async fn $case() {
                super::$case(super::Subject { object: $object, collection: $collection }).await;
            })*
        }
    };
}

for_each_subject!(
    the_reply_is_lost,
    the_connection_drops_and_the_effect_comes_late,
    a_500_had_no_effect,
    a_500_had_its_effect,
    the_cloud_says_to_slow_down,
    the_reply_is_garbage,
    the_call_times_out_and_lands_later,
    killed_and_the_create_never_lands,
    killed_and_the_create_lands_after_the_restart,
    killed_after_the_effect,
    deleted_while_the_create_is_in_flight,
    killed_and_deleted_before_the_create_lands,
    the_reply_to_the_delete_is_lost,
    deleted_behind_the_operators_back,
    restored_without_status_or_uid,
    restored_from_a_backup_made_in_mid_create,
);

#[tokio::test]
async fn a_lost_floating_ip_is_told_from_a_strangers_by_a_marker_that_users_never_see() {
    let mut case = Subject { object: "FloatingIP/it", collection: "floatingips" }.case(IMPATIENT).await;
    case.resource["description"] = json!("ours");
    let public = case.w.ready("Network/public").await;
    case.create_and_kill(Action::HangAfter).await;
    let ours = case.w.added("floatingips");
    let alike = json!({"floating_network_id": public, "description": "ours"});
    let stranger = case.w.cloud.plant("/networking/v2.0/floatingips", "floatingip", alike).await;
    case.w.start_operator().await;
    assert_eq!(ours, [case.w.ready(case.object).await]);
    assert_eq!(case.w.get(case.object).await["status"]["resource"]["description"], "ours");
    assert_eq!(case.w.writes(), ["POST /networking/v2.0/floatingips"]);
    case.w.delete_and_wait(case.object).await;
    assert_eq!(case.w.added("floatingips"), [stranger]);
}

#[tokio::test]
async fn a_create_is_found_again_after_the_spec_was_renamed() {
    let mut case = Subject { object: "Network/it", collection: "networks" }.case(IMPATIENT).await;
    case.create_and_kill(Action::HangAfter).await;
    case.w.declare(case.object, json!({"name": "renamed"})).await;
    case.w.start_operator().await;
    assert_eq!(case.w.resource("networks", &case.w.ready(case.object).await)["name"], "renamed");
    case.assert_exactly_one().await;
}

#[tokio::test]
async fn the_whole_example_is_restored_without_a_write() {
    let mut w = World::start().await;
    let mut objects = w.converge(&w.example()).await;
    objects.insert(0, "RouterInterface/demo-subnet".into());
    w.ready(&objects[0]).await;
    w.kill_operator();
    let mut backups = Vec::new();
    for object in &objects {
        backups.push(w.backup(object).await);
        w.lose(object).await;
    }
    w.forget_calls();
    w.start_operator().await;
    w.converge(&backups).await;
    w.assert_no_writes();
    w.drain().await;
    w.until_cloud_is_as_found().await;
}
