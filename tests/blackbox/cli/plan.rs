//! What a plan says when things are not simple.

use k8s_openapi::api::core::v1::Namespace;
use kube::Api;
use reqwest::Method;
use serde_json::{Value, json};

use super::user::{User, finish};
use super::{assert_golden, converge};
use crate::harness::{self, assert_has, items, text};
use crate::openstack::{NETWORKS, OpenStack};

type World = harness::World<OpenStack>;

fn managed(w: &World, object: &str, resource: &Value) -> Value {
    w.manifest(object, json!({"spec": {"resource": resource}}))
}

fn subnet(w: &World, name: &str, network: &str) -> Value {
    managed(w, &format!("Subnet/{name}"), &json!({"networkRef": network, "ipVersion": 4, "cidr": "10.1.0.0/24"}))
}

fn actions(plan: &Value) -> Vec<String> {
    items(&plan["objects"]).iter().map(|it| format!("{} {}", text(&it["action"]), text(&it["name"]))).collect()
}

#[tokio::test]
async fn strangers_refusals_and_waits_are_told_apart() {
    let w = World::start().await;
    let user = User::of(&w).await;
    let (_, ours) = (w.cloud.plant_network("theirs").await, w.cloud.plant_network("ours").await);
    converge(&w, &[managed(&w, "Network/base", &json!({})), subnet(&w, "base", "base")]).await;
    w.forget_calls();

    let adoption = json!({"annotations": {"keelson.dev/adopt": ours}});
    let mut moved = subnet(&w, "base", "base");
    moved["spec"]["resource"]["cidr"] = json!("10.2.0.0/24");
    let manifests = [
        managed(&w, "Network/base", &json!({})),
        managed(&w, "Network/theirs", &json!({})),
        w.manifest("Network/ours", json!({"metadata": adoption, "spec": {"resource": {"description": "Ours now"}}})),
        w.manifest(
            "Network/paused",
            json!({"metadata": {"annotations": {"keelson.dev/paused": ""}}, "spec": {"resource": {}}}),
        ),
        managed(&w, "Network/misspelt", &json!({"mut": 1400})),
        moved,
        subnet(&w, "orphan", "nowhere"),
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "other"}}),
    ];
    let run = user.plan("", &manifests).await;
    assert_golden("trouble.txt", run.exits(1));
    assert_has(&run.stderr, "you may not list every namespace");
    assert_golden("adopt.json", user.plan("-o json", &manifests[2..3]).await.exits(2));
    assert_eq!(actions(&user.plan("--adopt-by-name -o json", &manifests[1..2]).await.json(2)), ["adopt theirs"]);
    assert_golden("in-use.txt", user.run("plan --delete network/base").await.exits(1));
    w.assert_no_writes();
}

#[tokio::test]
async fn drift_is_reported_and_left_alone() {
    let w = World::start().await;
    let user = User::of(&w).await;
    converge(&w, &["edited", "gone", "intact"].map(|name| managed(&w, &format!("Network/{name}"), &json!({})))).await;
    assert_eq!(user.run("plan").await.exits(0), "No changes. The cloud matches 3 objects.\n");

    let (edited, gone) = (w.ready("Network/edited").await, w.ready("Network/gone").await);
    w.cloud.call(Method::PUT, &format!("{NETWORKS}/{edited}"), json!({"network": {"name": "renamed"}})).await;
    w.cloud.call(Method::DELETE, &format!("{NETWORKS}/{gone}"), Value::Null).await;
    let before = w.list("Network").await;
    w.forget_calls();
    assert_golden("drift.txt", user.run("plan").await.exits(2));
    user.run("plan networks intact").await.exits(0);
    w.assert_no_writes();
    assert_eq!(w.list("Network").await, before);
}

#[tokio::test]
async fn a_resize_to_a_flavor_that_does_not_exist_yet_is_foreseen() {
    let w = World::start().await;
    let mut server = w.server_resource().await;
    server["allowFlavorChange"] = json!(true);
    converge(&w, &[managed(&w, "Server/web", &server)]).await;
    server["flavorRef"] = json!("large");
    let flavor = managed(&w, "Flavor/large", &json!({"vcpus": 2, "ram": 512, "disk": 1}));
    let plan = User::of(&w).await.plan("-o json", &[flavor, managed(&w, "Server/web", &server)]).await.json(2);
    assert_eq!(plan["objects"][1]["changes"], json!([{"field": "flavorRef", "from": "m1.tiny", "to": "large"}]));
}

