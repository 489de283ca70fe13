//! The address guard, on loopback. Which addresses it refuses by default is tested in `keelson-http`.

use serde_json::json;

use super::fixtures::image_from;
use super::{SECRET, World};

const DENY_LOOPBACK: [&str; 2] = ["--deny-address", "127.0.0.0/8,::1"];

#[tokio::test]
async fn a_denied_cloud_gets_no_call_until_it_is_allowed() {
    let mut w = World::start_with(&DENY_LOOPBACK).await;
    w.declare("Network/web", json!({})).await;
    w.says("Network/web", "127.0.0.1 is in a range that the operator denies; the flag --allow-address").await;
    assert!(w.calls().is_empty());
    w.stop_operator().await;
    w.flags.extend(["--allow-address".into(), "127.0.0.1".into()]);
    w.start_operator().await;
    w.ready("Network/web").await;
}

#[tokio::test]
async fn overrides_and_downloads_are_guarded_too() {
    let w = World::start_with(&["--deny-address", "127.0.0.2"]).await;
    let denied = |url: &str| url.replace("127.0.0.1", "127.0.0.2");
    let auth =
        json!({"auth_url": w.cloud.auth_url(), "username": "demo", "password": "secret", "project_name": "demo"});
    let cloud = json!({"auth": auth, "network_endpoint_override": denied(w.cloud.simulator.url())});
    w.secret(SECRET, &[("clouds.yaml", &json!({"clouds": {"openstack": cloud}}).to_string())]).await;
    w.declare("Network/web", json!({})).await;
    w.declare("Image/disk", image_from(&json!({"url": denied(&w.cloud.image.url), "decompress": "gz"}))).await;
    for object in ["Network/web", "Image/disk"] {
        w.says(object, "refused, since 127.0.0.2 is in a range").await;
    }
}
