//! Leases, probes and metrics.

use k8s_openapi::api::authentication::v1::TokenRequest;
use k8s_openapi::api::core::v1::ServiceAccount;
use k8s_openapi::api::rbac::v1::ClusterRoleBinding;
use keelson_sandbox::Operator;
use keelson_sim::control::{Action, Fault};
use kube::Api;
use kube::api::{ObjectMeta, PostParams};
use rustix::process::Signal;
use serde_json::json;

use super::World;
use crate::harness::{assert_has, eventually, text};

const ORC_LEASE: &str = "Lease/f35396c5.k-orc.cloud";

/// Returns the rest of the line.
pub async fn logs(operator: &Operator, part: &str) -> String {
    eventually(&format!("the log to have {part:?}"), async || {
        let log = std::fs::read_to_string(operator.log()).unwrap();
        log.lines().find_map(|line| Some(line.split_once(part)?.1.to_owned())).ok_or_else(|| operator.tail())
    })
    .await
}

async fn candidate(w: &World, lease_duration: &str) -> Operator {
    let flags =
        ["--leader-elect", "--leader-elect-namespace", &w.name, "--leader-elect-lease-duration", lease_duration];
    w.another_operator(&flags).await
}

async fn without_operator() -> World {
    let mut w = World::start().await;
    w.stop_operator().await;
    w
}

#[tokio::test]
async fn a_standby_does_nothing_until_the_leader_resigns() {
    let w = without_operator().await;
    // Longer than the test's patience, so only a release can hand the Lease over.
    let leader = candidate(&w, "10m").await;
    logs(&leader, "became the leader").await;
    w.network("first").await;
    leader.stop().await.unwrap();
    assert_eq!(w.get("Lease/keelson").await["spec"].get("holderIdentity"), None);

    let successor = candidate(&w, "10m").await;
    w.network("second").await;
    let standby = candidate(&w, "10m").await;
    logs(&standby, "standing by").await;
    w.network("third").await;
    assert!(!std::fs::read_to_string(standby.log()).unwrap().contains("cloud call"));
    drop(successor);
}

#[tokio::test]
async fn a_standby_finishes_the_create_that_a_killed_leader_began() {
    let w = without_operator().await;
    let leader = candidate(&w, "15s").await;
    logs(&leader, "became the leader").await;
    w.inject(Fault::new(Action::HangAfter).method("POST").path("/networks$").times(1));
    w.declare("Network/web", json!({})).await;
    w.until_hung().await;
    let standby = candidate(&w, "10m").await;
    logs(&standby, "standing by").await;
    drop(leader);
    let id = w.ready("Network/web").await;
    assert_eq!((w.writes().len(), w.added("networks")), (1, vec![id]));
}

#[tokio::test]
async fn sigterm_finishes_a_create_in_flight_before_it_releases_the_lease() {
    let w = without_operator().await;
    let mut leader = candidate(&w, "10m").await;
    w.inject(Fault::new(Action::HangAfter).method("POST").path("/networks$").times(1));
    w.declare("Network/web", json!({})).await;
    w.until_hung().await;
    leader.signal(Signal::TERM).unwrap();
    logs(&leader, "stopping").await;
    assert!(w.get("Lease/keelson").await["spec"]["holderIdentity"].is_string());
    w.heal();
    let exit = eventually("the leader to exit", async || leader.check().err().ok_or("it runs".into())).await;
    assert_has(&exit.to_string(), "exit status: 0");
    assert_eq!([text(&w.get("Network/web").await["status"]["id"])], w.added("networks")[..]);
    assert_eq!(w.get("Lease/keelson").await["spec"].get("holderIdentity"), None);
}

