//! The Keystone kinds: what the kuttl suites cannot show of them.

mod application_credentials;
mod passwords;
mod role_assignments;

use keelson_sim::control::{Action, Fault};
use reqwest::Method;
use serde_json::{Value, json};

use super::{SECRET, World, refuse};
use crate::harness::{assert_has, items, text};

const CLAIM: &str = "keelson.dev/claim";

impl World {
    /// A world whose cloud `openstack` is the admin's. The cloud `devstack` is still the user `demo`.
    async fn of_admin(flags: &[&str]) -> Self {
        let w = Self::start_with(flags).await;
        w.secret(SECRET, &[("clouds.yaml", &w.cloud.simulator.clouds_yaml().replacen("demo", "admin", 1))]).await;
        w
    }

    /// Calls Keystone as the admin, behind the operator's back. The call has to succeed.
    async fn keystone(&self, method: Method, path: &str, body: Value) -> Value {
        let request = self.cloud.http.request(method, format!("{}/v3/{path}", self.cloud.auth_url()));
        let request = request.header("x-auth-token", self.cloud.log_in("admin").await.0).json(&body);
        request.send().await.unwrap().error_for_status().unwrap().json().await.unwrap_or_default()
    }

    async fn plant_in_keystone(&self, singular: &str, fields: Value) -> String {
        text(&self.keystone(Method::POST, &format!("{singular}s"), json!({singular: fields})).await[singular]["id"])
    }

    async fn logs_in_with(&self, method: &str, proof: Value) -> bool {
        let body = json!({"auth": {"identity": {"methods": [method], method: proof}}});
        let request = self.cloud.http.post(format!("{}/v3/auth/tokens", self.cloud.auth_url())).json(&body);
        request.send().await.unwrap().status().is_success()
    }

    async fn made(&self, object: &str, resource: Value) -> String {
        self.declare(object, resource).await;
        self.ready(object).await
    }

    /// Makes an object look as ORC leaves it. The operator must not be running.
    async fn strip_claim(&self, object: &str) {
        self.annotate(object, CLAIM, None).await;
        self.set_status(object, &json!({"lastSyncTime": null})).await;
    }

    async fn until_claimed(&self, object: &str) {
        self.until(object, "a claim", |found| found["metadata"]["annotations"][CLAIM].is_string()).await;
    }

    /// The bodies of the operator's writes.
    fn sent(&self) -> Vec<Value> {
        self.calls().into_iter().filter(|call| call.write).map(|call| call.body).collect()
    }
}

#[tokio::test]
async fn unset_fields_are_not_sent_and_no_write_follows_a_create() {
    let w = World::of_admin(&[]).await;
    for kind in ["Domain", "Group", "Role", "User"] {
        w.made(&format!("{kind}/it"), json!({})).await;
    }
    w.made("Project/it", json!({"tags": ["b", "a"]})).await;
    let service = w.made("Service/it", json!({"type": "t"})).await;
    w.made("Endpoint/it", json!({"serviceRef": "it", "interface": "admin", "url": "https://it.example.test"})).await;
    let expected = [
        json!({"domain": {"name": "it"}}),
        json!({"group": {"name": "it"}}),
        json!({"role": {"name": "it"}}),
        json!({"user": {"name": "it"}}),
        json!({"project": {"name": "it", "tags": ["b", "a"]}}),
        json!({"service": {"name": "it", "type": "t", "enabled": true}}),
        json!({"endpoint": {"service_id": service, "interface": "admin", "url": "https://it.example.test"}}),
    ];
    assert_eq!(w.sent(), expected);

    w.forget_calls();
    w.made("Project/it", json!({"tags": ["c", "a"], "enabled": false})).await;
    assert_eq!(w.sent(), [json!({"project": {"tags": ["a", "c"], "enabled": false}})]);
}

