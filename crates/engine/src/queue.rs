//! Decides which passes run. An object has one pass at a time, and wakes that arrive meanwhile fold into one.
//!
//! There is no pool of workers for a dead cloud to use up. Passes are limited per lane: one kind, in one
//! namespace, with one set of credentials.

use std::collections::{HashMap, VecDeque};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::{FutureExt, StreamExt};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::time::{DelayQueue, delay_queue};
use tracing::Instrument;

use crate::cache::Wake;
use crate::engine::Engine;
use crate::memo::Memo;
use crate::{Key, KindId, lifecycle};

const PASSES_PER_LANE: usize = 32;
/// Timers have a horizon. A pass that comes early sets another.
const LONGEST_TIMER: Duration = Duration::from_hours(24);
const AFTER_PANIC: Duration = Duration::from_mins(1);

type LaneKey = (KindId, Arc<str>, String);

#[derive(Default)]
struct Lane {
    running: usize,
    waiting: VecDeque<Key>,
}

#[derive(Default)]
struct Entry {
    state: State,
    refresh: bool,
    timer: Option<delay_queue::Key>,
    /// With the pass while one runs.
    memo: Option<Box<Memo>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    Queued,
    Running,
    RunningAndWoken,
}

struct Finished {
    key: Key,
    lane: LaneKey,
    memo: Box<Memo>,
    again_in: Option<Duration>,
}

pub(crate) struct Queue {
    engine: Arc<Engine>,
    entries: HashMap<Key, Entry>,
    lanes: HashMap<LaneKey, Lane>,
    timers: DelayQueue<Key>,
    passes: JoinSet<Finished>,
    /// Passes are due, and wait for the fence to open.
    held_back: bool,
}

impl Queue {
    pub fn new(engine: Arc<Engine>) -> Self {
        let (entries, lanes) = Default::default();
        Self { engine, entries, lanes, timers: DelayQueue::new(), passes: JoinSet::new(), held_back: false }
    }

    /// Runs until `stop`, then lets the passes in flight finish for up to `patience`.
    pub async fn run(mut self, mut wakes: UnboundedReceiver<Wake>, stop: &CancellationToken, patience: Duration) {
        let fence = self.engine.cluster.fence.clone();
        loop {
            tokio::select! {
                () = fence.opened(), if self.held_back => {
                    self.held_back = false;
                    for lane in self.lanes.keys().cloned().collect::<Vec<_>>() {
                        self.start(&lane);
                    }
                }
                () = stop.cancelled() => break,
                Some(Ok(finished)) = self.passes.join_next() => self.finish(finished),
                Some(wake) = wakes.recv() => self.wake(wake),
                Some(due) = self.timers.next() => {
                    let key = due.into_inner();
                    self.entries.entry(key.clone()).or_default().timer = None;
                    self.wake(key.into());
                }
            }
        }
        tracing::info!(passes = self.passes.len(), "stopping once the passes in flight have finished");
        if tokio::time::timeout(patience, self.passes.join_all()).await.is_err() {
            tracing::warn!("stopped with passes in flight; their claims let the next start finish them");
        }
    }

    fn wake(&mut self, Wake { key, refresh }: Wake) {
        let entry = self.entries.entry(key.clone()).or_default();
        entry.refresh |= refresh;
        match entry.state {
            State::Queued | State::RunningAndWoken => {}
            State::Running => entry.state = State::RunningAndWoken,
            State::Idle => {
                entry.state = State::Queued;
                if let Some(timer) = entry.timer.take() {
                    self.timers.try_remove(&timer);
                }
                let object = self.engine.cluster.get(&key);
                // An object that names no credentials has those of the group that its label puts it in.
                let credentials = object.as_ref().and_then(|object| {
                    let declared = Some(&*object.declaration()?.lane).filter(|lane| !lane.is_empty());
                    declared.or(object.indexed_value()).map(str::to_owned)
                });
                let lane = (key.kind, key.namespace.clone(), credentials.unwrap_or_default());
                self.engine.metrics.queue_depth.inc();
                self.lanes.entry(lane.clone()).or_default().waiting.push_back(key);
                self.start(&lane);
            }
        }
    }

    fn start(&mut self, lane_key: &LaneKey) {
        if !self.engine.cluster.fence.is_open() {
            self.held_back = true;
            return;
        }
        let Some(lane) = self.lanes.get_mut(lane_key) else { return };
        while lane.running < PASSES_PER_LANE
            && let Some(key) = lane.waiting.pop_front()
        {
            lane.running += 1;
            self.engine.metrics.queue_depth.dec();
            let entry = self.entries.entry(key.clone()).or_default();
            entry.state = State::Running;
            let mut memo = entry.memo.take().unwrap_or_default();
            memo.refresh |= std::mem::take(&mut entry.refresh);
            let (engine, lane) = (self.engine.clone(), lane_key.clone());
            self.passes.spawn(async move {
                let pass = lifecycle::reconcile(&engine, &key, &mut memo);
                let pass = AssertUnwindSafe(pass.instrument(tracing::info_span!("pass", object = %key)));
                let again_in = Box::pin(pass.catch_unwind()).await.unwrap_or(Some(AFTER_PANIC));
                Finished { key, lane, memo, again_in }
            });
        }
        if lane.running == 0 {
            self.lanes.remove(lane_key);
        }
    }

    fn finish(&mut self, Finished { key, lane, memo, again_in }: Finished) {
        let entry = self.entries.entry(key.clone()).or_default();
        let woken = std::mem::take(&mut entry.state) == State::RunningAndWoken;
        entry.memo = Some(memo);
        if woken {
            self.wake(key.into());
        } else if self.engine.cluster.get(&key).is_none() {
            self.entries.remove(&key);
        } else if let Some(delay) = again_in {
            entry.timer = Some(self.timers.insert(key, delay.min(LONGEST_TIMER)));
        }
        self.lanes.entry(lane.clone()).and_modify(|lane| lane.running -= 1);
        self.start(&lane);
    }
}
