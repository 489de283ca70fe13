//! Which floating IP serves the endpoint, and which machine holds it.

use std::net::IpAddr;

use keelson_engine::status::Condition;
use serde_json::json;

use super::plan::{ADOPTION_REQUIRED, Have, Member, Part, Step, Want, how_to_adopt};
use super::spec::FloatingIpStatus;
use crate::client::model::{FLOATING_IPS, FloatingIp, RunState};
use crate::conditions::{READY, no, yes};
use crate::connection::NOT_FOUND;
use crate::names::marker;

pub const PREFIX: &str = "capi-fip";
pub const INHERITED_NOTE: &str = "inheritedFloatingIP";

pub const ATTACHED: &str = "FloatingIPAttached";
pub const FAILED: &str = "AttachFailed";
pub const HELD: &str = "HeldByAnotherInstance";
pub const MOVING: &str = "Moving";

enum Source<'a> {
    External,
    Existing(&'a FloatingIp),
    Pending(Step),
    Blocked(&'static str, String),
}

pub fn plan(want: &Want, have: &Have) -> Part {
    let (steps, conditions) = match source(want, have) {
        Source::External => (Vec::new(), vec![yes(READY, "ExternalEndpoint")]),
        Source::Existing(ip) => {
            let (steps, attached) = place(want, have, ip);
            (steps, vec![yes(READY, "FloatingIPProvisioned"), attached])
        }
        Source::Pending(step) => (vec![step], vec![no(READY, "Creating", "Waiting for the floating IP")]),
        Source::Blocked(reason, message) => (Vec::new(), vec![no(READY, reason, message)]),
    };
    Part { steps, conditions }
}

pub fn status(want: &Want, have: &Have) -> Option<FloatingIpStatus> {
    let Source::Existing(ip) = source(want, have) else { return None };
    let (id, address) = (ip.named.id.clone(), ip.ip.to_string());
    Some(FloatingIpStatus { id, address, instance_id: ip.instance_id.clone(), owned: is_ours(want, ip) })
}

pub fn is_ours(want: &Want, ip: &FloatingIp) -> bool {
    let from_capox = want.inherited_ip.as_ref() == Some(&ip.named.name)
        && ip.named.description.is_empty()
        && address(want) == Some(ip.ip)
        && want.spec.floating_ip.is_none();
    from_capox || want.owner.owns(&ip.named.description)
}

fn address(want: &Want) -> Option<IpAddr> {
    want.host.as_ref()?.trim().trim_matches(['[', ']']).parse().ok()
}

fn source<'a>(want: &Want, have: &'a Have) -> Source<'a> {
    let is_named = want.host.is_some() && address(want).is_none();
    let told = |ip: &&FloatingIp| want.adopts(&ip.named);
    let mut ips = have.ips.iter();
    let found = match (&want.spec.floating_ip, address(want)) {
        (Some(given), address) => {
            match ips.find(|ip| ip.named.name == **given || ip.named.id.eq_ignore_ascii_case(given)) {
                None => return Source::Blocked(NOT_FOUND, format!("The project has no floating IP {}", &**given)),
                Some(ip) if address.is_some_and(|address| address != ip.ip) => {
                    let message = format!("floatingIP has the address {}, which is not the endpoint's host", ip.ip);
                    return Source::Blocked("InvalidConfiguration", message);
                }
                found => found,
            }
        }
        _ if want.spec.external_endpoint == Some(true) && want.host.is_none() => {
            let message = "Waiting for controlPlaneEndpoint.host, on this object or on the Cluster";
            return Source::Blocked("WaitingForEndpoint", message.into());
        }
        _ if want.spec.external_endpoint == Some(true) || is_named => return Source::External,
        (None, Some(address)) => ips.find(|ip| ip.ip == address),
        (None, None) => ips.clone().find(|ip| is_ours(want, ip)).or_else(|| ips.find(told)),
    };
    match found {
        None => allocate(want, have),
        Some(ip) if is_ours(want, ip) => Source::Existing(ip),
        Some(ip) if told(&ip) => Source::Pending(want.mark(FLOATING_IPS, &ip.named)),
        Some(ip) if marker(&ip.named.description).is_some() => {
            Source::Blocked(ADOPTION_REQUIRED, how_to_adopt(want, "floating IP", &ip.named))
        }
        Some(ip) => Source::Existing(ip),
    }
}

