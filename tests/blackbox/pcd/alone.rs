//! PCD with the other clouds switched off.

use super::{World, apply_example};

#[tokio::test]
async fn a_reference_into_a_cloud_that_is_off_says_so() {
    let w = World::start_with(&["--cloud=pcd"]).await;
    apply_example(&w, |it| ["VolumeType", "ClusterBlueprint"].iter().any(|kind| it["kind"] == *kind)).await;
    w.says("ClusterBlueprint/region", "VolumeType.openstack.k-orc.cloud is not served; switch its cloud on").await;
    assert_eq!(w.get("VolumeType/bulk").await.get("status"), None);
}
