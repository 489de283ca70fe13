use super::*;
use crate::framework::testing::{at, bodies, have, plan, ready, secret};

fn spec() -> Value {
    json!({
        "virtualNetworking": {"underlayType": "geneve"},
        "vncFloatingIP": "",
        "storageBackends": {"filer": {"filer-a": {"driver": "NFS", "config": {"port": "5000"}, "configFrom": {
            "password": {"secretName": "s", "key": "password"},
            "tls": {"secretName": "s", "key": "tls", "format": "json"},
        }}}},
    })
}

fn inputs(password: &str) -> Inputs {
    Inputs { dependencies: vec![secret("s", &[("password", password), ("tls", "true\n")])], ..ready(&[]) }
}

fn stored() -> Value {
    json!({
        "name": "it", "networkingType": "ovn", "enableDistributedRouting": true, "vncFloatingIp": null,
        "imageLibraryStores": ["a"], "virtualNetworking": {"enabled": true, "underlayType": "geneve"},
        "storageBackends": {"filer": {"filer-a": {
            "driver": "NFS", "later": 1, "config": {"tls": true, "port": "5000", "password": "007007"},
        }}},
    })
}

#[test]
fn a_create_has_what_resmgr_requires() {
    let sent = bodies::<ClusterBlueprint>(&json!({}), &ready(&[]), None).remove(0);
    let required = ["networkingType", "enableDistributedRouting", BACKENDS].map(|name| &sent[name]);
    assert_eq!(json!(required), json!(["ovn", true, {}]));
}

#[test]
fn values_keep_their_types_and_are_compared_as_parsed() {
    assert!(bodies::<ClusterBlueprint>(&spec(), &inputs("007007\r\n"), Some(&have("it", stored()))).is_empty());
}

#[test]
fn a_new_password_is_sent_with_every_unmodelled_key_and_shown_nowhere() {
    let (read, inputs) = (have("it", stored()), inputs("hunter2"));
    let mut expected = stored();
    expected[BACKENDS]["filer"]["filer-a"]["config"]["password"] = "hunter2".into();
    expected["vncFloatingIp"] = "".into();
    assert_eq!(bodies::<ClusterBlueprint>(&spec(), &inputs, Some(&read)), [expected]);

    let change = plan::<ClusterBlueprint>(&spec(), &inputs, Some(&read), 0).unwrap().changes.remove(0);
    let shown = format!("{:?} {:?}", change.fields, ClusterBlueprint::assess(None, &inputs, &read, at(0)));
    assert!(shown.contains("filer-a") && !shown.contains("hunter2") && !shown.contains("007007"), "{shown}");
}

#[test]
fn a_quoted_boolean_is_refused() {
    let spec = json!({"storageBackends": {"b": {"c": {"driver": "NFS", "config": {"snapshots": "True"}}}}});
    let message = plan::<ClusterBlueprint>(&spec, &ready(&[]), None, 0).unwrap_err().message();
    assert!(message.starts_with("snapshots of the storage configuration c is a quoted boolean"), "{message}");
}

#[test]
fn a_host_takes_only_second_level_names() {
    let usable = storage::Usable::of(&stored()[BACKENDS]);
    assert_eq!(usable.check(&["filer-a".into()]), Ok(()));
    assert_eq!(
        usable.check(&["filer".into()]).unwrap_err().message(),
        "\"filer\" is not a storage configuration of the blueprint; it has filer-a"
    );
}
