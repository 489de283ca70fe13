//! Attaching and detaching ports and volumes.
//!
//! Nova does not say who attached what, so the claim notes the IDs that we attached, before we do. Nothing
//! else is ever detached: not a boot-time device, nor what a CSI driver added.

use keelson_engine::{KindId, Notes};

use super::observed::Observed;
use super::spec::Spec;
use crate::framework::prelude::*;

struct Slot {
    /// The spec's field, and the name of the note.
    field: &'static str,
    kind: KindId,
    path: &'static str,
    body: fn(&str) -> Value,
}

const PORTS: Slot = Slot {
    field: "ports",
    kind: PORT,
    path: "os-interface",
    body: |id| json!({"interfaceAttachment": {"port_id": id}}),
};
const VOLUMES: Slot = Slot {
    field: "volumes",
    kind: VOLUME,
    path: "os-volume_attachments",
    body: |id| json!({"volumeAttachment": {"volumeId": id}}),
};

/// A new server has its ports from us. One taken over has from us whatever its spec lists.
pub(super) fn initial_notes(spec: &Spec, inputs: &Inputs, created: bool) -> Notes {
    let ports: Vec<_> = spec.port_refs().filter_map(|name| inputs.id(PORT, name).ok()).collect();
    let volumes: Vec<_> =
        spec.later_volumes().filter_map(|name| inputs.id(VOLUME, name).ok()).filter(|_| !created).collect();
    Notes::from([(PORTS.field.into(), json!(sorted(ports))), (VOLUMES.field.into(), json!(sorted(volumes)))])
}

pub(super) fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed, plan: &mut Plan) {
    let ports: Vec<_> = have.interfaces.iter().map(|interface| &*interface.port_id).collect();
    PORTS.plan(want.inputs, id, want.spec.port_refs().collect(), &ports, plan);
    let volumes: Vec<_> = have.volumes.iter().map(|volume| &*volume.id).collect();
    VOLUMES.plan(want.inputs, id, want.spec.later_volumes().collect(), &volumes, plan);
}

impl Slot {
    fn plan(&self, inputs: &Inputs, server: &str, names: Vec<&Ref>, attached: &[&str], plan: &mut Plan) {
        let resolved: Vec<_> = names.into_iter().map(|name| inputs.id(self.kind, name).ok()).collect();
        let wanted: Vec<&str> = resolved.iter().flatten().copied().collect();
        // A name that is not resolved may stand for any of the attached IDs.
        let all_known = wanted.len() == resolved.len();
        let mut ours: Vec<String> =
            inputs.note(self.field).unwrap_or_else(|| wanted.iter().map(|&id| id.into()).collect());
        ours.retain(|id| !all_known || attached.contains(&&**id) || wanted.contains(&&**id));

        for id in ours.iter().filter(|id| all_known && !wanted.contains(&id.as_str())) {
            plan.changes.push(change(self.field, id, (), Call::delete(&["servers", server, self.path, id])));
        }
        for (index, &id) in wanted.iter().enumerate() {
            if !attached.contains(&id) && !wanted[..index].contains(&id) {
                plan.changes.push(change(
                    self.field,
                    (),
                    id,
                    Call::post(&["servers", server, self.path], (self.body)(id)),
                ));
                ours.push(id.into());
            }
        }
        plan.notes.insert(self.field.into(), json!(sorted(ours)));
    }
}
