//! When many resources of a collection are being watched, one list stands in for their reads.
//!
//! A list only ever says that a resource is there and how it looks. Whatever it lacks is read by ID, so it
//! cannot make a resource seem absent.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Map, Value};
use tokio::time::Instant;

use super::{Api, Collection, Query};

/// Fewer watched resources than this are cheaper to read one by one.
const CROWD: usize = 16;
/// So are those that make up less than one in this many of the list.
const SMALLEST_SHARE: usize = 10;
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_mins(1);
/// A list this young serves anyone who last looked before it began.
const YOUNG: Duration = Duration::from_secs(2);

/// How a collection's list differs from its reads.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    /// Fields that only a read gives. They are carried over from the last one,
    pub without: &'static [&'static str],
    /// for as long as these stay the same.
    pub signs: &'static [&'static str],
}

impl Listed {
    pub const WHOLE: Self = Self { without: &[], signs: &[] };

    fn fingerprint(&self, resource: &Value) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.signs.iter().for_each(|&sign| resource[sign].hash(&mut hasher));
        hasher.finish()
    }
}

pub enum Sighting {
    Seen(Value),
    /// The next list may begin after this long.
    After(Duration),
    Unlisted,
}

/// One collection, as one credential sees it.
#[derive(Default)]
pub(super) struct Survey {
    list: tokio::sync::Mutex<List>,
    /// By ID, the fingerprint of the last read and its fields that a list lacks, as JSON text.
    carried: Mutex<HashMap<String, (u64, Box<str>)>>,
}

#[derive(Default)]
struct List {
    /// The resources being watched, and until when each counts.
    watched: HashMap<String, Instant>,
    began: Option<Instant>,
    /// JSON text by ID. Each entry is handed out once.
    entries: HashMap<String, Box<str>>,
    length: usize,
    pause_until: Option<Instant>,
}

impl List {
    fn is_worth_asking_for(&mut self, now: Instant) -> bool {
        self.watched.retain(|_, until| *until > now);
        self.watched.len() >= CROWD.max(self.length / SMALLEST_SHARE)
    }
}

impl Api {
    /// A resource as a list shows it, for a caller who last looked `since` ago. The list is younger than that.
    pub async fn sight(&self, collection: &Collection, id: &str, since: Duration) -> Sighting {
        let Some(listed) = collection.listed else { return Sighting::Unlisted };
        let (survey, asked) = (self.survey(collection), Instant::now());
        let oldest = (since / 4).max(since.min(YOUNG));
        let mut list = survey.list.lock().await;
        list.watched.insert(id.to_owned(), asked + since.clamp(YOUNG, Duration::from_hours(24)) * 2);
        if list.began.is_none_or(|began| asked.duration_since(began) > oldest) {
            let now = Instant::now();
            match list.pause_until.and_then(|until| until.checked_duration_since(now)) {
                Some(left) if list.began.is_some() => return Sighting::After(left),
                None if list.is_worth_asking_for(now) => self.take_list(collection, &survey, &mut list, oldest).await,
                _ => return Sighting::Unlisted,
            }
        }
        let entry = list.entries.remove(id).and_then(|text| serde_json::from_str(&text).ok());
        entry.and_then(|entry| survey.completed(&listed, id, entry)).map_or(Sighting::Unlisted, Sighting::Seen)
    }

    /// Keeps what a list will lack of a resource that was just read.
    pub fn carry_over(&self, collection: &Collection, id: &str, resource: Option<&Value>) {
        let Some(listed) = collection.listed.filter(|listed| !listed.without.is_empty()) else { return };
        let survey = self.survey(collection);
        let mut carried = survey.carried.lock();
        match resource {
            None => carried.remove(id),
            Some(resource) => {
                let fields: Value = listed.without.iter().map(|&field| (field, resource[field].clone())).collect();
                carried.insert(id.to_owned(), (listed.fingerprint(resource), fields.to_string().into()))
            }
        };
    }

    async fn take_list(&self, collection: &Collection, survey: &Arc<Survey>, list: &mut List, useful_for: Duration) {
        let (began, mut entries) = (Instant::now(), HashMap::new());
        let keep = |id, resource: Value| drop(entries.insert(id, resource.to_string().into()));
        // The reads that follow a failure report it, each for its own object.
        if self.each(collection, &Query::default(), keep).await.is_err() {
            (list.began, list.entries) = (None, HashMap::new());
            list.pause_until = Some(Instant::now() + PAUSE_AFTER_FAILURE);
            return;
        }
        // The service spends at most a third of its time on our lists.
        let pause = SHORTEST_PAUSE.max(began.elapsed() * 2);
        (list.began, list.length, list.entries) = (Some(began), entries.len(), entries);
        list.pause_until = Some(Instant::now() + pause);
        let survey = survey.clone();
        tokio::spawn(async move {
            tokio::time::sleep(useful_for.max(pause) + YOUNG).await;
            let mut list = survey.list.lock().await;
            if list.began == Some(began) {
                (list.began, list.entries) = (None, HashMap::new());
            }
        });
    }
}

impl Survey {
    fn completed(&self, listed: &Listed, id: &str, mut entry: Value) -> Option<Value> {
        if !listed.without.is_empty() {
            let carried = self.carried.lock();
            let (_, fields) = carried.get(id).filter(|(fingerprint, _)| *fingerprint == listed.fingerprint(&entry))?;
            entry.as_object_mut()?.extend(serde_json::from_str::<Map<_, _>>(fields).ok()?);
        }
        Some(entry)
    }
}
