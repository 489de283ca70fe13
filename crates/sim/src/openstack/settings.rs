//! What a test can tune, before the cloud starts or while it runs.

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
    /// From an image's content arriving to its being active.
    #[serde(with = "millis")]
    pub image_time: Duration,
    /// From a volume's creation to its being available.
    #[serde(with = "millis")]
    pub volume_time: Duration,
    /// From a server's creation to its being active.
    #[serde(with = "millis")]
    pub boot_time: Duration,
    /// Every other transition: attaching, detaching, deleting, a port coming up.
    #[serde(with = "millis")]
    pub transition_time: Duration,
    /// The most resources that one page of a list holds.
    pub page_size: usize,
    #[serde(with = "millis")]
    pub token_lifetime: Duration,
}

impl Default for Settings {
    /// Slow enough to expose a missing wait, with pages small enough to expose a missed link.
    fn default() -> Self {
        Self {
            latency: Duration::ZERO,
            image_time: Duration::from_millis(600),
            volume_time: Duration::from_millis(600),
            boot_time: Duration::from_secs(1),
            transition_time: Duration::from_millis(300),
            page_size: 3,
            token_lifetime: Duration::from_hours(1),
        }
    }
}

impl Settings {
    /// Every transition is over by the next call.
    pub fn instant() -> Self {
        let zero = Duration::ZERO;
        Self { image_time: zero, volume_time: zero, boot_time: zero, transition_time: zero, ..Self::default() }
    }
}
