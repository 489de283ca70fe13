//! The traps that a careful client never springs, so that no end-to-end suite would notice their loss.

use std::time::Duration;

use reqwest::Client;
use serde_json::{Value, json};

use super::{Pcd, Settings};
use crate::openstack::Fields;

const LONG: Duration = Duration::from_hours(1);

struct Admin {
    pcd: Pcd,
    client: Client,
    token: String,
    host: String,
}

impl Admin {
    /// In a region with a blueprint.
    async fn start() -> Self {
        keelson_http::install_crypto();
        let pcd = Pcd::start(Settings::instant()).await.unwrap();
        let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let domain = json!({"id": "default"});
        let user = json!({"name": "admin", "password": "secret", "domain": domain});
        let login = json!({"auth": {
            "identity": {"methods": ["password"], "password": {"user": user}},
            "scope": {"project": {"name": "service", "domain": domain}},
        }});
        let reply = client.post(format!("{}/identity/v3/auth/tokens", pcd.url())).json(&login).send().await.unwrap();
        let token = reply.headers()["x-subject-token"].to_str().unwrap().into();
        let admin = Self { host: pcd.state()["hosts"][0].text("id").into(), pcd, client, token };
        admin.must("POST /resmgr/v2/blueprint", blueprint()).await;
        admin
    }

    /// `call` is `METHOD path`, in which `HOST` stands for the first host.
    async fn send(&self, call: &str, body: &impl ToString) -> (u16, String) {
        let (method, path) = call.split_once(' ').unwrap();
        let url = format!("{}{}", self.pcd.url(), path.replace("HOST", &self.host));
        let media_type = if path.ends_with("/file") { "application/octet-stream" } else { "application/json" };
        let request = self.client.request(method.parse().unwrap(), url).header("x-auth-token", &self.token);
        let reply = request.header("content-type", media_type).body(body.to_string()).send().await.unwrap();
        (reply.status().as_u16(), reply.text().await.unwrap())
    }

    async fn must(&self, call: &str, body: Value) -> Value {
        let (status, text) = self.send(call, &body).await;
        assert!(status < 300, "{call}: {status} {text}");
        serde_json::from_str(&text).unwrap_or_default()
    }

    async fn refused(&self, call: &str, body: Value, status: u16, part: &str) {
        let answer = self.send(call, &body).await;
        assert!(answer.0 == status && answer.1.contains(part), "{call} {body}: {answer:?}");
    }

    /// Returns the path of the assignment.
    async fn assign_config(&self) -> String {
        let config = self.must("POST /resmgr/v2/hostconfigs", host_config(&json!({}))).await;
        let path = format!("/resmgr/v2/hosts/HOST/hostconfig/{}", config.text("id"));
        self.must(&format!("PUT {path}"), json!({})).await;
        path
    }

    async fn add_hypervisor(&self) {
        let cluster =
            json!({"name": "a", "vmHighAvailability": {}, "autoResourceRebalancing": {}, "gpu": {}, "cpu": {}});
        self.must("POST /resmgr/v2/clusters", cluster).await;
        self.must("PUT /resmgr/v2/hosts/HOST/roles/hypervisor", json!({"hostcluster": "a"})).await;
    }

    /// Returns the status of a server booted from a new image, and its fault.
    async fn boot_through(&self, glance: &str) -> String {
        let image = json!({"disk_format": "raw", "container_format": "bare"});
        let image = self.must(&format!("POST {glance}/v2/images"), image).await;
        self.must(&format!("PUT {glance}/v2/images/{}/file", image.text("id")), json!(0)).await;
        self.until("images", &image["id"], "saving").await;
        let flavor = json!({"flavor": {"name": image["id"], "ram": 64, "vcpus": 1, "disk": 1}});
        let flavor = self.must("POST /compute/v2.1/flavors", flavor).await;
        let server = json!({"server": {"name": "vm", "imageRef": image["id"], "flavorRef": flavor["flavor"]["id"]}});
        let server = self.must("POST /compute/v2.1/servers", server).await;
        let server = self.until("servers", &server["server"]["id"], "BUILD").await;
        format!("{} {}", server.text("status"), server["fault"].text("message"))
    }