#[tokio::test]
async fn a_field_goes_only_if_an_apply_had_set_it() {
    let w = World::start().await;
    let user = User::of(&w).await;
    let applied = |name: &str| managed(&w, name, &json!({"description": "mine"}));
    let kubectl = keelson_sandbox::programs::get("kubectl").await.unwrap();
    finish(&mut user.command(kubectl, "apply --cache-dir cache -f -"), &applied("Network/client").to_string())
        .await
        .exits(0);
    w.apply(&applied("Network/server")).await;
    for object in ["Network/client", "Network/server"] {
        w.patch(object, json!({"spec": {"resource": {"tags": ["theirs"]}}})).await;
        w.ready(object).await;
    }
    let reader = User::allowed(&w, json!([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}])).await;
    let bare = ["Network/client", "Network/server"].map(|object| managed(&w, object, &json!({})));
    for (user, is_validated) in [(user, true), (reader, false)] {
        let run = user.plan("-o json", &bare).await;
        let changes: Vec<_> = items(&run.json(2)["objects"]).iter().map(|it| it["changes"].clone()).collect();
        assert_eq!(changes, vec![json!([{"field": "description", "from": "mine", "to": ""}]); 2]);
        assert_eq!(run.stderr.contains("the API server did not validate 2 manifests"), !is_validated, "{run:?}");
    }
}

#[tokio::test]
async fn manifests_may_bring_their_namespace_and_secrets_and_none_is_shown() {
    let w = World::start().await;
    let (user, fresh) = (User::admin(&w).await, format!("{}-new", w.name));
    let clouds = w.get("Secret/openstack-clouds").await["data"].take();
    let download = json!({"url": "https://me:hunter2@images.example.test/a.raw?signature=hunter2"});
    let manifests = [
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": fresh}}),
        w.manifest("Secret/openstack-clouds", json!({"data": clouds})),
        w.manifest("Secret/boot", json!({"stringData": {"value": "password: hunter2"}})),
        managed(&w, "Image/os", &json!({"content": {"diskFormat": "raw", "download": download}})),
        managed(&w, "Network/web", &json!({})),
        managed(&w, "Port/web", &json!({"networkRef": "web"})),
        w.manifest(
            "Flavor/tiny",
            json!({"spec": {"managementPolicy": "unmanaged", "import": {"filter": {"name": "m1.tiny"}}}}),
        ),
        managed(
            &w,
            "Server/web",
            &json!({"imageRef": "os", "flavorRef": "tiny", "ports": [{"portRef": "web"}], "userData": {"secretRef": "boot"}}),
        ),
    ];
    let (text, json) = (
        user.plan(&format!("-n {fresh}"), &manifests).await,
        user.plan(&format!("-n {fresh} -o json"), &manifests).await,
    );
    assert_eq!(json.json(2)["summary"], json!({"create": 4, "read": 1}));
    assert_has(text.exits(2), "https://***@images.example.test/a.raw?***");
    assert!(!format!("{text:?}{json:?}").contains("hunter2") && text.stderr.is_empty(), "{text:?}");
    assert!(Api::<Namespace>::all(w.client.clone()).get_opt(&fresh).await.unwrap().is_none());

    let homeless = user.plan(&format!("-n {fresh}"), &manifests[4..5]).await;
    assert_has(homeless.exits(1), &format!("namespaces \"{fresh}\" not found"));
    w.assert_no_writes();
}

#[tokio::test]
async fn deleting_a_namespace_takes_all_that_is_in_it_but_what_is_detached() {
    let w = World::start().await;
    let kept = w.manifest("Network/kept", json!({"spec": {"managedOptions": {"onDelete": "detach"}, "resource": {}}}));
    converge(&w, &[kept, subnet(&w, "lost", "kept")]).await;
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": w.name}});
    let plan = User::of(&w).await.plan("--delete -o json", &[namespace]).await.json(2);
    assert_eq!(actions(&plan), ["keep kept", "destroy lost"]);
}

#[tokio::test]
async fn what_a_user_may_not_read_is_not_taken_for_absent() {
    let w = World::start().await;
    converge(&w, &[managed(&w, "Network/web", &json!({})), subnet(&w, "web", "web")]).await;
    let networks = json!({"apiGroups": ["openstack.k-orc.cloud"], "resources": ["networks"], "verbs": ["list"]});
    let secret =
        json!({"apiGroups": [""], "resources": ["secrets"], "resourceNames": ["openstack-clouds"], "verbs": ["get"]});
    let (user, outsider) =
        (User::allowed(&w, json!([networks, secret])).await, User::allowed(&w, json!([networks])).await);

    let drift = user.run("plan -A").await;
    assert_eq!(drift.exits(0), "No changes. The cloud matches 1 object.\n");
    assert_has(&drift.stderr, "so such objects are left out");
    assert_has(user.run("plan --delete").await.exits(1), "you may not list the kind Subnet");
    assert_has(outsider.run("plan").await.exits(1), "cannot read Secret/openstack-clouds");
    assert_eq!(outsider.run("tree").await.exits(0), "Network/web  Ready\n\n1 object: 1 ready.\n");
    assert_has(&outsider.run("tree subnet/web").await.stderr, "you may not list the kind Subnet");
    assert_has(
        &outsider.run("tree --context elsewhere").await.stderr,
        "may not list any of Keelson's kinds in default",
    );
}
