//! `keelson plan` and `tree` on kinds that Cluster API ties together.

use serde_json::json;

use super::{MACHINE, SECRET, World, cluster, converged, machine};
use crate::cli::user::User;
use crate::harness::assert_has;

#[tokio::test]
async fn a_cluster_is_planned_before_it_has_an_owner_and_takes_its_machines_with_it() {
    let w = World::start().await;
    let user = User::of(&w).await;
    let spec = json!({
        "project": "default", "vpc": "default", "subnet": "default",
        "credentialsRef": {"namespace": w.name, "name": SECRET},
    });
    let manifests = [
        w.manifest("Cluster/demo", json!({"spec": {"infrastructureRef": {"kind": "OxideCluster", "name": "demo"}}})),
        w.manifest("OxideCluster/demo", json!({"spec": spec})),
    ];
    assert_has(user.plan("", &manifests).await.exits(2), "OxideCluster/demo will be created");
    w.assert_no_writes();

    cluster(&w, json!({})).await;
    machine(&w, MACHINE, json!({})).await;
    converged(&w).await;
    w.forget_calls();
    assert_eq!(user.run("plan").await.exits(0), "No changes. The cloud matches 2 objects.\n");
    assert_eq!(user.run("plan --delete cluster/demo -o json").await.json(2)["summary"], json!({"destroy": 2}));
    assert_has(user.run("tree cluster/demo").await.exits(0), "└─ OxideCluster/demo");
    w.assert_no_writes();
}
