//! The status in Cluster API's words.

use keelson_engine::Halt;
use keelson_engine::status::{self, Condition, Outcome, Report, Summary, merge_conditions, prune};
use serde_json::{Value, json};

use crate::capi;

pub const READY: &str = "Ready";
pub const DELETING: &str = "Deleting";
const PAUSED: &str = "Paused";

pub fn yes(name: &'static str, reason: &'static str) -> Condition {
    Condition { name, status: Some(true), reason, message: String::new() }
}

pub fn no(name: &'static str, reason: &'static str, message: impl Into<String>) -> Condition {
    Condition { name, status: Some(false), reason, message: message.into() }
}

/// An assessment brings every condition that applies, `Ready` included. `blame` names the condition, besides
/// `Ready`, that a halt with a given reason belongs in.
pub fn render(report: &Report<'_>, blame: fn(&str) -> Option<&'static str>) -> Value {
    let mut status = report.previous.as_object().cloned().unwrap_or_default();
    let was_provisioned = capi::is_provisioned(report.previous);
    let mut conditions = report.assessment.map(|seen| seen.conditions.clone()).unwrap_or_default();
    match (report.outcome, report.assessment) {
        (Outcome::Halted(halt), None) => {
            // A health check may replace every machine that says False, and an unread one may be well.
            let unknown = was_provisioned && !matches!(halt, Halt::Fail(failure) if failure.is_terminal());
            conditions.push(Condition { status: (!unknown).then_some(false), ..stopped(READY, halt) });
        }
        (Outcome::Halted(halt), Some(_)) if halt.reason().is_some() || matches!(halt, Halt::Fail(_)) => {
            for condition in &mut conditions {
                let unready = condition.name == READY && condition.status != Some(true);
                if unready || halt.reason().and_then(blame) == Some(condition.name) {
                    *condition = stopped(condition.name, halt);
                }
            }
        }
        (Outcome::Halted(wait), Some(_)) => {
            conditions.iter_mut().filter(|it| it.reason == DELETING).for_each(|it| it.message = wait.message());
        }
        _ => {}
    }
    let paused = *report.outcome == Outcome::Paused;
    conditions.push(if paused { yes(PAUSED, PAUSED) } else { no(PAUSED, "NotPaused", "") });

    let current: Vec<_> = conditions.iter().map(|condition| condition.name).collect();
    let mut merged = merge_conditions(report, conditions);
    if let (Some(seen), Some(merged)) = (report.assessment, merged.as_array_mut()) {
        merged.retain(|condition| current.iter().any(|name| condition["type"] == *name));
        status.extend(seen.fields.clone());
        if seen.available {
            status.insert("initialization".into(), json!({"provisioned": true}));
        }
    }
    status.insert("conditions".into(), merged);
    prune(&mut status);
    Value::Object(status)
}

/// `Ready` is what `dependsOn` waits for.
pub fn summarize(status: &Value, outline: &Value) -> Summary {
    let available = status::find(status, READY).is_some_and(|ready| ready["status"] == "True");
    Summary { available, never_settles: true, outline: Some(outline.to_string()), ..Summary::default() }
}

fn stopped(name: &'static str, halt: &Halt) -> Condition {
    let general = match halt {
        Halt::Wait(_) => "Waiting",
        Halt::Fail(failure) => failure.class.reason(),
    };
    no(name, halt.reason().unwrap_or(general), halt.message())
}

#[cfg(test)]
mod tests {
    use keelson_engine::Assessment;

    use super::*;

    fn pass(previous: &Value, conditions: Option<Vec<Condition>>, outcome: &Outcome) -> Value {
        let seen = conditions.map(|conditions| Assessment {
            available: conditions[0].status == Some(true),
            conditions,
            ..Assessment::default()
        });
        let (now, assessment) = (jiff::Timestamp::UNIX_EPOCH, seen.as_ref());
        let report = Report { cloud: "Oxide", generation: 1, previous, now, id: None, assessment, outcome };
        render(&report, |reason| (reason == "PartFailed").then_some("Part"))
    }

    fn brief(status: &Value) -> Vec<String> {
        let line = |c: &Value| format!("{} {} {}", c["type"], c["status"], c["reason"]).replace('"', "");
        status["conditions"].as_array().unwrap().iter().map(line).collect()
    }

    #[test]
    fn a_failed_part_leaves_ready_alone_and_its_condition_goes_with_it() {
        let failed = Outcome::Halted(Halt::transient("no").because("PartFailed"));
        let first = pass(&Value::Null, Some(vec![yes(READY, "Up"), no("Part", "Creating", "")]), &failed);
        assert_eq!(brief(&first), ["Ready True Up", "Part False PartFailed", "Paused False NotPaused"]);
        let second = pass(&first, Some(vec![yes(READY, "Up")]), &Outcome::Converged);
        assert_eq!(brief(&second), ["Ready True Up", "Paused False NotPaused"]);
    }

    #[test]
    fn provisioned_outlasts_an_outage_a_stop_and_a_pause() {
        let up = pass(&Value::Null, Some(vec![yes(READY, "Up")]), &Outcome::Converged);
        for (conditions, outcome, expected) in [
            (None, Outcome::Halted(Halt::transient("down")), "Ready Unknown TransientError"),
            (None, Outcome::Halted(Halt::until_event("no Secret")), "Ready Unknown Waiting"),
            (Some(vec![no(READY, "Stopped", "")]), Outcome::Halted(Halt::polling("wait")), "Ready False Stopped"),
            (None, Outcome::Paused, "Ready True Up"),
        ] {
            let later = pass(&up, conditions, &outcome);
            assert_eq!(brief(&later)[0], expected);
            assert!(capi::is_provisioned(&later));
        }
    }
}
