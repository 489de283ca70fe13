use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;

/// Whether this process may write. A leader's fence closes by the clock, and not by a task that has to run
/// first, so a process that was frozen past its lease finds it closed when it wakes.
#[derive(Clone, Debug, Default)]
pub struct Fence(Option<Arc<watch::Sender<Instant>>>);

impl Fence {
    /// Open only for as long as [`Self::open_until`] says. The default fence is always open.
    pub fn closed() -> Self {
        Self(Some(Arc::new(watch::Sender::new(Instant::now()))))
    }

    pub fn open_until(&self, deadline: Instant) {
        if let Some(until) = &self.0 {
            until.send_replace(deadline);
        }
    }

    pub fn is_open(&self) -> bool {
        self.0.as_ref().is_none_or(|until| Instant::now() < *until.borrow())
    }

    pub async fn opened(&self) {
        if let Some(until) = &self.0 {
            // Fails only without a sender, and we hold one.
            let _ = until.subscribe().wait_for(|until| Instant::now() < *until).await;
        }
    }
}
