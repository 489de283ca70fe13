//! What `import` prints can be applied, and changes nothing. `tests/import-round-trip` does the same on real OpenStack.

use std::fs;

use keelson_sandbox::ImageServer;
use keelson_sim::ovirt::{PASSWORD, USERNAME};
use reqwest::Method;
use serde_json::{Value, json};

use super::user::{Run, User, finish};
use super::{assert_golden, converge, example};
use crate::harness::{Cloud, World, assert_has, eventually, items, text};
use crate::openstack::{NETWORKS, OpenStack};
use crate::ovirt::Ovirt;
use crate::pcd::Pcd;

/// Has the operator build an example, and then moves it to a new namespace, so that it knows nothing of it.
async fn estate<C: Cloud>(path: &str, more: &[(&str, Value)]) -> (World<C>, User) {
    let (mut w, image) = (World::<C>::start().await, ImageServer::start().await.unwrap());
    let more = more.iter().map(|(object, resource)| w.manifest(object, json!({"spec": {"resource": resource}})));
    converge(&w, &example(path, &image).into_iter().chain(more).collect::<Vec<_>>()).await;
    w.move_to_new_namespace().await;
    let user = User::of(&w).await;
    (w, user)
}

async fn import(user: &User, arguments: &str) -> Run {
    let mut command = user.keelson(&format!("import {arguments}"));
    for variable in ["KUBECONFIG", "OS_CLIENT_CONFIG_FILE", "OS_CLOUD", "OS_CACERT"] {
        command.env_remove(variable);
    }
    finish(command.env("OVIRT_PASSWORD", PASSWORD), "").await
}

/// Observes the estate, and then manages it. Returns the second import.
async fn round_trip<C: Cloud>(w: &World<C>, user: &User, arguments: &str) -> (Vec<Value>, Run) {
    w.forget_calls();
    let parse = |run: &Run| serde_saphyr::from_multiple::<Value>(run.exits(0)).unwrap();
    let observed = parse(&import(user, arguments).await);
    assert!(observed.iter().all(|it| it["spec"]["managementPolicy"] == "unmanaged"));
    converge(w, &observed).await;
    let objects: Vec<_> = observed.iter().map(name).collect();
    futures::future::join_all(objects.iter().map(|object| w.delete_and_wait(object))).await;

    let run = import(user, &format!("{arguments} --manage")).await;
    let managed = parse(&run);
    converge(w, &managed).await;
    user.plan("", &managed).await.exits(0);
    let objects: Vec<_> = managed.iter().map(name).collect();
    futures::future::join_all(objects.iter().map(|object| w.delete_and_wait(object))).await;
    w.assert_no_writes();
    (managed, run)
}

fn name(manifest: &Value) -> String {
    format!("{}/{}", text(&manifest["kind"]), text(&manifest["metadata"]["name"]))
}

/// The objects, each marked if it is only observed.
fn outline(manifests: &[Value]) -> String {
    let mark = |it: &Value| if it["spec"]["import"].is_null() { "" } else { " (observed)" };
    manifests.iter().map(|it| name(it) + mark(it) + "\n").collect()
}

