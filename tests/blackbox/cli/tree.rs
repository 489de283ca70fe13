//! Why is this not ready, and why is it still there?

use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use super::assert_golden;
use super::user::User;
use crate::harness::{self, assert_has};
use crate::openstack::OpenStack;

type World = harness::World<OpenStack>;

async fn subnet_and_port(w: &World) {
    w.declare("Subnet/web", json!({"networkRef": "web", "ipVersion": 4, "cidr": "10.1.0.0/24"})).await;
    w.declare("Port/web", json!({"networkRef": "web", "addresses": [{"subnetRef": "web"}]})).await;
}

#[tokio::test]
async fn the_root_cause_comes_first_and_a_watch_follows_it_to_the_end() {
    let w = World::start().await;
    let (user, stranger) = (User::of(&w).await, w.cloud.plant_network("web").await);
    w.declare("Network/web", json!({})).await;
    w.says("Network/web", "To adopt it").await;
    subnet_and_port(&w).await;
    w.declare("Router/edge", json!({"externalGateways": [{"networkRef": "public"}]})).await;
    for object in ["Subnet/web", "Port/web"] {
        w.says(object, "Network/web to be ready").await;
    }
    w.says("Port/web", "Subnet/web to be ready").await;
    w.says("Router/edge", "Network/public").await;
    for (format, file) in [("text", "txt"), ("mermaid", "mmd"), ("dot", "dot")] {
        assert_golden(&format!("waiting.{file}"), user.run(&format!("tree -o {format}")).await.exits(0));
    }
    assert_golden("waiting.json", user.run("tree subnet/web -o json").await.exits(0));
    let impatient = user.run("tree --watch --until-ready --timeout 1ms").await;
    assert_eq!((impatient.status, &*impatient.stderr), (1, "Error: timed out, with 4 objects not ready\n"));

    let mut watch = user.keelson("tree port/web --watch --until-ready --timeout 5m").spawn().unwrap();
    let (mut output, mut seen) = (BufReader::new(watch.stdout.take().unwrap()), String::new());
    output.read_line(&mut seen).await.unwrap();
    assert_has(&seen, "Waiting");
    w.annotate("Network/web", "keelson.dev/adopt", Some(&stranger)).await;
    output.read_to_string(&mut seen).await.unwrap();
    assert!(watch.wait().await.unwrap().success() && seen.ends_with("3 objects: 3 ready.\n"), "{seen}");
}

#[tokio::test]
async fn it_names_who_holds_up_a_deletion() {
    let w = World::start().await;
    w.declare("Network/web", json!({})).await;
    subnet_and_port(&w).await;
    w.ready("Port/web").await;
    for object in ["Network/web", "Subnet/web", "Secret/openstack-clouds"] {
        w.delete(object).await;
    }
    assert_golden("deleting.txt", User::of(&w).await.run("tree network/web").await.exits(0));
}
