//! The standard status: the conditions `Available` and `Progressing`, in ORC's words.

use jiff::Timestamp;
use serde_json::{Map, Value, json};

use crate::halt::without_request_id;
use crate::{Assessment, Class, Halt, annotations};

const AVAILABLE: &str = "Available";
const PROGRESSING: &str = "Progressing";
const SUCCESS: &str = "Success";
const INVALID: &str = "InvalidConfiguration";
const UNRECOVERABLE: &str = "UnrecoverableError";
/// The API server's limit on a condition's message.
const MAX_MESSAGE_BYTES: usize = 32768;

/// The outcome of one pass.
pub struct Report<'a> {
    pub cloud: &'a str,
    pub generation: i64,
    pub previous: &'a Value,
    pub now: Timestamp,
    pub id: Option<&'a str>,
    /// Present when the resource was read in this pass.
    pub assessment: Option<&'a Assessment>,
    pub outcome: &'a Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Converged,
    Halted(Halt),
    Paused,
}

/// What the engine reads back from a status.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub id: Option<String>,
    pub available: bool,
    /// The generation at which nothing was left to do, for good or ill.
    pub settled_at: Option<i64>,
    /// The object is read again and again, so `settled_at` stays unset however well things are.
    pub never_settles: bool,
    pub last_sync: Option<Timestamp>,
    /// Why the object is not Available, when that is more than ordinary progress.
    pub obstacle: Option<String>,
    /// All that objects which look this one up read of its status, so that no other change to it wakes them.
    /// `None` is the whole status.
    pub outline: Option<String>,
}

impl Summary {
    pub(crate) const EMPTY: Self = Self {
        id: None,
        available: false,
        settled_at: None,
        never_settles: false,
        last_sync: None,
        obstacle: None,
        outline: None,
    };

    /// Whether `next` can come late, or never, with no harm to the object or to those that read its status.
    pub(crate) fn is_routinely_followed_by(&self, next: &Self, generation: i64) -> bool {
        self.settled_at != Some(generation)
            && (self.id.is_none() || self.id == next.id)
            && self.outline == next.outline
            && [self, next].iter().all(|it| !it.available && it.obstacle.is_none())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub name: &'static str,
    /// `None` is Unknown.
    pub status: Option<bool>,
    pub reason: &'static str,
    pub message: String,
}

impl Class {
    /// The reason of the condition and of the Event.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Stale | Self::Transient => "TransientError",
            Self::Invalid => INVALID,
            Self::Unrecoverable => UNRECOVERABLE,
        }
    }
}

pub(crate) fn paused_message() -> String {
    format!("Reconciliation and deletion are paused by the annotation {}", annotations::PAUSED)
}

pub fn render(report: &Report<'_>) -> Value {
    let mut status = report.previous.as_object().cloned().unwrap_or_default();
    let progressing = progressing(report);
    let mut conditions = report.assessment.map(|assessment| assessment.conditions.clone()).unwrap_or_default();
    // A pause leaves the last observation standing.
    if *report.outcome != Outcome::Paused || find(report.previous, AVAILABLE).is_none() {
        conditions.push(available(report, &progressing));
        status.insert("id".into(), json!(report.id));
        status.insert("resource".into(), json!(report.assessment.map(|assessment| &assessment.resource)));
        let synced = *report.outcome == Outcome::Converged;
        status.insert("lastSyncTime".into(), json!(synced.then(|| whole_seconds(report.now))));
    }
    conditions.push(progressing);
    status.extend(report.assessment.into_iter().flat_map(|assessment| assessment.fields.clone()));
    status.insert("conditions".into(), merge_conditions(report, conditions));
    prune(&mut status);
    Value::Object(status)
}

fn progressing(report: &Report<'_>) -> Condition {
    let (status, reason, message) = match report.outcome {
        Outcome::Converged => (Some(false), SUCCESS, format!("{} resource is up to date", report.cloud)),
        // Neither settled nor moving, as on a paused Deployment.
        Outcome::Paused => (None, "Paused", paused_message()),
        Outcome::Halted(halt @ Halt::Wait(_)) => (Some(true), PROGRESSING, halt.message()),
        Outcome::Halted(Halt::Fail(failure)) => {
            (Some(!failure.is_terminal()), failure.class.reason(), failure.message.clone())
        }
    };
    Condition { name: PROGRESSING, status, reason, message }
}

