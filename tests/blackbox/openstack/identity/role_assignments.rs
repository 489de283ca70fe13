//! A RoleAssignment has no ID, and owns only what it granted.

use keelson_sim::control::{Action, Fault};
use reqwest::Method;
use serde_json::{Value, json};

use super::{World, refuse};
use crate::harness::condition;

const GRANT: &str = "RoleAssignment/it";

fn ends() -> Value {
    json!({"roleRef": "it", "userRef": "it", "projectRef": "it"})
}

impl World {
    /// Makes a role, a user and a project. Returns the path that joins them.
    async fn make_ends(&self) -> String {
        let made = async |object| self.made(object, json!({})).await;
        let (project, user, role) = tokio::join!(made("Project/it"), made("User/it"), made("Role/it"));
        self.forget_calls();
        format!("projects/{project}/users/{user}/roles/{role}")
    }

    /// Returns the object once it is Available with nothing left to do.
    async fn assigned(&self, object: &str) -> Value {
        let settled = |found: &Value| condition(found, "Progressing")["reason"] == "Success";
        self.until(object, "success", settled).await
    }
}

#[tokio::test]
async fn each_pair_of_ends_is_one_put_and_one_delete() {
    let w = World::of_admin(&[]).await;
    w.make_ends().await;
    w.made("Group/it", json!({})).await;
    w.made("Domain/it", json!({})).await;
    let role = w.ready("Role/it").await;
    for (scope, actor) in [("Project", "User"), ("Project", "Group"), ("Domain", "User"), ("Domain", "Group")] {
        let (scope_id, actor_id) = (w.ready(&format!("{scope}/it")).await, w.ready(&format!("{actor}/it")).await);
        let (scope, actor) = (scope.to_lowercase(), actor.to_lowercase());
        w.forget_calls();
        w.inject(Fault::new(Action::ApplyThenDrop).method("PUT").times(1));
        w.declare(GRANT, json!({"roleRef": "it", format!("{scope}Ref"): "it", format!("{actor}Ref"): "it"})).await;
        let status = w.assigned(GRANT).await["status"].take();
        let ids = json!({"roleID": role, format!("{scope}ID"): scope_id, format!("{actor}ID"): actor_id});
        assert_eq!((&status["resource"], status.get("id")), (&ids, None));
        w.delete_and_wait(GRANT).await;
        let path = format!("/identity/v3/{scope}s/{scope_id}/{actor}s/{actor_id}/roles/{role}");
        assert_eq!(w.writes(), [format!("PUT {path}"), format!("DELETE {path}")]);
    }
    assert!(w.added("role_assignments").is_empty());
}

#[tokio::test]
async fn one_found_in_place_is_revoked_only_if_it_was_adopted() {
    for (flags, annotated, stays) in [(&[][..], false, true), (&[], true, false), (&["--adopt-by-name"], false, false)]
    {
        let w = World::of_admin(flags).await;
        let path = w.make_ends().await;
        w.keystone(Method::PUT, &path, Value::Null).await;
        let annotations = if annotated { json!({"keelson.dev/adopt": path}) } else { json!({}) };
        w.declare_with(GRANT, json!({"metadata": {"annotations": annotations}, "spec": {"resource": ends()}})).await;
        w.assigned(GRANT).await;
        w.assert_no_writes();
        w.delete_and_wait(GRANT).await;
        assert_eq!(w.added("role_assignments").contains(&path), stays, "{flags:?} {annotated}");
    }
}

#[tokio::test]
async fn a_revoked_one_is_assigned_again_unless_it_was_imported() {
    let w = World::of_admin(&[]).await;
    let path = w.make_ends().await;
    w.declare(GRANT, ends()).await;
    w.import("RoleAssignment/seen", json!({"filter": {"userRef": "it"}})).await;
    let ids = w.assigned("RoleAssignment/seen").await["status"]["resource"].take();
    w.assigned(GRANT).await;

    // A failed read is not an absence, and loses no identity.
    w.inject(refuse(503).path("/role_assignments$"));
    w.patch("RoleAssignment/seen", json!({"spec": {"resyncPeriod": "1h"}})).await;
    w.says("RoleAssignment/seen", "503").await;
    w.keystone(Method::DELETE, &path, Value::Null).await;
    w.heal();
    let gone = w.says("RoleAssignment/seen", "deleted").await;
    assert_eq!(gone["message"], "role assignment has been deleted from OpenStack");
    assert_eq!(gone["reason"], "UnrecoverableError");
    assert_eq!(w.get("RoleAssignment/seen").await["status"]["resource"], ids);

    w.patch(GRANT, json!({"spec": {"resyncPeriod": "1h"}})).await;
    w.until_calls(2, |call| call.method == "PUT" && call.status == Some(204)).await;
    assert_eq!(w.added("role_assignments"), [path]);
}

#[tokio::test]
async fn one_taken_over_from_orc_is_known_by_its_status() {
    let mut w = World::of_admin(&[]).await;
    let path = w.make_ends().await;
    w.declare(GRANT, ends()).await;
    w.assigned(GRANT).await;
    w.stop_operator().await;
    w.strip_claim(GRANT).await;
    w.forget_calls();
    w.start_operator().await;
    w.until_claimed(GRANT).await;
    w.delete_and_wait(GRANT).await;
    assert_eq!(w.writes(), [format!("DELETE /identity/v3/{path}")]);
}

#[tokio::test]
async fn a_filter_waits_in_order_guards_nothing_and_cannot_contradict_itself() {
    let w = World::of_admin(&[]).await;
    let filter = json!({"domainRef": "it", "groupRef": "it", "userRef": "it", "roleRef": "it"});
    w.import(GRANT, json!({"filter": filter})).await;
    let kinds = ["Role", "User", "Group", "Domain"];
    w.says(GRANT, &kinds.map(|kind| format!("Waiting for {kind}/it to be created")).join("\n")).await;
    for kind in kinds {
        w.declare(&format!("{kind}/it"), json!({})).await;
    }
    assert_eq!(w.says(GRANT, "both userRef and groupRef").await["reason"], "InvalidConfiguration");
    w.delete_and_wait("Role/it").await;
}
