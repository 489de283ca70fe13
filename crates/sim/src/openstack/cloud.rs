//! The state of all services, and the transitions that are still to come.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::{Map, Value};

use super::{Result, Settings, Site, cinder, glance, keystone, manila, neutron, nova};

/// Collection name to list of resources.
pub type Dump = Map<String, Value>;

type Transition = Box<dyn FnOnce(&mut Cloud) + Send>;

#[derive(Default)]
pub struct Cloud {
    /// `http://127.0.0.1:PORT`
    pub url: String,
    pub site: Site,
    pub keystone: keystone::Keystone,
    pub neutron: neutron::Neutron,
    pub nova: nova::Nova,
    pub glance: glance::Glance,
    pub cinder: cinder::Cinder,
    pub manila: manila::Manila,
    settings: Arc<Mutex<Settings>>,
    /// By due time, then by order of scheduling.
    transitions: BTreeMap<(Instant, u64), Transition>,
    scheduled: u64,
    /// The due time of the transition that is running, from which those that it schedules count.
    replaying: Option<Instant>,
    this: Weak<Mutex<Cloud>>,
}

impl Cloud {
    /// With users and projects, and nothing else.
    pub fn empty(url: &str) -> Result<Arc<Mutex<Self>>> {
        let shared =
            Arc::new_cyclic(|this| Mutex::new(Self { url: url.into(), this: this.clone(), ..Self::default() }));
        keystone::seed(&mut shared.lock())?;
        Ok(shared)
    }

    pub fn seeded(url: &str, settings: Arc<Mutex<Settings>>) -> Result<Arc<Mutex<Self>>> {
        let shared = Self::empty(url)?;
        let mut cloud = shared.lock();
        *cloud.settings.lock() = Settings::instant();
        for seed in [neutron::seed, glance::seed, cinder::seed, nova::seed] {
            seed(&mut cloud)?;
            cloud.catch_up();
        }
        cloud.settings = settings;
        drop(cloud);
        Ok(shared)
    }

    pub fn settings(&self) -> Settings {
        *self.settings.lock()
    }

    /// Schedules a transition. It runs before the first call or dump that comes after the delay.
    pub fn after(&mut self, delay: Duration, transition: impl FnOnce(&mut Self) + Send + 'static) {
        self.scheduled += 1;
        let due = self.replaying.unwrap_or_else(Instant::now) + delay;
        self.transitions.insert((due, self.scheduled), Box::new(transition));
    }

    /// Does I/O, such as a download, outside the lock, and then hands its outcome to `finish`.
    pub fn spawn<T>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let this = self.this.clone();
        tokio::spawn(async move {
            let outcome = work.await;
            if let Some(cloud) = this.upgrade() {
                let mut cloud = cloud.lock();
                cloud.catch_up();
                finish(&mut cloud, outcome);
            }
        });
    }

    /// Runs the transitions that are due.
    pub fn catch_up(&mut self) {
        let now = Instant::now();
        while let Some(next) = self.transitions.first_entry().filter(|next| next.key().0 <= now) {
            let ((due, _), transition) = next.remove_entry();
            self.replaying = Some(due);
            transition(self);
        }
        self.replaying = None;
    }

    pub fn dump(&mut self) -> Value {
        self.catch_up();
        let mut dump = Dump::new();
        for add in [keystone::dump, neutron::dump, glance::dump, cinder::dump, nova::dump, manila::dump] {
            add(self, &mut dump);
        }
        dump.into()
    }
}

pub fn new_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// The time as Neutron, Nova and Glance write it.
pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}