fn allocate<'a>(want: &Want, have: &Have) -> Source<'a> {
    let name = match have.ips.iter().find(|ip| ip.named.name == want.owner.name(PREFIX)) {
        None => want.owner.name(PREFIX),
        Some(ip) if want.host.is_some() || want.owner.is_neighbours(&ip.named.description) => {
            want.owner.spare_name(PREFIX)
        }
        Some(ip) => return Source::Blocked(ADOPTION_REQUIRED, how_to_adopt(want, "floating IP", &ip.named)),
    };
    let allocator = match (address(want), want.spec.ip_pool.as_deref().filter(|pool| !pool.is_empty())) {
        (Some(ip), _) => json!({"type": "explicit", "ip": ip}),
        (None, Some(pool)) => json!({"type": "auto", "pool_selector": {"type": "explicit", "pool": pool}}),
        (None, None) => json!({"type": "auto", "pool_selector": {"type": "auto", "ip_version": want.spec.ip_type}}),
    };
    let body = json!({"name": name, "description": want.owner.description(), "address_allocator": allocator});
    Source::Pending(Step::Create { collection: FLOATING_IPS.into(), body })
}

/// Goes by the rack's word on each instance and not by the machines' status, which a move loses.
fn place(want: &Want, have: &Have, ip: &FloatingIp) -> (Vec<Step>, Condition) {
    let state = |member: &Member| have.states.get(&member.instance_id).copied();
    let successor = (want.control_plane.iter())
        .filter(|it| state(it) == Some(RunState::Running) && !it.draining && !it.deleting)
        .min_by_key(|it| !it.has_node);
    let attach = successor.map(|it| Step::Attach { ip: ip.named.id.clone(), instance: it.instance_id.clone() });
    let detach = Step::Detach { ip: ip.named.id.clone() };
    let moving = |first: Vec<Step>, then: Option<Step>| {
        (first.into_iter().chain(then).collect(), no(ATTACHED, MOVING, "The floating IP is changing machines"))
    };
    let unserved = (Vec::new(), no(ATTACHED, "WaitingForControlPlaneMachine", "No control plane instance is running"));

    let Some(held_by) = &ip.instance_id else {
        return if attach.is_some() { moving(Vec::new(), attach) } else { unserved };
    };
    let Some(holder) = want.control_plane.iter().find(|member| member.instance_id == *held_by) else {
        if attach.is_some() && is_ours(want, ip) {
            return moving(vec![detach], attach);
        }
        let message = format!("Instance {held_by} holds the floating IP, and is not in the control plane");
        return (Vec::new(), no(ATTACHED, HELD, message));
    };
    // A machine that is still joining does so through the endpoint.
    let relieved = holder.draining && successor.is_some_and(|successor| successor.has_node || !holder.has_node);
    match state(holder) {
        Some(RunState::Running | RunState::Rebooting) if holder.deleting || relieved => moving(vec![detach], attach),
        Some(RunState::Running | RunState::Rebooting | RunState::Migrating) => (Vec::new(), yes(ATTACHED, ATTACHED)),
        Some(RunState::Stopped) => moving(vec![detach], attach),
        // The rack takes no address from a failed instance, and a stop turns that into a stopped one.
        Some(RunState::Failed) if attach.is_some() => {
            moving(vec![Step::Stop { instance: held_by.clone() }, detach], attach)
        }
        Some(RunState::Failed) => unserved,
        _ => moving(Vec::new(), None),
    }
}
