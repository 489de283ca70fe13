//! A leader and a standby, on an API server of their own that dies and comes back.

use k8s_openapi::api::core::v1::Secret;
use keelson_sandbox::{ControlPlane, Operator, connect};
use keelson_sim::control::{Action, Fault};
use kube::Api;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, PostParams};
use serde_json::{from_value, json};

use super::manager::logs;
use super::{OpenStack, SECRET};
use crate::harness::{Cloud, condition, eventually, items, text};

const FLAGS: [&str; 4] =
    ["--cloud=openstack", "--namespace=default", "--leader-elect", "--leader-elect-namespace=keelson-system"];

#[tokio::test]
async fn a_create_that_the_api_server_missed_is_finished_once() {
    let (cloud, mut cluster) = (OpenStack::start().await, ControlPlane::start().await.unwrap());
    let kubeconfig = cluster.operator_kubeconfig().unwrap().to_owned();
    let leader = Operator::start(&kubeconfig, &FLAGS, None).await.unwrap();
    logs(&leader, "became the leader").await;
    let standby = Operator::start(&kubeconfig, &FLAGS, None).await.unwrap();

    let (client, post) = (connect(cluster.kubeconfig()).await.unwrap(), PostParams::default());
    let secret = json!({"metadata": {"name": SECRET}, "stringData": {"clouds.yaml": cloud.simulator.clouds_yaml()}});
    Api::<Secret>::default_namespaced(client.clone()).create(&post, &from_value(secret).unwrap()).await.unwrap();
    let kind = ApiResource::from_gvk(&GroupVersionKind::gvk("openstack.k-orc.cloud", "v1alpha1", "Network"));
    let networks = Api::<DynamicObject>::default_namespaced_with(client, &kind);
    let create = async |name: &str| {
        let mut spec = OpenStack::spec_defaults();
        spec["resource"] = json!({});
        let network =
            json!({"apiVersion": kind.api_version, "kind": kind.kind, "metadata": {"name": name}, "spec": spec});
        let network = from_value(network).unwrap();
        eventually("the API server", async || networks.create(&post, &network).await.map_err(|it| it.to_string()))
            .await;
    };

    cloud.control().inject(Fault::new(Action::HangAfter).method("POST").path("/networks$").times(1)).unwrap();
    create("before").await;
    eventually("the create to hang", async || (cloud.control().hung() > 0).then_some(()).ok_or("none".into())).await;
    cluster.kill_api_server().await.unwrap();
    cloud.control().clear_faults();
    for operator in [&leader, &standby] {
        logs(operator, "watch failed").await;
    }
    cluster.start_api_server().await.unwrap();
    create("after").await;

    for name in ["before", "after"] {
        let id = eventually(name, async || {
            let network = json!(networks.get(name).await.map_err(|error| error.to_string())?);
            let available = condition(&network, "Available")["status"] == "True";
            if available { Ok(text(&network["status"]["id"])) } else { Err(network["status"].to_string()) }
        });
        let (id, state) = (id.await, cloud.state());
        let named: Vec<_> =
            items(&state["networks"]).iter().filter(|it| it["name"] == name).map(|it| &it["id"]).collect();
        assert_eq!(named, [&id]);
    }
    assert_eq!(cloud.control().calls().iter().filter(|call| call.write).count(), 2);
}