#[tokio::test]
async fn a_domain_is_deleted_only_once_its_user_has_disabled_it() {
    let w = World::of_admin(&[]).await;
    let path = format!("domains/{}", w.made("Domain/it", json!({})).await);
    w.delete("Domain/it").await;
    assert_eq!(w.says("Domain/it", "disable it first").await["reason"], "TransientError");
    assert!(w.calls().iter().all(|call| call.method != "PATCH"));
    w.keystone(Method::PATCH, &path, json!({"domain": {"enabled": false}})).await;
    w.gone("Domain/it").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn a_rename_to_a_taken_name_is_final_until_the_spec_changes() {
    let w = World::of_admin(&[]).await;
    for kind in ["Domain", "Project", "Group", "Role", "User"] {
        let object = format!("{kind}/it");
        w.plant_in_keystone(&kind.to_lowercase(), json!({"name": "taken"})).await;
        w.made(&object, json!({})).await;
        w.declare(&object, json!({"name": "Taken"})).await;
        let failure = w.says(&object, "invalid configuration updating resource: ").await;
        assert_eq!([&failure["status"], &failure["reason"]], ["False", "InvalidConfiguration"], "{kind}");
        assert_has(&text(&failure["message"]), "Taken");
        w.made(&object, json!({"name": "free"})).await;
    }
    assert!(w.calls().iter().any(|call| call.path.contains("/projects/") && call.status == Some(500)));

    w.inject(refuse(500).method("PATCH"));
    w.declare("Project/it", json!({"name": "also-free"})).await;
    assert_eq!(w.says("Project/it", "500").await["reason"], "TransientError");
}

#[tokio::test]
async fn a_name_that_keystone_strips_still_converges() {
    let w = World::of_admin(&[]).await;
    for (kind, stored) in [("Domain", "x"), ("Project", "x"), ("Group", "x"), ("User", "x"), ("Role", " x ")] {
        let id = w.made(&format!("{kind}/it"), json!({"name": " x "})).await;
        assert_eq!(w.resource(&format!("{}s", kind.to_lowercase()), &id)["name"], stored);
    }
    assert_eq!(w.writes().len(), 5);
}

#[tokio::test]
async fn the_domain_is_part_of_the_adoption_key_only_when_it_is_given() {
    let w = World::of_admin(&["--adopt-by-name"]).await;
    let elsewhere = w.plant_in_keystone("domain", json!({"name": "elsewhere"})).await;
    assert_eq!(w.made("Domain/elsewhere", json!({})).await, elsewhere);
    let own = w.made("Domain/own", json!({})).await;
    for kind in ["Project", "Group", "User", "Role"] {
        let singular = kind.to_lowercase();
        let planted = w.plant_in_keystone(&singular, json!({"name": "x", "domain_id": elsewhere})).await;
        // Keystone lists only global roles unless it is given a domain.
        let adopted = w.made(&format!("{kind}/anywhere"), json!({"name": "x"})).await == planted;
        assert_eq!(adopted, kind != "Role", "{kind}");
        w.plant_in_keystone(&singular, json!({"name": "y", "domain_id": elsewhere})).await;
        let created = w.made(&format!("{kind}/own"), json!({"name": "y", "domainRef": "own"})).await;
        assert_eq!(w.resource(&format!("{singular}s"), &created)["domain_id"], own);
    }
}

#[tokio::test]
async fn tags_type_interface_and_url_are_parts_of_adoption_keys() {
    let w = World::of_admin(&["--adopt-by-name"]).await;
    let domain = w.plant_in_keystone("domain", json!({"name": "elsewhere"})).await;
    w.plant_in_keystone("project", json!({"name": "it", "domain_id": domain})).await;
    let project = w.plant_in_keystone("project", json!({"name": "it", "tags": ["a"]})).await;
    assert_eq!(w.made("Project/it", json!({"tags": ["a"]})).await, project);

    w.plant_in_keystone("service", json!({"name": "it", "type": "other"})).await;
    let service = w.plant_in_keystone("service", json!({"name": "it", "type": "t", "description": ""})).await;
    w.import("Service/seen", json!({"id": service})).await;
    w.ready("Service/seen").await;
    assert_eq!(w.get("Service/seen").await["status"]["resource"]["description"], "");
    assert_eq!(w.made("Service/it", json!({"type": "t"})).await, service);

    let mut last = String::new();
    for (interface, url) in [("admin", "a:1"), ("public", "a:2"), ("public", "a:1")] {
        let fields = json!({"service_id": service, "interface": interface, "url": url, "enabled": false});
        last = w.plant_in_keystone("endpoint", fields).await;
    }
    assert_eq!(w.made("Endpoint/it", json!({"serviceRef": "it", "interface": "public", "url": "a:1"})).await, last);
    assert_eq!(w.sent(), [json!({"service": {"description": null}})]);
}

#[tokio::test]
async fn a_seeded_user_is_neither_taken_nor_deleted_by_a_namesake() {
    let w = World::of_admin(&[]).await;
    w.secret("password", &[("password", "not-the-real-one")]).await;
    w.declare("User/demo", json!({"passwordRef": "password"})).await;
    w.says("User/demo", "keelson.dev/adopt").await;
    w.delete_and_wait("User/demo").await;
    w.assert_no_writes();
}

#[tokio::test]
async fn lost_replies_leave_one_of_each() {
    let w = World::of_admin(&[]).await;
    w.import("User/admin", json!({"filter": {"name": "admin"}})).await;
    w.secret("credential", &[("value", "a-long-secret")]).await;
    for (kind, collection, resource) in [
        ("Group", "groups", json!({})),
        ("Role", "roles", json!({})),
        ("User", "users", json!({})),
        ("Service", "services", json!({"type": "t"})),
        ("Endpoint", "endpoints", json!({"serviceRef": "it", "interface": "public", "url": "a:1"})),
        ("ApplicationCredential", "application_credentials", json!({"userRef": "admin", "secretRef": "credential"})),
    ] {
        w.inject(Fault::new(Action::ApplyThenDrop).writes().times(1));
        let id = w.made(&format!("{kind}/it"), resource).await;
        assert_eq!(w.added(collection), [id]);
    }
    assert_eq!(w.calls().iter().filter(|call| call.write && call.faulted).count(), 6);
    // The catalog now has an endpoint without a region, which must not keep the operator from logging in.
    w.cloud.simulator.revoke_tokens();
    w.made("Group/after", json!({})).await;
    assert!(items(&w.cloud.log_in("demo").await.1["catalog"]).iter().any(|service| service["type"] == "t"));
}
