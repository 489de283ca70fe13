//! Image content: only the right bytes become an image.

use keelson_sim::control::{Action, Fault};
use serde_json::{Value, json};

use super::World;
use super::fixtures::image_from;
use crate::harness::condition;

const MIB: u64 = 1 << 20;

/// With a hash, the operator streams the content itself and does not leave the download to Glance.
fn hashed(url: &str, sha256: &str) -> Value {
    image_from(&json!({"url": url, "hash": {"algorithm": "sha256", "value": sha256}}))
}

async fn assert_refused(w: &World, cause: &str) {
    w.says("Image/disk", cause).await;
    w.event("Image/disk", cause).await;
    assert_eq!(condition(&w.get("Image/disk").await, "Available")["status"], "False");
    let [id] = &w.added("images")[..] else { panic!("not exactly one image") };
    assert_ne!(w.resource("images", id)["status"], "active");
    w.delete_and_wait("Image/disk").await;
    w.until_cloud_is_as_found().await;
}

async fn assert_whole(w: &World) {
    let id = w.ready("Image/disk").await;
    assert_eq!(w.resource("images", &id)["size"], MIB);
    assert_eq!(w.added("images"), [id]);
}

#[tokio::test]
async fn content_with_the_right_hash_is_stored() {
    let w = World::start().await;
    w.declare("Image/disk", hashed(&w.cloud.image.url, &w.cloud.image.sha256)).await;
    assert_whole(&w).await;
}

#[tokio::test]
async fn content_with_the_wrong_hash_is_refused() {
    let w = World::start().await;
    w.declare("Image/disk", hashed(&w.cloud.image.url, &"0".repeat(64))).await;
    assert_refused(&w, &w.cloud.image.sha256).await;
}

#[tokio::test]
async fn gzipped_content_is_stored_unpacked() {
    let w = World::start().await;
    let url = format!("{}.gz", w.cloud.image.url);
    w.declare("Image/disk", image_from(&json!({"url": url, "decompress": "gz"}))).await;
    assert_whole(&w).await;
}

#[tokio::test]
async fn content_that_is_not_gzip_is_refused() {
    let w = World::start().await;
    w.declare("Image/disk", image_from(&json!({"url": w.cloud.image.url, "decompress": "gz"}))).await;
    assert_refused(&w, "gz").await;
}

#[tokio::test]
async fn an_error_page_never_becomes_the_image() {
    let w = World::start().await;
    w.declare("Image/disk", hashed(&format!("{}.missing", w.cloud.image.url), &w.cloud.image.sha256)).await;
    assert_refused(&w, "404").await;
    assert!(!w.writes().iter().any(|write| write.ends_with("/file")));
}

#[tokio::test]
async fn an_upload_cut_by_a_crash_is_done_again() {
    let mut w = World::start().await;
    w.inject(Fault::new(Action::HangBefore).path("/file$").times(1));
    w.declare("Image/disk", hashed(&w.cloud.image.url, &w.cloud.image.sha256)).await;
    w.until_hung().await;
    w.kill_operator();
    w.start_operator().await;
    assert_whole(&w).await;
}

#[tokio::test]
async fn a_hung_upload_does_not_hold_up_deletion() {
    let w = World::start_with(&["--request-timeout", "1h"]).await;
    w.inject(Fault::new(Action::HangBefore).path("/file$"));
    w.declare("Image/disk", hashed(&w.cloud.image.url, &w.cloud.image.sha256)).await;
    w.until_hung().await;
    w.delete_and_wait("Image/disk").await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn content_past_the_size_limit_is_refused_before_it_is_sent_or_as_it_unpacks() {
    let w = World::start_with(&["--max-image-size", "512Ki"]).await;
    w.declare("Image/disk", hashed(&w.cloud.image.url, &w.cloud.image.sha256)).await;
    assert_refused(&w, "over the limit of 524288 bytes").await;
    assert!(!w.writes().iter().any(|write| write.ends_with("/file")));
    let url = format!("{}.gz", w.cloud.image.url);
    w.declare("Image/disk", image_from(&json!({"url": url, "decompress": "gz"}))).await;
    assert_refused(&w, "over the limit of 524288 bytes").await;
}
