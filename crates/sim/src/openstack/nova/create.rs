//! `POST /servers`: what Nova checks before it answers.

use serde_json::{Value, json};

use super::block_devices::{self, MAPPING, Mapping};
use super::schema::Rule::{self, Any, Base64, Boolean, List, Metadata, Name, Object, Required, Since, Tag, Uuid};
use super::schema::{OPTIONAL_TEXT, TEXT, integer, invalid, string_map, strings};
use super::server::Server;
use super::{Call, ZONE, boot, flavors, groups, interfaces, links};
use crate::openstack::{Cloud, Error, Fields, Reply, Result, cinder, glance, new_id, now};

pub const TAGS: Rule = List(&Tag, 50);

const SERVER: Rule = Object(&[
    ("name", Required(&Name)),
    ("flavorRef", Required(&TEXT)),
    ("imageRef", TEXT),
    ("networks", Any),
    ("block_device_mapping_v2", List(&MAPPING, usize::MAX)),
    ("metadata", Metadata),
    ("tags", Since(52, &TAGS)),
    ("description", Since(19, &OPTIONAL_TEXT)),
    ("availability_zone", Name),
    ("config_drive", Boolean),
    ("key_name", Name),
    ("user_data", Base64),
    ("security_groups", List(&Object(&[("name", Name)]), usize::MAX)),
    ("min_count", Rule::Integer(1)),
    ("max_count", Rule::Integer(1)),
    ("adminPass", TEXT),
    ("accessIPv4", TEXT),
    ("accessIPv6", TEXT),
    ("OS-DCF:diskConfig", Rule::OneOf(&["AUTO", "MANUAL"])),
]);
const HINTS: [&str; 2] = ["os:scheduler_hints", "OS-SCH-HNT:scheduler_hints"];
const BODY: Rule = Object(&[("server", Required(&SERVER)), (HINTS[0], Any), (HINTS[1], Any)]);

const GIB: i64 = 1 << 30;

pub(super) fn create(cloud: &mut Cloud, call: Call) -> Result {
    let (caller, body) = (&call.request.caller, call.request.json()?);
    BODY.check("body", &body, call.version)?;
    call.require_role("member", "servers:create")?;
    let (asked, hints) = (&body["server"], body.get(HINTS[0]).unwrap_or(&body[HINTS[1]]));
    let flavor = flavors::find(cloud, caller, asked.text("flavorRef")).map_err(as_bad_request)?.clone();
    check_options(cloud, call, asked)?;
    let group = hinted_group(cloud, call, hints)?;
    let mappings = block_devices::parse(cloud, caller, asked, &flavor)?;
    check_image(cloud, call, asked, &flavor, mappings.iter().find(|mapping| mapping.is_root))?;
    let networks = interfaces::requested(cloud, call, asked)?;

    let id = new_id();
    for volume in mappings.iter().filter_map(|mapping| mapping.volume_id.as_ref()) {
        cinder::set_status(cloud, volume, "reserved");
    }
    let hosts = if cloud.site.has_hypervisor { cloud.nova.select_hosts(group.as_deref(), hints) } else { Vec::new() };
    if let Some(group) = group.as_ref().and_then(|group| cloud.nova.groups.get_mut(group)) {
        group.members.push(id.clone());
    }
    cloud.nova.servers.insert(Server {
        id: id.clone(),
        name: asked.text("name").into(),
        hostname: hostname(asked.text("name"), &id),
        project_id: caller.project_id.clone(),
        user_id: caller.user_id.clone(),
        task: Some("scheduling"),
        flavor,
        asked: asked.clone(),
        group,
        tags: strings(&asked["tags"]).into_iter().collect(),
        metadata: string_map(&asked["metadata"]),
        mappings,
        created: now(),
        updated: now(),
        ..Server::default()
    });
    cloud.nova.servers.edit(&id)?.log(caller, "create");
    boot::start(cloud, boot::Build { id: id.clone(), caller: caller.clone(), hosts, networks });

    let links = links(cloud, &format!("servers/{id}"));
    let location = links[0].text("href").to_owned();
    let server = json!({
        "id": id, "links": links, "OS-DCF:diskConfig": "MANUAL",
        "security_groups": asked.get("security_groups").unwrap_or(&json!([{"name": "default"}])),
        "adminPass": std::iter::repeat_with(fastrand::alphanumeric).take(12).collect::<String>(),
    });
    Ok(Reply::json(202, json!({"server": server})).header("location", location))
}

