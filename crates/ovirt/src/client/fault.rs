//! The engine's refusals. They have no codes, and a 409 may be a lock or a mistake, so the text decides.

use keelson_http::{Error, Reply};

use super::xml::{self, Tree};

/// Found in the 409s that pass by themselves.
const BUSY: &[&str] = &[
    "is locked",
    "are locked",
    "Related operation is currently in progress",
    "because the VM is in",
    "is being updated",
    "is being removed",
    "is being transferred",
    "is being moved",
    "is being created",
    "performing an operation on a Snapshot",
    "when VM is not Down, Up or Image-Locked",
    "Cannot update a VM in this status",
];
/// Found in the refusals that only another request can avoid. The status is no guide: a host that fails gives 400 too.
const MISTAKEN: &[&str] = &[
    "Request syntactically incorrect",
    "Incomplete parameters",
    "Invalid value",
    "name is too long",
    "contains special characters",
    "cannot exceed Memory Size",
    "cannot exceed maximum memory size",
    "New disk size must be larger",
    "is incompatible with the storage domain type",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A lock or a passing state.
    Busy,
    /// The request is wrong.
    Mistaken,
    /// Something else has to change first, or the cause is unknown.
    Other,
}

impl Refusal {
    pub fn of(error: &Error) -> Self {
        let says = |texts: &[&str]| texts.iter().any(|text| error.message.contains(text));
        match error.status {
            Some(400 | 409) if says(MISTAKEN) => Self::Mistaken,
            Some(409) if says(BUSY) => Self::Busy,
            _ => Self::Other,
        }
    }
}

/// The text of a fault, bare or inside an action.
pub(super) fn text(body: &[u8]) -> Option<String> {
    let document = xml::parse(body).ok()?;
    let fault = [document.at("fault"), document.at("action/fault")].into_iter().find(|fault| fault.is_object())?;
    let detail = fault.text("detail").trim();
    let detail = detail.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(detail);
    Some(match fault.text("reason") {
        reason if detail.is_empty() => reason.to_owned(),
        "" | "Operation Failed" => detail.to_owned(),
        reason => format!("{reason}: {detail}"),
    })
}

pub(super) fn error(reply: &Reply) -> Error {
    let phrase = reqwest::StatusCode::from_u16(reply.status).ok().and_then(|status| status.canonical_reason());
    let reason = text(&reply.body).unwrap_or_else(|| phrase.unwrap_or("no reason given").to_owned());
    reply.error(&reason, reply.header("correlation-id"))
}

/// A web server in front of an engine that is starting answers 404 too, but with a page.
pub(super) fn is_absence(reply: &Reply) -> bool {
    reply.status == 404 && (reply.body.trim_ascii().is_empty() || text(&reply.body).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(status: u16, body: &str) -> Reply {
        Reply { call: "POST /vms".into(), status, headers: reqwest::header::HeaderMap::new(), body: body.into() }
    }

    #[test]
    fn both_forms_of_fault_give_the_engines_words() {
        let fault =
            "<fault><detail>[Cannot remove VM. VM is running.]</detail><reason>Operation Failed</reason></fault>";
        for body in [fault, &format!("<action>{fault}<status>failed</status></action>")] {
            assert_eq!(error(&reply(409, body)).message, "POST /vms answered 409: Cannot remove VM. VM is running.");
        }
    }

    #[test]
    fn the_text_and_not_the_status_says_whether_to_retry() {
        for (status, detail, refusal) in [
            (409, "Cannot run VM: VM is locked. Please try again in a few minutes.", Refusal::Busy),
            (409, "Cannot attach Virtual Disk because the VM is in Powering Up status.", Refusal::Busy),
            (409, "Cannot add VM. Template base is being created.", Refusal::Busy),
            (409, "Cannot edit VM. Memory size (9MB) cannot exceed maximum memory size (8MB).", Refusal::Mistaken),
            (409, "Cannot run VM. There is no host that satisfies current scheduling constraints.", Refusal::Other),
            (409, "Cannot delete Template. Template is being used by the following VMs: a.", Refusal::Other),
            (400, "Cannot add VM. The given name is too long.", Refusal::Mistaken),
            (400, "Failed to hot-plug disk", Refusal::Other),
            (400, "Network error during communication with the Host.", Refusal::Other),
            (400, "Cannot add VM. VM with the given Id already exists in the system.", Refusal::Other),
        ] {
            let error = error(&reply(status, &format!("<fault><detail>[{detail}]</detail></fault>")));
            assert_eq!(Refusal::of(&error), refusal, "{detail}");
        }
    }

    #[test]
    fn only_the_engines_own_404_is_an_absence() {
        assert!(is_absence(&reply(404, "")));
        assert!(!is_absence(&reply(404, "<html><body>Not Found</body></html>")));
    }
}
