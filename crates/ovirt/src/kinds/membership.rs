//! The two kinds that put a VM in something.

use crate::framework::prelude::*;

pub struct AffinityGroupMember;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    #[schemars(transform = immutable)]
    vm_ref: Ref,
    #[schemars(transform = immutable)]
    affinity_group_ref: Ref,
}

#[derive(Serialize, JsonSchema)]
pub struct ObservedMember {
    #[serde(rename = "vmID")]
    vm: String,
    #[serde(rename = "affinityGroupID")]
    affinity_group: String,
}

impl OvirtKind for AffinityGroupMember {
    const DESCRIPTOR: Descriptor =
        Descriptor { relation: true, ..descriptor!(AFFINITY_GROUP_MEMBER, "affinitygroupmember") };
    const DESCRIPTION: &'static str = "A VM's membership of an affinity group.";
    const PATH: &'static [&'static str] = &["clusters", "affinitygroups", "vms"];
    const ELEMENT: &'static str = "vm";
    const READ_FROM_LIST: bool = true;
    type Spec = Member;
    type Filter = Member;
    type Observed = ObservedMember;

    fn references(spec: &Member) -> Vec<Reference> {
        vec![kept::<Self>(VM, &spec.vm_ref), kept::<Self>(AFFINITY_GROUP, &spec.affinity_group_ref)]
    }

    fn filter_references(filter: &Member) -> Vec<Reference> {
        vec![Reference::to(VM, &*filter.vm_ref), Reference::to(AFFINITY_GROUP, &*filter.affinity_group_ref)]
    }

    fn search(filter: &Member, inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::member(inputs.id(AFFINITY_GROUP, &filter.affinity_group_ref)?, inputs.id(VM, &filter.vm_ref)?))
    }

    fn identity(want: &Want<'_, Member>) -> Result<Identity, Halt> {
        Ok(Self::search(want.spec, want.inputs)?.identity())
    }

    fn create(want: &Want<'_, Member>, _token: &str) -> Result<Call, Halt> {
        Ok(joining::<Self>(&Self::search(want.spec, want.inputs)?))
    }

    fn observe(have: &Have<'_>) -> ObservedMember {
        ObservedMember { vm: have.part(2), affinity_group: format!("{}/{}", have.part(0), have.part(1)) }
    }
}

pub struct TagAssignment;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assignment {
    #[schemars(transform = immutable)]
    vm_ref: Ref,
    #[schemars(transform = immutable)]
    tag_ref: Ref,
}

#[derive(Serialize, JsonSchema)]
pub struct ObservedAssignment {
    #[serde(rename = "vmID")]
    vm: String,
    #[serde(rename = "tagID")]
    tag: String,
}

impl OvirtKind for TagAssignment {
    const DESCRIPTOR: Descriptor = Descriptor { relation: true, ..descriptor!(TAG_ASSIGNMENT, "tagassignment") };
    const DESCRIPTION: &'static str = "A tag on a VM.";
    const PATH: &'static [&'static str] = &["vms", "tags"];
    const ELEMENT: &'static str = "tag";
    const READ_FROM_LIST: bool = true;
    type Spec = Assignment;
    type Filter = Assignment;
    type Observed = ObservedAssignment;

    fn references(spec: &Assignment) -> Vec<Reference> {
        vec![kept::<Self>(VM, &spec.vm_ref), kept::<Self>(TAG, &spec.tag_ref)]
    }

    fn filter_references(filter: &Assignment) -> Vec<Reference> {
        vec![Reference::to(VM, &*filter.vm_ref), Reference::to(TAG, &*filter.tag_ref)]
    }

    fn search(filter: &Assignment, inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::member(inputs.id(VM, &filter.vm_ref)?, inputs.id(TAG, &filter.tag_ref)?))
    }

    fn identity(want: &Want<'_, Assignment>) -> Result<Identity, Halt> {
        Ok(Self::search(want.spec, want.inputs)?.identity())
    }

    fn create(want: &Want<'_, Assignment>, _token: &str) -> Result<Call, Halt> {
        Ok(joining::<Self>(&Self::search(want.spec, want.inputs)?))
    }

    fn observe(have: &Have<'_>) -> ObservedAssignment {
        ObservedAssignment { vm: have.part(0), tag: have.part(1) }
    }
}

fn joining<K: OvirtKind>(member: &Query) -> Call {
    Call::post(crate::framework::path::<K>(member.parent.as_deref()), json!({K::ELEMENT: {"id": member.id}}))
}
