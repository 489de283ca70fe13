//! Bounds the requests in flight to one endpoint. The bound halves when the endpoint says that it is
//! overloaded, and grows back by one with each other reply.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::Instant;

const DEFAULT_PAUSE: Duration = Duration::from_millis(250);
const MAX_PAUSE: Duration = Duration::from_secs(30);

pub(crate) struct Limiter {
    slots: Semaphore,
    ceiling: usize,
    state: Mutex<State>,
}

struct State {
    limit: usize,
    resume_at: Instant,
}

impl Limiter {
    pub fn new(ceiling: usize) -> Self {
        let state = Mutex::new(State { limit: ceiling, resume_at: Instant::now() });
        Self { slots: Semaphore::new(ceiling), ceiling, state }
    }

    pub async fn enter(&self) -> Option<SemaphorePermit<'_>> {
        let slot = self.slots.acquire().await.ok();
        let resume_at = self.state.lock().resume_at;
        if resume_at > Instant::now() {
            tokio::time::sleep_until(resume_at).await;
        }
        slot
    }

    pub fn served(&self) {
        let mut state = self.state.lock();
        if state.limit < self.ceiling {
            state.limit += 1;
            self.slots.add_permits(1);
        }
    }

    pub fn overloaded(&self, slot: Option<SemaphorePermit<'_>>, retry_after: Option<Duration>) {
        let mut state = self.state.lock();
        state.resume_at = Instant::now() + retry_after.unwrap_or(DEFAULT_PAUSE).min(MAX_PAUSE);
        let mut removed = self.slots.forget_permits(state.limit / 2);
        if let Some(slot) = slot.filter(|_| removed < state.limit / 2) {
            slot.forget();
            removed += 1;
        }
        state.limit -= removed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn overload_halves_the_limit_down_to_one_and_replies_restore_it() {
        let limiter = Limiter::new(8);
        for expected in [4, 2, 1, 1] {
            limiter.overloaded(limiter.enter().await, Some(Duration::ZERO));
            assert_eq!(limiter.slots.available_permits(), expected);
        }
        (0..20).for_each(|_| limiter.served());
        assert_eq!(limiter.slots.available_permits(), 8);
    }
}
