//! The HostRole kind: one granular role. v2 neither lists nor takes these, so every call is to v1.

use super::convergence::{Observed, Waiting};
use super::{ClusterRole, Filter, has_role, put_role, query, remove_role};
use crate::blueprint::storage::CONFIG_ROLE;
use crate::framework::prelude::*;

pub(crate) struct HostRole;

keelson_engine::text_type!(GranularRole, "maxLength": 128, "pattern": "^pf9-[A-Za-z0-9._-]+$");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("!has(self.settings) || self.allowSettings", "settings needs allowSettings"))]
pub(crate) struct Spec {
    /// The Host.
    #[schemars(transform = immutable)]
    host_ref: Ref,
    /// A granular role, such as `pf9-support`.
    #[schemars(transform = immutable)]
    role: GranularRole,
    /// Allows a role that carries settings. Wrong ones, the defaults included, can block every role on the host.
    #[serde(default)]
    allow_settings: bool,
    /// Overrides of the role's settings. A key that is left out keeps its value.
    settings: Option<Settings>,
    #[serde(flatten)]
    waiting: Waiting,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Have {
    pub status: Observed,
    /// May hold passwords. Null until resmgr shows them.
    pub settings: Value,
    /// A cluster role on the host that includes this one.
    pub part_of: Option<ClusterRole>,
}

fn put(id: &str, spec: &Spec, stored: &Value) -> Result<Write, Halt> {
    let settings = Value::from(spec.settings.as_ref().map(|settings| settings.0.clone()).unwrap_or_default());
    Ok(Write { confidential: json!([settings, stored]), ..put_role(Endpoint::V1, id, settings.clone())? })
}

/// No opt-in covers this, since resmgr refuses the repair too.
fn check_backends(spec: &Spec, is_new: bool) -> Result<(), Halt> {
    let backends = spec.settings.as_ref().and_then(|settings| settings.0.get("backends"));
    let is_empty = backends.map_or(is_new, |it| it.as_object().is_none_or(serde_json::Map::is_empty));
    if *spec.role == *CONFIG_ROLE && is_empty {
        return Err(Halt::invalid(format!(
            "{CONFIG_ROLE} without settings.backends blocks every role on the host for good; use a HostClusterRole \
             with the role persistent-storage"
        )));
    }
    Ok(())
}

#[async_trait]
impl PcdKind for HostRole {
    const DESCRIPTOR: Descriptor = descriptor!(HOST_ROLE, "hostrole");
    const DESCRIPTION: &'static str = "One granular role on a host. To onboard a host, use HostClusterRole.";
    const ID: &'static str = "`<host ID>/<role>`.";
    type Spec = Spec;
    type Filter = Filter<GranularRole>;
    type Status = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![Reference::to(HOST, &*spec.host_ref)]
    }

    fn filter_references(filter: &Self::Filter) -> Vec<Reference> {
        vec![Reference::to(HOST, &*filter.host_ref)]
    }

    fn mentions(status: &Value) -> Vec<Mention> {
        host_mentions(status)
    }

    fn search(filter: &Self::Filter, inputs: &Inputs) -> Result<Value, Halt> {
        query(inputs, &filter.host_ref, &filter.role)
    }

    fn key(want: &Want<'_, Spec>) -> Result<Value, Halt> {
        query(want.inputs, &want.spec.host_ref, &want.spec.role)
    }

    fn plan_create(want: &Want<'_, Spec>) -> Result<Plan, Halt> {
        check_backends(want.spec, true)?;
        let id = on_host(want.inputs.id(HOST, &want.spec.host_ref)?, &want.spec.role);
        Ok(put(&id, want.spec, &Value::Null)?.creating(Some(&id)))
    }

    fn plan(want: &Want<'_, Spec>, resource: &Resource) -> Result<Plan, Halt> {
        let have: Have = understand(resource)?;
        if have.status.role != *want.spec.role {
            return Err(Halt::invalid(format!("{} is not a {} role", resource.id, &*want.spec.role)));
        }
        check_backends(want.spec, false)?;
        let wanted = want.spec.settings.iter().flat_map(|settings| &settings.0);
        let differing = wanted.filter(|(key, value)| !have.settings.is_null() && have.settings[key] != **value);
        let fields = differing.map(|(key, _)| field(&format!("settings.{key}"), "[redacted]", "[redacted]")).collect();
        let notes = have.status.notes(want.inputs, want.now);
        Ok(Plan { notes, ..put(&resource.id, want.spec, &have.settings)?.changing(fields) })
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, resource: &Resource, now: Timestamp) -> Result<Assessment, Halt> {
        let Have { status, .. } = understand(resource)?;
        status.assess(&status.role, spec.map(|spec| &spec.waiting), inputs, now)
    }

    fn needed_by(resource: &Resource) -> Option<String> {
        Some(format!("the cluster role {}", understand::<Have>(resource).ok()?.part_of?.name()))
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        let (host, role) = split_id(id)?;
        let v2 = resmgr.get(HOSTS, host).await?;
        let v1 = match resmgr.get(HOSTS_V1, host).await? {
            Some(v1) if has_role(&v1, role) => v1,
            None if v2.is_some() => return Err(Halt::polling(format!("Waiting for resmgr to show host {host} again"))),
            _ => return Ok(None),
        };
        let v2 = v2.unwrap_or_default();
        let have = Have {
            status: Observed::new(host, role, &v1),
            settings: resmgr.fetch(Endpoint::V1, &[HOSTS.path, host, "roles", role]).await?.unwrap_or_default(),
            part_of: ClusterRole::ALL.into_iter().find(|it| it.includes(role) && has_role(&v2, it.name())),
        };
        Ok(Some(Resource { id: id.into(), marker: None, body: json!(have) }))
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        Ok(Self::read(resmgr, text(&query["id"])).await?.into_iter().collect())
    }

    async fn admit(resmgr: &Resmgr, want: &Want<'_, Spec>) -> Result<(), Halt> {
        let role = &*want.spec.role;
        if want.spec.allow_settings {
            return Ok(());
        }
        let remedy = if let Some(owner) = ClusterRole::ALL.into_iter().find(|it| it.includes(role)) {
            format!(" with the role {}", owner.name())
        } else {
            let about = resmgr.call(Endpoint::V1, &Call::get(&["roles", role])).await.map_err(classify)?;
            if !about.is_object() {
                return Err(Halt::transient(format!("resmgr does not describe the role {role}")));
            }
            if about["default_settings"].as_object().is_none_or(serde_json::Map::is_empty) {
                return Ok(());
            }
            String::new()
        };
        Err(Halt::invalid(format!(
            "role {role} carries settings, and wrong ones can block every role on the host; use a \
             HostClusterRole{remedy}, which derives them, or set allowSettings"
        )))
    }

    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt> {
        let Have { status, .. } = understand(have)?;
        status.wait_while_shedding(&status.role)?;
        remove_role(resmgr, Endpoint::V1, &have.id).await
    }
}
