//! A VM's running, as a resource: starting the VM creates it, and stopping the VM deletes it.

mod guest;
#[cfg(test)]
mod tests;

use std::time::Duration;

use jiff::Timestamp;
use keelson_engine::Mention;

use self::guest::{DEVICES, addresses};
use super::power;
use crate::framework::prelude::*;

/// A note on a VM that was started and has not been seen running. A start that fails on the host falls
/// back to `down` without a word, and does not use up the policy `Once`.
const STARTING: &str = "starting";
/// Notes of how many starts in a row have failed so, and of when the last was seen to.
const FAILED_STARTS: &str = "failedStarts";
const FAILED_AT: &str = "failedAt";
/// Seconds between a failed start and the next. They double from the first to the longest.
const FIRST_PAUSE: i64 = 5;
const LONGEST_PAUSE: i64 = 300;
/// Notes of when the deletion began, and of when the guest was asked to shut down.
const STOPPING_SINCE: &str = "stoppingSince";
const SHUTDOWN_AT: &str = "shutdownAt";
const SHUTTING_DOWN: &str = "Waiting for the guest to shut down";

pub struct VmStart;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    #[schemars(transform = immutable)]
    vm_ref: Ref,
    /// `Once` leaves down a VM that is shut down later. `Always` starts it again.
    #[serde(default)]
    policy: Policy,
    /// Be Available only when the guest agent reports a usable address.
    #[serde(default, rename = "waitForIP")]
    wait_for_ip: bool,
    shutdown: Option<Shutdown>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
enum Policy {
    #[default]
    Once,
    Always,
}

/// How the VM is stopped when this object is deleted. It can still be changed then.
#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
struct Shutdown {
    /// How long the guest has to shut down.
    #[schemars(range(min = 0))]
    timeout_seconds: i32,
    /// Power the VM off after that time. Otherwise the deletion keeps waiting.
    force: bool,
}

