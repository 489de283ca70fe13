use super::NameFilter;
use crate::framework::prelude::*;

pub(crate) struct KeyPair;

one_of!(KeyType: "ssh x509");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    /// The public key to upload. Nova cannot change a key pair, so later edits have no effect.
    #[schemars(length(min = 1, max = 16384))]
    public_key: String,
    /// `ssh` when unset.
    r#type: Option<KeyType>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    fingerprint: String,
    public_key: String,
    r#type: String,
}

impl OpenStackKind for KeyPair {
    const DESCRIPTOR: Descriptor = descriptor!(KEY_PAIR, "keypair", "keypairs");
    const DESCRIPTION: &'static str = "A Nova key pair of the user in the credentials. Its name is its ID.";
    const COLLECTION: Collection =
        Collection { id: "name", ..Collection::new(Service::COMPUTE, "os-keypairs", "keypair", "keypairs") };
    type Spec = Spec;
    type Filter = NameFilter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn refine_schema(spec: &mut Value, _status: &mut Value) {
        spec["properties"]["import"]["properties"]["id"] =
            json!({"type": "string", "maxLength": 1024, "description": "The name of an existing key pair."});
    }

    fn scope(api: &Api) -> String {
        crate::framework::scope_of(api, None)
    }

    fn search(filter: &NameFilter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::default().local("name", &filter.name))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(Identity { unique: true, ..named(want.name, &Query::default().local("name", want.name)) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({"name": want.name, "public_key": want.spec.public_key, "type": want.spec.r#type})))
    }
}
