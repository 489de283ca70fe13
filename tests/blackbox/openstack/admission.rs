//! What the API server itself accepts and refuses of a Server's block devices.

use serde_json::{Value, json};

use super::OpenStack;
use crate::harness::{Cloud, Namespace, assert_has};

/// A Server with these further fields of `spec.resource`, in YAML.
fn server(namespace: &Namespace, fields: &str) -> Value {
    let yaml = format!("{{flavorRef: tiny, ports: [{{portRef: web}}], {fields}}}");
    let resource: Value = serde_saphyr::from_str(&yaml).unwrap();
    namespace.manifest("Server/web", json!({"spec": {"resource": resource}}))
}

const NEW_ROOT: &str = "{sourceType: image, imageRef: i, destinationType: volume, volumeSizeGiB: 1, bootIndex: 0}";
const OLD_ROOT: &str = "{sourceType: volume, volumeRef: root, bootIndex: 0}";
const BLANK: &str = "sourceType: blank, destinationType: volume, volumeSizeGiB: 1";

fn after_root(devices: &str) -> String {
    format!("blockDevices: [{OLD_ROOT}, {devices}]")
}

#[tokio::test]
async fn sound_servers_are_accepted() {
    let namespace = Namespace::create(OpenStack::spec_defaults()).await;
    let sound = [
        "imageRef: i".into(),
        "bootVolume: {volumeRef: root}".into(),
        format!("blockDevices: [{NEW_ROOT}]"),
        format!("blockDevices: [{OLD_ROOT}]"),
        format!("imageRef: i, blockDevices: [{{{BLANK}}}]"),
        format!("bootVolume: {{volumeRef: root}}, blockDevices: [{{{BLANK}, bootIndex: 1}}]"),
        after_root(&format!("{{{BLANK}}}, {{{BLANK}}}")),
        after_root(&format!("{{{BLANK}, bootIndex: -1}}, {{{BLANK}, bootIndex: -1}}")),
        after_root(&format!("{{{BLANK}, volumeType: fast, diskBus: scsi, deviceType: disk, tag: data}}")),
    ];
    for fields in sound {
        assert_eq!(namespace.dry_run(&server(&namespace, &fields)).await, Ok(()), "{fields}");
    }
}

#[tokio::test]
async fn unsound_servers_are_refused_with_the_field_named() {
    let namespace = Namespace::create(OpenStack::spec_defaults()).await;
    let unsound = [
        ("name: diskless".into(), "imageRef"),
        (format!("blockDevices: [{{{BLANK}}}]"), "bootIndex"),
        ("blockDevices: [{sourceType: volume, volumeRef: root, bootIndex: -1}]".into(), "bootIndex"),
        (after_root(NEW_ROOT), "bootIndex"),
        (after_root(&format!("{{{BLANK}, bootIndex: 1}}, {{{BLANK}, bootIndex: 1}}")), "bootIndex"),
        (after_root(&format!("{{{BLANK}, bootIndex: 2}}")), "bootIndex"),
        (after_root(&format!("{{{BLANK}, bootIndex: -2}}")), "bootIndex"),
        (format!("bootVolume: {{volumeRef: other}}, blockDevices: [{OLD_ROOT}]"), "bootIndex"),
        (after_root("{volumeRef: v}"), "sourceType"),
        (after_root("{sourceType: snapshot}"), "sourceType"),
        (after_root("{sourceType: volume}"), "volumeRef"),
        (after_root("{sourceType: volume, volumeRef: v, imageRef: i}"), "imageRef"),
        (after_root("{sourceType: image, destinationType: volume, volumeSizeGiB: 1}"), "imageRef"),
        (after_root(&format!("{{{BLANK}, volumeRef: v}}")), "volumeRef"),
        (after_root(&format!("{{{BLANK}, imageRef: i}}")), "imageRef"),
        (after_root("{sourceType: image, imageRef: i, destinationType: volume}"), "volumeSizeGiB"),
        (after_root("{sourceType: blank, destinationType: volume}"), "volumeSizeGiB"),
        (after_root("{sourceType: blank, destinationType: volume, volumeSizeGiB: 0}"), "volumeSizeGiB"),
        (after_root("{sourceType: volume, volumeRef: v, destinationType: local}"), "destinationType"),
        (after_root("{sourceType: image, imageRef: i, destinationType: local}"), "local"),
        (after_root("{sourceType: blank, destinationType: local, volumeSizeGiB: 1, volumeType: fast}"), "volumeType"),
    ];
    for (fields, named) in unsound {
        let refusal = namespace.dry_run(&server(&namespace, &fields)).await.expect_err(&fields);
        assert!(refusal.contains(named), "{fields}: {refusal}");
    }
}

#[tokio::test]
async fn block_devices_cannot_be_changed_added_or_dropped() {
    let (without, with) = ("imageRef: i", format!("imageRef: i, blockDevices: [{{{BLANK}}}]"));
    let changed = format!("imageRef: i, blockDevices: [{{{BLANK}, tag: data}}]");
    for (before, after) in [(without, &*with), (&with, without), (&with, &changed)] {
        let namespace = Namespace::create(OpenStack::spec_defaults()).await;
        namespace.apply(&server(&namespace, before)).await;
        assert_has(&namespace.dry_run(&server(&namespace, after)).await.expect_err(after), "blockDevices");
        let with_volume = server(&namespace, &format!("{before}, volumes: [{{volumeRef: data}}]"));
        assert_eq!(namespace.dry_run(&with_volume).await, Ok(()));
    }
}
