//! What a test can tune. A change applies to what is under way, so a long time holds a state and a short one ends it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::control::millis;

/// In JSON, times are in milliseconds.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Added to every call.
    #[serde(with = "millis")]
    pub latency: Duration,
    /// How long creating a cluster gives 500, from the first attempt.
    #[serde(with = "millis")]
    pub warm_up_time: Duration,
    /// From a cluster role's PUT to its granular roles showing. Until then `role_status` reads `ok`.
    #[serde(with = "millis")]
    pub marker_time: Duration,
    /// From there to their being applied.
    #[serde(with = "millis")]
    pub converge_time: Duration,
    /// From a role's DELETE to the host having shed it.
    #[serde(with = "millis")]
    pub deauth_time: Duration,
    /// How long a host that has shed its last role gives 404, while the list still shows it with that role.
    #[serde(with = "millis")]
    pub absence_time: Duration,
    /// How long unassigning still gives 403 after that.
    #[serde(with = "millis")]
    pub release_time: Duration,
    /// Whether `role_status` reads `failed` for the first half of a healthy convergence.
    pub flaps: bool,
    /// Whether role writes land while the host converges, in place of giving 409.
    pub concurrent_roles: bool,
    /// Cluster roles whose granular roles do not show for as long as they are listed here.
    pub held_roles: Vec<String>,
    /// Granular roles that end in `auth-error` for as long as they are listed here.
    pub failing_roles: Vec<String>,
    /// Whether unassigning answers 204 and does nothing.
    pub ignores_unassign: bool,
}

impl Default for Settings {
    /// Every quirk that passes by itself is on, for long enough to be met.
    fn default() -> Self {
        let moment = Duration::from_millis(500);
        Self {
            warm_up_time: moment,
            marker_time: moment,
            converge_time: 2 * moment,
            deauth_time: moment,
            absence_time: 2 * moment,
            release_time: moment,
            flaps: true,
            ..Self::instant()
        }
    }
}

impl Settings {
    /// Every transition in resmgr is over by the next call.
    pub fn instant() -> Self {
        let zero = Duration::ZERO;
        Self {
            latency: zero,
            warm_up_time: zero,
            marker_time: zero,
            converge_time: zero,
            deauth_time: zero,
            absence_time: zero,
            release_time: zero,
            flaps: false,
            concurrent_roles: false,
            held_roles: Vec::new(),
            failing_roles: Vec::new(),
            ignores_unassign: false,
        }
    }
}
