//! The Host kind. A machine registers itself, so a host can only be imported.

use std::collections::BTreeMap;

use crate::framework::prelude::*;

pub(crate) struct Host;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NoSpec {}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    /// Exactly as the host reports it, which is usually fully qualified.
    hostname: Word,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Observed {
    hostname: Option<String>,
    os_info: Option<String>,
    arch: Option<String>,
    responding: Option<bool>,
    /// The address of each interface.
    interfaces: Option<BTreeMap<String, String>>,
    #[serde(rename = "hostConfigID")]
    host_config_id: Option<String>,
    /// The cluster roles.
    roles: Vec<String>,
    /// `ok` when the roles have converged.
    role_status: Option<String>,
}

fn import_only() -> Halt {
    Halt::invalid("a Host can only be imported")
}

#[async_trait]
impl PcdKind for Host {
    const DESCRIPTOR: Descriptor = descriptor!(HOST, "host");
    const DESCRIPTION: &'static str = "A machine that has registered with the region. It can only be imported.";
    const ID: &'static str = "The host's ID.";
    const COLUMNS: &'static [Column] = &[("Hostname", ".status.resource.hostname")];
    type Spec = NoSpec;
    type Filter = Filter;
    type Status = Observed;

    fn refine_schema(spec: &mut Value) {
        spec["required"] = json!(["cloudCredentialsRef", "import"]);
        spec["properties"]["managementPolicy"] = json!({
            "type": "string", "description": "A host is only read.", "enum": ["unmanaged"], "default": "unmanaged",
        });
        if let Some(fields) = spec["properties"].as_object_mut() {
            fields.retain(|name, _| !matches!(name.as_str(), "resource" | "managedOptions"));
        }
        if let Some(keywords) = spec.as_object_mut() {
            keywords.remove("x-kubernetes-validations");
        }
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Value, Halt> {
        Ok(json!({"hostname": filter.hostname}))
    }

    fn key(_want: &Want<'_, NoSpec>) -> Result<Value, Halt> {
        Err(import_only())
    }

    fn plan_create(_want: &Want<'_, NoSpec>) -> Result<Plan, Halt> {
        Err(import_only())
    }

    fn assess(_spec: Option<&NoSpec>, _inputs: &Inputs, have: &Resource, _now: Timestamp) -> Result<Assessment, Halt> {
        let (host, v1) = (&have.body, &have.body["v1"]);
        Ok(available(Observed {
            hostname: nonempty(&host["info"]["hostname"]),
            os_info: nonempty(&host["info"]["os_info"]),
            arch: nonempty(&host["info"]["arch"]),
            responding: host["info"]["responding"].as_bool(),
            interfaces: BTreeMap::deserialize(&v1["extensions"]["interfaces"]["data"]["iface_ip"]).ok(),
            host_config_id: nonempty(&host["hostconfig_id"]),
            roles: texts(&host["roles"]),
            role_status: nonempty(&v1["role_status"]),
        }))
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        let Some(mut host) = read_item(resmgr, HOSTS, id).await? else { return Ok(None) };
        host.body["v1"] = json!(resmgr.get(HOSTS_V1, id).await?);
        Ok(Some(host))
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        find_named(resmgr, HOSTS, "/info/hostname", &query["hostname"]).await
    }

    async fn delete(_resmgr: &Resmgr, _have: &Resource) -> Result<(), Halt> {
        Err(import_only())
    }
}
