//! The HostClusterRole kind. A repeated PUT makes the host converge again, so one is sent only for a change.

use super::convergence::{Observed, Waiting};
use super::{ClusterRole, Filter, put_role, query, remove_role, volume_service};
use crate::blueprint::storage::{Usable, served_by};
use crate::framework::prelude::*;

pub(crate) struct HostClusterRole;

/// The backends that resmgr last accepted. It has no dependable way to tell.
const BACKENDS_NOTE: &str = "backends";

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule(
    "has(self.hostClusterRef) == (self.role == 'hypervisor')",
    "hostClusterRef is required for the hypervisor role, and only for it",
))]
#[schemars(transform = Rule(
    "has(self.backends) == (self.role == 'persistent-storage')",
    "backends is required for the persistent-storage role, and only for it",
))]
pub(crate) struct Spec {
    /// The Host.
    #[schemars(transform = immutable)]
    host_ref: Ref,
    /// What the host is to do.
    #[schemars(transform = immutable)]
    role: ClusterRole,
    /// The HostCluster that a hypervisor joins.
    #[schemars(transform = immutable)]
    host_cluster_ref: Option<Ref>,
    /// The storage that the host serves: second-level keys of the blueprint's `storageBackends`.
    #[serde(default)]
    #[schemars(length(min = 1, max = 64), transform = set)]
    backends: Vec<Word>,
    #[serde(flatten)]
    waiting: Waiting,
}

impl Spec {
    fn backends(&self) -> Vec<String> {
        texts(&json!(self.backends))
    }
}

#[derive(Deserialize, Serialize)]
pub(super) struct Have {
    pub role: ClusterRole,
    pub status: Observed,
    pub storage: Option<Storage>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Storage {
    pub usable: Usable,
    pub reported: Vec<String>,
    pub disabled_services: Result<Vec<String>, String>,
}

impl Storage {
    async fn read(resmgr: &Resmgr, host: &str) -> Result<Self, Halt> {
        Ok(Self {
            usable: Usable::read(resmgr).await?,
            reported: served_by(resmgr, host).await?.unwrap_or_default(),
            disabled_services: volume_service::disabled(resmgr, host).await,
        })
    }

    fn plan_backends(&self, want: &Want<'_, Spec>, id: &str) -> Result<Plan, Halt> {
        let (wanted, noted) = (want.spec.backends(), want.inputs.note::<Vec<String>>(BACKENDS_NOTE));
        let sent = noted.as_ref().unwrap_or(&self.reported);
        if *sent == wanted {
            return Ok(Plan::default());
        }
        self.usable.check(&wanted)?;
        let mut write = put(id, json!({"backends": wanted}))?;
        write.notes.insert(BACKENDS_NOTE.into(), json!(wanted));
        Ok(write.changing(vec![field("backends", sent, wanted)]))
    }

    fn disabled(&self, spec: &Spec) -> Result<Vec<&String>, Halt> {
        Ok(volume_service::serving(self.disabled_services.as_ref().map_err(Halt::transient)?, &spec.backends()))
    }
}

/// resmgr derives a host's settings from the backends, passwords included, and a refusal could quote them.
fn put(id: &str, body: Value) -> Result<Write, Halt> {
    let confidential = json!(body.get("backends").map(|_| json!({})));
    Ok(Write { confidential, ..put_role(Endpoint::V2, id, body)? })
}

fn id(want: &Want<'_, Spec>) -> Result<String, Halt> {
    Ok(on_host(want.inputs.id(HOST, &want.spec.host_ref)?, want.spec.role.name()))
}

#[async_trait]
impl PcdKind for HostClusterRole {
    const DESCRIPTOR: Descriptor = descriptor!(CLUSTER_ROLE, "hostclusterrole");
    const DESCRIPTION: &'static str = "Makes a host a hypervisor, an image library, a storage node or a DNS server.";
    const ID: &'static str = "`<host ID>/<role>`.";
    const COLUMNS: &'static [Column] = &[("Host status", ".status.resource.roleStatus")];
    type Spec = Spec;
    type Filter = Filter<ClusterRole>;
    type Status = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        let cluster = spec.host_cluster_ref.iter().map(|name| Reference::to(CLUSTER, &**name));
        [Reference::to(HOST, &*spec.host_ref)].into_iter().chain(cluster).collect()
    }

    fn filter_references(filter: &Self::Filter) -> Vec<Reference> {
        vec![Reference::to(HOST, &*filter.host_ref)]
    }

    fn mentions(status: &Value) -> Vec<Mention> {
        host_mentions(status)
    }

    fn search(filter: &Self::Filter, inputs: &Inputs) -> Result<Value, Halt> {
        query(inputs, &filter.host_ref, filter.role.name())
    }

    fn key(want: &Want<'_, Spec>) -> Result<Value, Halt> {
        query(want.inputs, &want.spec.host_ref, want.spec.role.name())
    }

