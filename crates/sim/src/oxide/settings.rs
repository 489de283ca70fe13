//! What a test can tune, before the rack starts or while it runs.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::control::millis;

/// In JSON, times are in milliseconds.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// Added to every call.
    #[serde(with = "millis")]
    pub latency: Duration,
    /// How long an instance is starting, stopping or rebooting.
    #[serde(with = "millis")]
    pub transition_time: Duration,
    /// From an instance's failure to the rack's restarting it.
    #[serde(with = "millis")]
    pub restart_delay: Duration,
    /// The newest `api-version` that the rack accepts, without its `.0.0`.
    pub api_version: u64,
    pub sleds: usize,
    pub sled_cpus: u64,
    pub sled_memory_gib: u64,
    /// The silo's quotas.
    pub quota_cpus: u64,
    pub quota_memory_gib: u64,
    pub quota_storage_gib: u64,
}

impl Default for Settings {
    /// Slow enough to expose a missing wait, and so roomy that only a group spreads instances over sleds.
    fn default() -> Self {
        Self {
            latency: Duration::ZERO,
            transition_time: Duration::from_millis(600),
            restart_delay: Duration::from_mins(5),
            api_version: 2_026_072_800,
            sleds: 3,
            sled_cpus: 1024,
            sled_memory_gib: 4096,
            quota_cpus: 4096,
            quota_memory_gib: 16_384,
            quota_storage_gib: 100_000,
        }
    }
}

impl Settings {
    /// Every transition is over by the next call.
    pub fn instant() -> Self {
        Self { transition_time: Duration::ZERO, ..Self::default() }
    }
}
