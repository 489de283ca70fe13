//! Changing a server's flavor: a resize, and then its confirmation.
//!
//! Before the call, the claim notes the target and the newest entry of the server's action log. A resize is ours
//! only if it is the first to follow that entry, was asked for by our user, and leads to that target. So any pass
//! can tell from the log whether the call arrived, how it ended, and whether to confirm.

use keelson_engine::Notes;

use super::observed::Observed;
use super::spec::Spec;
use crate::framework::prelude::*;

const NOTE: &str = "resize";
const LOG: &str = "os-instance-actions";
/// The actions that lead into `VERIFY_RESIZE` and out of it.
const MOVES: [&str; 4] = ["resize", "migrate", "confirmResize", "revertResize"];

/// A flavor as a server shows it, which is without its ID.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Size {
    #[serde(alias = "original_name")]
    name: String,
    vcpus: i64,
    ram: i64,
    disk: i64,
}

#[derive(Deserialize, Serialize)]
pub(super) struct History {
    /// The user of our credentials.
    user: String,
    /// Newest first.
    actions: Vec<Action>,
}

#[derive(Deserialize, Serialize)]
struct Action {
    #[serde(rename = "action")]
    kind: String,
    request_id: String,
    user_id: Option<String>,
    /// Set if the action failed.
    message: Option<String>,
}

/// Stored in claims, so this format has to stay readable.
#[derive(Deserialize, Serialize)]
struct Attempt {
    to: Size,
    user: String,
    /// The request ID of the newest action before ours.
    after: Option<String>,
    /// The spec's generation, each of which gets one try.
    generation: i64,
}

enum Step {
    /// Nothing is under way, and nothing is wanted.
    Rest,
    /// Nothing can be done or said for now.
    Hold,
    Begin(Attempt),
    Confirm,
    /// The server awaits a confirmation that is not ours to give.
    Foreign,
    /// Our resize is over, and the log does not say how yet. This is its request ID.
    Unexplained(String),
    Failed(String),
}

pub(super) fn needs_history(spec: &Spec, notes: &Notes) -> bool {
    spec.allow_flavor_change == Some(true) || notes.contains_key(NOTE)
}

pub(super) async fn history(api: &Api, id: &str) -> Result<Value, Halt> {
    let mut log = match api.call(&Service::COMPUTE, &Call::get(&["servers", id, LOG])).await {
        // The server is gone, or in no cell yet.
        Err(error) if error.status == Some(404) => return Ok(Value::Null),
        reply => reply?,
    };
    let mut actions = Vec::<Action>::deserialize(log["instanceActions"].take())
        .map_err(|error| Halt::transient(format!("cannot understand the action log of {id}: {error}")))?;
    let latest = actions.iter_mut().find(|it| MOVES.contains(&&*it.kind));
    if let Some(failed) = latest.filter(|it| it.message.is_some()) {
        failed.message = cause(api, id, &failed.request_id).await.or(failed.message.take());
    }
    Ok(json!(History { user: api.user_id().into(), actions }))
}

/// The log itself says only "Error". An action's events name the step, and give admins Nova's reason.
async fn cause(api: &Api, id: &str, request: &str) -> Option<String> {
    let plain = Call::get(&["servers", id, LOG, request]);
    let detailed = Call { microversion: Some("compute 2.84".into()), ..plain.clone() };
    let reply = match api.call(&Service::COMPUTE, &detailed).await {
        Err(error) if error.status == Some(406) => api.call(&Service::COMPUTE, &plain).await,
        reply => reply,
    };
    describe(reply.ok()?["instanceAction"]["events"].as_array()?)
}

fn describe(events: &[Value]) -> Option<String> {
    let failed = events.iter().find(|event| event["result"] == "Error")?;
    Some(match (failed["event"].as_str()?, failed["details"].as_str()) {
        (step, Some(details)) => format!("its step {step} failed: {details}"),
        (step @ ("cold_migrate" | "conductor_migrate_server"), None) => {
            format!("its step {step} failed, which usually means that no host can take the server")
        }
        (step, None) => format!("its step {step} failed"),
    })
}

