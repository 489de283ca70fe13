//! What a region holds, as specs. Most of a spec is spelt as the status is, so only the rest is here.

use keelson_engine::estate::{Estate, Holding, Link};
use keelson_engine::{Halt, KindId};
use keelson_openstack::client::Api;
use serde_json::json;

use crate::framework::{ASSIGNMENT, BLUEPRINT, CLUSTER, CLUSTER_ROLE, HOST, HOST_CONFIG, on_host};
use crate::resmgr::{BLUEPRINTS, CLUSTERS, Collection, HOST_CONFIGS, HOSTS, Resmgr, nonempty, text, texts};
use crate::roles::ClusterRole;

/// Adds the blueprint, the hosts and all that is on them.
pub async fn survey(api: Api, estate: &mut Estate) -> Result<(), Halt> {
    let resmgr = Resmgr(api);
    for mut blueprint in read_all(&resmgr, estate, BLUEPRINT, BLUEPRINTS).await? {
        if blueprint.spec["storageBackends"].take().as_array().is_some_and(|backends| !backends.is_empty()) {
            let omission = "its storageBackends are left out, since they may hold passwords, and stay as they are";
            estate.omissions.push(format!("the blueprint {}: {omission}", blueprint.name));
        }
        estate.holdings.push(blueprint);
    }
    for mut config in read_all(&resmgr, estate, HOST_CONFIG, HOST_CONFIGS).await? {
        config.spec["blueprintRef"] = Link::to(BLUEPRINT, &config.status["blueprint"]);
        estate.holdings.push(config);
    }
    let clusters = read_all(&resmgr, estate, CLUSTER, CLUSTERS).await?;
    estate.holdings.extend(clusters);
    for mut host in read_all(&resmgr, estate, HOST, HOSTS).await? {
        host.name = text(&host.status["hostname"]).into();
        add_what_is_on(&host, estate).await?;
        estate.holdings.push(host);
    }
    Ok(())
}

async fn read_all(resmgr: &Resmgr, estate: &Estate, kind: KindId, from: Collection) -> Result<Vec<Holding>, Halt> {
    let ids: Vec<_> = resmgr.list(from).await?.iter().filter_map(|item| nonempty(&item[from.key])).collect();
    estate.read_all(kind, ids).await
}

async fn add_what_is_on(host: &Holding, estate: &mut Estate) -> Result<(), Halt> {
    let host_ref = Link::to(HOST, &json!(host.id));
    let config = nonempty(&host.status["hostConfigID"]).map(|config| on_host(&host.id, &config));
    for mut assignment in estate.read_all(ASSIGNMENT, config).await? {
        assignment.name.clone_from(&host.name);
        assignment.spec =
            json!({"hostRef": host_ref, "hostConfigRef": Link::to(HOST_CONFIG, &host.status["hostConfigID"])});
        estate.holdings.push(assignment);
    }
    let ids = ClusterRole::ALL.map(|role| on_host(&host.id, role.name()));
    let roles = estate.read_all(CLUSTER_ROLE, ids).await?;
    let granular = texts(&host.body["v1"]["roles"]);
    if roles.is_empty() && !granular.is_empty() {
        estate.omissions.push(format!("the host {}: its granular roles {}", host.name, granular.join(", ")));
    }
    for mut role in roles {
        role.name = format!("{} {}", host.name, text(&role.status["role"]));
        role.spec["hostRef"] = host_ref.clone();
        role.spec["hostClusterRef"] = Link::to(CLUSTER, &role.status["hostCluster"]);
        role.spec["backends"] = role.body["storage"]["reported"].clone();
        estate.holdings.push(role);
    }
    Ok(())
}
