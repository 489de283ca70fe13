//! An ApplicationCredential belongs to one user, and takes its secret from a Secret.

use serde_json::{Value, json};

use super::{World, refuse};
use crate::harness::condition;

const CREDENTIAL: &str = "ApplicationCredential/it";
const VALUE: &str = "value-7c1e9a3b";

impl World {
    /// A world with the User `demo` and the Secret `credential`.
    async fn with_demo() -> Self {
        let w = Self::of_admin(&[]).await;
        w.import("User/demo", json!({"filter": {"name": "demo"}})).await;
        w.secret("credential", &[("value", &format!("{VALUE}\n"))]).await;
        w
    }

    /// Declares a credential of `demo`, with the login of `cloud`.
    async fn declare_credential(&self, object: &str, cloud: &str, mut resource: Value) {
        (resource["userRef"], resource["secretRef"]) = (json!("demo"), json!("credential"));
        let spec = json!({"cloudCredentialsRef": {"cloudName": cloud}, "resource": resource});
        self.declare_with(object, json!({"spec": spec})).await;
    }
}

#[tokio::test]
async fn the_given_secret_logs_in_and_is_never_shown_or_written_back() {
    let w = World::with_demo().await;
    let secret = w.get("Secret/credential").await;
    let rule = json!({"serviceRef": "compute", "method": "GET", "path": "/**"});
    w.declare_credential(CREDENTIAL, "devstack", json!({"roleRefs": ["member"], "accessRules": [rule]})).await;
    w.says(CREDENTIAL, "Waiting for Role/member to be created\nWaiting for Service/compute to be created").await;
    w.import("Role/member", json!({"filter": {"name": "member"}})).await;
    w.import("Service/compute", json!({"filter": {"name": "nova"}})).await;
    let id = w.ready(CREDENTIAL).await;

    assert!(w.logs_in_with("application_credential", json!({"id": id, "secret": VALUE})).await);
    let sent = w.sent()[0]["application_credential"].take();
    assert_eq!(sent["roles"], json!([{"id": w.ready("Role/member").await}]));
    assert_eq!(sent["access_rules"], json!([{"service": "compute", "method": "GET", "path": "/**"}]));
    assert_eq!(w.get("Secret/credential").await, secret);
    let shown = [w.get(CREDENTIAL).await.to_string(), json!(w.list("Event").await).to_string(), w.log()].concat();
    assert!(!shown.contains(VALUE), "{shown}");
    w.delete("Service/compute").await;
    w.says("Service/compute", "Waiting for finalizer openstack.k-orc.cloud/applicationcredential").await;
}

#[tokio::test]
async fn what_keystone_would_refuse_says_why() {
    let w = World::with_demo().await;
    w.declare_credential(CREDENTIAL, "openstack", json!({})).await;
    assert_eq!(w.says(CREDENTIAL, "create_application_credential").await["reason"], "TransientError");
    w.until_calls(2, |call| call.status == Some(403)).await;

    w.declare_credential("ApplicationCredential/partial", "devstack", json!({"accessRules": [{"path": "/"}]})).await;
    let failure = w.says("ApplicationCredential/partial", "accessRules[0] needs all of").await;
    assert_eq!(failure["reason"], "InvalidConfiguration");
    assert!(w.added("application_credentials").is_empty());
}

#[tokio::test]
async fn another_users_is_read_by_id_and_deletion_needs_no_available_user() {
    let w = World::with_demo().await;
    w.declare_credential(CREDENTIAL, "devstack", json!({})).await;
    let id = w.ready(CREDENTIAL).await;
    w.import("ApplicationCredential/seen", json!({"id": id})).await;
    assert_eq!(w.ready("ApplicationCredential/seen").await, id);

    w.inject(refuse(503).path("/users/[^/]+$"));
    w.patch("User/demo", json!({"spec": {"resyncPeriod": "1h"}})).await;
    w.until("User/demo", "a failed read", |user| condition(user, "Available")["status"] == "Unknown").await;
    w.delete_and_wait(CREDENTIAL).await;
    w.until_cloud_is_as_found().await;
}
