//! HTTP for cloud clients. Every request has a timeout, every reply a size limit, and every endpoint a
//! concurrency limit. Every error says whether the request can have taken effect.

mod addresses;
mod client;
mod error;
mod fence;
mod limiter;
mod metrics;
mod redact;
mod reply;

pub use addresses::AddressPolicy;
pub use client::{Client, Settings, Tls, Transport, install_crypto};
pub use error::{Effect, Error, public_url};
pub use fence::Fence;
pub use metrics::CallMetrics;
pub use redact::redact;
pub use reply::{MAX_REPLY_BYTES, Reply};
