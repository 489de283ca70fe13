//! What a test can tune, before the engine starts or while it runs.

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
    /// How long storage work keeps a disk, a VM or a template locked.
    #[serde(with = "millis")]
    pub storage_time: Duration,
    /// How long a disk's job holds its lock after the disk reads `ok`.
    #[serde(with = "millis")]
    pub job_time: Duration,
    /// Each power state between `down` and `up`.
    #[serde(with = "millis")]
    pub power_time: Duration,
    /// From `up` to the guest agent's link-local addresses, and again from those to the others.
    #[serde(with = "millis")]
    pub agent_time: Duration,
    /// How long a token lasts unused.
    #[serde(with = "millis")]
    pub token_lifetime: Duration,
}

impl Default for Settings {
    /// Slow enough to expose a missing wait.
    fn default() -> Self {
        Self {
            latency: Duration::ZERO,
            storage_time: Duration::from_millis(600),
            job_time: Duration::from_millis(400),
            power_time: Duration::from_millis(500),
            agent_time: Duration::from_millis(700),
            token_lifetime: Duration::from_mins(30),
        }
    }
}
