//! Changing a VM in place.
//!
//! A running VM keeps showing the old value of what needs a restart, so the spec is compared with the
//! configuration of the next run, where there is one.

use super::spec::Spec;
use crate::framework::prelude::*;

/// Where a read puts the configuration of the next run.
pub const NEXT_RUN: &str = "next_run";
/// A note of the last OS type that the engine accepted. It stores a name that it does not know as `other`.
pub const OS_SENT: &str = "osType";
/// The engine's own ratio of maximum memory to memory.
const HEADROOM: i64 = 4;

/// The fields that a restart can hold up, as the spec and the engine spell them.
const RESTARTABLE: [(&str, &str); 9] = [
    ("cpu.sockets", "cpu/topology/sockets"),
    ("cpu.cores", "cpu/topology/cores"),
    ("cpu.threads", "cpu/topology/threads"),
    ("memoryMiB", "memory"),
    ("maxMemoryMiB", "memory_policy/max"),
    ("guaranteedMemoryMiB", "memory_policy/guaranteed"),
    ("os.type", "os/type"),
    ("os.firmware", "bios/type"),
    ("os.bootDevices", "os/boot/devices/device"),
];

fn configuration(vm: &Value) -> &Value {
    vm.get(NEXT_RUN).unwrap_or(vm)
}

pub fn pending(vm: &Value) -> Vec<String> {
    let waiting = RESTARTABLE.iter().filter(|(_, path)| vm.at(path) != configuration(vm).at(path));
    waiting.map(|(name, _)| (*name).to_owned()).collect()
}

impl Spec {
    pub fn os_type(&self) -> Option<&str> {
        self.os.as_ref()?.name.as_deref()
    }

    /// The OS type in the spec, if the engine has shown that it does not know it.
    pub fn unknown_os(&self, have: &Have<'_>) -> Option<&str> {
        let was_sent = |name: &str| have.inputs.notes.get(OS_SENT).is_some_and(|sent| sent == name);
        let stored = configuration(have.body).text("os/type");
        self.os_type().filter(|name| stored == "other" && *name != stored && was_sent(name))
    }

    /// Every field that can change. Those that a restart can hold up are compared with `have`. With nothing
    /// to compare with, the members are those of a create.
    pub fn diff<'a>(&self, vm: &'a Value, have: &'a Value, os_type: Option<&str>) -> Diff<'a> {
        let (cpu, os) = (self.cpu.unwrap_or_default(), self.os.as_ref());
        let bytes = |mib: Option<i32>| mib.map(|mib| i64::from(mib) * MIB);
        let (memory, max, guaranteed) =
            (bytes(self.memory_mib), bytes(self.max_memory_mib), bytes(self.guaranteed_memory_mib));
        // A PUT recomputes neither bound, and is refused if memory leaves them.
        let bound = |path| memory.zip(have.number(path));
        let max =
            max.or(bound("memory_policy/max").map(|(memory, max)| if memory > max { memory * HEADROOM } else { max }));
        let guaranteed = guaranteed.or(bound("memory_policy/guaranteed").map(|(memory, least)| least.min(memory)));
        let values = [
            json!(cpu.sockets),
            json!(cpu.cores),
            json!(cpu.threads),
            json!(memory),
            json!(max),
            json!(guaranteed),
            json!(os_type),
            json!(os.map(|os| &os.firmware)),
            json!(os.map(|os| &os.boot_devices)),
        ];
        let mut diff = Diff::new(have);
        for ((name, path), value) in RESTARTABLE.iter().zip(values) {
            diff = diff.field(name, path, value);
        }
        // These are stored at once, and a next run that was prepared earlier may show their old values.
        diff.against(vm)
            .field("name", "name", &self.name)
            .field("description", "description", &self.description)
            .field("comment", "comment", &self.comment)
            .field("highlyAvailable", "high_availability/enabled", self.highly_available)
            .field("deleteProtected", "delete_protected", self.delete_protected)
    }

    pub fn update(&self, have: &Have<'_>) -> Option<keelson_engine::Change> {
        let diff =
            self.diff(have.body, configuration(have.body), self.os_type().filter(|_| self.unknown_os(have).is_none()));
        let notes = if diff.differs("os.type") { note(OS_SENT, self.os_type()) } else { Notes::new() };
        diff.put(&have.path, "vm", notes)
    }
}
