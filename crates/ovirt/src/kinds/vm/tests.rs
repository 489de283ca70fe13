use super::*;
use crate::framework::testing::Case;

fn hardware(cores: i64, memory_gib: i64) -> String {
    let (memory, guaranteed, max) = (memory_gib * GIB, GIB, 4 * GIB);
    format!(
        "<cpu><topology><cores>{cores}</cores></topology></cpu><os><type>other</type></os><memory>{memory}</memory>\
         <memory_policy><guaranteed>{guaranteed}</guaranteed><max>{max}</max></memory_policy>"
    )
}

fn vm(mut spec: Value, status: &str, extra: &str) -> Case<Vm> {
    spec["cluster"] = "c".into();
    Case::new(spec, &format!("<name>theirs</name><status>{status}</status>{}{extra}", hardware(1, 1)))
}

fn with_two_cores_pending(spec: Value) -> Case<Vm> {
    vm(spec, "up", &format!("<next_run>{}</next_run>", hardware(2, 1)))
}

#[test]
fn a_vm_that_matches_is_not_written_to() {
    let case = vm(json!({"cpu": {"cores": 1}, "memoryMiB": 1024, "comment": "", "template": "base"}), "up", "");
    assert_eq!((case.updates(), case.assess()), (vec![], available()));
}

#[test]
fn a_pending_change_is_reported_and_not_sent_again() {
    let case = with_two_cores_pending(json!({"cpu": {"cores": 2}}));
    assert!(case.updates().is_empty());
    let restart = Halt::polling("Waiting for the VM to restart, which applies: cpu.cores");
    assert_eq!(case.assess(), Assessment { halt: Some(restart), ..available() });
    assert_eq!(with_two_cores_pending(json!({})).assess(), available());
}

#[test]
fn a_later_put_repeats_what_is_pending_and_can_take_it_back() {
    let later = with_two_cores_pending(json!({"cpu": {"cores": 2}, "comment": "new"})).updates();
    assert!(later[0].contains("<cores>2</cores>") && later[0].contains("<comment>new</comment>"), "{later:?}");
    assert!(with_two_cores_pending(json!({"cpu": {"cores": 1}})).updates()[0].contains("<cores>1</cores>"));
}

#[test]
fn memory_takes_its_bounds_along() {
    for (mib, guaranteed, max) in [(512, 512 * MIB, 4 * GIB), (2048, GIB, 4 * GIB), (8192, GIB, 32 * GIB)] {
        let put = vm(json!({"memoryMiB": mib}), "down", "").updates().remove(0);
        assert!(put.contains(&format!("<guaranteed>{guaranteed}<")) && put.contains(&format!("<max>{max}<")), "{put}");
    }
}

#[test]
fn an_os_type_that_the_engine_dropped_is_an_error_and_not_a_loop() {
    let spec = || json!({"os": {"type": "plan9"}});
    assert!(vm(spec(), "down", "").updates()[0].contains("<type>plan9</type>"));
    let sent = vm(spec(), "down", "").noting(OS_SENT, "plan9");
    assert!(sent.updates().is_empty());
    assert_eq!(sent.assess().halt, Some(Halt::invalid(r#"the engine does not know the os.type "plan9""#)));
}

#[test]
fn only_the_disks_from_the_template_are_left_to_be_destroyed() {
    let adopted = || vm(json!({}), "down", r#"<attached id="root"/><attached id="data"/>"#);
    let detach = |disk| format!("DELETE vms/1/diskattachments/{disk}?detach_only=true");
    assert_eq!(adopted().deletion(), [detach("root"), detach("data")]);
    assert_eq!(adopted().noting(PARTS, json!({"diskIDs": ["root"], "nicIDs": []})).deletion(), [detach("data")]);
    assert_eq!(adopted().noting(PARTS, "1").deletion(), ["Waiting for the VM's disks to be unlocked"]);
}

#[test]
fn no_disk_is_taken_from_a_vm_that_cannot_be_deleted() {
    let disk = r#"<attached id="data"/>"#;
    assert_eq!(vm(json!({}), "up", disk).deletion(), ["Waiting for the VM to be down before deleting it"]);
    let protected = format!("{disk}<delete_protected>true</delete_protected>");
    assert!(vm(json!({}), "down", &protected).deletion()[0].starts_with("The VM is protected"));
    let released = vm(json!({"deleteProtected": false}), "down", &protected).deletion();
    assert_eq!(released, ["PUT vms/1 <vm><delete_protected>false</delete_protected></vm>"]);
}
