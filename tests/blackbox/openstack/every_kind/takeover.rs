//! Taking over from ORC, and handing back. The resources are Keelson's work, and the objects are shaped like ORC's.

use std::collections::BTreeSet;

use futures::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use super::estate::{Estate, VALUE_SECRET, add_value_secret, kind_of, lasting, words};
use super::orc::{self, Release};
use crate::harness::{Cloud, Namespace, items, text};
use crate::openstack::fixtures::subnet_of;
use crate::openstack::{NETWORKS, OpenStack, SECRET, World};

const CLAIM: &str = "keelson.dev/claim";

/// Stops the operator, and returns a namespace with ORC's version of these objects. From its next start on, the
/// operator sees only that one.
async fn as_orc_leaves(w: &mut World, objects: &[String], release: Release) -> Namespace {
    w.stop_operator().await;
    let orcs = Namespace::create(OpenStack::spec_defaults()).await;
    w.cloud.add_credentials(&orcs).await;
    let models = join_all(objects.iter().map(|object| w.get(object))).await;
    for owned in [false, true] {
        let some = models.iter().filter(|model| model["metadata"]["ownerReferences"].is_array() == owned);
        join_all(some.map(|model| orc::leave(&orcs, model, release))).await;
    }
    w.flags = vec!["--namespace".into(), orcs.name.clone()];
    w.forget_calls();
    orcs
}

async fn until_claimed(namespace: &Namespace, object: &str) -> Value {
    let claimed =
        |found: &Value| found["spec"]["import"].is_object() || found["metadata"]["annotations"][CLAIM].is_string();
    namespace.until(object, "a claim", claimed).await
}

async fn statuses(namespace: &Namespace, objects: &[String]) -> Vec<Value> {
    join_all(objects.iter().map(async |object| namespace.get(object).await["status"].take())).await
}

async fn takes_over_from(release: Release) {
    let mut w = World::start().await;
    let mut estate = Estate::read(&w).await;
    estate.subjects.retain(|entry| release.has(entry.kind()));
    estate.build(&w).await;
    let (objects, secret) = (estate.objects(), format!("Secret/{SECRET}"));
    let orcs = as_orc_leaves(&mut w, &objects, release).await;
    add_value_secret(&orcs).await;
    for entry in &estate.subjects {
        orc::add_finalizer(&orcs, &secret, &orc::finalizer(entry.kind())).await;
    }
    // Guards of objects that are long gone.
    for (object, kind) in [("Network/it", "Port"), ("Image/it", "Server"), ("Project/it", "Network")] {
        orc::add_finalizer(&orcs, object, &orc::finalizer(kind)).await;
    }
    let left = statuses(&orcs, &objects).await;

    w.start_operator().await;
    join_all(objects.iter().map(|object| until_claimed(&orcs, object))).await;
    w.stop_operator().await;
    assert!(w.calls().is_empty(), "{:?}", w.calls());
    assert_eq!(statuses(&orcs, &objects).await, left);

    // Every object is overdue, so each is read once.
    w.flags.extend(["--default-resync-period".into(), "1h".into()]);
    w.start_operator().await;
    for (object, before) in objects.iter().zip(left) {
        let synced =
            |found: &Value| ![&before["lastSyncTime"], &Value::Null].contains(&&found["status"]["lastSyncTime"]);
        let after = orcs.until(object, "a resync", synced).await["status"].take();
        // The resource of a support has changed since it was read, by gaining subnets or subports.
        assert!(!object.ends_with("/it") || lasting(&after) == lasting(&before), "{object}: {before} became {after}");
    }
    w.assert_no_writes();

    join_all(estate.subjects.iter().map(async |entry| {
        let Some(edit) = entry.unless_none("edit") else { return };
        orcs.patch(&entry.object, json!({"spec": {"resource": edit}})).await;
        let edited = orcs.settled(&entry.object).await;
        for field in edit.as_object().unwrap().keys() {
            assert!(edited["status"]["resource"].get(field).is_some(), "{} shows no {field}", entry.object);
        }
    }))
    .await;

    let all = estate.entries().map(|entry| &*entry.object).chain([&*secret]);
    join_all(all.map(|object| orcs.delete_and_wait(object))).await;
    w.until_cloud_is_as_found().await;
}

#[tokio::test]
async fn from_orc_v2_6() {
    takes_over_from(Release::V2_6).await;
}

#[tokio::test]
async fn from_orcs_main() {
    takes_over_from(Release::Main).await;
}

#[tokio::test]
async fn orc_can_take_everything_back() {
    let mut w = World::start().await;
    let estate = Estate::read(&w).await;
    estate.build(&w).await;
    w.stop_operator().await;

    let users = estate.subjects.iter().filter(|entry| entry.facts.get("spec").is_none());
    let mut expected = vec![
        (format!("Secret/{SECRET}"), users.map(|entry| orc::finalizer(entry.kind())).collect::<BTreeSet<_>>()),
        (VALUE_SECRET.into(), BTreeSet::new()),
    ];
    for entry in estate.entries() {
        let kinds = words(&entry.facts["guards"]).into_iter().chain([entry.kind()]);
        expected.push((entry.object.clone(), kinds.map(orc::finalizer).collect()));
    }
    join_all(expected.iter().map(async |(object, finalizers)| {
        let found = w.get(object).await;
        assert_eq!(
            items(&found["metadata"]["finalizers"]).iter().map(text).collect::<BTreeSet<_>>(),
            *finalizers,
            "{object}"
        );
        for name in finalizers {
            w.apply_finalizers(object, &orc::finalizer_manager(object, name), &[]).await;
        }
        let found = w.get(object).await;
        assert!(items(&found["metadata"]["finalizers"]).is_empty(), "{object}");
        if kind_of(object) != "Secret" {
            hand_back_status(&w, object, &found).await;
        }
    }))
    .await;
}

