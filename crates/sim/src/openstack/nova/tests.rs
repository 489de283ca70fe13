//! The expected answers are those of a real Nova and Cinder.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::openstack::{Caller, Cloud, Fields, Reply, Request, Result, Settings, cinder, glance};

/// A cloud whose transitions wait for [`Self::settle`].
pub struct Bench(Arc<Mutex<Cloud>>);

impl Bench {
    pub fn new() -> Self {
        Self(Cloud::seeded("http://127.0.0.1", Arc::new(Mutex::new(Settings::instant()))).unwrap())
    }

    pub fn settle(&self) {
        self.0.lock().catch_up();
    }

    /// A member's request, such as `GET v2.1/servers?name=web`.
    pub fn request(line: &str, body: &Value) -> Request {
        let (method, target) = line.split_once(' ').unwrap();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let caller = Caller { project_id: "demo".into(), roles: vec!["member".into()], ..Caller::default() };
        let mut request = Request::internal(&caller, method.parse().unwrap(), path, body);
        request.query = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        request.headers.insert("openstack-api-version", "compute 2.71".parse().unwrap());
        request
    }

    pub fn send(&self, request: &Request) -> Result {
        let handle = match request.path()[0] {
            "v2.1" => super::handle,
            "v2" => glance::handle,
            _ => cinder::handle,
        };
        handle(&mut self.0.lock(), request)
    }

    pub fn call(&self, line: &str, body: &Value) -> Result {
        self.send(&Self::request(line, body))
    }

    pub fn get(&self, path: &str) -> Value {
        self.call(&format!("GET {path}"), &Value::Null).unwrap().body
    }

    fn image(&self) -> Value {
        self.get("v2/images?name=blank")["images"][0]["id"].take()
    }

    fn create(&self, fields: &Value, hints: &Value) -> Result<String> {
        let mut server = json!({"name": "web", "flavorRef": "1", "imageRef": self.image(), "networks": "none"});
        server.merge(fields);
        let reply = self.call("POST v2.1/servers", &json!({"server": server, "os:scheduler_hints": hints}))?;
        Ok(format!("v2.1/servers/{}", reply.body["server"].text("id")))
    }

    fn anti_affinity(&self) -> Value {
        let group = json!({"server_group": {"name": "spread", "policy": "anti-affinity"}});
        json!({"group": self.call("POST v2.1/os-server-groups", &group).unwrap().body["server_group"]["id"]})
    }
}

pub fn status(answer: Result<Reply>) -> u16 {
    answer.map_or_else(|error| error.status, |reply| reply.status)
}

#[test]
fn members_created_at_once_race() {
    let bench = Bench::new();
    let hints = bench.anti_affinity();
    let paths = [(); 4].map(|()| bench.create(&json!({}), &hints).unwrap());
    bench.settle();
    let servers = paths.map(|path| bench.get(&path)["server"].take());
    assert_eq!(servers.each_ref().map(|server| server.text("status")), ["ACTIVE", "ACTIVE", "ERROR", "ERROR"]);
    assert!(servers[2]["fault"].text("message").starts_with("Exceeded maximum number of retries."));
}

#[test]
fn members_created_in_turn_spread_until_no_host_is_left() {
    let bench = Bench::new();
    let hints = bench.anti_affinity();
    let servers = [(); 4].map(|()| {
        let path = bench.create(&json!({}), &hints).unwrap();
        assert_eq!(bench.get(&path)["server"]["hostId"], "");
        bench.settle();
        bench.get(&path)["server"].take()
    });
    let hosts: std::collections::HashSet<_> = servers[..3].iter().map(|server| server.text("hostId")).collect();
    assert!(hosts.len() == 3 && !hosts.contains(""));
    assert_eq!(servers[3]["fault"]["message"], "No valid host was found. There are not enough hosts available.");
}

