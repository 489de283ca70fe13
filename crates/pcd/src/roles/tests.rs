use super::cluster_role::{Have, Storage};
use super::convergence::Observed;
use super::*;
use crate::blueprint::storage::Usable;
use crate::framework::testing::{at, bodies, have, plan, ready};

fn status(role: &str, role_status: &str, details: &Value) -> Observed {
    Observed::new("h", role, &json!({"role_status": role_status, "roles_status_details": details}))
}

fn dns(role_status: &str, details: &Value) -> Resource {
    have("h/dns", json!(Have { role: ClusterRole::Dns, status: status("dns", role_status, details), storage: None }))
}

fn storage(reported: &[&str], disabled: &[&str]) -> Resource {
    let storage = Storage {
        usable: Usable::of(&json!({"filer": {"a": {}, "b": {}}})),
        reported: texts(&json!(reported)),
        disabled_services: Ok(texts(&json!(disabled))),
    };
    let status = status("persistent-storage", "ok", &json!({"pf9-cindervolume-base": "applied"}));
    have("h/persistent-storage", json!(Have { role: ClusterRole::PersistentStorage, status, storage: Some(storage) }))
}

fn assess(spec: &Value, inputs: &Inputs, have: &Resource, now: i64) -> Assessment {
    HostClusterRole::assess(Some(&Deserialize::deserialize(spec).unwrap()), inputs, have, at(now)).unwrap()
}

fn storing(backends: &[&str]) -> Value {
    json!({"hostRef": "h", "role": "persistent-storage", "backends": backends})
}

#[test]
fn each_role_sends_only_its_own_option() {
    let inputs = ready(&[(HOST, "h"), (CLUSTER, "c")]);
    for (spec, body) in [
        (json!({"hostRef": "h", "role": "hypervisor", "hostClusterRef": "c"}), json!({"hostcluster": "c"})),
        (json!({"hostRef": "h", "role": "image-library"}), json!({})),
        (storing(&["a"]), json!({"backends": ["a"]})),
    ] {
        assert_eq!(bodies::<HostClusterRole>(&spec, &inputs, None), [body]);
    }
}

#[test]
fn available_needs_ok_and_the_roles_own_marker() {
    let mut spec = json!({"hostRef": "h", "role": "dns"});
    let early = dns("ok", &json!({"pf9-glance-role": "applied"}));
    let applied = json!({"pf9-designate": "applied"});
    let states = [&early, &dns("converging", &applied), &dns("ok", &applied)];
    assert_eq!(states.map(|have| assess(&spec, &ready(&[]), have, 0).available), [false, false, true]);
    spec["waitUntilConverged"] = false.into();
    assert!(assess(&spec, &ready(&[]), &early, 0).available);
}

#[test]
fn only_an_unbroken_run_of_failed_is_a_failure() {
    let (spec, mut inputs) = (json!({"hostRef": "h", "role": "dns"}), ready(&[]));
    let details = json!({"pf9-designate": "auth-error"});
    let (failed, recovering) = (dns("failed", &details), dns("converging", &details));
    for (have, now, fails) in [
        (&failed, 0, false),
        (&recovering, 100, false),
        (&failed, 130, false),
        (&failed, 249, false),
        (&failed, 250, true),
    ] {
        let halt = assess(&spec, &inputs, have, now).halt.unwrap();
        assert_eq!(matches!(halt, Halt::Fail(_)), fails, "at {now}");
        assert!(halt.message().contains("pf9-designate is auth-error"));
        inputs.notes = plan::<HostClusterRole>(&spec, &inputs, Some(have), now).unwrap().notes;
    }
}

#[test]
fn backends_are_sent_again_only_when_they_change_and_exist() {
    let mut inputs = ready(&[(HOST, "h")]);
    assert!(bodies::<HostClusterRole>(&storing(&["b", "a"]), &inputs, Some(&storage(&["a", "b"], &[]))).is_empty());
    inputs.notes = plan::<HostClusterRole>(&storing(&["a"]), &inputs, None, 0).unwrap().notes;
    let have = storage(&["spelt otherwise"], &[]);
    assert!(bodies::<HostClusterRole>(&storing(&["a"]), &inputs, Some(&have)).is_empty());
    assert_eq!(bodies::<HostClusterRole>(&storing(&["b"]), &inputs, Some(&have)), [json!({"backends": ["b"]})]);
    assert!(plan::<HostClusterRole>(&storing(&["filer"]), &inputs, Some(&have), 0).is_err());
}

#[test]
fn a_volume_service_is_enabled_only_after_our_create() {
    let (spec, mut inputs, have) = (storing(&["a"]), ready(&[(HOST, "h")]), storage(&["a"], &["h@a", "h@old"]));
    assert!(bodies::<HostClusterRole>(&spec, &inputs, Some(&have)).is_empty());
    assert_eq!(assess(&spec, &inputs, &have, 0).warning.unwrap().0, "VolumeServiceDisabled");
    inputs.notes = plan::<HostClusterRole>(&spec, &inputs, None, 0).unwrap().notes;
    let sent = bodies::<HostClusterRole>(&spec, &inputs, Some(&have));
    assert_eq!(sent, [json!({"host": "h@a", "binary": "cinder-volume"})]);
    assert!(!assess(&spec, &inputs, &have, 0).available);
}

#[test]
fn a_removal_is_asked_for_again_only_if_it_is_not_under_way() {
    let waits = |state| status("dns", "ok", &json!({"pf9-designate": state})).wait_while_shedding("pf9-designate");
    assert_eq!(["applied", "deauth-converging", "deauth-error"].map(|it| waits(it).is_err()), [false, true, false]);
}

#[test]
fn the_opt_in_does_not_allow_storage_without_backends() {
    let mut spec = json!({"hostRef": "h", "role": "pf9-cindervolume-config", "allowSettings": true});
    let inputs = ready(&[(HOST, "h")]);
    assert!(plan::<HostRole>(&spec, &inputs, None, 0).unwrap_err().message().contains("without settings.backends"));
    spec["settings"] = json!({"backends": {"a": {"driver": "NFS"}}});
    assert_eq!(bodies::<HostRole>(&spec, &inputs, None), [spec["settings"].clone()]);
}

#[test]
fn a_granular_role_compares_only_the_settings_given() {
    let have = have(
        "h/pf9-designate",
        json!(host_role::Have {
            status: status("pf9-designate", "ok", &Value::Null),
            settings: json!({"debug": "True", "listen": "0.0.0.0:5354"}),
            part_of: Some(ClusterRole::Dns),
        }),
    );
    let sent = |settings: Value| {
        let spec = json!({"hostRef": "h", "role": "pf9-designate", "settings": settings});
        bodies::<HostRole>(&spec, &ready(&[]), Some(&have))
    };
    assert!(sent(json!({"debug": "True"})).is_empty());
    assert_eq!(sent(json!({"debug": "False"})), [json!({"debug": "False"})]);
    assert_eq!(HostRole::needed_by(&have).unwrap(), "the cluster role dns");
}
