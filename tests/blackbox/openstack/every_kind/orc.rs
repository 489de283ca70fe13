//! Writes objects as ORC does: under its field managers, and with no claim.

use serde_json::{Value, json};

use super::estate::kind_of;
use crate::harness::{Namespace, items, text};

const GROUP: &str = "openstack.k-orc.cloud/";

#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    V2_6,
    Main,
}

impl Release {
    pub fn has(self, kind: &str) -> bool {
        self == Self::Main || !["RoleAssignment", "ShareNetwork"].contains(&kind)
    }
}

pub fn finalizer(kind: &str) -> String {
    format!("{GROUP}{}", kind.to_lowercase())
}

fn manager(object: &str, part: &str) -> String {
    format!("{}controller/{part}", finalizer(kind_of(object)))
}

/// The manager under which ORC puts a finalizer on an object, and takes it off by applying none.
pub fn finalizer_manager(object: &str, name: &str) -> String {
    if name == finalizer(kind_of(object)) {
        manager(object, "finalizer")
    } else {
        format!("{}controller", name.trim_end_matches("-subport"))
    }
}

pub async fn add_finalizer(namespace: &Namespace, object: &str, name: &str) {
    namespace.apply_finalizers(object, &finalizer_manager(object, name), &[name]).await;
}

/// ORC applies all of a status but the ID, which it patches in.
pub async fn write_status(namespace: &Namespace, object: &str, status: &Value) {
    let mut applied = status.clone();
    if kind_of(object) == "RouterInterface" {
        return namespace.apply_status(object, &manager(object, "finalizer"), &applied).await;
    }
    if let Some(id) = applied.as_object_mut().unwrap().remove("id") {
        namespace.set_status(object, &json!({"id": id})).await;
    }
    namespace.apply_status(object, &manager(object, "status"), &applied).await;
}

/// Makes the object that ORC would have left in place of one of Keelson's. Its owner has to be there already.
pub async fn leave(namespace: &Namespace, model: &Value, release: Release) {
    let object = format!("{}/{}", text(&model["kind"]), text(&model["metadata"]["name"]));
    let mut manifest = namespace.manifest(&object, json!({}));
    manifest["spec"] = model["spec"].clone();
    for mut owner in items(&model["metadata"]["ownerReferences"]).to_vec() {
        let named = format!("{}/{}", text(&owner["kind"]), text(&owner["name"]));
        owner["uid"] = namespace.get(&named).await["metadata"]["uid"].take();
        manifest["metadata"]["ownerReferences"] = json!([owner]);
    }
    let mut status = model["status"].clone();
    status["lastSyncTime"] = json!("2020-01-01T00:00:00Z");
    if release == Release::V2_6 {
        status.as_object_mut().unwrap().remove("lastSyncTime");
        if let Some(server) = manifest["spec"].get_mut("resource").and_then(Value::as_object_mut)
            && let Some(hints) = server.remove("schedulerHints")
        {
            server.insert("serverGroupRef".into(), hints["serverGroupRef"].clone());
        }
    }
    namespace.apply(&manifest).await;
    for name in items(&model["metadata"]["finalizers"]) {
        add_finalizer(namespace, &object, &text(name)).await;
    }
    write_status(namespace, &object, &status).await;
}
