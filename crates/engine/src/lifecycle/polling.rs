//! Polls and resyncs, which a list can serve for many objects at once.

use super::Pass;
use crate::{Driver, Glimpse, Halt, Resource};

impl Pass<'_> {
    /// Reads the object's own resource, from a list if this pass is only there to look again.
    pub(super) async fn look_again(&mut self, driver: &dyn Driver, id: &str) -> Result<Option<Resource>, Halt> {
        if let Some(since) = self.routine.take() {
            match driver.glimpse(id, since).await {
                Glimpse::Seen(resource) => {
                    self.glimpsed = true;
                    return Ok(Some(resource));
                }
                Glimpse::After(delay) => {
                    self.postponed = Some(delay);
                    return Err(self.waiting_for_cloud("ready"));
                }
                Glimpse::Unlisted => {}
            }
        }
        driver.read(id).await
    }

    /// Notes how long ago the resource was last read, if nothing but time has called for this pass.
    pub(super) fn note_routine(&mut self, resync: bool) {
        let since = match self.memo.polled {
            Some(then) => Some(then.elapsed()),
            None => self.resync_period().filter(|_| resync),
        };
        self.routine = since.filter(|_| !self.memo.refresh && self.memo.job.is_none());
    }
}
