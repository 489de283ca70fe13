//! Placement: the scheduler hints, and the turn that the members of a server group take.

use std::collections::BTreeMap;

use serde_json::Map;

use super::Server;
use super::spec::Spec;
use crate::framework::prelude::*;
use crate::nova::ServerGroup;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SchedulerHints {
    /// A ServerGroup to join.
    pub server_group_ref: Option<Ref>,
    /// Servers whose hosts to avoid.
    #[serde(default)]
    #[schemars(length(max = 64), transform = set)]
    pub different_host_server_refs: Vec<Ref>,
    /// Servers whose host to share.
    #[serde(default)]
    #[schemars(length(max = 64), transform = set)]
    pub same_host_server_refs: Vec<Ref>,
    /// A condition for Nova's JsonFilter, as a JSON array.
    #[schemars(length(max = 1024))]
    query: Option<String>,
    /// The cell to build in.
    #[schemars(length(max = 255))]
    target_cell: Option<String>,
    /// Cells to avoid.
    #[serde(default)]
    #[schemars(length(max = 64), inner(length(max = 1024)), transform = set)]
    different_cell: Vec<String>,
    /// Prefer hosts whose address is in this prefix.
    #[serde(rename = "buildNearHostIP")]
    build_near_host_ip: Option<Cidr>,
    /// Further hints, sent as they are.
    additional_properties: Option<BTreeMap<String, String>>,
}

pub(super) fn group<'a>(want: &'a Want<'_, Spec>) -> Result<Option<&'a str>, Halt> {
    want.id(SERVER_GROUP, want.spec.server_group())
}

pub(super) fn scheduler_hints(want: &Want<'_, Spec>) -> Result<Map<String, Value>, Halt> {
    let mut all = json!({});
    if let Some(hints) = &want.spec.scheduler_hints {
        let servers =
            |names: &[Ref]| names.iter().map(|name| want.inputs.id(SERVER, name)).collect::<Result<Vec<_>, _>>();
        let query = hints.query.as_deref().filter(|query| !query.is_empty());
        if query.is_some_and(|query| !serde_json::from_str::<Vec<Value>>(query).is_ok_and(|items| items.len() >= 3)) {
            return Err(Halt::invalid(
                "invalid configuration creating resource: schedulerHints.query has to be a JSON array of three or more items",
            ));
        }
        let near = hints.build_near_host_ip.as_deref().and_then(|cidr| cidr.split_once('/'));
        all = json!({
            "different_host": servers(&hints.different_host_server_refs)?,
            "same_host": servers(&hints.same_host_server_refs)?,
            "target_cell": hints.target_cell.as_deref().filter(|cell| !cell.is_empty()),
            "different_cell": hints.different_cell,
            "query": query,
            "build_near_host_ip": near.map(|(address, _)| address),
            "cidr": near.map(|(_, bits)| format!("/{bits}")),
        });
    }
    all["group"] = json!(group(want)?);
    for (name, value) in want.spec.scheduler_hints.iter().flat_map(|hints| &hints.additional_properties).flatten() {
        all[name] = json!(value);
    }
    Ok(attributes(all).as_object().cloned().unwrap_or_default())
}

/// Nova schedules concurrent members without seeing one another, and fails some that had room. So a member is
/// created only when every other has a host. Asking Nova makes that hold across restarts and for strangers.
pub(super) async fn wait_for_earlier_members(api: &Api, group: &str) -> Result<(), Halt> {
    let Some(group) = api.get(&ServerGroup::COLLECTION, group).await? else { return Ok(()) };
    let Some(members) = group["members"].as_array().filter(|members| !members.is_empty()) else { return Ok(()) };
    let unplaced =
        api.list(&Server::COLLECTION, &Query::default().exact("status", "BUILD").local("hostId", "")).await?;
    if unplaced.iter().any(|server| members.contains(&server["id"])) {
        return Err(Halt::polling("Waiting for another member of the server group to be placed"));
    }
    Ok(())
}
