//! Leader election, by compare-and-swap on Leases that client-go can share.
//!
//! A rival's Lease is timed from when we last saw it change, on our own clock, so clocks need not agree. Our
//! fence closes after two thirds of the duration, which leaves a third before anyone can take over.

use std::time::{Duration, Instant};

use anyhow::bail;
use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use k8s_openapi::jiff::Timestamp;
use keelson_http::Fence;
use kube::api::{ObjectMeta, PostParams};
use kube::{Api, Client};

pub const OWN_LEASE: &str = "keelson";
pub const ORC_LEASE: &str = "f35396c5.k-orc.cloud";
/// Bounds how long a free Lease goes unnoticed.
const SLOWEST_ROUND: Duration = Duration::from_secs(2);
/// With the time for passes in flight, this fits in a pod's 30 seconds to stop.
const RELEASE_PATIENCE: Duration = Duration::from_secs(8);

pub struct Election {
    identity: String,
    duration: Duration,
    seats: Vec<Seat>,
    pub fence: Fence,
    has_led: bool,
}

struct Seat {
    api: Api<Lease>,
    name: &'static str,
    /// The rival's Lease as last seen, and since when it has been so.
    seen: Option<(LeaseSpec, Instant)>,
}

enum Standing {
    Ours,
    Theirs(String),
}

impl Election {
    /// `leases` are namespaces and names. Leading takes all of them.
    pub fn new(client: &Client, leases: &[(&str, &'static str)], duration: Duration) -> Self {
        let host = std::env::var("HOSTNAME").unwrap_or_else(|_| "keelson".into());
        let seat = |&(namespace, name)| Seat { api: Api::namespaced(client.clone(), namespace), name, seen: None };
        Self {
            identity: format!("{host}_{}", uuid::Uuid::new_v4()),
            duration,
            seats: leases.iter().map(seat).collect(),
            fence: if leases.is_empty() { Fence::default() } else { Fence::closed() },
            has_led: false,
        }
    }

    /// Returns only when the lead is lost. What this process remembers is then out of date, so it has to exit.
    pub async fn run(&mut self) -> anyhow::Error {
        if self.seats.is_empty() {
            return std::future::pending().await;
        }
        loop {
            match tokio::time::timeout(self.duration / 3, self.round()).await {
                Ok(Err(lost)) => return lost,
                Ok(Ok(())) => {}
                Err(_) => tracing::warn!("the API server did not answer about the Lease in time"),
            }
            tokio::time::sleep(SLOWEST_ROUND.min(self.duration / 8)).await;
        }
    }

    async fn round(&mut self) -> anyhow::Result<()> {
        let began = Instant::now();
        for seat in &mut self.seats {
            match seat.take(&self.identity, self.duration, self.has_led).await {
                Ok(Standing::Ours) => {}
                Ok(Standing::Theirs(holder)) if self.has_led => {
                    self.fence.open_until(began);
                    bail!("lost the Lease {} to {holder:?}", seat.name);
                }
                Ok(Standing::Theirs(_)) => return Ok(()),
                Err(error) => {
                    tracing::warn!(lease = seat.name, %error, "cannot take or renew the Lease");
                    return Ok(());
                }
            }
        }
        self.fence.open_until(began + self.duration * 2 / 3);
        if !std::mem::replace(&mut self.has_led, true) {
            tracing::info!(identity = self.identity, "became the leader");
        }
        Ok(())
    }

    /// Lets a successor start at once.
    pub async fn resign(&self) {
        self.fence.open_until(Instant::now());
        let release_all = async {
            for seat in &self.seats {
                // A renewal that was cut off can still land, and win against the first try.
                while let Err(error) = seat.release(&self.identity).await {
                    tracing::warn!(lease = seat.name, %error, "cannot release the Lease");
                    tokio::time::sleep(RELEASE_PATIENCE / 16).await;
                }
            }
        };
        if tokio::time::timeout(RELEASE_PATIENCE, release_all).await.is_err() {
            tracing::warn!("gave up releasing the Lease; it will expire");
        }
    }
}

impl Seat {
    async fn take(&mut self, identity: &str, duration: Duration, has_led: bool) -> kube::Result<Standing> {
        let fresh =
            || Lease { metadata: ObjectMeta { name: Some(self.name.into()), ..ObjectMeta::default() }, spec: None };
        let mut lease = self.api.get_opt(self.name).await?.unwrap_or_else(fresh);
        let exists = lease.spec.is_some();
        let spec = lease.spec.get_or_insert_default();
        let holder = spec.holder_identity.clone().unwrap_or_default();
        let now = MicroTime(Timestamp::now());
        if holder != identity {
            if (has_led && exists) || (!holder.is_empty() && !self.has_expired(spec, &holder)) {
                return Ok(Standing::Theirs(holder));
            }
            spec.holder_identity = Some(identity.into());
            spec.acquire_time = Some(now.clone());
            spec.lease_transitions = Some(spec.lease_transitions.map_or(0, |count| count.saturating_add(1)));
        }
        spec.lease_duration_seconds = i32::try_from(duration.as_secs()).ok();
        spec.renew_time = Some(now);
        // Both fail if a rival was quicker: the one on the resourceVersion, the other on the name.
        if lease.metadata.resource_version.is_some() {
            self.api.replace(self.name, &PostParams::default(), &lease).await?;
        } else {
            self.api.create(&PostParams::default(), &lease).await?;
        }
        Ok(Standing::Ours)
    }

    fn has_expired(&mut self, spec: &LeaseSpec, holder: &str) -> bool {
        if self.seen.as_ref().is_none_or(|(seen, _)| seen.holder_identity != spec.holder_identity) {
            tracing::info!(lease = self.name, holder, "standing by");
        }
        self.seen.take_if(|(seen, _)| seen != spec);
        let (_, since) = self.seen.get_or_insert_with(|| (spec.clone(), Instant::now()));
        since.elapsed().as_secs() >= spec.lease_duration_seconds.and_then(|it| it.try_into().ok()).unwrap_or(15)
    }

    async fn release(&self, identity: &str) -> kube::Result<()> {
        let Some(mut lease) = self.api.get_opt(self.name).await? else { return Ok(()) };
        if let Some(spec) = lease.spec.as_mut().filter(|spec| spec.holder_identity.as_deref() == Some(identity)) {
            spec.holder_identity = None;
            self.api.replace(self.name, &PostParams::default(), &lease).await?;
        }
        Ok(())
    }
}