#[tokio::test]
async fn a_leader_frozen_past_its_lease_wakes_to_write_nothing_and_exits() {
    let w = without_operator().await;
    let mut frozen = candidate(&w, "15s").await;
    logs(&frozen, "became the leader").await;
    frozen.signal(Signal::STOP).unwrap();
    w.declare("Network/web", json!({})).await;

    let _successor = candidate(&w, "10m").await;
    let id = w.ready("Network/web").await;
    frozen.signal(Signal::CONT).unwrap();
    let exit = eventually("the old leader to exit", async || frozen.check().err().ok_or("it runs".into())).await;
    assert_has(&exit.to_string(), "exit status: 1");
    logs(&frozen, "lost the Lease keelson").await;
    assert_eq!((w.writes().len(), w.added("networks")), (1, vec![id]));
}

#[tokio::test]
async fn orcs_lease_is_awaited_and_then_held() {
    let w = without_operator().await;
    let lease = |spec| json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": "f35396c5.k-orc.cloud"}, "spec": spec});
    w.apply(&lease(json!({"holderIdentity": "orc", "leaseDurationSeconds": 3600}))).await;
    w.declare("Network/web", json!({})).await;
    let operator = w.another_operator(&["--orc-lease-namespace", &w.name]).await;
    logs(&operator, "standing by").await;
    assert!(w.calls().is_empty());

    // This is how ORC leaves its Lease when it stops.
    w.apply(&lease(json!({"holderIdentity": "", "leaseDurationSeconds": 1}))).await;
    w.ready("Network/web").await;
    assert_has(&logs(&operator, "became the leader").await, &text(&w.get(ORC_LEASE).await["spec"]["holderIdentity"]));
}

#[tokio::test]
async fn probes_answer_anyone_and_metrics_only_whom_kubernetes_allows() {
    let w = without_operator().await;
    let operator =
        w.another_operator(&["-health-probe-bind-address=127.0.0.1:0", "-metrics-bind-address=127.0.0.1:0"]).await;
    let (probes, metrics) = (logs(&operator, "serving probes on ").await, logs(&operator, "serving metrics on ").await);
    w.network("web").await;
    let http = reqwest::Client::builder().no_proxy().tls_danger_accept_invalid_certs(true).build().unwrap();
    for path in ["healthz", "readyz"] {
        assert_eq!(http.get(format!("http://{probes}/{path}")).send().await.unwrap().status(), 200);
    }

    let (accounts, post) = (Api::<ServiceAccount>::namespaced(w.client.clone(), &w.name), PostParams::default());
    let metadata = ObjectMeta { name: Some("scraper".into()), ..ObjectMeta::default() };
    accounts.create(&post, &ServiceAccount { metadata, ..ServiceAccount::default() }).await.unwrap();
    let token =
        accounts.create_token_request("scraper", &post, &TokenRequest::default()).await.unwrap().status.unwrap().token;
    let scrape =
        async |token: &str| http.get(format!("https://{metrics}/metrics")).bearer_auth(token).send().await.unwrap();
    assert_eq!(scrape("made-up").await.status(), 401);
    assert_eq!(scrape(&token).await.status(), 403);

    let binding: ClusterRoleBinding = serde_json::from_value(json!({
        "metadata": {"name": w.name},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "system:monitoring"},
        "subjects": [{"kind": "ServiceAccount", "namespace": w.name, "name": "scraper"}],
    }))
    .unwrap();
    Api::all(w.client.clone()).create(&post, &binding).await.unwrap();
    let lines = [
        r#"keelson_objects{group="openstack.k-orc.cloud",kind="Network",state="settled"} 1"#,
        r#"keelson_time_to_available_seconds_count{group="openstack.k-orc.cloud",kind="Network"} 1"#,
        r#"keelson_cloud_calls_total{service="network",status="201"} 1"#,
        r#"keelson_cloud_call_duration_seconds_count{service="identity"} 1"#,
        "keelson_leader 1",
    ];
    eventually("the metrics to count the Network", async || {
        let body = scrape(&token).await.text().await.unwrap();
        lines.iter().all(|line| body.lines().any(|found| found == *line)).then_some(()).ok_or(body)
    })
    .await;
}
