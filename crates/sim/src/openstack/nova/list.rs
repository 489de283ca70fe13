//! Lists of servers.

use regex::RegexBuilder;
use serde_json::Value;

use super::server::Server;
use super::{Call, wsgi};
use crate::openstack::{Cloud, Error, Fields, Result};

const STATUSES: &str = "ACTIVE BUILD DELETED ERROR HARD_REBOOT MIGRATING PASSWORD PAUSED REBOOT REBUILD RESCUE RESIZE \
                        REVERT_RESIZE SHELVED SHELVED_OFFLOADED SHUTOFF SOFT_DELETED SUSPENDED VERIFY_RESIZE";

pub(super) fn list(cloud: &Cloud, call: Call, view: fn(&Cloud, Call, &Server) -> Value) -> Result {
    let request = call.request;
    if request.param("all_tenants").is_some_and(|asked| super::schema::spelt_boolean(asked) != Some(false)) {
        call.require_role("admin", "servers:detail:get_all_tenants")?;
    }
    let status = request.param("status").map(str::to_uppercase);
    if call.version >= 38 && status.as_ref().is_some_and(|status| !STATUSES.split(' ').any(|known| known == status)) {
        return Err(Error::bad_request("Invalid status value"));
    }
    let project = wsgi::listed_project(request);
    let (image, flavor) = (request.param("image"), request.param("flavor"));
    let [all, any, not_all, not_any] =
        ["tags", "tags-any", "not-tags", "not-tags-any"].map(|name| request.param(name).filter(|_| call.version >= 26));
    let matching = by_name(cloud, call)?.filter(|server| {
        let has_all = |tags: &str| tags.split(',').all(|tag| server.tags.contains(tag));
        let has_any = |tags: &str| tags.split(',').any(|tag| server.tags.contains(tag));
        project.is_none_or(|project| server.project_id == project)
            && status.as_ref().is_none_or(|status| server.state.names().0 == status)
            && image.is_none_or(|image| server.asked.text("imageRef") == image)
            && flavor.is_none_or(|flavor| server.flavor.text("id") == flavor)
            && all.is_none_or(has_all)
            && any.is_none_or(has_any)
            && !not_all.is_some_and(has_all)
            && !not_any.is_some_and(has_any)
    });
    let (page, next) = request.page(cloud.settings().page_size, matching, |server| server.id.clone())?;
    Ok(wsgi::listing("servers", "servers_links", page.into_iter().map(|server| view(cloud, call, server)), next))
}

/// The name is a regular expression, which the database matches in any case.
fn by_name<'a>(cloud: &'a Cloud, call: Call) -> Result<Box<dyn Iterator<Item = &'a Server> + 'a>> {
    let (servers, marker) = (&cloud.nova.servers, call.request.param("marker").unwrap_or_default());
    let Some(pattern) = call.request.param("name") else { return Ok(Box::new(servers.after(marker))) };
    if let Some(name) = only_match(pattern) {
        return Ok(Box::new(servers.named(&name, marker)));
    }
    let regex = RegexBuilder::new(pattern).case_insensitive(true).build().map_err(|_| {
        Error::bad_request(format!(
            "Invalid input for query parameters name. Value: {pattern}. '{pattern}' is not a 'regex'"
        ))
    })?;
    Ok(Box::new(servers.after(marker).filter(move |server| regex.is_match(&server.name))))
}

/// The one name that a pattern such as `^web\.1$` matches, so that looking for it needs no scan.
fn only_match(pattern: &str) -> Option<String> {
    let mut chars = pattern.strip_prefix('^')?.strip_suffix('$')?.chars();
    let mut name = String::new();
    while let Some(next) = chars.next() {
        name.push(match next {
            '\\' => chars.next().filter(|escaped| !escaped.is_alphanumeric())?,
            special if ".^$*+?()[]{}|".contains(special) => return None,
            plain => plain,
        });
    }
    Some(name)
}
