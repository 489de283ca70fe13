//! Events, sent in the background so that a slow or refused one never holds up a pass. A repeat raises the
//! count of the first.
//!
//! kube's recorder folds by reason alone, which would hide a new message behind an old one.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use kube::api::{ObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, Client};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::halt::without_request_id;
use crate::{Descriptor, Object};

const BACKLOG: usize = 1024;
const REMEMBERED: usize = 4096;
const MAX_MESSAGE_BYTES: usize = 2048;
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Severity {
    Normal,
    Warning,
}

struct Notice {
    about: ObjectReference,
    severity: Severity,
    reason: &'static str,
    message: String,
}

/// Warnings have a queue of their own, so that a flood of routine Events cannot crowd one out.
pub(crate) struct Events {
    routine: mpsc::Sender<Notice>,
    warnings: mpsc::Sender<Notice>,
}

impl Events {
    pub fn start(client: Client, tasks: &mut JoinSet<()>) -> Self {
        let [routine, warnings] = [client.clone(), client].map(|client| {
            let (sender, backlog) = mpsc::channel(BACKLOG);
            tasks.spawn(deliver(client, backlog));
            sender
        });
        Self { routine, warnings }
    }

    pub fn discarded() -> Self {
        Self { routine: mpsc::channel(1).0, warnings: mpsc::channel(1).0 }
    }

    pub fn emit(&self, kind: &Descriptor, object: &Object, severity: Severity, reason: &'static str, message: &str) {
        let queue = if severity == Severity::Warning {
            tracing::warn!(reason, "{message}");
            &self.warnings
        } else {
            tracing::info!(reason, "{message}");
            &self.routine
        };
        let about = ObjectReference {
            api_version: Some(kind.api_version()),
            kind: Some(kind.id.kind.into()),
            namespace: Some(object.key.namespace.to_string()),
            name: Some(object.key.name.to_string()),
            uid: Some(object.uid.clone()),
            ..ObjectReference::default()
        };
        let message = message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)].to_owned();
        if queue.try_send(Notice { about, severity, reason, message }).is_err() {
            tracing::debug!("the Event queue is full; dropped one");
        }
    }
}

async fn deliver(client: Client, mut backlog: mpsc::Receiver<Notice>) {
    let mut counts = HashMap::new();
    while let Some(notice) = backlog.recv().await {
        if counts.len() >= REMEMBERED {
            counts.clear();
        }
        let mut hasher = DefaultHasher::new();
        (&notice.about.uid, notice.reason, without_request_id(&notice.message)).hash(&mut hasher);
        let hash = hasher.finish();
        let count = *counts.entry(hash).and_modify(|count| *count += 1).or_insert(1);
        // A terminating namespace refuses new Events, so failure is routine.
        if let Ok(Err(error)) = tokio::time::timeout(TIMEOUT, send(&client, notice, hash, count)).await {
            tracing::debug!(%error, "cannot record an Event");
        }
    }
}

async fn send(client: &Client, notice: Notice, hash: u64, count: i32) -> kube::Result<()> {
    let api = Api::<Event>::namespaced(client.clone(), notice.about.namespace.as_deref().unwrap_or_default());
    let name = format!("{}.{hash:x}", notice.about.kind.as_deref().unwrap_or_default().to_lowercase());
    let now = Time(jiff::Timestamp::now());
    let repeat = Patch::Merge(json!({"count": count, "message": notice.message, "lastTimestamp": now}));
    if count > 1 && api.patch(&name, &PatchParams::default(), &repeat).await.is_ok() {
        return Ok(());
    }
    let event = Event {
        metadata: ObjectMeta { name: Some(name.clone()), ..ObjectMeta::default() },
        involved_object: notice.about,
        type_: Some(format!("{:?}", notice.severity)),
        reason: Some(notice.reason.into()),
        message: Some(notice.message),
        count: Some(count),
        first_timestamp: Some(now.clone()),
        last_timestamp: Some(now),
        source: Some(EventSource { component: Some("keelson".into()), host: None }),
        ..Event::default()
    };
    match api.create(&PostParams::default(), &event).await {
        Err(kube::Error::Api(status)) if status.is_already_exists() => {
            api.patch(&name, &PatchParams::default(), &repeat).await.map(drop)
        }
        created => created.map(drop),
    }
}
