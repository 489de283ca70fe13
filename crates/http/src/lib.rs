//! HTTP for cloud clients. Every request has a timeout, every reply a size limit, and every endpoint a
//! concurrency limit. Every error says whether the request can have taken effect.

mod client;
mod error;
mod fence;
mod limiter;

pub use client::{Client, MAX_REPLY_BYTES, Reply, Settings, Tls, Transport, install_crypto};
pub use error::{Effect, Error, public_url};
pub use fence::Fence;
