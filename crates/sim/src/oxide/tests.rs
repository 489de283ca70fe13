//! The rack's awkward habits, which the operator's tests rely on it to have.

use std::time::Duration;

use serde_json::{Value, json};

use super::{GIB, IMAGE_ID, Rack, Request, Settings};

struct Bench(super::http::Nexus);

impl Bench {
    fn new(settings: Settings) -> Self {
        Self(super::http::Nexus::new(Rack::seeded(settings).unwrap()))
    }

    /// `line` is a method and a target after `/v1/`. An error reads as its status, code and message.
    fn call(&self, line: &str, body: &Value) -> Result<Value, String> {
        let (method, target) = line.split_once(' ').unwrap();
        let (path, query) = target.split_once('?').unwrap_or((target, "project=default"));
        let request = Request::new(query, body.to_string().into()).unwrap();
        let outcome = self.0.rack().transact(method, path, &request);
        outcome.map(|reply| reply.1).map_err(|it| format!("{} {} {}", it.status, it.code.unwrap_or("-"), it.message))
    }

    fn send(&self, line: &str) -> Value {
        self.call(line, &Value::Null).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, body: &Value, start: &str) {
        let error = self.call(line, body).unwrap_err();
        assert!(error.starts_with(start), "{line}: {error}");
    }

    fn group(&self, collection: &str, name: &str, policy: &str) {
        let group = json!({"name": name, "description": "", "policy": policy, "failure_domain": "sled"});
        self.call(&format!("POST {collection}"), &group).unwrap();
    }

    fn boot(&self, name: &str, more: &Value) -> Value {
        self.call("POST instances", &instance(name, more)).unwrap()
    }

    fn sleds(&self) -> Value {
        self.0.rack().dump()["instances"].as_array().unwrap().iter().map(|it| it["sled"].clone()).collect()
    }
}

