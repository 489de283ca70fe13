//! Keeps a user's password in line with a Secret.
//!
//! Keystone never shows a password, and a stored hash would let it be guessed. So the claim notes only which
//! revision of which Secret was applied. A Secret also gets a new revision from a label or a restore, and setting
//! a password revokes the user's tokens, so a password that already logs in is not set again.

use keelson_engine::{Change, Context, Notes};

use super::secret::SecretKey;
use crate::framework::perform;
use crate::framework::prelude::*;

pub(super) const KEY: SecretKey = SecretKey { key: "password", noun: "Password" };
pub(super) const STATUS_FIELD: &str = "appliedPasswordRef";
const APPLIED_NOTE: &str = "password";
/// The source whose password has had its one trial login. One at every retry would lock the account.
const TRIED_NOTE: &str = "passwordTried";

#[derive(PartialEq, Deserialize, Serialize)]
struct Source {
    secret: String,
    /// Absent if the Secret was gone by the time of a takeover.
    revision: Option<String>,
}

impl Source {
    fn current(inputs: &Inputs, secret: &str) -> Self {
        Self { secret: secret.into(), revision: inputs.id(SECRET, secret).ok().map(str::to_owned) }
    }

    /// Without a note, ORC's word is taken that the Secret's present content is in force.
    fn applied(inputs: &Inputs) -> Option<Self> {
        let reported = inputs.status["resource"][STATUS_FIELD].as_str();
        inputs.note(APPLIED_NOTE).or_else(|| reported.map(|secret| Self::current(inputs, secret)))
    }

    /// A Secret that was applied is free to go.
    fn covers(&self, current: &Self) -> bool {
        self.secret == current.secret && (current.revision.is_none() || self.revision == current.revision)
    }

    fn as_notes(&self) -> Notes {
        Notes::from([(APPLIED_NOTE.into(), json!(self)), (TRIED_NOTE.into(), Value::Null)])
    }
}

pub(super) fn applied_secret(inputs: &Inputs) -> Option<String> {
    Source::applied(inputs).map(|source| source.secret)
}

pub(super) fn initial_notes(inputs: &Inputs, secret: &str, created: bool) -> Notes {
    Source::applied(inputs).filter(|_| !created).unwrap_or_else(|| Source::current(inputs, secret)).as_notes()
}

pub(super) fn is_outdated(context: &dyn Context) -> bool {
    let applied = context.notes().get(APPLIED_NOTE).and_then(|note| Source::deserialize(note).ok());
    applied.is_some_and(|applied| {
        context.lookup(SECRET, &applied.secret).is_some_and(|secret| Some(secret.revision()) != applied.revision)
    })
}

/// Why a password that is due cannot be set.
pub(super) fn obstacle(inputs: &Inputs, secret: &str) -> Option<Halt> {
    let is_applied = Source::applied(inputs).is_some_and(|applied| applied.covers(&Source::current(inputs, secret)));
    KEY.read(inputs, secret).err().filter(|_| !is_applied)
}

/// Adds the password to a plan, if it is due and there is no [`obstacle`].
pub(super) fn plan(plan: &mut Plan, inputs: &Inputs, user: &str, secret: &str) {
    let (applied, current) = (Source::applied(inputs), Source::current(inputs, secret));
    plan.notes.insert(APPLIED_NOTE.into(), json!(applied));
    if applied.as_ref().is_some_and(|applied| applied.covers(&current)) {
        return;
    }
    let (Ok(password), Ok(verbatim)) = (KEY.read(inputs, secret), KEY.verbatim(inputs, secret)) else { return };
    let set = Call::patch(&["users", user], json!({"user": {"password": password}}));
    let mut change = noting(change("passwordRef", &applied, &current, set), &current.as_notes());
    if inputs.note::<Source>(TRIED_NOTE).as_ref() != Some(&current) {
        // ORC sets a password with its line break, and clients may have come to rely on that.
        change.request["trials"] = json!(sorted([password, verbatim]));
        plan.notes.insert(TRIED_NOTE.into(), json!(current));
    }
    plan.changes.push(change);
}

/// Makes any change to a user, unless it sets a password that is in force.
pub(super) async fn apply(api: &Api, user: &str, change: &Change) -> Result<(), Halt> {
    for password in change.request["trials"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        if api.accepts_password(user, password).await? {
            return Ok(());
        }
    }
    perform(api, &Service::IDENTITY, change).await.map(drop)
}
