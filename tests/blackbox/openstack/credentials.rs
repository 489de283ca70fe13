//! Logging in, staying logged in, and mending a bad Secret.

use reqwest::Method;
use serde_json::{Value, json};

use super::{OpenStack, SECRET, World};
use crate::harness::{Cloud, text, tls_in_front_of};

impl OpenStack {
    /// A clouds.yaml whose cloud `openstack` has these `auth` fields, in the domain `Default` if it names a user.
    pub fn clouds_with(&self, auth: &Value) -> String {
        let mut auth = auth.clone();
        auth["auth_url"] = json!(self.auth_url());
        if auth.get("project_name").is_some() {
            auth["domain_name"] = json!("Default");
        }
        json!({"clouds": {"openstack": {"auth": auth}}}).to_string()
    }
}

/// The method of each login that the operator has made.
fn logins(w: &World) -> Vec<String> {
    let logins = w.calls().into_iter().filter(|call| call.method == "POST" && call.path.ends_with("/auth/tokens"));
    logins.map(|call| text(&call.body["auth"]["identity"]["methods"][0])).collect()
}

#[tokio::test]
async fn one_login_serves_every_object_and_is_renewed_once_on_a_401() {
    let w = World::start().await;
    tokio::join!(w.network("a"), w.network("b"), w.network("c"));
    assert_eq!(logins(&w), ["password"]);
    w.cloud.simulator.revoke_tokens();
    tokio::join!(w.network("d"), w.network("e"), w.network("f"));
    assert_eq!(logins(&w), ["password"; 2]);
    assert!(w.calls().iter().any(|call| call.status == Some(401)));
    assert!(w.list("Event").await.iter().all(|event| event["type"] == "Normal"));
}

#[tokio::test]
async fn a_token_logs_in() {
    let w = World::start().await;
    let (token, about) = w.cloud.log_in("demo").await;
    let clouds = w.cloud.clouds_with(&json!({"token": token, "project_id": about["project"]["id"]}));
    w.secret(SECRET, &[("clouds.yaml", &clouds)]).await;
    assert_eq!(w.resource("networks", &w.network("web").await)["project_id"], about["project"]["id"]);
    assert!(!logins(&w).contains(&"password".into()));
    assert!(!w.log().contains(&token));
}

#[tokio::test]
async fn an_application_credential_logs_in() {
    let w = World::start().await;
    let (_, about) = w.cloud.log_in("demo").await;
    let path = format!("/identity/v3/users/{}/application_credentials", text(&about["user"]["id"]));
    let made = w.cloud.call(Method::POST, &path, json!({"application_credential": {"name": "operator"}})).await;
    let made = &made["application_credential"];
    let auth = json!({"application_credential_id": made["id"], "application_credential_secret": made["secret"]});
    w.secret(SECRET, &[("clouds.yaml", &w.cloud.clouds_with(&auth))]).await;
    assert_eq!(w.resource("networks", &w.network("web").await)["project_id"], about["project"]["id"]);
    assert_eq!(logins(&w), ["application_credential"]);
}

#[tokio::test]
async fn a_file_as_people_write_it_works() {
    let w = World::start().await;
    let lines = [
        "\u{feff}common: &common",
        &format!("  auth_url: {}/v3/", w.cloud.auth_url()),
        "  domain_name: Default",
        "clouds:",
        "  openstack:",
        "    auth:",
        "      <<: *common",
        "      username: demo",
        "      password: secret",
        "      project_name: demo",
        "    regions: [RegionOne]",
        "    endpoint_type: publicURL",
        "    identity_api_version: 3",
        "    cacert: /no/such/file.pem",
        "    something_new: {a: 1}",
        "",
    ];
    w.secret(SECRET, &[("clouds.yaml", &lines.join("\r\n"))]).await;
    let id = w.network("web").await;
    assert_eq!(w.added("networks"), [id]);
}

#[tokio::test]
async fn a_bad_secret_names_its_fault_and_works_once_mended() {
    let w = World::start().await;
    let good = w.cloud.simulator.clouds_yaml();
    let wrong = w.cloud.clouds_with(&json!({"username": "demo", "password": "wrong", "project_name": "demo"}));
    let renamed = good.replace("  openstack:", "  renamed:");
    let doubling = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    let bomb = ["a0: &a0 [x]\n".to_owned()].into_iter().chain(doubling).collect::<Vec<_>>().concat() + &good;
    let faults: [(&[(&str, &str)], &str); 6] = [
        (&[("clouds.yml", &good)], "clouds.yaml"),
        (&[("clouds.yaml", "clouds:\n  openstack: [\n")], "line"),
        (&[("clouds.yaml", &renamed)], "renamed"),
        (&[("clouds.yaml", &wrong)], "401"),
        (&[("clouds.yaml", &bomb)], "alias"),
        (&[("clouds.yaml", &good), ("cacert", "not a certificate")], "CA bundle"),
    ];
    for (index, (content, cause)) in faults.into_iter().enumerate() {
        let object = format!("Network/n{index}");
        w.secret(SECRET, content).await;
        w.declare(&object, json!({})).await;
        assert_eq!(w.says(&object, cause).await["reason"], "TransientError");
        w.event(&object, cause).await;
        w.cloud.add_credentials(&w).await;
        w.ready(&object).await;
    }
}

#[tokio::test]
async fn a_private_certificate_is_refused_until_it_is_trusted_or_verification_is_off() {
    let w = World::start().await;
    let plain = w.cloud.simulator.url();
    let ((secure, certificate), (_, unrelated)) = (tls_in_front_of(plain).await, tls_in_front_of(plain).await);
    let clouds = w.cloud.simulator.clouds_yaml().replace(plain, &secure);
    let unverified = clouds.replace("  openstack:\n", "  openstack:\n    verify: false\n");

    w.secret(SECRET, &[("clouds.yaml", &clouds), ("cacert", &unrelated)]).await;
    w.declare("Network/trusted", json!({})).await;
    w.says("Network/trusted", "certificate").await;
    assert!(w.calls().is_empty());
    w.secret(SECRET, &[("clouds.yaml", &clouds), ("cacert", &certificate)]).await;
    w.ready("Network/trusted").await;

    w.secret(SECRET, &[("clouds.yaml", &clouds)]).await;
    w.declare("Network/unverified", json!({})).await;
    w.says("Network/unverified", "certificate").await;
    w.secret(SECRET, &[("clouds.yaml", &unverified)]).await;
    w.ready("Network/unverified").await;
}
