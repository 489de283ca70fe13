//! What is particular to one kind.

use keelson_sim::control::{Action, Answer, Fault};
use reqwest::Method;
use serde_json::{Value, json};

use super::{brief, reads_as};
use crate::harness::{condition, text};
use crate::openstack::fixtures::{image_from, subnet_of};
use crate::openstack::{World, refuse};

/// The body of the operator's last call to a path with this ending.
fn sent(w: &World, ending: &str) -> Value {
    w.calls().into_iter().rfind(|call| call.write && call.path.ends_with(ending)).unwrap().body
}

#[tokio::test]
async fn every_criterion_of_a_network_filter_counts() {
    let w = World::start().await;
    let mut ids = Vec::new();
    for (name, tags) in [("a", json!(["a"])), ("ab", json!(["a", "b"])), ("c", json!(["c"]))] {
        let object = format!("Network/{name}");
        w.declare(&object, json!({"description": "tagged", "tags": tags})).await;
        ids.push(w.ready(&object).await);
    }
    for (name, filter, found) in [
        ("all", json!({"tags": ["a", "b"]}), 1),
        ("any", json!({"tagsAny": ["c", "d"]}), 2),
        ("not-all", json!({"tags": ["a"], "notTags": ["a", "b"]}), 0),
        ("not-any", json!({"description": "tagged", "notTagsAny": ["b", "c"]}), 0),
    ] {
        let object = format!("Network/{name}");
        w.import(&object, json!({"filter": filter})).await;
        assert_eq!(w.ready(&object).await, ids[found], "{filter}");
    }
    w.import("Network/external", json!({"filter": {"external": true}})).await;
    assert_eq!(w.settled("Network/external").await["status"]["resource"]["name"], "public");
    w.import("Network/none", json!({"filter": {"name": "public", "external": false}})).await;
    w.says("Network/none", "Waiting for OpenStack resource to be created externally").await;
}

#[tokio::test]
async fn a_router_interface_says_what_it_waits_for_and_resyncs_from_the_start() {
    let w = World::start().await;
    w.network("web").await;
    w.declare("Subnet/web", subnet_of("web")).await;
    w.inject(refuse(403).method("POST").path("/routers$"));
    w.declare("Router/web", json!({})).await;
    let mut interface = w.manifest("RouterInterface/web", json!({}));
    interface["spec"] = json!({"type": "Subnet", "routerRef": "web", "subnetRef": "web", "resyncPeriod": "1s"});
    w.apply(&interface).await;
    w.says("RouterInterface/web", "Waiting for Router/web to be ready").await;
    w.heal();
    w.inject(refuse(409).path("/add_router_interface$").times(1));
    let port = w.ready("RouterInterface/web").await;

    let remove = format!("/networking/v2.0/routers/{}/remove_router_interface", w.ready("Router/web").await);
    w.cloud.call(Method::PUT, &remove, json!({"port_id": port})).await;
    let another = |found: &Value| found["status"]["id"].as_str().is_some_and(|id| id != port);
    w.until("RouterInterface/web", "another port", another).await;
}

#[tokio::test]
async fn a_subnets_interface_follows_its_router_ref_and_holds_nothing_up() {
    let w = World::start().await;
    w.network("web").await;
    w.declare("Router/web", json!({})).await;
    w.inject(refuse(403).path("/add_router_interface$"));
    let mut attached = subnet_of("web");
    attached["routerRef"] = json!("web");
    w.declare("Subnet/web", attached.clone()).await;
    w.ready("Subnet/web").await;
    w.heal();
    w.ready("RouterInterface/web-subnet").await;

    w.declare("Subnet/web", subnet_of("web")).await;
    w.gone("RouterInterface/web-subnet").await;
    w.declare("Subnet/web", attached).await;
    w.ready("RouterInterface/web-subnet").await;

    w.inject(refuse(409).path("/remove_router_interface$"));
    w.delete("Subnet/web").await;
    w.says("Subnet/web", "Waiting for RouterInterface/web-subnet to be deleted").await;
    w.heal();
    w.gone("Subnet/web").await;
}

#[tokio::test]
async fn hints_user_data_and_a_ports_host_are_sent_as_orc_sends_them() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    w.secret("encoded", &[("value", "I2Nsb3VkLWNvbmZpZw==\n")]).await;
    server["userData"] = json!({"secretRef": "encoded"});
    w.declare("Server/web", server.clone()).await;
    let first = w.settled("Server/web").await;
    assert_eq!(sent(&w, "/servers")["server"]["user_data"], "I2Nsb3VkLWNvbmZpZw==");

    // Only the requests matter from here on.
    w.inject(refuse(400).method("POST").path("/(servers|ports)$"));
    let (id, query) = (&first["status"]["id"], r#"[">=", "$free_ram_mb", 1]"#);
    server["name"] = json!("hinted");
    server["schedulerHints"] = json!({
        "differentHostServerRefs": ["web"], "sameHostServerRefs": ["web"], "targetCell": "a", "differentCell": ["b"],
        "query": query, "buildNearHostIP": "192.0.2.1/24", "additionalProperties": {"rack": "7"},
    });
    w.declare("Server/hinted", server).await;
    w.says("Server/hinted", "400").await;
    let hints = json!({
        "different_host": [id], "same_host": [id], "target_cell": "a", "different_cell": ["b"],
        "query": query, "build_near_host_ip": "192.0.2.1", "cidr": "/24", "rack": "7",
    });
    assert_eq!(sent(&w, "/servers")["os:scheduler_hints"], hints);

    let bound = json!({
        "networkRef": "private", "hostID": {"serverRef": "web"}, "vnicType": "direct", "trustedVIF": false,
        "propagateUplinkStatus": false, "valueSpecs": [{"key": "dns_name", "value": "web"}],
    });
    w.declare("Port/bound", bound).await;
    w.says("Port/bound", "400").await;
    let port = json!({
        "name": "bound", "network_id": w.ready("Network/private").await, "admin_state_up": true,
        "binding:host_id": first["status"]["resource"]["hostID"], "binding:vnic_type": "direct", "trusted": false,
        "propagate_uplink_status": false, "dns_name": "web", "fixed_ips": [], "security_groups": [],
    });
    assert_eq!(sent(&w, "/ports")["port"], port);
}