#[test]
fn block_devices_are_refused_as_nova_refuses_them() {
    let bench = Bench::new();
    let local = json!({"source_type": "image", "destination_type": "local", "uuid": bench.image(), "boot_index": 0});
    let blank = |fields: Value| {
        let mut device = json!({"source_type": "blank", "destination_type": "volume", "volume_size": 1});
        device.merge(&fields);
        device
    };
    for (devices, refusal) in [
        (json!([local, blank(json!({"boot_index": 1}))]), None),
        (json!([blank(json!({"boot_index": 0}))]), None),
        (json!([blank(json!({}))]), Some(400)),
        (json!([local, blank(json!({"boot_index": 0}))]), Some(400)),
        (json!([local, blank(json!({"boot_index": 2}))]), Some(400)),
        (json!([local, blank(json!({"destination_type": "local"}))]), Some(400)),
        (json!([local, blank(json!({"volume_type": "missing"}))]), Some(400)),
        (json!([local, blank(json!({"disk_bus": "nvme"}))]), Some(400)),
        (json!([local, blank(json!({"tag": "a/b"}))]), Some(400)),
        (json!([local, blank(json!({"device_type": "tape"}))]), Some(500)),
    ] {
        let answer = bench.create(&json!({"block_device_mapping_v2": devices}), &json!({}));
        assert_eq!(answer.err().map(|error| error.status), refusal, "{devices}");
    }
}

#[test]
fn deleting_a_server_destroys_only_the_volumes_marked_for_it() {
    let bench = Bench::new();
    let root = json!({
        "source_type": "image", "destination_type": "volume", "uuid": bench.image(), "boot_index": 0,
        "volume_size": 1, "delete_on_termination": true,
    });
    let server = bench.create(&json!({"imageRef": "", "block_device_mapping_v2": [root]}), &json!({})).unwrap();
    let data = bench.call("POST v3/volumes", &json!({"volume": {"size": 1}})).unwrap().body["volume"]["id"].take();
    let attachments = format!("{server}/os-volume_attachments");
    let attach =
        || status(bench.call(&format!("POST {attachments}"), &json!({"volumeAttachment": {"volumeId": data}})));
    let delete = |path: &str| status(bench.call(&format!("DELETE {path}"), &Value::Null));
    assert_eq!(attach(), 409);
    assert_eq!(status(bench.call(&format!("PUT {server}/tags"), &json!({"tags": ["a"]}))), 409);
    bench.settle();
    assert_eq!([attach(), attach()], [200, 400]);
    bench.settle();
    let root = bench.get(&attachments)["volumeAttachments"][0].text("id").to_owned();
    assert_eq!(delete(&format!("{attachments}/{root}")), 400);
    assert_eq!(delete(&format!("v3/volumes/{root}")), 400);

    assert_eq!(delete(&server), 204);
    assert_eq!(bench.get(&server)["server"]["OS-EXT-STS:task_state"], "deleting");
    bench.settle();
    let left = bench.get("v3/volumes/detail")["volumes"].take();
    assert_eq!((&left[0]["id"], &left[0]["status"], &left[1]), (&data, &json!("available"), &Value::Null));
}

#[test]
fn names_are_matched_as_regular_expressions_in_any_case() {
    let bench = Bench::new();
    for name in ["web.1", "Web-1", "web.10"] {
        bench.create(&json!({"name": name}), &json!({})).unwrap();
    }
    for (pattern, count) in [("web.1", 3), ("^web.1$", 2), (r"^web\.1$", 1), (r"^WEB\-1$", 1), (r"^web\d$", 0)] {
        assert_eq!(bench.get(&format!("v2.1/servers?name={pattern}")).list("servers").len(), count, "{pattern}");
    }
    assert_eq!(status(bench.call("GET v2.1/servers?name=(", &Value::Null)), 400);
}

#[test]
fn only_a_whole_key_has_a_fingerprint() {
    let key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl a@b\n";
    let bench = Bench::new();
    let upload = |key: &str| bench.call("POST v2.1/os-keypairs", &json!({"keypair": {"name": "k", "public_key": key}}));
    assert_eq!(status(upload(&key[..60])), 400);
    assert_eq!(upload(key).unwrap().body["keypair"]["fingerprint"], "65:96:2d:fc:e8:d5:a9:11:64:0c:0f:ea:00:6e:5b:bd");
}
