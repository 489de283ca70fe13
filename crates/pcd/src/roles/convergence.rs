//! When a role is ready.
//!
//! `role_status` covers only the roles that the host has at that instant, so it can say `ok` before a new role
//! shows. It also says `failed` now and then during a healthy onboarding.

use std::collections::BTreeMap;
use std::time::Duration;

use keelson_engine::Notes;

use crate::framework::prelude::*;

const FAILING_NOTE: &str = "failingSince";
/// A host that is wedged never says `failed`.
const PATIENCE: Duration = Duration::from_mins(30);

#[derive(Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Waiting {
    /// Whether Available waits for the host to apply the role. Progressing always does.
    pub wait_until_converged: bool,
    /// How long the host may report `failed` before that counts as a failure.
    failure_grace_period: Period,
}

impl Default for Waiting {
    fn default() -> Self {
        Self { wait_until_converged: true, failure_grace_period: Period("2m".into()) }
    }
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Observed {
    #[serde(rename = "hostID")]
    pub host_id: String,
    pub role: String,
    /// The cluster of a hypervisor.
    pub host_cluster: Option<String>,
    /// Of the host as a whole.
    role_status: Option<String>,
    /// The state of each granular role on the host.
    granular_roles: BTreeMap<String, String>,
}

impl Observed {
    pub(super) fn new(host: &str, role: &str, v1: &Value) -> Self {
        let details = v1["roles_status_details"].as_object().into_iter().flatten();
        Self {
            host_id: host.into(),
            role: role.into(),
            host_cluster: None,
            role_status: nonempty(&v1["role_status"]),
            granular_roles: details.map(|(role, state)| (role.clone(), text(state).to_owned())).collect(),
        }
    }

    pub(super) fn has_converged(&self, marker: &str) -> bool {
        self.role_status.as_deref() == Some("ok") && self.granular_roles.get(marker).is_some_and(|it| is_applied(it))
    }

    fn is_failing(&self) -> bool {
        self.role_status.as_deref() == Some("failed")
    }

    /// Keeps the start of an unbroken run of `failed`, so that a restart does not reset it.
    pub(super) fn notes(&self, inputs: &Inputs, now: Timestamp) -> Notes {
        let since = self.is_failing().then(|| inputs.note(FAILING_NOTE).unwrap_or(now));
        Notes::from([(FAILING_NOTE.into(), json!(since))])
    }

    /// `waiting` is absent on imports.
    pub(super) fn assess(
        &self,
        marker: &str,
        waiting: Option<&Waiting>,
        inputs: &Inputs,
        now: Timestamp,
    ) -> Result<Assessment, Halt> {
        if self.has_converged(marker) {
            return Ok(available(self));
        }
        let failing_for = match waiting {
            Some(_) => now.duration_since(inputs.note(FAILING_NOTE).unwrap_or(now)).try_into().unwrap_or_default(),
            // An import has no claim to keep notes in.
            None => inputs.waited,
        };
        let default = Waiting::default();
        let waiting = waiting.unwrap_or(&default);
        let (host, pending) = (&self.host_id, self.pending(marker));
        let failure = |what: &str| {
            Halt::transient(format!("host {host} {what}: {pending}; see /var/log/pf9/hostagent.log on the host"))
        };
        let halt = if self.is_failing() && failing_for >= waiting.failure_grace_period.duration()? {
            failure("has failed to converge")
        } else if inputs.waited >= PATIENCE {
            failure("has not converged in 30 minutes")
        } else {
            Halt::polling(format!("Waiting for role {} to converge on host {host}: {pending}", self.role))
        };
        Ok(Assessment { available: !waiting.wait_until_converged, halt: Some(halt), ..available(self) })
    }

    /// A removal is acknowledged minutes before it is over, and is not to be asked for again meanwhile.
    pub(super) fn wait_while_shedding(&self, marker: &str) -> Result<(), Halt> {
        match self.granular_roles.get(marker).map(String::as_str) {
            Some("start-deauth" | "pre-deauth" | "deauth-converging" | "deauth-converged") => {
                Err(Halt::polling(format!("Waiting for host {} to shed role {}", self.host_id, self.role)))
            }
            _ => Ok(()),
        }
    }

    fn pending(&self, marker: &str) -> String {
        let unapplied = self.granular_roles.iter().filter(|(_, state)| !is_applied(state));
        let mut lines: Vec<_> = unapplied.map(|(role, state)| format!("{role} is {state}")).collect();
        if !self.granular_roles.contains_key(marker) {
            lines.push(format!("{marker} is not there yet"));
        }
        if lines.is_empty() {
            lines.push(format!("role_status is {}", self.role_status.as_deref().unwrap_or("missing")));
        }
        lines.join(", ")
    }
}

fn is_applied(state: &str) -> bool {
    matches!(state, "applied" | "ok")
}