impl Attempt {
    /// Our resize if Nova has begun it, and the moves since, oldest first.
    fn moves<'a>(&self, history: &'a History) -> Vec<&'a Action> {
        let since = history.actions.iter().take_while(|it| Some(&it.request_id) != self.after.as_ref());
        let mut moves: Vec<_> = since.filter(|it| MOVES.contains(&&*it.kind)).collect();
        moves.reverse();
        let ours = moves.first().is_some_and(|it| it.kind == "resize" && it.user_id.as_ref() == Some(&self.user));
        if ours { moves } else { Vec::new() }
    }
}

/// Why these moves, which are over, did not bring the new flavor.
fn failure(moves: &[&Action]) -> Option<String> {
    let (last, cause) = match moves {
        [failed @ Action { message: Some(cause), .. }, ..] | [_, failed @ Action { message: Some(cause), .. }, ..] => {
            (failed, cause.as_str())
        }
        [_, next, ..] if next.kind == "revertResize" => (next, "someone reverted it"),
        _ => return None,
    };
    Some(format!("{cause}. Any edit of the spec tries again (request ID {})", last.request_id))
}

fn next_step(spec: &Spec, inputs: &Inputs, have: &Observed) -> Step {
    let Some(history) = &have.history else { return Step::Hold };
    let attempt: Option<Attempt> = inputs.note(NOTE);
    let moves = attempt.as_ref().map(|attempt| attempt.moves(history)).unwrap_or_default();
    match &*have.status {
        "VERIFY_RESIZE" => {
            let as_asked = attempt.is_some_and(|attempt| attempt.to == have.flavor);
            return match &moves[..] {
                [_] if as_asked => Step::Confirm,
                // Nova shows no sign of a confirmation until it is over, and refuses a second.
                [_, next] if next.kind == "confirmResize" => failure(&moves).map_or(Step::Hold, Step::Failed),
                _ => Step::Foreign,
            };
        }
        "ACTIVE" | "SHUTOFF" if spec.allow_flavor_change != Some(true) => return Step::Rest,
        "ACTIVE" | "SHUTOFF" => {}
        _ => return Step::Hold,
    }
    let Some(to) = inputs.resource::<Size>(FLAVOR, &spec.flavor_ref) else { return Step::Hold };
    if to == have.flavor {
        return Step::Rest;
    }
    let tried = attempt.is_some_and(|attempt| attempt.generation == inputs.generation && attempt.to == to);
    match (failure(&moves), &moves[..]) {
        (Some(cause), _) if tried => Step::Failed(cause),
        (None, [ours]) if tried => Step::Unexplained(ours.request_id.clone()),
        _ => {
            let after = history.actions.first().map(|action| action.request_id.clone());
            Step::Begin(Attempt { to, user: history.user.clone(), after, generation: inputs.generation })
        }
    }
}

/// A resize begins only when the server is `idle`, since Nova refuses most other changes until it is over.
pub(super) fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed, idle: bool, plan: &mut Plan) {
    let act = |body| Call::post(&["servers", id, "action"], body);
    match next_step(want.spec, want.inputs, have) {
        Step::Begin(attempt) if idle => {
            let Ok(flavor) = want.inputs.id(FLAVOR, &want.spec.flavor_ref) else { return };
            let resize = act(json!({"resize": {"flavorRef": flavor}}));
            plan.changes.push(change("flavorRef", &have.flavor.name, &attempt.to.name, resize));
            plan.notes.insert(NOTE.into(), json!(attempt));
        }
        Step::Confirm => {
            let confirm = act(json!({"confirmResize": null}));
            plan.changes.insert(0, change("flavorRef", "unconfirmed", "confirmed", confirm));
        }
        Step::Rest if want.inputs.notes.contains_key(NOTE) => {
            plan.notes.insert(NOTE.into(), Value::Null);
        }
        _ => {}
    }
}

