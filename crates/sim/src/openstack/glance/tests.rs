//! The expected answers are those of a real Glance.

use serde_json::{Value, json};

use crate::openstack::Fields;
use crate::openstack::nova::tests::{Bench, status};

fn create(bench: &Bench, name: &str, format: &str) -> String {
    let image = json!({"name": name, "disk_format": format, "container_format": "bare"});
    bench.call("POST v2/images", &image).unwrap().body.text("id").into()
}

fn upload(bench: &Bench, id: &str, size: usize) -> u16 {
    let mut request = Bench::request(&format!("PUT v2/images/{id}/file"), &Value::Null);
    request.headers.insert("content-type", "application/octet-stream".parse().unwrap());
    request.headers.insert("x-openstack-image-size", (1 << 20).into());
    request.body = vec![0; size].into();
    status(bench.send(&request))
}

#[test]
fn a_short_upload_can_be_repeated_and_one_of_another_format_cannot() {
    let bench = Bench::new();
    let (raw, qcow2) = (create(&bench, "raw", "raw"), create(&bench, "qcow2", "qcow2"));
    assert_eq!([1, 1 << 20, 1 << 20].map(|size| upload(&bench, &raw, size)), [400, 204, 409]);
    assert_eq!([1 << 20; 2].map(|size| upload(&bench, &qcow2, size)), [415, 500]);
    bench.settle();
    assert_eq!(bench.get(&format!("v2/images/{raw}"))["checksum"], "b6d81b360a5672d80c27430f39153e2c");
    assert_eq!(bench.get(&format!("v2/images/{qcow2}"))["status"], "queued");
}

#[test]
fn the_id_of_a_deleted_image_stays_taken() {
    let bench = Bench::new();
    let id = create(&bench, "gone", "raw");
    assert_eq!(status(bench.call(&format!("DELETE v2/images/{id}"), &Value::Null)), 204);
    assert_eq!(status(bench.call("POST v2/images", &json!({"id": id}))), 409);
}

#[test]
fn a_colon_in_a_name_filter_ends_an_operator() {
    let bench = Bench::new();
    let id = create(&bench, "debian:12", "raw");
    assert_eq!(status(bench.call("GET v2/images?name=debian:12", &Value::Null)), 400);
    assert_eq!(bench.get("v2/images?name=eq:debian:12")["images"][0]["id"], id);
}
