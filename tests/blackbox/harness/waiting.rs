//! Tests wait for states, never for a time.

use std::time::{Duration, Instant};

/// Only a failing test waits this long, so it can allow for a very busy machine.
const PATIENCE_SECONDS: u64 = 120;
const FIRST_POLL: Duration = Duration::from_millis(50);
const SLOWEST_POLL: Duration = Duration::from_millis(500);

/// Repeats `look` until it succeeds. Its error says what it saw instead, for when patience runs out.
pub async fn eventually<T>(what: &str, mut look: impl AsyncFnMut() -> Result<T, String>) -> T {
    let patience = std::env::var("KEELSON_TEST_PATIENCE").map_or(PATIENCE_SECONDS, |seconds| {
        seconds.parse().expect("KEELSON_TEST_PATIENCE has to be a number of seconds")
    });
    let start = Instant::now();
    loop {
        match look().await {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed().as_secs() < patience, "gave up waiting for {what}; last saw {seen}"),
        }
        tokio::time::sleep((start.elapsed() / 5).clamp(FIRST_POLL, SLOWEST_POLL)).await;
    }
}
