//! The flags and the optional keys of the Secret.

use keelson_sim::oxide::TOKEN;
use serde_json::json;

use super::{CLUSTER, MACHINE, POLL, SECRET, World, cluster, cluster_was_read, machine, ready_says, until_true};
use crate::harness::{Namespace, tls_in_front_of};

#[tokio::test]
async fn the_watch_filter_leaves_other_objects_alone() {
    let w = World::start_with(&[POLL, "--watch-filter=blue"]).await;
    let labelled = |value: &str| json!({"metadata": {"labels": {"cluster.x-k8s.io/watch-filter": value}}});
    machine(&w, MACHINE, labelled("green")).await;
    cluster(&w, labelled("blue")).await;
    until_true(&w, CLUSTER, "Ready").await;
    cluster_was_read(&w).await;
    assert_eq!((w.get(MACHINE).await.get("status"), w.added("instances").len()), (None, 0));
    w.patch(MACHINE, labelled("blue")).await;
    until_true(&w, MACHINE, "Ready").await;
}

#[tokio::test]
async fn a_flag_opens_a_secret_in_another_namespace() {
    let other = Namespace::create(json!({})).await;
    let w = World::start_with(&["--allow-cross-namespace-secrets", "--namespace", &other.name]).await;
    // The keys of CAPOx's earlier releases.
    other.secret(SECRET, &[("host", w.cloud.0.url()), ("token", TOKEN)]).await;
    cluster(&w, json!({"spec": {"credentialsRef": {"namespace": other.name}}})).await;
    until_true(&w, CLUSTER, "Ready").await;
}

#[tokio::test]
async fn a_private_certificate_is_refused_until_the_secret_trusts_it() {
    let w = World::start().await;
    let (url, certificate) = tls_in_front_of(w.cloud.0.url()).await;
    let keys = [("oxide-host", url.trim_start_matches("https://")), ("oxide-token", TOKEN)];
    w.secret(SECRET, &keys).await;
    cluster(&w, json!({})).await;
    ready_says(&w, CLUSTER, "certificate").await;
    assert!(w.calls().is_empty());
    w.secret(SECRET, &[keys[0], keys[1], ("oxide-ca-cert", &certificate)]).await;
    until_true(&w, CLUSTER, "Ready").await;
    assert!(!w.log().contains(TOKEN));
}

#[tokio::test]
async fn metrics_count_a_ready_cluster_as_settled_and_leave_out_cluster_apis_objects() {
    let w = World::start_with(World::METRICS).await;
    cluster(&w, json!({})).await;
    let settled = r#"kind="OxideCluster",state="settled"} 1"#;
    assert!(!w.metrics_with(settled).await.contains(r#"kind="Cluster""#));
}