impl Default for Shutdown {
    fn default() -> Self {
        Self { timeout_seconds: 300, force: false }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Filter {
    /// A Vm, which matches while it is running.
    vm_ref: Ref,
}

#[derive(Serialize, JsonSchema)]
pub struct Observed {
    /// The VM's state, such as `up` or `down`.
    status: Option<String>,
    #[serde(rename = "hostID")]
    host: Option<String>,
    fqdn: Option<String>,
    /// The usable addresses that the guest agent reports, IPv4 first.
    addresses: Vec<String>,
}

fn is_stopped(vm: &Value) -> bool {
    matches!(vm.text("status"), "down" | "image_locked")
}

fn running(vm: &str) -> Query {
    Query { id: Some(vm.into()), ..Query::default() }
}

fn plan_start(have: &Have<'_>) -> Plan {
    let notes = note(STARTING, have.id).into_iter().chain(note(FAILED_AT, ())).collect();
    Plan::from_iter([change("status", "down", "up", Some(Call::action(format!("{}/start", have.path))), notes)])
}

/// The engine accepts each of these starts, so no failed call slows them down.
fn plan_after_failed_start(have: &Have<'_>) -> Plan {
    let failures: u32 = have.inputs.note(FAILED_STARTS).unwrap_or_default();
    let pause = 2_i64.saturating_pow(failures.saturating_sub(1)).saturating_mul(FIRST_PAUSE).min(LONGEST_PAUSE);
    match have.inputs.note(FAILED_AT) {
        Some(at) if have.now.duration_since(at).as_secs() >= pause => plan_start(have),
        Some(_) => Plan::default(),
        None => {
            let notes = note(FAILED_AT, have.now).into_iter().chain(note(FAILED_STARTS, failures.saturating_add(1)));
            Plan { notes: notes.collect(), ..Plan::default() }
        }
    }
}

#[async_trait]
impl OvirtKind for VmStart {
    const DESCRIPTOR: Descriptor = descriptor!(VM_START, "vmstart");
    const DESCRIPTION: &'static str =
        "Starts a VM once its attachments, NICs and affinity groups are in place, and stops it when deleted.";
    const PATH: &'static [&'static str] = &["vms"];
    const ELEMENT: &'static str = "vm";
    const COLUMNS: &'static [Column] =
        &[("State", ".status.resource.status"), ("Address", ".status.resource.addresses[0]")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![kept::<Self>(VM, &spec.vm_ref)]
    }

    fn filter_references(filter: &Filter) -> Vec<Reference> {
        vec![Reference::to(VM, &*filter.vm_ref)]
    }

    /// Nothing announces a shutdown or a new address.
    fn default_resync(spec: Option<&Spec>) -> Option<Duration> {
        Some(Duration::from_secs(if spec.is_some_and(|spec| spec.policy == Policy::Always) { 30 } else { 120 }))
    }

    /// Has the Vm read again whenever the state changes.
    fn mentions(status: &Value) -> Vec<Mention> {
        let by = format!("{} {}", status.text("id"), status.text("resource/status"));
        status.filled("id").map(|id| Mention { kind: VM, id, by, busy: false }).into_iter().collect()
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok(running(inputs.id(VM, &filter.vm_ref)?))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(running(want.inputs.id(VM, &want.spec.vm_ref)?).identity())
    }

    async fn find(api: &Api, query: &Query) -> Result<(Option<String>, Vec<Value>), Halt> {
        let vm = api.get(&format!("vms/{}", query.id.as_deref().unwrap_or_default()), "vm").await?;
        Ok((None, vm.filter(|vm| !is_stopped(vm)).into_iter().collect()))
    }

    fn gate(spec: &Spec, context: &dyn Context) -> Result<(), Halt> {
        power::wait_for_equipment(&spec.vm_ref, context)
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let vm = power::read_vm(api, want.inputs.id(VM, &want.spec.vm_ref)?).await?;
        power::require_state(vm.text("status"), &["down"]).map(|()| Amendment::default())
    }

    /// A plain start, with which the engine runs cloud-init on the first boot only.
    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Call, Halt> {
        Ok(Call::action(format!("vms/{}/start", want.inputs.id(VM, &want.spec.vm_ref)?)))
    }

    fn first_notes(want: &Want<'_, Spec>, _token: &str) -> Notes {
        note(STARTING, want.inputs.id(VM, &want.spec.vm_ref).ok())
    }

    async fn complete(api: &Api, reading: &Reading<'_, Spec>, body: &mut Value) -> Result<(), Halt> {
        if !is_stopped(body) {
            body[DEVICES] = api.list(&format!("vms/{}/reporteddevices", reading.id), "reported_device").await?.into();
        } else if reading.terminating {
            *body = Value::Null;
        }
        Ok(())
    }

    fn observe(Have { body, .. }: &Have<'_>) -> Observed {
        let (status, host) = (body.filled("status"), body.filled("host/id"));
        Observed { status, host, fqdn: body.filled("fqdn"), addresses: addresses(body) }
    }

    fn assess(spec: Option<&Spec>, have: &Have<'_>) -> Assessment {
        let wants_address = spec.is_some_and(|spec| spec.wait_for_ip) && addresses(have.body).is_empty();
        unavailable(Halt::polling(match have.body.text("status") {
            "up" | "migrating" if !wants_address => return available(),
            "up" | "migrating" => "Waiting for the guest agent to report an IP address".to_owned(),
            "down" if have.is_noted(STARTING) => {
                return unavailable(Halt::transient("the VM went down while starting; the engine's events say why"));
            }
            "down" if spec.is_some_and(|spec| spec.policy == Policy::Once) => {
                "The VM is down, and policy Once does not start it again".to_owned()
            }
            "down" | "wait_for_launch" | "powering_up" => "Waiting for the VM to be up".to_owned(),
            other => format!("Waiting for the VM to be up; it is {other}"),
        }))
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        if let Some(named) = have.inputs.id(VM, &spec.vm_ref).ok().filter(|named| *named != have.id) {
            return Err(Halt::transient(format!("this object holds the VM {}, but vmRef names {named}", have.id)));
        }
        Ok(match have.body.text("status") {
            "down" if have.is_noted(STARTING) => plan_after_failed_start(have),
            "down" if spec.policy == Policy::Always => plan_start(have),
            "down" | "image_locked" | "wait_for_launch" | "unknown" => Plan::default(),
            // The guest runs from `powering_up` on, and may well shut itself down before it is `up`.
            _ => {
                let notes = [STARTING, FAILED_STARTS, FAILED_AT].into_iter().flat_map(|name| note(name, ()));
                Plan { notes: notes.collect(), ..Plan::default() }
            }
        })
    }

    /// In any state but `up` the engine turns a shutdown into a power-off, so it is sent only from there.
    fn plan_delete(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let (status, Shutdown { timeout_seconds, force }) =
            (have.body.text("status"), spec.shutdown.unwrap_or_default());
        let action = |name| Call::action(format!("{}/{name}", have.path));
        let asked: Option<Timestamp> = have.inputs.note(SHUTDOWN_AT);
        let noting = |name| Ok(Plan { notes: note(name, have.now), ..Plan::default() });
        let since = match (status, asked, have.inputs.note(STOPPING_SINCE)) {
            ("up", None, _) => {
                let shutdown = change("status", "up", "down", Some(action("shutdown")), note(SHUTDOWN_AT, have.now));
                return Ok(Plan::from_iter([shutdown]));
            }
            // Someone else asked, or the reply to our call was lost.
            ("powering_down", None, _) => return noting(SHUTDOWN_AT),
            (_, None, None) => return noting(STOPPING_SINCE),
            (_, Some(since), _) | (_, None, Some(since)) => since,
        };
        if have.now.duration_since(since).as_secs() < timeout_seconds.into() {
            return Err(asked.map_or_else(
                || Halt::polling(format!("Waiting for the VM to be up, to shut it down gracefully; it is {status}")),
                |_| Halt::polling(SHUTTING_DOWN),
            ));
        }
        if force {
            return Ok(Plan::from_iter([step("status", status, "down", action("stop"))]));
        }
        Err(Halt::polling(format!(
            "The guest has not shut down within {timeout_seconds}s; shut it down, or set shutdown.force to power it off"
        )))
    }

    async fn deletion(_api: &Api, _path: String, _body: &Value) -> Result<Call, Halt> {
        Err(Halt::polling(SHUTTING_DOWN))
    }
}