    async fn until(&self, collection: &str, id: &Value, passing_status: &str) -> Value {
        loop {
            let found = self.pcd.state().list(collection).iter().find(|it| it["id"] == *id).cloned().unwrap();
            if found["status"] != passing_status {
                return found;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }
}

fn blueprint() -> Value {
    let nfs = |snapshots: Value| json!({"driver": "NFS", "config": {"nfs_snapshot_support": snapshots}});
    json!({
        "name": "r", "networkingType": "ovn", "enableDistributedRouting": true, "vncFloatingIp": "192.0.2.9",
        "vmStorage": "/srv", "storageBackends": {"filer": {"good": nfs(json!(true)), "quoted": nfs(json!("true"))}},
    })
}

fn host_config(changes: &Value) -> Value {
    let mut config = json!({
        "name": "c", "clusterName": "r", "mgmtInterface": "eno1", "vmConsoleInterface": "eno1",
        "hostLivenessInterface": "eno1", "imagelibInterface": "eno1", "tunnelingInterface": "eno2",
        "networkLabels": {"physnet1": "eno2"},
    });
    config.merge(changes);
    config
}

#[tokio::test]
async fn a_blueprint_loses_what_is_posted_too_early_or_left_out() {
    let admin = Admin::start().await;
    let stored = admin.must("GET /resmgr/v2/blueprint/r", Value::Null).await;
    assert_eq!((&stored["vncFloatingIp"], stored.text("vmStorage")), (&Value::Null, "/srv"));

    let sparse = r#"{"name":"r","networkingType":"ovn","enableDistributedRouting":true,"vncFloatingIp":"192.0.2.9",
        "storageBackends":{"z":{},"a":{"b,\":":[1,"2"]}}}"#;
    admin.send("PUT /resmgr/v2/blueprint/r", &sparse).await;
    let echo = admin.send("GET /resmgr/v2/blueprint/r", &"").await.1;
    for part in [r#"{"z": {}, "a": {"b,\":": [1, "2"]}}"#, r#""vmStorage": null"#, r#""vncFloatingIp": "192.0.2.9""#] {
        assert!(echo.contains(part), "{part} is not in {echo}");
    }
}

#[tokio::test]
async fn a_missing_cluster_is_null_and_a_missing_group_is_a_500() {
    let admin = Admin::start().await;
    assert_eq!(admin.send("GET /resmgr/v2/clusters/a", &"").await, (200, "null".into()));
    admin.refused("POST /resmgr/v2/clusters", json!({"name": "a", "gpu": {}}), 500, "Request Failed").await;
}

#[tokio::test]
async fn host_configs_are_refused_in_resmgrs_words() {
    let admin = Admin::start().await;
    for (changes, status, part) in [
        (json!({"clusterName": null}), 404, "Cluster blueprint None is not found"),
        (json!({"mgmtInterface": ""}), 400, "parameter: mgmtInterface should"),
        (json!({"networkLabels": {}}), 400, "parameter: networkLabels should"),
        (json!({"networkLabels": {"a": "eno1"}}), 400, "physical net label for tunneling interface"),
        (json!({"gpuPci": [""]}), 400, "gpuPci items should not be empty"),
        (json!({"networkLabels": {"a": "eno2", "b": "eno2"}}), 409, "HostIntfConflict:  Host Interface eno2"),
    ] {
        admin.refused("POST /resmgr/v2/hostconfigs", host_config(&changes), status, part).await;
    }
    let created = admin.must("POST /resmgr/v2/hostconfigs", host_config(&json!({}))).await;
    for (changes, status, part) in [
        (json!({"name": "d"}), 400, "Changing Name is"),
        (json!({"clusterName": "s"}), 400, "Changing Cluster Name  is"),
        (json!({"networkLabels": {"physnet1": "eno1"}}), 400, "Changing Network Label physnet1 is"),
        (json!({"networkLabels": null}), 500, "Internal Server Error"),
    ] {
        let call = format!("PUT /resmgr/v2/hostconfigs/{}", created.text("id"));
        admin.refused(&call, host_config(&changes), status, part).await;
    }
}

#[tokio::test]
async fn deleting_an_assigned_config_strands_the_host() {
    let admin = Admin::start().await;
    let assignment = admin.assign_config().await;
    admin.must(&format!("DELETE /resmgr/v2/hostconfigs/{}", assignment.rsplit('/').next().unwrap()), json!({})).await;
    admin.refused(&format!("DELETE {assignment}"), json!({}), 404, "HostconfNotFound").await;
    admin.refused(&format!("PUT {assignment}"), json!({}), 409, "HostToHostconfigConflict").await;
    assert!(admin.pcd.state()["hazards"].to_string().contains("stranded"));
}

#[tokio::test]
async fn bad_storage_wedges_the_host() {
    for (role, body) in [
        ("v2/hosts/HOST/roles/persistent-storage", json!({"backends": ["filer"]})),
        ("v2/hosts/HOST/roles/persistent-storage", json!({"backends": ["quoted"]})),
        ("v1/hosts/HOST/roles/pf9-cindervolume-config", json!({})),
    ] {
        let admin = Admin::start().await;
        admin.assign_config().await;
        admin.must(&format!("PUT /resmgr/{role}"), body).await;
        admin.refused(&format!("DELETE /resmgr/{role}"), json!({}), 409, "RoleUpdateConflict").await;
        assert_ne!(admin.must("GET /resmgr/v1/hosts/HOST", json!({})).await["role_status"], "ok");
        assert!(admin.pcd.state()["hazards"].to_string().contains("wedged"));
    }
}

#[tokio::test]
async fn a_host_sheds_its_last_role_slowly() {
    let admin = Admin::start().await;
    let unassign = format!("DELETE {}", admin.assign_config().await);
    admin.add_hypervisor().await;
    admin.pcd.adjust(|it| (it.deauth_time, it.absence_time, it.release_time) = (LONG, LONG, LONG));
    admin.must("DELETE /resmgr/v2/hosts/HOST/roles/hypervisor", json!({})).await;
    admin.refused("PUT /resmgr/v2/hosts/HOST/roles/hypervisor", json!({}), 403, "HostInAuthState").await;
    admin.refused("DELETE /resmgr/v2/clusters/a", json!({}), 500, "hostlist is not empty").await;

    admin.pcd.adjust(|it| it.deauth_time = Duration::ZERO);
    admin.refused("GET /resmgr/v1/hosts/HOST", json!({}), 404, "HostNotFound").await;
    assert_eq!(admin.must("GET /resmgr/v2/hosts", json!({})).await[0]["roles"], json!(["hypervisor"]));

    admin.pcd.adjust(|it| it.absence_time = Duration::ZERO);
    admin.refused(&unassign, json!({}), 403, "HostInAuthState").await;
    admin.pcd.adjust(|it| it.release_time = Duration::ZERO);
    admin.must(&unassign, json!({})).await;
}

#[tokio::test]
async fn a_server_needs_a_hypervisor_and_an_image_in_the_library() {
    let admin = Admin::start().await;
    admin.assign_config().await;
    admin.refused("GET /image-library/v2/images", json!({}), 502, "Bad Gateway").await;
    admin.must("PUT /resmgr/v2/hosts/HOST/roles/image-library", json!({})).await;
    assert!(admin.boot_through("/image-library").await.starts_with("ERROR No valid host"));
    admin.add_hypervisor().await;
    assert!(admin.boot_through("/image").await.ends_with("Image not found in any configured backend"));
    assert_eq!(admin.boot_through("/image-library").await, "ACTIVE ");
}
