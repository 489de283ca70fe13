//! Names that look like ours, and are not.

use keelson_sim::pcd::{Pcd, Settings};
use serde_json::{Value, json};

use super::{SECRET, World, apply_example, is_region, until_ready};
use crate::harness::{Cloud, items};

#[tokio::test]
async fn a_namesake_in_another_region_is_left_alone() {
    const BLUEPRINT: &str = "ClusterBlueprint/region";
    let mut w = World::start().await;
    let elsewhere = Pcd::start(Settings::instant()).await.unwrap();
    w.secret("elsewhere", &[("clouds.yaml", &elsewhere.clouds_yaml())]).await;
    let theirs = json!({
        "cloudCredentialsRef": {"secretName": "elsewhere"}, "resource": {"name": "region", "vmStorage": "/theirs"},
    });
    w.declare_with("ClusterBlueprint/theirs", json!({"spec": theirs})).await;
    w.ready("ClusterBlueprint/theirs").await;
    w.delete_and_wait("ClusterBlueprint/theirs").await;
    w.declare(BLUEPRINT, json!({"vmStorage": "/ours"})).await;
    w.ready(BLUEPRINT).await;

    w.secret(SECRET, &[("clouds.yaml", &elsewhere.clouds_yaml())]).await;
    w.patch(BLUEPRINT, json!({"spec": {"resyncPeriod": "1s"}})).await;
    w.says(BLUEPRINT, "the credentials now reach").await;
    w.cloud.add_credentials(&w).await;
    assert_eq!(w.ready(BLUEPRINT).await, "region");

    w.secret(SECRET, &[("clouds.yaml", &elsewhere.clouds_yaml())]).await;
    w.says(BLUEPRINT, "the credentials now reach").await;
    w.stop_operator().await;
    w.annotate(BLUEPRINT, "keelson.dev/claim", None).await;
    w.start_operator().await;
    w.says(BLUEPRINT, "keelson.dev/adopt: region").await;
    assert_eq!(elsewhere.state()["blueprints"][0]["vmStorage"], "/theirs");
}

#[tokio::test]
async fn an_image_takes_with_it_only_the_service_projects_volume() {
    let w = World::start().await;
    until_ready(&w, &apply_example(&w, |it| is_region(it) || it["kind"] == "Image").await).await;
    assert!(!w.writes().iter().any(|call| call.contains(" /image/")), "the public Glance was written to");
    let name = format!("image-{}", w.ready("Image/demo").await);
    let clouds = w.cloud.simulator.clouds_yaml().replace("project_name: service", "project_name: admin");
    w.secret("tenant", &[("clouds.yaml", &clouds)]).await;
    let spec = json!({"cloudCredentialsRef": {"secretName": "tenant"}, "resource": {"name": name, "size": 1}});
    w.declare_with("Volume/namesake", json!({"spec": spec})).await;
    let namesake = w.ready("Volume/namesake").await;
    let named = |state: Value| items(&state["volumes"]).iter().filter(|it| it["name"] == name).count();
    assert_eq!(named(w.cloud.simulator.state()), 2);

    w.delete_and_wait("Image/demo").await;
    assert_eq!(w.added("volumes"), [namesake]);
}