fn available(report: &Report<'_>, progressing: &Condition) -> Condition {
    if report.assessment.is_some_and(|assessment| assessment.available) {
        let message = format!("{} resource is available", report.cloud);
        return Condition { name: AVAILABLE, status: Some(true), reason: SUCCESS, message };
    }
    let unknown = report.id.is_some() && report.assessment.is_none() && progressing.status != Some(false);
    Condition { name: AVAILABLE, status: (!unknown).then_some(false), ..progressing.clone() }
}

/// The previous conditions with these set. Each keeps the place at which it first appeared.
pub fn merge_conditions(report: &Report<'_>, conditions: Vec<Condition>) -> Value {
    let mut merged = report.previous["conditions"].as_array().cloned().unwrap_or_default();
    for condition in conditions {
        let mut next = json!({
            "type": condition.name,
            "status": condition.status.map_or("Unknown", |status| if status { "True" } else { "False" }),
            "reason": condition.reason,
            "message": condition.message[..condition.message.floor_char_boundary(MAX_MESSAGE_BYTES)],
            "observedGeneration": report.generation,
            "lastTransitionTime": whole_seconds(report.now),
        });
        match merged.iter_mut().find(|old| old["type"] == condition.name) {
            Some(old) => {
                if ["status", "reason", "message"].iter().all(|field| old[field] == next[field]) {
                    next["lastTransitionTime"] = old["lastTransitionTime"].take();
                }
                *old = next;
            }
            None => merged.push(next),
        }
    }
    Value::Array(merged)
}

pub fn summarize(status: &Value) -> Summary {
    let available = find(status, AVAILABLE).is_some_and(|condition| condition["status"] == "True");
    let progressing = find(status, PROGRESSING).unwrap_or(&Value::Null);
    let message = progressing["message"].as_str().unwrap_or_default();
    let ordinary =
        |line: &str| line.starts_with("Waiting for ") && (line.ends_with("ready") || line.ends_with("created"));
    // ORC calls a resource that is not available yet a success, and never looks at it again.
    let settled = progressing["status"] == "False" && (available || progressing["reason"] != SUCCESS);
    Summary {
        id: status["id"].as_str().filter(|id| !id.is_empty()).map(str::to_owned),
        available,
        settled_at: progressing["observedGeneration"].as_i64().filter(|_| settled),
        never_settles: false,
        last_sync: status["lastSyncTime"].as_str().and_then(|time| time.parse().ok()),
        obstacle: (!available && !message.lines().all(ordinary)).then(|| without_request_id(message).to_owned()),
        outline: None,
    }
}

/// The condition of one type.
pub fn find<'a>(status: &'a Value, name: &str) -> Option<&'a Value> {
    status["conditions"].as_array()?.iter().find(|condition| condition["type"] == name)
}