/// What a create refers to and cannot find is the request's fault.
pub fn as_bad_request(error: Error) -> Error {
    if error.status == 404 { Error::bad_request(error.message) } else { error }
}

pub fn check_metadata_quota(items: usize) -> Result<()> {
    if items > 128 { Err(Error::forbidden("Maximum number of metadata items exceeds 128")) } else { Ok(()) }
}

fn check_options(cloud: &Cloud, call: Call, asked: &Value) -> Result<()> {
    let keypairs = cloud.nova.keypairs.get(&call.request.caller.user_id);
    if asked["key_name"].as_str().is_some_and(|name| keypairs.and_then(|keypairs| keypairs.get(name)).is_none()) {
        return Err(Error::bad_request("Invalid key_name provided."));
    }
    if asked["availability_zone"].as_str().is_some_and(|zone| zone != ZONE) {
        return Err(Error::bad_request("The requested availability zone is not available"));
    }
    if ["min_count", "max_count"].iter().any(|count| integer(&asked[count]) > Some(1)) {
        return Err(Error::bad_request("The simulator creates one server for each request."));
    }
    check_metadata_quota(asked["metadata"].as_object().map_or(0, serde_json::Map::len))
}

fn hinted_group(cloud: &Cloud, call: Call, hints: &Value) -> Result<Option<String>> {
    if !hints.is_object() && !hints.is_null() {
        return Err(invalid(HINTS[0], hints, "It is not of type 'object'"));
    }
    for hint in ["group", "same_host", "different_host"] {
        strings(&hints[hint]).into_iter().try_for_each(|id| Uuid.check(hint, &id.into(), call.version))?;
    }
    let Some(id) = strings(&hints["group"]).into_iter().next() else { return Ok(None) };
    groups::find(cloud, &call.request.caller, &id).map_err(as_bad_request)?;
    Ok(Some(id))
}

/// Checks that the image to boot from is ready, and fits the flavor and the root disk.
pub(super) fn check_image(
    cloud: &Cloud,
    call: Call,
    asked: &Value,
    flavor: &Value,
    root: Option<&Mapping>,
) -> Result<()> {
    let top = asked["imageRef"].as_str().filter(|id| !id.is_empty());
    let Some(id) = top.or(root.and_then(|root| root.image_id.as_deref())) else { return Ok(()) };
    Uuid.check("imageRef", &id.into(), call.version)?;
    let caller = &call.request.caller;
    let image = glance::find(cloud, caller, id).map_err(|_| Error::bad_request("Can not find requested image"))?;
    let number = |of: &Value, field: &str| integer(&of[field]).unwrap_or(0);
    let (size, least, disk) = (number(image, "size"), number(image, "min_disk") * GIB, number(flavor, "disk") * GIB);
    let refusal = match root.filter(|root| root.to_volume).map(|root| root.size.map(|size| size * GIB)) {
        _ if image["status"] != "active" => format!("Image {id} is not active."),
        _ if number(flavor, "ram") < number(image, "min_ram") => {
            "Flavor's memory is too small for requested image.".into()
        }
        Some(Some(volume)) if volume < least => format!(
            "Volume is smaller than the minimum size specified in image metadata. \
             Volume size is {volume} bytes, minimum size is {least} bytes."
        ),
        None if disk == 0 && !caller.is_admin() => {
            return Err(Error::forbidden("Only volume-backed servers are allowed for flavors with zero disk."));
        }
        None if (1..size).contains(&disk) => format!(
            "Flavor's disk is too small for requested image. Flavor disk is {disk} bytes, image is {size} bytes."
        ),
        None if (1..least).contains(&disk) => format!(
            "Flavor's disk is smaller than the minimum size specified in image metadata. \
             Flavor disk is {disk} bytes, minimum size is {least} bytes."
        ),
        _ => return Ok(()),
    };
    Err(Error::bad_request(refusal))
}

fn hostname(name: &str, id: &str) -> String {
    let dashed = name.to_lowercase().replace([' ', '_', '.'], "-");
    let label: String = dashed.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(63).collect();
    match label.trim_matches('-') {
        "" => format!("server-{id}"),
        label => label.into(),
    }
}
