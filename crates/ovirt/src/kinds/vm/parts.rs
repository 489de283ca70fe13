//! Which of a VM's disks and NICs came with it from its template.
//!
//! Deleting a VM destroys every disk that is attached, and the engine does not record where a disk came
//! from. So a new VM is surveyed before it becomes Available, and the result is kept in the claim. Someone
//! may have attached a disk by then, which is why a part also has to bear the name of one in the template.

use crate::framework::prelude::*;

/// The note, and where a read puts a survey. Until there is one, the note is the ID of the new VM.
pub const PARTS: &str = "fromTemplate";

/// What the VM got from its template when Keelson created it. These disks are deleted with it.
#[derive(Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
pub struct Parts {
    #[serde(rename = "diskIDs")]
    pub disks: Vec<String>,
    #[serde(rename = "nicIDs")]
    pub nics: Vec<String>,
}

impl Parts {
    /// `None` for a VM that was adopted, or whose disks are still being made.
    pub fn of(have: &Have<'_>) -> Option<Self> {
        if have.is_noted(PARTS) { Self::deserialize(&have.body[PARTS]).ok() } else { have.inputs.note(PARTS) }
    }

    /// `None` while the disks are being made.
    pub async fn survey(api: &Api, vm: &Value) -> Result<Option<Self>, Halt> {
        if vm.text("status") == "image_locked" {
            return Ok(None);
        }
        let (id, template) = (vm.text("id"), super::source_template(vm).unwrap_or_else(|| super::BLANK.into()));
        if template == super::BLANK {
            return Ok(Some(Self::default()));
        }
        let disks =
            async |owner: String| api.list(&format!("{owner}/diskattachments?follow=disk"), "disk_attachment").await;
        let (attached, originals) = (disks(format!("vms/{id}")).await?, disks(format!("templates/{template}")).await?);
        if attached.iter().any(|attachment| attachment.text("disk/status") == "locked") {
            return Ok(None);
        }
        let nics = api.list(&format!("vms/{id}/nics"), "nic").await?;
        let original_nics = api.list(&format!("templates/{template}/nics"), "nic").await?;
        Ok(Some(Self {
            disks: copies(&attached, &originals, "disk/alias").map(str::to_owned).collect(),
            nics: copies(&nics, &original_nics, "name").map(|nic| format!("{id}/{nic}")).collect(),
        }))
    }
}

/// The IDs of the parts that are named like originals. If a name has more parts than originals, nothing
/// tells which is the stranger, and none of them counts.
fn copies<'a>(parts: &'a [Value], originals: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a str> {
    let namesakes = move |all: &[Value], part: &Value| all.iter().filter(|it| it.text(name) == part.text(name)).count();
    parts.iter().filter(move |part| namesakes(parts, part) <= namesakes(originals, part)).map(|part| part.text("id"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stranger_is_never_taken_for_a_copy() {
        let parts = [("1", "root"), ("2", "data"), ("3", "swap"), ("4", "swap")];
        let parts = parts.map(|(id, name)| json!({"id": id, "name": name}));
        let originals = [json!({"name": "root"}), json!({"name": "swap"})];
        assert_eq!(copies(&parts, &originals, "name").collect::<Vec<_>>(), ["1"]);
    }
}
