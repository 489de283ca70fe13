//! What tells one address scope, trunk or share network from another of the same name.

use serde_json::json;

use super::World;

#[tokio::test]
async fn only_the_whole_key_is_adopted() {
    let w = World::start_with(&["--adopt-by-name"]).await;
    let scopes = "/networking/v2.0/address-scopes";
    w.cloud.plant(scopes, "address_scope", json!({"name": "it", "ip_version": 4})).await;
    let scope = w.cloud.plant(scopes, "address_scope", json!({"name": "it", "ip_version": 6})).await;
    w.declare("AddressScope/it", json!({"ipVersion": 6})).await;
    assert_eq!(w.ready("AddressScope/it").await, scope);

    let shares = "/share/v2/share-networks";
    w.cloud.plant(shares, "share_network", json!({"name": "it-not"})).await;
    let share = w.cloud.plant(shares, "share_network", json!({"name": "it", "description": "old"})).await;
    w.declare("ShareNetwork/it", json!({"description": "new"})).await;
    assert_eq!(w.ready("ShareNetwork/it").await, share);

    w.network("web").await;
    let mut trunks = Vec::new();
    for port in ["Port/a", "Port/b"] {
        w.declare(port, json!({"networkRef": "web"})).await;
        let fields = json!({"name": "it", "description": "old", "port_id": w.ready(port).await});
        trunks.push(w.cloud.plant("/networking/v2.0/trunks", "trunk", fields).await);
    }
    w.declare("Trunk/it", json!({"portRef": "b", "description": "new"})).await;
    w.says("Trunk/it", "ParentPortInUse").await;
    w.declare("Trunk/it", json!({"portRef": "b", "description": "old"})).await;
    assert_eq!(w.ready("Trunk/it").await, trunks[1]);
}

#[tokio::test]
async fn namesakes_past_manilas_first_page_are_seen() {
    let w = World::start().await;
    let mut planted = Vec::new();
    for _ in 0..4 {
        planted.push(w.cloud.plant("/share/v2/share-networks", "share_network", json!({"name": "it"})).await);
    }
    w.declare("ShareNetwork/it", json!({})).await;
    for id in planted {
        w.says("ShareNetwork/it", &id).await;
    }
    w.assert_no_writes();
}
