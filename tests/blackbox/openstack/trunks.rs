//! Subports that move, and trunks that are locked.

use serde_json::{Value, json};

use super::World;
use crate::harness::items;

async fn with_ports(names: &[&str]) -> World {
    let w = World::start().await;
    w.network("web").await;
    for name in names {
        w.declare(&format!("Port/{name}"), json!({"networkRef": "web"})).await;
    }
    w
}

fn trunk(parent: &str, subport: &str) -> Value {
    json!({"portRef": parent, "subports": [{"portRef": subport, "segmentationType": "vlan", "segmentationID": 10}]})
}

#[tokio::test]
async fn a_subport_moves_once_its_old_trunk_lets_go() {
    let w = with_ports(&["a", "b", "sub"]).await;
    w.declare("Trunk/a", trunk("a", "sub")).await;
    w.declare("Trunk/b", json!({"portRef": "b"})).await;
    w.ready("Trunk/a").await;
    let id = w.ready("Trunk/b").await;

    w.declare("Trunk/b", trunk("b", "sub")).await;
    assert_eq!(w.says("Trunk/b", "TrunkPortInUse").await["reason"], "TransientError");
    w.declare("Trunk/a", json!({"portRef": "a"})).await;
    w.ready("Trunk/b").await;
    assert_eq!(w.resource("trunks", &id)["sub_ports"][0]["port_id"], w.ready("Port/sub").await);
}

#[tokio::test]
async fn a_disabled_trunk_keeps_its_subports_and_says_why() {
    let w = with_ports(&["parent", "sub"]).await;
    let mut resource = trunk("parent", "sub");
    resource["adminStateUp"] = false.into();
    w.declare("Trunk/t", resource).await;
    let id = w.ready("Trunk/t").await;

    w.declare("Trunk/t", json!({"portRef": "parent", "adminStateUp": false})).await;
    w.says("Trunk/t", "is currently disabled").await;
    let trunk = w.resource("trunks", &id);
    assert_eq!((items(&trunk["sub_ports"]).len(), &trunk["admin_state_up"]), (1, &json!(false)));
}

#[tokio::test]
async fn a_port_keeps_both_guards_of_trunks() {
    let w = with_ports(&["a", "b"]).await;
    w.declare("Trunk/a", json!({"portRef": "a"})).await;
    w.ready("Trunk/a").await;
    w.declare("Trunk/b", trunk("b", "a")).await;
    assert_eq!(w.says("Trunk/b", "ParentPortInUse").await["reason"], "InvalidConfiguration");
    let port = w.get("Port/a").await;
    for guard in ["openstack.k-orc.cloud/trunk", "openstack.k-orc.cloud/trunk-subport"] {
        assert!(items(&port["metadata"]["finalizers"]).contains(&json!(guard)), "{guard}: {}", port["metadata"]);
    }
}