#[tokio::test]
async fn a_server_that_is_shut_off_waits_and_is_not_started() {
    let w = World::start().await;
    let server = w.server_resource().await;
    w.declare_with("Server/web", json!({"spec": {"resyncPeriod": "1s", "resource": server}})).await;
    let action = format!("/compute/v2.1/servers/{}/action", w.ready("Server/web").await);
    w.forget_calls();
    w.cloud.call(Method::POST, &action, json!({"os-stop": null})).await;
    let off = w.until("Server/web", "SHUTOFF", |found| found["status"]["resource"]["status"] == "SHUTOFF").await;
    assert_eq!(brief(&off), ["Available False Progressing", "Progressing True Progressing"]);
    w.cloud.call(Method::POST, &action, json!({"os-start": null})).await;
    w.ready("Server/web").await;
    w.assert_no_writes();
}

/// As Cluster API's provider for OpenStack does.
#[tokio::test]
async fn a_detached_image_is_used_again_without_a_second_download() {
    let w = World::start().await;
    let resource = image_from(&json!({"url": w.cloud.image.url}));
    let manifest = json!({"spec": {"managedOptions": {"onDelete": "detach"}, "resource": resource}});
    w.declare_with("Image/node", manifest.clone()).await;
    let available = |found: &Value| condition(found, "Available")["status"] == "True";
    let id = text(&w.until("Image/node", "Available", available).await["status"]["id"]);
    assert_eq!(sent(&w, "/import"), json!({"method": {"name": "web-download", "uri": w.cloud.image.url}}));
    w.delete_and_wait("Image/node").await;

    w.forget_calls();
    w.declare_with("Image/node", manifest).await;
    let again = w.settled("Image/node").await;
    assert_eq!([&again["status"]["id"], &again["status"]["downloadAttempts"]], [&json!(id), &json!(0)]);
    assert_eq!(brief(&again), ["Downloading False Success", "Available True Success", "Progressing False Success"]);
    assert_eq!(condition(&again, "Downloading")["message"], "Data saved");
    w.assert_no_writes();
}

#[tokio::test]
async fn an_image_fails_for_good_when_glance_refuses_or_kills_it_or_after_five_attempts() {
    let mut w = World::start().await;
    let streamed = image_from(&json!({"url": format!("{}.gz", w.cloud.image.url), "decompress": "gz"}));
    w.inject(Fault::new(Action::HangBefore).path("/file$"));
    w.declare("Image/killed", streamed.clone()).await;
    w.declare("Image/tired", streamed.clone()).await;
    w.until_calls(2, |call| call.faulted).await;
    let begun = |found: &Value| condition(found, "Downloading")["status"] == "True";
    let killed = text(&w.until("Image/killed", "Downloading", begun).await["status"]["id"]);
    assert_eq!(w.until("Image/tired", "Downloading", begun).await["status"]["downloadAttempts"], 1);

    // As ORC leaves one whose fifth attempt was cut off.
    w.kill_operator();
    w.annotate("Image/tired", "keelson.dev/claim", None).await;
    w.set_status("Image/tired", &json!({"downloadAttempts": 5})).await;
    w.inject(reads_as(&killed, &json!({"id": killed, "name": "killed", "status": "killed"})));
    w.start_operator().await;
    let tired = w.says("Image/tired", "Unable to download content after 5 attempts").await;
    assert_eq!(tired["reason"], "InvalidConfiguration");
    assert_eq!(w.says("Image/killed", "killed").await["reason"], "UnrecoverableError");

    w.heal();
    w.inject(Fault::new(Action::ApplyThenAnswer(Answer::status(400))).path("/file$"));
    w.declare("Image/refused", streamed).await;
    assert_eq!(w.says("Image/refused", "400").await["reason"], "InvalidConfiguration");
}

#[tokio::test]
async fn what_the_cloud_protects_is_not_unprotected_for_deletion() {
    let w = World::start().await;
    let mut image = image_from(&json!({"url": w.cloud.image.url}));
    image["protected"] = json!(true);
    let admin = json!({"cloudName": "openstack-admin"});
    for (object, resource) in [("Image/kept", image), ("Domain/kept", json!({}))] {
        w.declare_with(object, json!({"spec": {"cloudCredentialsRef": admin, "resource": resource}})).await;
        w.ready(object).await;
        w.forget_calls();
        w.delete(object).await;
        assert_eq!(w.says(object, "403").await["reason"], "TransientError");
        w.until_calls(2, |call| call.method == "DELETE" && call.status == Some(403)).await;
        assert!(w.writes().iter().all(|write| write.starts_with("DELETE")), "{:?}", w.writes());
    }
}