fn instance(name: &str, more: &Value) -> Value {
    let backend = json!({"type": "distributed", "disk_source": {"type": "image", "image_id": IMAGE_ID}});
    let disk = json!({"type": "create", "name": name, "description": "", "size": 2 * GIB, "disk_backend": backend});
    let mut body =
        json!({"name": name, "hostname": "host", "description": "", "ncpus": 2, "memory": GIB, "boot_disk": disk});
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

#[test]
fn only_a_group_spreads_instances() {
    for (groups, sleds) in [
        (json!([]), json!([0, 0, 0, 0])),
        (json!(["allow"]), json!([0, 1, 2, 0])),
        (json!(["fail", "fail"]), json!([0, 1, 2, null])),
    ] {
        let rack = Bench::new(Settings::instant());
        for policy in ["allow", "fail"] {
            rack.group("anti-affinity-groups", policy, policy);
        }
        for name in ["a", "b", "c", "d"] {
            rack.boot(name, &json!({"anti_affinity_groups": groups}));
        }
        assert_eq!(rack.sleds(), sleds);
    }
}

#[test]
fn a_refused_placement_shows_only_on_start_and_is_not_retried() {
    let rack = Bench::new(Settings { sleds: 1, sled_cpus: 2, ..Settings::instant() });
    rack.boot("a", &json!({}));
    assert_eq!(rack.boot("b", &json!({}))["run_state"], "stopped");
    rack.refuses("POST instances/b/start", &Value::Null, "507 InsufficientCapacity Insufficient capacity: Failed to");
    rack.send("POST instances/a/stop");
    assert_eq!(rack.sleds(), json!([null, null]));
    assert_eq!(rack.send("POST instances/b/start")["run_state"], "starting");
}

#[test]
fn a_required_sled_that_is_also_banned_is_a_bad_request() {
    let rack = Bench::new(Settings::instant());
    rack.group("affinity-groups", "near", "fail");
    rack.group("anti-affinity-groups", "far", "fail");
    for name in ["a", "b"] {
        rack.boot(name, &json!({"start": false, "anti_affinity_groups": ["far"]}));
        rack.send(&format!("POST affinity-groups/near/members/instance/{name}"));
    }
    rack.send("POST instances/a/start");
    rack.refuses("POST instances/b/start", &Value::Null, "400 InvalidRequest Failed to place instance");
}

#[test]
fn a_running_instance_cannot_join_a_group_and_does_not_protect_one() {
    let rack = Bench::new(Settings::instant());
    rack.group("anti-affinity-groups", "g", "fail");
    rack.boot("a", &json!({"anti_affinity_groups": ["g"]}));
    rack.refuses("POST anti-affinity-groups/g/members/instance/a", &Value::Null, "400 InvalidRequest");
    assert_eq!(rack.call("PUT anti-affinity-groups/g", &json!({"policy": "allow"})).unwrap()["policy"], "fail");
    rack.send("DELETE anti-affinity-groups/g");
    assert_eq!(rack.send("GET instances/a/anti-affinity-groups")["items"], json!([]));
}

#[test]
fn a_failed_create_leaves_nothing() {
    let rack = Bench::new(Settings { quota_storage_gib: 3, ..Settings::instant() });
    rack.boot("old", &json!({"start": false}));
    rack.send("DELETE instances/old");
    let before = rack.0.rack().dump();
    for (name, more, error) in [
        ("old", json!({}), "400 ObjectAlreadyExists already exists: disk"),
        ("a.b", json!({}), "400 - unable to parse"),
        ("a", json!({"user_data": "AAAA".repeat(10_923)}), "400 - unable to parse"),
        ("a", json!({"memory": GIB + 1}), "400 InvalidValue"),
        ("a", json!({"anti_affinity_groups": ["g"]}), "404 ObjectNotFound not found: anti-affinity-group"),
        ("a", json!({"description": "x".repeat(513)}), "500 Internal"),
        ("a", json!({}), "507 InsufficientCapacity Insufficient capacity: Storage Limit"),
    ] {
        rack.refuses("POST instances", &instance(name, &more), error);
    }
    assert_eq!(rack.0.rack().dump(), before);
}

#[test]
fn a_floating_ip_sticks_to_a_stopping_or_failed_holder() {
    let rack = Bench::new(Settings::instant());
    rack.call("POST floating-ips", &json!({"name": "ip", "description": ""})).unwrap();
    let holder = rack.boot("a", &json!({"external_ips": [{"type": "floating", "floating_ip": "ip"}]}));
    rack.boot("b", &json!({}));
    rack.refuses("POST floating-ips/ip/attach", &json!({"kind": "instance", "parent": "b"}), "400 InvalidRequest");
    rack.refuses("DELETE floating-ips/ip", &Value::Null, "400 InvalidRequest");

    rack.0.rack().crash(holder["id"].as_str().unwrap()).unwrap();
    rack.refuses("POST floating-ips/ip/detach", &Value::Null, "400 InvalidRequest");
    assert_eq!(rack.send("POST instances/a/stop")["run_state"], "stopped");
    rack.0.settings.lock().transition_time = Duration::from_hours(1);
    rack.send("POST instances/a/start");
    rack.send("POST instances/a/stop");
    rack.refuses("POST floating-ips/ip/detach", &Value::Null, "503");
}

#[test]
fn a_name_needs_its_project_and_an_id_forbids_it() {
    let rack = Bench::new(Settings::instant());
    let id = rack.boot("a", &json!({}))["id"].as_str().unwrap().to_owned();
    rack.refuses("GET instances/a?", &Value::Null, "400 InvalidRequest");
    rack.refuses(&format!("GET instances/{id}"), &Value::Null, "400 InvalidRequest");
    rack.refuses("GET instances/a?project=nope", &Value::Null, "404 ObjectNotFound not found: project");
    assert_eq!(rack.send(&format!("GET instances/{id}?"))["name"], "a");
}

#[test]
fn a_scan_ends_with_an_empty_page() {
    let rack = Bench::new(Settings::instant());
    let mut page = rack.send("GET projects?limit=1&sort_by=name_descending");
    for name in ["other", "default"] {
        assert_eq!(page["items"][0]["name"], name);
        let token = page["next_page"].as_str().unwrap().replace('=', "%3D");
        page = rack.send(&format!("GET projects?limit=1&page_token={token}"));
    }
    assert_eq!(page, json!({"items": [], "next_page": null}));
}

#[test]
fn a_firewall_update_replaces_every_rule() {
    let rack = Bench::new(Settings::instant());
    let put = "PUT vpc-firewall-rules?project=default&vpc=default";
    let ssh = rack.send(&put.replace("PUT", "GET"))["rules"][2].clone();
    rack.refuses(put, &json!({"rules": [ssh, ssh]}), "400 InvalidRequest");
    let rules = rack.call(put, &json!({"rules": [ssh]})).unwrap()["rules"].clone();
    assert_eq!((rules.as_array().unwrap().len(), &rules[0]["name"]), (1, &json!("allow-ssh")));
    assert_ne!(rules[0]["id"], ssh["id"]);
}
