//! The HostConfigAssignment kind. resmgr's answers to these calls prove nothing, so the host list decides.

use crate::framework::prelude::*;

pub(crate) struct HostConfigAssignment;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    /// The Host.
    #[schemars(transform = immutable)]
    host_ref: Ref,
    /// The HostConfig to give it.
    #[schemars(transform = immutable)]
    host_config_ref: Ref,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    /// The Host whose assignment to read.
    host_ref: Ref,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Status {
    #[serde(rename = "hostID")]
    host_id: String,
    #[serde(rename = "hostConfigID")]
    host_config_id: String,
}

fn ids<'a>(want: &'a Want<'_, Spec>) -> Result<(&'a str, &'a str), Halt> {
    Ok((want.inputs.id(HOST, &want.spec.host_ref)?, want.inputs.id(HOST_CONFIG, &want.spec.host_config_ref)?))
}

/// Whichever assignment the host has.
async fn current(resmgr: &Resmgr, host: &str) -> Result<Option<Resource>, Halt> {
    let Some(body) = resmgr.listed(HOSTS, host).await? else { return Ok(None) };
    Ok(nonempty(&body["hostconfig_id"]).map(|config| Resource { id: on_host(host, &config), marker: None, body }))
}

#[async_trait]
impl PcdKind for HostConfigAssignment {
    const DESCRIPTOR: Descriptor = Descriptor { relation: true, ..descriptor!(ASSIGNMENT, "hostconfigassignment") };
    const DESCRIPTION: &'static str = "Gives a host its host config, which it needs before any cluster role.";
    const ID: &'static str = "`<host ID>/<host config ID>`.";
    type Spec = Spec;
    type Filter = Filter;
    type Status = Status;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![Reference::to(HOST, &*spec.host_ref), Reference::to(HOST_CONFIG, &*spec.host_config_ref)]
    }

    fn filter_references(filter: &Filter) -> Vec<Reference> {
        vec![Reference::to(HOST, &*filter.host_ref)]
    }

    fn carries(spec: &Spec) -> Option<(&Ref, &'static [KindId])> {
        Some((&spec.host_ref, &[CLUSTER_ROLE]))
    }

    fn mentions(status: &Value) -> Vec<Mention> {
        host_mentions(status)
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Value, Halt> {
        Ok(json!({"host": inputs.id(HOST, &filter.host_ref)?}))
    }

    fn key(want: &Want<'_, Spec>) -> Result<Value, Halt> {
        let (host, config) = ids(want)?;
        Ok(json!({"host": host, "hostConfig": config}))
    }

    fn plan_create(want: &Want<'_, Spec>) -> Result<Plan, Halt> {
        let (host, config) = ids(want)?;
        let call = Call::put(&[HOSTS.path, host, "hostconfig", config], json!({}));
        Ok(Write::new(Endpoint::V2, call).creating(Some(&on_host(host, config))))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &Resource, _now: Timestamp) -> Result<Assessment, Halt> {
        let (host, config) = split_id(&have.id)?;
        Ok(available(Status { host_id: host.into(), host_config_id: config.into() }))
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        Ok(current(resmgr, split_id(id)?.0).await?.filter(|found| found.id == id))
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        let wanted = |found: &Resource| query.get("hostConfig").is_none_or(|id| found.body["hostconfig_id"] == *id);
        Ok(current(resmgr, text(&query["host"])).await?.into_iter().filter(wanted).collect())
    }

    async fn admit(resmgr: &Resmgr, want: &Want<'_, Spec>) -> Result<(), Halt> {
        let host = ids(want)?.0;
        current(resmgr, host).await?.map_or(Ok(()), |other| {
            let config = text(&other.body["hostconfig_id"]);
            Err(Halt::polling(format!("Host {host} already has the host config {config}; waiting for it to go")))
        })
    }

    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt> {
        let (host, config) = split_id(&have.id)?;
        wait_for_none(&format!("the roles of host {host} to be removed:"), &texts(&have.body["roles"]))?;
        if resmgr.get(HOST_CONFIGS, config).await?.is_none() {
            return Err(Halt::transient(format!(
                "host {host} is stranded: its host config {config} was deleted, and resmgr cannot unassign that. \
                 Register the machine under a new ID, or set onDelete to detach"
            )));
        }
        remove(resmgr, Endpoint::V2, &[HOSTS.path, host, "hostconfig", config]).await?;
        match Self::read(resmgr, &have.id).await? {
            Some(_) => Err(Halt::polling(format!("Waiting for host {host} to be listed without its host config"))),
            None => Ok(()),
        }
    }
}