    fn plan_create(want: &Want<'_, Spec>) -> Result<Plan, Halt> {
        let (spec, id) = (want.spec, id(want)?);
        let backends = Some(spec.backends()).filter(|backends| !backends.is_empty());
        let cluster = want.inputs.optional_id(CLUSTER, spec.host_cluster_ref.as_deref())?;
        let mut body = json!({});
        overlay(&mut body, &json!({"hostcluster": cluster, "backends": backends}));
        let mut plan = put(&id, body)?.creating(Some(&id));
        if let Some(backends) = backends {
            plan.notes.extend([(BACKENDS_NOTE.into(), json!(backends)), (volume_service::NOTE.into(), true.into())]);
        }
        Ok(plan)
    }

    fn plan(want: &Want<'_, Spec>, resource: &Resource) -> Result<Plan, Halt> {
        let have: Have = understand(resource)?;
        let mut plan = Plan { notes: have.status.notes(want.inputs, want.now), ..Plan::default() };
        let Some(storage) = have.storage.filter(|_| want.spec.role == have.role) else { return Ok(plan) };
        plan.changes = storage.plan_backends(want, &resource.id)?.changes;
        if want.inputs.notes.contains_key(volume_service::NOTE) && have.status.has_converged(have.role.marker()) {
            let disabled = storage.disabled(want.spec)?;
            if disabled.is_empty() {
                plan.notes.insert(volume_service::NOTE.into(), Value::Null);
            }
            plan.changes.extend(disabled.iter().flat_map(|service| volume_service::enable(service).changes));
        }
        Ok(plan)
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, resource: &Resource, now: Timestamp) -> Result<Assessment, Halt> {
        let Have { role, status, storage } = understand(resource)?;
        let mut assessment = status.assess(role.marker(), spec.map(|spec| &spec.waiting), inputs, now)?;
        let Some(spec) = spec else { return Ok(assessment) };

        // An adopted role can differ in what resmgr cannot change.
        let wanted = spec.host_cluster_ref.as_ref().and_then(|name| inputs.id(CLUSTER, name).ok());
        let elsewhere = status.host_cluster.as_deref().filter(|&joined| wanted.is_some_and(|wanted| wanted != joined));
        let mismatch = match elsewhere {
            _ if role != spec.role => Some(format!("{} is not a {} role", resource.id, spec.role.name())),
            Some(cluster) => Some(format!("the host is in the cluster {cluster}; remove the role to move it")),
            None => None,
        };
        if let Some(message) = mismatch {
            return Ok(Assessment { available: false, halt: Some(Halt::invalid(message)), ..assessment });
        }
        if let Some(storage) = storage.filter(|_| assessment.halt.is_none()) {
            let disabled = storage.disabled(spec);
            if inputs.notes.contains_key(volume_service::NOTE) {
                assessment.available = !spec.waiting.wait_until_converged || disabled.is_ok_and(|it| it.is_empty());
            } else if let Some(service) = disabled.unwrap_or_default().first() {
                let message = format!("cinder-volume is disabled on {service}, so it takes no new volumes");
                assessment.warning = Some(("VolumeServiceDisabled", message));
            }
        }
        Ok(assessment)
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        let (host, name) = split_id(id)?;
        let Some(role) = ClusterRole::ALL.into_iter().find(|role| role.name() == name) else { return Ok(None) };
        let record = resmgr.get(HOSTS, host).await?.unwrap_or_default();
        if !role.is_on(&record) {
            return Ok(None);
        }
        let status = Observed::new(host, name, &resmgr.get(HOSTS_V1, host).await?.unwrap_or_default());
        let mut have = Have { role, status, storage: None };
        match role {
            ClusterRole::Hypervisor => {
                let clusters = resmgr.list(CLUSTERS).await?;
                let joined = clusters.iter().find(|cluster| texts(&cluster["hostlist"]).iter().any(|it| it == host));
                have.status.host_cluster = joined.and_then(|cluster| nonempty(&cluster["name"]));
            }
            ClusterRole::PersistentStorage => have.storage = Some(Storage::read(resmgr, host).await?),
            ClusterRole::ImageLibrary | ClusterRole::Dns => {}
        }
        Ok(Some(Resource { id: id.into(), marker: None, body: json!(have) }))
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        Ok(Self::read(resmgr, text(&query["id"])).await?.into_iter().collect())
    }

    /// resmgr would accept the role without a host config, and leave the host inconsistent.
    async fn admit(resmgr: &Resmgr, want: &Want<'_, Spec>) -> Result<(), Halt> {
        let host = want.inputs.id(HOST, &want.spec.host_ref)?;
        if resmgr.listed(HOSTS, host).await?.and_then(|host| nonempty(&host["hostconfig_id"])).is_none() {
            return Err(Halt::polling(format!("Waiting for host {host} to be assigned a host config")));
        }
        if want.spec.backends.is_empty() { Ok(()) } else { Usable::read(resmgr).await?.check(&want.spec.backends()) }
    }

    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt> {
        let Have { role, status, .. } = understand(have)?;
        status.wait_while_shedding(role.marker())?;
        remove_role(resmgr, Endpoint::V2, &have.id).await
    }
}