/// What keeps the server from its flavor, when that is more than work in progress.
pub(super) fn obstacle(spec: &Spec, inputs: &Inputs, have: &Observed) -> Option<Halt> {
    match next_step(spec, inputs, have) {
        Step::Foreign => {
            Some(Halt::polling("Waiting for a resize that someone else began to be confirmed or reverted"))
        }
        Step::Unexplained(request) => Some(Halt::polling(format!(
            "Waiting for Nova to say why the resize {request} had no effect. Any edit of the spec tries again"
        ))),
        Step::Failed(cause) => {
            let message = format!("the resize to Flavor/{} did not succeed: {cause}", &*spec.flavor_ref);
            Some(Halt::invalid(message).because("ResizeFailed"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::ready;

    /// The step towards the flavor `big`, which generation 2 asked for after the first of these actions. Each is
    /// "action user", with "!" after it if it failed.
    fn step(generation: i64, status: &str, flavor: &str, actions: &[&str]) -> &'static str {
        let action = |(index, text): (usize, &&str)| {
            let words: Vec<_> = text.split(' ').collect();
            json!({"action": words[0], "user_id": words[1], "message": words.get(2), "request_id": index.to_string()})
        };
        let history = json!({"user": "us", "actions": actions.iter().enumerate().rev().map(action).collect::<Value>()});
        let have = json!({"status": status, "flavor": {"original_name": flavor}, "keelson:history": history});
        let note = json!({"to": {"name": "big"}, "user": "us", "after": "0", "generation": 2});
        let mut inputs = Inputs { generation, notes: [(NOTE.into(), note)].into(), ..ready(&[(FLAVOR, "big")]) };
        inputs.dependencies[0].status = json!({"resource": {"name": "big"}}).to_string().into();
        let spec = Spec::deserialize(json!({"flavorRef": "big", "allowFlavorChange": true, "ports": []})).unwrap();
        match next_step(&spec, &inputs, &Observed::deserialize(have).unwrap()) {
            Step::Rest => "rest",
            Step::Hold => "hold",
            Step::Begin(_) => "begin",
            Step::Confirm => "confirm",
            Step::Foreign => "foreign",
            Step::Unexplained(_) | Step::Failed(_) => "failed",
        }
    }

    #[test]
    fn every_point_of_our_resize_has_its_step() {
        for (status, flavor, actions, expected) in [
            ("ACTIVE", "small", &["create us"][..], "begin"),
            ("SHUTOFF", "small", &["resize us !", "stop us"], "begin"),
            ("RESIZE", "small", &["create us", "resize us"], "hold"),
            ("VERIFY_RESIZE", "big", &["create us", "reboot them", "resize us"], "confirm"),
            ("VERIFY_RESIZE", "big", &["create us", "resize us", "confirmResize us"], "hold"),
            ("ACTIVE", "big", &["create us", "resize us", "confirmResize us"], "rest"),
        ] {
            assert_eq!(step(2, status, flavor, actions), expected, "{status} {actions:?}");
        }
    }

    #[test]
    fn no_other_resize_is_confirmed() {
        for (flavor, actions) in [
            ("big", &["resize us"][..]),
            ("big", &["create us", "resize them"]),
            ("huge", &["create us", "resize us"]),
            ("big", &["create us", "resize us !", "resize us"]),
            ("big", &["create us", "resize us", "revertResize them", "resize us"]),
            ("big", &["create us", "resize us", "confirmResize us", "migrate us"]),
        ] {
            assert_eq!(step(2, "VERIFY_RESIZE", flavor, actions), "foreign", "{actions:?}");
        }
    }

    #[test]
    fn a_resize_that_came_to_nothing_is_repeated_only_after_an_edit() {
        for actions in [
            &["create us", "resize us !"][..],
            &["create us", "resize us"],
            &["create us", "resize us", "revertResize x"],
        ] {
            assert_eq!([2, 3].map(|generation| step(generation, "ACTIVE", "small", actions)), ["failed", "begin"]);
        }
    }

    #[test]
    fn novas_own_reason_is_given_when_it_shows() {
        let events = [json!({"event": "cold_migrate", "result": "Error", "details": "No valid host was found."})];
        assert_eq!(describe(&events).unwrap(), "its step cold_migrate failed: No valid host was found.");
    }
}
