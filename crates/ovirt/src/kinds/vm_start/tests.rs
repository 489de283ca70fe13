use super::*;
use crate::framework::testing::Case;

const START: &str = "POST vms/1/start <action/>";
const RECENTLY: &str = "1970-01-01T00:16:00Z";
const LONG_AGO: &str = "1970-01-01T00:00:00Z";

fn vm(status: &str, mut spec: Value) -> Case<VmStart> {
    spec["vmRef"] = "v".into();
    Case::new(spec, &format!("<status>{status}</status>"))
}

#[test]
fn once_starts_again_only_a_vm_that_never_came_up() {
    assert!(vm("down", json!({})).updates().is_empty());
    for (status, note) in [("wait_for_launch", None), ("powering_up", Some(&Value::Null)), ("up", Some(&Value::Null))] {
        let case = vm(status, json!({})).noting(STARTING, "1");
        assert_eq!(VmStart::plan(&case.spec, &case.have()).unwrap().notes.get(STARTING), note, "{status}");
    }
}

#[test]
fn a_start_that_keeps_failing_is_repeated_ever_more_slowly() {
    let failed = |times: u32| vm("down", json!({})).noting(STARTING, "1").noting(FAILED_STARTS, times);
    assert!(failed(0).updates().is_empty());
    assert_eq!(failed(4).noting(FAILED_AT, RECENTLY).updates(), [START]);
    assert!(failed(5).noting(FAILED_AT, RECENTLY).updates().is_empty());
    assert_eq!(failed(u32::MAX).noting(FAILED_AT, LONG_AGO).updates(), [START]);
}

#[test]
fn always_starts_a_vm_that_is_down_and_no_other() {
    assert_eq!(vm("down", json!({"policy": "Always"})).updates(), [START]);
    for status in ["up", "powering_down", "paused", "suspended", "image_locked", "unknown"] {
        assert!(vm(status, json!({"policy": "Always"})).updates().is_empty(), "{status}");
    }
}

#[test]
fn shutdown_is_sent_once_and_only_from_up() {
    assert_eq!(vm("up", json!({})).deletion(), ["POST vms/1/shutdown <action/>"]);
    for status in ["powering_up", "powering_down", "paused", "reboot_in_progress"] {
        assert!(vm(status, json!({})).deletion().is_empty(), "{status}");
    }
    assert_eq!(vm("up", json!({})).noting(SHUTDOWN_AT, RECENTLY).deletion(), [SHUTTING_DOWN]);
}

#[test]
fn power_is_cut_only_if_asked_and_after_the_timeout() {
    let forced = || vm("up", json!({"shutdown": {"force": true}}));
    assert_eq!(forced().noting(SHUTDOWN_AT, RECENTLY).deletion(), [SHUTTING_DOWN]);
    assert_eq!(forced().noting(SHUTDOWN_AT, LONG_AGO).deletion(), ["POST vms/1/stop <action/>"]);
    assert_eq!(forced().noting(STOPPING_SINCE, LONG_AGO).deletion(), ["POST vms/1/shutdown <action/>"]);
    let patient = vm("up", json!({})).noting(SHUTDOWN_AT, LONG_AGO).deletion();
    assert!(patient[0].starts_with("The guest has not shut down within 300s"), "{patient:?}");
}

#[test]
fn only_usable_addresses_count() {
    let device = |name: &str, ips: &[&str]| json!({"name": name, "ips": {"ip": ips.iter().map(|ip| json!({"address": ip})).collect::<Vec<_>>()}});
    let mut case = vm("up", json!({"waitForIP": true}));
    let mut devices = vec![
        device("lo", &["192.0.2.1"]),
        device("dummy0", &["192.0.2.2"]),
        device("eth1", &["fe80::1", "169.254.0.9", "0.0.0.0", "255.255.255.255", "::1", "junk"]),
        json!({"name": "eth2"}),
    ];
    case.body[DEVICES] = json!(devices);
    assert!(!case.assess().available);
    devices.extend([device("docker0", &["172.17.0.1"]), device("eth0", &["2001:db8::3", "192.0.2.3"])]);
    case.body[DEVICES] = json!(devices);
    assert!(case.assess().available);
    assert_eq!(addresses(&case.body), ["192.0.2.3", "172.17.0.1", "2001:db8::3"]);
}
