//! Security groups that name one another.

use serde_json::json;

use super::World;

#[tokio::test]
async fn a_ring_of_groups_converges_stays_quiet_and_goes_in_any_order() {
    let w = World::start().await;
    let ring = [("a", "b"), ("b", "c"), ("c", "a")];
    let group = |name: &str| format!("SecurityGroup/{name}");
    for order in [["a", "b", "c"], ["a", "c", "b"]] {
        for (name, next) in ring {
            let rules = [json!({"direction": "ingress", "ethertype": "IPv4", "remoteGroupRef": next})];
            w.declare_with(&group(name), json!({"spec": {"resyncPeriod": "1s", "resource": {"rules": rules}}})).await;
        }
        for (name, next) in ring {
            let (id, remote) = (w.ready(&group(name)).await, w.ready(&group(next)).await);
            assert_eq!(w.resource("security_groups", &id)["security_group_rules"][0]["remote_group_id"], remote);
        }
        w.forget_calls();
        w.resynced(&group("a")).await;
        w.assert_no_writes();

        w.delete(&group(order[0])).await;
        w.says(&group(order[0]), "Waiting for finalizer keelson.dev/remote-group").await;
        for name in &order[1..] {
            w.delete(&group(name)).await;
        }
        for name in order {
            w.gone(&group(name)).await;
        }
        w.until_cloud_is_as_found().await;
    }
}