#[tokio::test]
async fn of_an_openstack_project() {
    let (w, user) = estate::<OpenStack>("openstack/zero-to-vm.yaml", &[]).await;
    for name in ["Сеть 1", "a,b", ""] {
        w.cloud.call(Method::POST, NETWORKS, json!({"network": {"name": name}})).await;
    }
    let twins = [w.cloud.plant_network("twin").await, w.cloud.plant_network("twin").await];
    let id = |collection: &str, name: &str| {
        text(&items(&w.cloud.state()[collection]).iter().find(|it| it["name"] == name).unwrap()["id"])
    };
    let networks = json!([{"uuid": id("networks", "private")}]);
    let server = json!({"name": "old", "flavorRef": "1", "imageRef": id("images", "demo"), "networks": networks});
    w.cloud.call(Method::POST, "/compute/v2.1/servers", json!({"server": server})).await;
    let status = async || w.resource("servers", &id("servers", "old"))["status"].to_string();
    eventually("the server to run", async || {
        Some(status().await).filter(|it| !it.contains("ACTIVE")).map_or(Ok(()), Err)
    })
    .await;
    fs::write(user.home.path().join("clouds.yaml"), w.cloud.simulator.clouds_yaml()).unwrap();
    let (manifests, run) = round_trip(&w, &user, "openstack --os-cloud openstack").await;

    let outline = outline(&manifests);
    for twin in twins {
        assert_has(&outline, &format!("Network/twin-{}\n", &twin[..8]));
    }
    for line in ["Network/set-1\n", "Network/a-b (observed)", "Server/demo-1\n", "Port/demo-1\n", "Router/demo\n"] {
        assert_has(&outline, line);
    }
    assert_has(&run.stderr, "Network/a-b is only observed, since its name is \"a,b\"");
    assert_has(&run.stderr, "is only observed, since managing it would change its name");
    assert_has(&run.stderr, "Image/demo is only observed");
    let flavor = manifests.iter().find(|it| name(it) == "Flavor/m1-tiny").unwrap();
    assert_eq!(flavor["spec"]["import"], json!({"filter": {"name": "m1.tiny"}}));
    let subnet = manifests.iter().find(|it| name(it) == "Subnet/demo").unwrap();
    assert_golden("import-subnet.yaml", &serde_saphyr::to_string(subnet).unwrap());
}

#[tokio::test]
async fn of_a_pcd_region() {
    let (w, user) = estate::<Pcd>("pcd/zero-to-vm.yaml", &[]).await;
    fs::write(user.home.path().join("clouds.yaml"), w.cloud.simulator.clouds_yaml()).unwrap();
    let (manifests, run) = round_trip(&w, &user, "pcd --os-cloud pcd").await;
    assert_golden("import-pcd.txt", &(outline(&manifests) + &run.stderr));
    assert!(!run.stdout.contains("nfs_mount_points"));
}

#[tokio::test]
async fn of_an_ovirt_engine() {
    let more = [
        ("Tag/prod", json!({})),
        ("TagAssignment/demo", json!({"vmRef": "demo", "tagRef": "prod"})),
        ("AffinityGroup/apart", json!({"cluster": "Default", "vmsRule": {"positive": false}})),
        ("AffinityGroupMember/demo", json!({"vmRef": "demo", "affinityGroupRef": "apart"})),
    ];
    let (w, user) = estate::<Ovirt>("ovirt/single-vm.yaml", &more).await;
    let arguments = format!("ovirt --url {} --username {USERNAME}", w.cloud.0.api_url());
    let (manifests, _) = round_trip(&w, &user, &arguments).await;
    let managed: Vec<_> = manifests.into_iter().filter(|it| it["kind"] != "Template").collect();
    assert_golden("import-ovirt.txt", &outline(&managed));
}

#[tokio::test]
async fn credentials_are_found_as_the_openstack_command_finds_them() {
    let w = World::<OpenStack>::start().await;
    let user = User::admin(&w).await;
    let (home, clouds) = (user.home.path(), w.cloud.simulator.clouds_yaml());
    fs::write(home.join("clouds.yml"), format!("\u{feff}{}", clouds.replace("secret", "wrong").replace('\n', "\r\n")))
        .unwrap();
    for (arguments, cause) in
        [("--os-cloud openstack", "cannot log in"), ("--os-cloud other", "no cloud named \"other\"")]
    {
        let run = import(&user, &format!("openstack {arguments}")).await;
        assert_eq!(run.exits(1), "");
        assert_has(&run.stderr, cause);
    }
    fs::write(home.join("secure.yaml"), "clouds: {openstack: {auth: {password: secret}}}").unwrap();
    let list = import(&user, "openstack --os-cloud openstack -n team --secret login -o json").await.json(0);
    let first = &list["items"][0];
    assert_eq!(
        [&first["metadata"]["namespace"], &first["spec"]["cloudCredentialsRef"]["secretName"]],
        ["team", "login"]
    );
}