pub fn whole_seconds(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// Removes nulls and empty lists, at every depth.
pub fn prune(fields: &mut Map<String, Value>) {
    fn descend(value: &mut Value) {
        match value {
            Value::Object(fields) => prune(fields),
            Value::Array(items) => items.iter_mut().for_each(descend),
            _ => {}
        }
    }
    fields.retain(|_, value| !value.is_null() && !value.as_array().is_some_and(Vec::is_empty));
    fields.values_mut().for_each(descend);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(previous: &Value, second: i64, id: Option<&str>, seen: Option<&Assessment>, outcome: &Outcome) -> Value {
        let now = Timestamp::new(second, 999).unwrap();
        render(&Report { cloud: "Test", generation: 3, previous, now, id, assessment: seen, outcome })
    }

    fn brief(status: &Value) -> Vec<String> {
        let line = |c: &Value| format!("{} {} {}", c["type"], c["status"], c["reason"]).replace('"', "");
        status["conditions"].as_array().unwrap().iter().map(line).collect()
    }

    fn healthy() -> Assessment {
        Assessment { available: true, resource: json!({"name": "", "tags": [], "mtu": null}), ..Assessment::default() }
    }

    #[test]
    fn success_keeps_empty_scalars_and_drops_empty_lists() {
        let done = status(&Value::Null, 0, Some("1"), Some(&healthy()), &Outcome::Converged);
        assert_eq!(brief(&done), ["Available True Success", "Progressing False Success"]);
        assert_eq!(done["resource"], json!({"name": ""}));
        assert_eq!(done["lastSyncTime"], "1970-01-01T00:00:00Z");
        assert_eq!(summarize(&done).settled_at, Some(3));
    }

    #[test]
    fn a_resync_moves_only_the_sync_time() {
        let mut first = status(&Value::Null, 0, Some("1"), Some(&healthy()), &Outcome::Converged);
        let second = status(&first, 60, Some("1"), Some(&healthy()), &Outcome::Converged);
        first["lastSyncTime"] = json!("1970-01-01T00:01:00Z");
        assert_eq!(second, first);
    }

    #[test]
    fn an_unread_resource_is_unknown_unless_the_error_is_terminal() {
        let before = status(&Value::Null, 0, Some("1"), Some(&healthy()), &Outcome::Converged);
        let down = status(&before, 1, Some("1"), None, &Outcome::Halted(Halt::transient("down (request ID 7)")));
        assert_eq!(brief(&down), ["Available Unknown TransientError", "Progressing True TransientError"]);
        assert_eq!((down.get("resource"), down.get("lastSyncTime")), (None, None));
        assert_eq!(summarize(&down).obstacle.as_deref(), Some("down"));
        let gone = status(&before, 1, Some("1"), None, &Outcome::Halted(Halt::unrecoverable("gone")));
        assert_eq!(brief(&gone), ["Available False UnrecoverableError", "Progressing False UnrecoverableError"]);
    }

    #[test]
    fn only_an_ordinary_wait_is_routine() {
        let after = |id, outcome: Outcome| {
            let seen = Some(healthy()).filter(|_| outcome == Outcome::Converged);
            summarize(&status(&Value::Null, 0, id, seen.as_ref(), &outcome))
        };
        let waiting = |id| after(id, Outcome::Halted(Halt::for_resource("Test", "ready")));
        let (blocked, done) = (Outcome::Halted(Halt::polling("A stranger")), after(Some("1"), Outcome::Converged));
        assert!(Summary::EMPTY.is_routinely_followed_by(&waiting(Some("1")), 3));
        assert!(!Summary::EMPTY.is_routinely_followed_by(&after(None, blocked), 3));
        assert!(!waiting(Some("1")).is_routinely_followed_by(&waiting(None), 3));
        assert!(!waiting(Some("1")).is_routinely_followed_by(&done, 3));
        assert!(!done.is_routinely_followed_by(&waiting(Some("1")), 3));
    }

    #[test]
    fn a_pause_keeps_the_last_observation_and_is_not_settled() {
        let before = status(&Value::Null, 0, Some("1"), Some(&healthy()), &Outcome::Converged);
        let paused = status(&before, 1, Some("1"), None, &Outcome::Paused);
        assert_eq!(brief(&paused), ["Available True Success", "Progressing Unknown Paused"]);
        assert_eq!(paused["resource"], before["resource"]);
        assert_eq!(summarize(&paused).settled_at, None);
    }

    #[test]
    fn conditions_keep_their_order_of_first_appearance() {
        let extra = Condition { name: "Downloading", status: Some(false), reason: SUCCESS, message: String::new() };
        let seen = Assessment { conditions: vec![extra], ..healthy() };
        let at_once = status(&Value::Null, 0, Some("1"), Some(&seen), &Outcome::Converged);
        assert_eq!(brief(&at_once)[0], "Downloading False Success");
        let waited = status(&Value::Null, 0, None, None, &Outcome::Halted(Halt::until_event("Waiting")));
        let later = status(&waited, 1, Some("1"), Some(&seen), &Outcome::Converged);
        assert_eq!(brief(&later)[2], "Downloading False Success");
    }
}