/// Takes the step that `docs/migrating-from-orc.md` gives, after which ORC can drop a field by applying without it.
async fn hand_back_status(namespace: &Namespace, object: &str, found: &Value) {
    let mut managers = items(&found["metadata"]["managedFields"]).to_vec();
    managers.retain(|entry| entry["manager"] != "keelson" || entry["subresource"] != "status");
    namespace.patch(object, json!({"metadata": {"managedFields": managers}})).await;

    let mut status = found["status"].clone();
    orc::write_status(namespace, object, &status).await;
    status.as_object_mut().unwrap().retain(|field, _| field != "lastSyncTime" && field != "resource");
    orc::write_status(namespace, object, &status).await;
    assert_eq!(namespace.get(object).await["status"], status, "{object}");
}

#[tokio::test]
async fn the_first_edit_can_detach_a_listed_volume() {
    let mut w = World::start().await;
    let mut server = w.server_resource().await;
    w.declare("Volume/data", json!({"size": 1})).await;
    server["volumes"] = json!([{"volumeRef": "data"}]);
    w.declare("Server/web", server.clone()).await;
    let (id, volume) = (w.ready("Server/web").await, w.ready("Volume/data").await);
    let objects = ["Port/web", "Volume/data", "Server/web"].map(String::from);
    let orcs = as_orc_leaves(&mut w, &objects, Release::Main).await;
    w.start_operator().await;
    until_claimed(&orcs, "Server/web").await;

    server["volumes"] = json!([]);
    orcs.declare("Server/web", server).await;
    orcs.ready("Server/web").await;
    assert_eq!(w.writes(), [format!("DELETE /compute/v2.1/servers/{id}/os-volume_attachments/{volume}")]);
}

/// ORC's conditions for a resource that is not available, and on which it has stopped working.
fn given_up(reason: &str, message: &str) -> Value {
    let condition = |name| {
        json!({
            "type": name, "status": "False", "reason": reason, "message": message,
            "observedGeneration": 1, "lastTransitionTime": "2020-01-01T00:00:00Z",
        })
    };
    json!({"conditions": [condition("Available"), condition("Progressing")]})
}

#[tokio::test]
async fn objects_that_orc_left_in_odd_states() {
    let mut w = World::start().await;
    let (shared, vanished) = (w.network("shared").await, w.network("vanished").await);
    let (doomed, unready) = (w.network("doomed").await, w.network("unready").await);
    w.declare("Router/web", json!({})).await;
    let mut subnet = subnet_of("shared");
    subnet["routerRef"] = json!("web");
    w.declare("Subnet/web", subnet).await;
    let interface = w.ready("RouterInterface/web-subnet").await;
    w.ready("Subnet/web").await;
    let networks = ["shared", "vanished", "doomed", "unready"].map(|name| format!("Network/{name}"));
    let others = ["Router/web", "Subnet/web", "RouterInterface/web-subnet"].map(String::from);
    let orcs = as_orc_leaves(&mut w, &[&networks[..], &others].concat(), Release::V2_6).await;

    let mut twin = w.get("Network/shared").await;
    (twin["metadata"]["name"], twin["spec"]["resource"]["name"]) = (json!("twin"), json!("shared"));
    orc::leave(&orcs, &twin, Release::V2_6).await;
    w.cloud.call(Method::DELETE, &format!("{NETWORKS}/{vanished}"), Value::Null).await;
    let gone = given_up("UnrecoverableError", "resource has been deleted from OpenStack");
    orc::write_status(&orcs, "Network/vanished", &gone).await;
    orc::write_status(&orcs, "Network/unready", &given_up("Success", "OpenStack resource is up to date")).await;
    orcs.patch("RouterInterface/web-subnet", json!({"spec": {"resyncPeriod": "1h"}})).await;
    orcs.delete("Network/doomed").await;
    orcs.delete("Network/twin").await;
    w.start_operator().await;

    assert_eq!(orcs.ready("Network/unready").await, unready);
    assert_eq!(orcs.ready("RouterInterface/web-subnet").await, interface);
    until_claimed(&orcs, "Subnet/web").await;
    assert_eq!(until_claimed(&orcs, "Network/vanished").await["status"]["conditions"], gone["conditions"]);
    tokio::join!(orcs.gone("Network/doomed"), orcs.gone("Network/twin"));
    assert_eq!(w.writes(), [format!("DELETE {NETWORKS}/{doomed}")]);
    assert_eq!(orcs.get("RouterInterface/web-subnet").await["metadata"].get("deletionTimestamp"), None);
    assert_eq!(w.resource("networks", &shared)["name"], "shared");

    orcs.declare("Network/vanished", json!({"description": "again"})).await;
    assert_ne!(orcs.ready("Network/vanished").await, vanished);
}
