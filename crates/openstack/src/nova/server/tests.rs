use proptest::prelude::*;

use super::*;
use crate::framework::testing::{created, planned, ready};

fn inputs(notes: &Value) -> Inputs {
    let objects = [(FLAVOR, "f"), (IMAGE, "img"), (PORT, "p1"), (VOLUME, "root"), (VOLUME, "v1"), (VOLUME, "v2")];
    Inputs { notes: Notes::deserialize(notes).unwrap(), ..ready(&objects) }
}

fn spec(mut fields: Value) -> Value {
    fields["flavorRef"] = "f".into();
    fields["ports"] = json!([{"portRef": "p1"}]);
    fields
}

fn running(volumes: &[&str]) -> Value {
    let volumes: Vec<_> = volumes.iter().map(|id| json!({"id": id})).collect();
    json!({
        "name": "it", "status": "ACTIVE", "os-extended-volumes:volumes_attached": volumes,
        "interfaces": [{"port_id": "p1"}, {"port_id": "added-by-cni"}],
    })
}

#[test]
fn boot_index_0_reaches_nova_and_nothing_is_destroyed_unasked() {
    let devices = json!([{"sourceType": "volume", "volumeRef": "root", "bootIndex": 0}]);
    let server = created::<Server>(&spec(json!({"blockDevices": devices})), &inputs(&json!({})));
    let mapping = json!({
        "source_type": "volume", "destination_type": "volume", "uuid": "root", "boot_index": 0, "delete_on_termination": false,
    });
    assert_eq!((&server["block_device_mapping_v2"], server.get("imageRef")), (&json!([mapping]), None));
}

#[test]
fn an_image_beside_other_devices_gets_its_own_mapping() {
    let fields = json!({"imageRef": "img", "blockDevices": [{"sourceType": "blank", "volumeSizeGiB": 2}]});
    let server = created::<Server>(&spec(fields), &inputs(&json!({})));
    let order =
        server["block_device_mapping_v2"].as_array().unwrap().iter().map(|it| json!([it["uuid"], it["boot_index"]]));
    assert_eq!(order.collect::<Value>(), json!([["img", 0], [null, -1]]));
}

#[test]
fn only_what_we_attached_is_detached() {
    let spec = spec(json!({"bootVolume": {"volumeRef": "root"}, "volumes": [{"volumeRef": "v2"}]}));
    let notes = json!({"ports": ["p1"], "volumes": ["v1"]});
    assert_eq!(
        planned::<Server>(&spec, &inputs(&notes), &running(&["root", "added-by-csi", "v1"])),
        [
            "DELETE servers/id/os-volume_attachments/v1",
            r#"POST servers/id/os-volume_attachments {"volumeAttachment":{"volumeId":"v2"}}"#
        ]
    );
}

#[test]
fn nothing_is_detached_while_a_listed_volume_is_unresolved() {
    let spec = spec(json!({"imageRef": "img", "volumes": [{"volumeRef": "not-ready"}]}));
    assert_eq!(planned::<Server>(&spec, &inputs(&json!({"volumes": ["v1"]})), &running(&["v1"])), [""; 0]);
}

proptest! {
    #[test]
    fn no_name_puts_syntax_into_novas_pattern(name in ".{1,40}") {
        let query = json!(by_name(Query::default(), Some(&name)));
        let pattern = query["params"][0][1].as_str().unwrap();
        let literal = pattern.trim_start_matches('^').trim_end_matches('$').replace(".*", "");
        prop_assert_eq!(literal, name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_', ""));
    }
}
