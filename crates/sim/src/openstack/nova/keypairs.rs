//! SSH keypairs, which belong to a user and are known by name.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use md5::{Digest, Md5};
use serde_json::{Value, json};

use super::schema::Rule::{self, Object, OneOf, Required, Since, Text, Word};
use super::{Call, wsgi};
use crate::openstack::{Cloud, Error, Fields, Reply, Result};

/// Unlike Nova, the simulator neither generates keys nor takes X.509 certificates.
const KEYPAIR: Rule = Object(&[
    ("name", Required(&Word("_- "))),
    ("public_key", Required(&Text(0, 65535))),
    ("type", Since(2, &OneOf(&["ssh"]))),
]);

pub(super) fn route(cloud: &mut Cloud, call: Call, path: &[&str]) -> Result {
    let (request, page_size) = (call.request, cloud.settings().page_size);
    let user = &request.caller.user_id;
    let keypairs = cloud.nova.keypairs.entry(user.clone()).or_default();
    let missing = |name| Error::not_found(format!("Keypair {name} not found for user {user}"));
    match (request.method.as_str(), path) {
        ("GET", []) => {
            let (page, next) = if call.version < 35 {
                (keypairs.iter().collect(), None)
            } else {
                let rest = keypairs.after(request.param("marker").unwrap_or_default());
                request.page(page_size, rest, |keypair| keypair.text("name").into())?
            };
            let views = page.into_iter().map(|keypair| json!({"keypair": brief(call, keypair)}));
            Ok(wsgi::listing("keypairs", "keypairs_links", views, next))
        }
        ("POST", []) => {
            let mut keypair = call.body("keypair", &KEYPAIR)?;
            let name = keypair.text("name").to_owned();
            let fingerprint = fingerprint(keypair.text("public_key"))
                .ok_or_else(|| Error::bad_request("Keypair data is invalid: failed to generate fingerprint"))?;
            if keypairs.get(&name).is_some() {
                return Err(Error::conflict(format!("Key pair '{name}' already exists.")));
            }
            keypair.merge(&json!({
                "id": name, "fingerprint": fingerprint, "type": "ssh", "user_id": user,
                "serial": fastrand::u16(1..), "created_at": wsgi::zoneless_now(),
            }));
            let mut view = brief(call, &keypair);
            view["user_id"] = user.as_str().into();
            keypairs.insert(keypair);
            Ok(Reply::json(if call.version < 2 { 200 } else { 201 }, json!({"keypair": view})))
        }
        ("GET", [name]) => {
            let keypair = keypairs.get(name).ok_or_else(|| missing(name))?;
            let mut view = brief(call, keypair);
            view.merge(&json!({
                "id": keypair["serial"], "user_id": user, "created_at": keypair["created_at"],
                "updated_at": null, "deleted": false, "deleted_at": null,
            }));
            Ok(Reply::ok(json!({"keypair": view})))
        }
        ("DELETE", [name]) => {
            keypairs.remove(name).ok_or_else(|| missing(name))?;
            Ok(Reply::empty(if call.version < 2 { 202 } else { 204 }))
        }
        _ => Err(Error::no_route()),
    }
}

fn brief(call: Call, keypair: &Value) -> Value {
    let fields = ["name", "public_key", "fingerprint", "type"];
    call.trim(fields.into_iter().map(|field| (field, keypair[field].clone())).collect(), &[(2, "type")])
}

/// The MD5 of a key in OpenSSH's format, if it is whole and of the type that it claims.
fn fingerprint(public_key: &str) -> Option<String> {
    let mut words = public_key.split_whitespace();
    let algorithm = words.next()?;
    let blob = BASE64_STANDARD.decode(words.next()?).ok()?;
    let expected_parts = match algorithm {
        "ssh-ed25519" => 2,
        "ssh-rsa" | "ecdsa-sha2-nistp256" | "ecdsa-sha2-nistp384" | "ecdsa-sha2-nistp521" => 3,
        "ssh-dss" => 5,
        _ => return None,
    };
    let (mut parts, mut rest) = (Vec::new(), blob.as_slice());
    while !rest.is_empty() {
        let (length, tail) = rest.split_first_chunk()?;
        let (part, tail) = tail.split_at_checked(u32::from_be_bytes(*length).try_into().ok()?)?;
        parts.push(part);
        rest = tail;
    }
    let whole = parts.len() == expected_parts && parts[0] == algorithm.as_bytes();
    whole.then(|| Md5::digest(&blob).iter().map(|byte| hex::encode([*byte])).collect::<Vec<_>>().join(":"))
}
