//! Limits on how many of each kind a project has. A negative limit is none.

use serde_json::{Value, json};

use super::kind::Kind;
use super::{Neutron, error, invalid};
use crate::openstack::{Error, Reply, Request, Result};

fn limit(neutron: &Neutron, kind: Kind, project_id: &str) -> i64 {
    neutron.quotas.get(&(project_id.into(), kind)).copied().unwrap_or(kind.spec().quota)
}

pub fn check(neutron: &Neutron, kind: Kind, project_id: &str) -> Result<()> {
    let used = neutron[kind].count("project_id", project_id).unwrap_or_default();
    if usize::try_from(limit(neutron, kind, project_id)).is_ok_and(|limit| used >= limit) {
        return Err(error(409, "OverQuota", format!("Quota exceeded for resources: ['{}'].", kind.name())));
    }
    Ok(())
}

pub fn handle(neutron: &mut Neutron, request: &Request, project_id: &str) -> Result {
    let caller = &request.caller;
    match request.method.as_str() {
        "GET" if caller.owns(project_id) => {}
        "PUT" if caller.is_admin() => {
            let body = request.json()?;
            let given = Kind::ALL.into_iter().filter_map(|kind| Some((kind, body["quota"].get(kind.name())?)));
            let limits = given.map(|(kind, limit)| {
                let limit = limit.as_i64().ok_or_else(|| invalid(format!("'{limit}' is not an integer")))?;
                Ok(((project_id.to_owned(), kind), limit))
            });
            neutron.quotas.extend(limits.collect::<Result<Vec<_>>>()?);
        }
        "DELETE" if caller.is_admin() => {
            neutron.quotas.retain(|(project, _), _| project != project_id);
            return Ok(Reply::empty(204));
        }
        _ => return Err(Error::forbidden("Only admin is authorized to access quotas for another project")),
    }
    let quota: Value = Kind::ALL.into_iter().map(|kind| (kind.name(), limit(neutron, kind, project_id))).collect();
    Ok(Reply::ok(json!({"quota": quota})))
}
