//! Security groups, and the rules that they start with.

use serde_json::{Value, json};

use super::attribute::{READ_ONLY, Type, WRITE, attribute};
use super::kind::{Change, Kind, Spec};
use super::{Neutron, error};
use crate::openstack::{Cloud, Error, Fields, Result};

pub static SPEC: Spec = Spec {
    name: "security_group",
    missing: ("SecurityGroupNotFound", "Security group {} does not exist"),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("stateful", Type::Flag(Some(true)), WRITE),
        attribute("shared", Type::Flag(Some(false)), READ_ONLY),
        attribute("security_group_rules", Type::Objects(&[]), READ_ONLY),
    ],
    indexes: &["project_id", "name", "tags", "description"],
    first_revision: 1,
    quota: 1000,
    admit,
    release,
};

/// The ID of a project's default group, which appears when it is first needed.
pub fn default_of(neutron: &mut Neutron, project_id: &str) -> String {
    if let Some(id) = neutron.default_groups.get(project_id).filter(|id| neutron[Kind::SecurityGroup].get(id).is_some())
    {
        return id.clone();
    }
    let group =
        Kind::SecurityGroup.new_row(project_id, &json!({"name": "default", "description": "Default security group"}));
    let id = group.text("id").to_owned();
    add_rules(neutron, &group, "egress", None);
    add_rules(neutron, &group, "ingress", Some(&id));
    neutron[Kind::SecurityGroup].insert(group);
    neutron.default_groups.insert(project_id.into(), id.clone());
    id
}

fn add_rules(neutron: &mut Neutron, group: &Value, direction: &str, remote_group_id: Option<&str>) {
    for ethertype in ["IPv4", "IPv6"] {
        let fields = json!({
            "security_group_id": group["id"], "direction": direction, "ethertype": ethertype, "description": null,
            "remote_group_id": remote_group_id, "belongs_to_default_sg": group["name"] == "default",
        });
        neutron[Kind::SecurityRule].insert(Kind::SecurityRule.new_row(group.text("project_id"), &fields));
    }
}

fn admit(cloud: &mut Cloud, change: &Change, group: &mut Value) -> Result<()> {
    let neutron = &mut cloud.neutron;
    if change.old["name"] == "default" && change.gives("name") {
        return Err(error(409, "SecurityGroupCannotUpdateDefault", "Updating default security group not allowed."));
    }
    if change.given.text("name").eq_ignore_ascii_case("default") {
        return Err(error(409, "SecurityGroupDefaultAlreadyExists", "Default security group already exists."));
    }
    if change.is_create() {
        default_of(neutron, group.text("project_id"));
        add_rules(neutron, group, "egress", None);
    } else if group["stateful"] != change.old["stateful"] {
        in_use(neutron, group).map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn in_use(neutron: &Neutron, group: &Value) -> Option<Error> {
    let id = group.text("id");
    let port = neutron[Kind::Port].find("security_groups", id).next();
    port.map(|_| error(409, "SecurityGroupInUse", format!("Security Group {id} in use.")))
}

fn release(neutron: &mut Neutron, group: &Value) -> Result<()> {
    in_use(neutron, group).map_or(Ok(()), Err)?;
    for field in ["security_group_id", "remote_group_id"] {
        for rule in neutron[Kind::SecurityRule].ids(field, group.text("id")) {
            neutron.delete(Kind::SecurityRule, &rule)?;
        }
    }
    Ok(())
}
