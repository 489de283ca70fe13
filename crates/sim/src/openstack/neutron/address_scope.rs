//! Address scopes. Unlike the other kinds, they have no description, tags, revision or times.

use serde_json::Value;

use super::attribute::{ADMIN, POST, REQUIRED, Type, WRITE, attribute, invalid_attribute};
use super::error;
use super::kind::{Change, Spec};
use crate::openstack::{Cloud, Fields, Result};

pub static SPEC: Spec = Spec {
    name: "address_scope",
    missing: ("AddressScopeNotFound", "Address scope {} could not be found."),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("ip_version", Type::Number, POST | REQUIRED),
        attribute("shared", Type::Flag(Some(false)), WRITE | ADMIN),
    ],
    indexes: &["project_id", "name"],
    first_revision: 0,
    quota: -1,
    admit,
    release: |_, _| Ok(()),
};

fn admit(_: &mut Cloud, change: &Change, scope: &mut Value) -> Result<()> {
    let version = &scope["ip_version"];
    if *version != 4 && *version != 6 {
        return Err(invalid_attribute("ip_version", format!("{version} is not in valid_values")));
    }
    if change.old.flag("shared") && !scope.flag("shared") {
        let id = scope.text("id");
        let message = format!("Unable to update address scope {id} : Shared address scope can't be unshared.");
        return Err(error(400, "AddressScopeUpdateError", message));
    }
    Ok(())
}
