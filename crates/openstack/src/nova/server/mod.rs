mod attachments;
mod block_devices;
mod hints;
mod observed;
mod resize;
mod spec;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use keelson_engine::Notes;

use self::observed::Observed;
use self::spec::{Filter, Spec};
use crate::framework::prelude::*;

pub(crate) struct Server;

/// Nova's limit on encoded user data.
const MAX_USER_DATA: usize = 65535;

/// Nova takes a name as a regular expression, in its database's dialect. So all but plain characters become
/// wildcards, and the exact match is ours.
fn by_name(query: Query, name: Option<&str>) -> Query {
    let plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let pattern = name.map(|name| {
        let mut masked: Vec<char> = name.chars().map(|c| if plain(c) { c } else { '*' }).collect();
        masked.dedup_by(|next, previous| (*next, *previous) == ('*', '*'));
        format!("^{}$", String::from_iter(masked).replace('*', ".*"))
    });
    query.param("name", pattern).local("name", name)
}

fn user_data(want: &Want<'_, Spec>) -> Result<Option<String>, Halt> {
    let Some(secret) = want.spec.user_data_secret() else { return Ok(None) };
    let missing = || Halt::until_event("User data secret does not contain \"value\" key");
    let data = want.inputs.secret(secret)?.get("value").ok_or_else(missing)?;
    let one_line: Vec<u8> = data.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect();
    let encoded = BASE64.encode(BASE64.decode(one_line).as_deref().unwrap_or(data));
    if encoded.len() > MAX_USER_DATA {
        let size = encoded.len();
        return Err(Halt::transient(format!(
            "the user data in Secret/{} is {size} bytes when encoded, and Nova takes at most {MAX_USER_DATA}",
            &**secret
        )));
    }
    Ok(Some(encoded))
}

fn metadata(spec: &Spec) -> BTreeMap<&str, &str> {
    spec.metadata.iter().map(|entry| (&*entry.key, &*entry.value)).collect()
}

/// Nova lists a volume as soon as it begins to attach it, and drops it again if that fails.
fn is_attaching(spec: &Spec, inputs: &Inputs) -> bool {
    let attaching = |name: &Ref| inputs.field(VOLUME, name, "status").is_ok_and(|status| status != "in-use");
    inputs.waited < CATCH_UP && spec.later_volumes().any(attaching)
}

#[async_trait]
impl OpenStackKind for Server {
    const DESCRIPTOR: Descriptor = descriptor!(SERVER, "server", "servers");
    const DESCRIPTION: &'static str = "A Nova server.";
    const COLLECTION: Collection = Collection::new(Service::COMPUTE, "servers", "server", "servers")
        .detailed()
        .listed(Listed { without: &["interfaces", "server_groups"], signs: &["status", "addresses"] });
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        let hints = spec.scheduler_hints.as_ref();
        references
            .guarded(IMAGE, spec.image_ref.iter().chain(spec.block_devices.iter().flat_map(|device| &device.image_ref)))
            .guarded(VOLUME, spec.boot_time_volumes())
            .others([Reference::to(FLAVOR, &*spec.flavor_ref).at(stage_if_mutable(spec.allow_flavor_change))])
            .guarded_at(Stage::Always, PORT, spec.port_refs())
            .unguarded(SERVER_GROUP, spec.server_group())
            .unguarded(SERVER, hints.iter().flat_map(|hints| &hints.different_host_server_refs))
            .unguarded(SERVER, hints.iter().flat_map(|hints| &hints.same_host_server_refs))
            .unguarded(KEY_PAIR, &spec.keypair_ref)
            .unguarded(SECRET, spec.user_data_secret())
            .guarded_at(Stage::Update, VOLUME, spec.later_volumes());
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        let zone = filter.availability_zone.as_deref().filter(|zone| !zone.is_empty());
        Ok(by_name(filter.tags.query(), filter.name.as_deref()).local("OS-EXT-AZ:availability_zone", zone))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = by_name(Query::default(), Some(want.name)).local_tags(TagMatch::All, want.spec.tags.0.clone());
        let turn = hints::group(want)?.map(|group| format!("server group {group}"));
        Ok(Identity { turn, ..named(want.name, &query) })
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<(), Halt> {
        match hints::group(want)? {
            Some(group) => hints::wait_for_earlier_members(api, group).await,
            None => Ok(()),
        }
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let (spec, inputs) = (want.spec, want.inputs);
        let ports = spec.port_refs().map(|name| Ok(json!({"port": inputs.id(PORT, name)?})));
        let ports: Vec<_> = ports.collect::<Result<_, Halt>>()?;
        Ok(attributes(json!({
            "name": want.name,
            "flavorRef": inputs.id(FLAVOR, &spec.flavor_ref)?,
            "imageRef": want.id(IMAGE, spec.image_ref.as_ref())?,
            "block_device_mapping_v2": block_devices::mappings(want)?,
            "networks": if ports.is_empty() { json!("none") } else { json!(ports) },
            "key_name": spec.keypair_ref.as_ref().map(|name| inputs.field(KEY_PAIR, name, "name")).transpose()?,
            "user_data": user_data(want)?,
            "config_drive": spec.config_drive,
            "availability_zone": spec.availability_zone.as_deref().filter(|zone| !zone.is_empty()),
            "metadata": IfSet(metadata(spec)),
            "tags": spec.tags.0,
        })))
    }

    fn create_call(want: &Want<'_, Spec>, server: Value) -> Result<Call, Halt> {
        let body = json!({"server": server, "os:scheduler_hints": IfSet(hints::scheduler_hints(want)?)});
        Ok(Call::post(&["servers"], attributes(body)))
    }

    fn initial_notes(spec: &Spec, inputs: &Inputs, created: bool) -> Notes {
        attachments::initial_notes(spec, inputs, created)
    }

    async fn complete(api: &Api, id: &str, server: &mut Value) -> Result<(), Halt> {
        let interfaces = match api.call(&Service::COMPUTE, &Call::get(&["servers", id, "os-interface"])).await {
            // Until it is scheduled, a server is in no cell to ask.
            Err(error) if server["status"] == "BUILD" && matches!(error.status, Some(404 | 409)) => return Ok(()),
            reply => reply?,
        };
        server["interfaces"] = interfaces["interfaceAttachments"].clone();
        Ok(())
    }

    fn needs_history(spec: &Spec, notes: &Notes) -> bool {
        resize::needs_history(spec, notes)
    }

    async fn history(api: &Api, id: &str) -> Result<Value, Halt> {
        resize::history(api, id).await
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let rename = Diff::default().field("name", "name", want.name, &have.name);
        let mut plan: Plan =
            rename.into_change(|body| Call::put(&["servers", id], json!({"server": body}))).into_iter().collect();
        if matches!(&*have.status, "BUILD" | "ERROR" | "RESIZE" | "VERIFY_RESIZE" | "REVERT_RESIZE") {
            resize::plan(want, id, have, false, &mut plan);
            return Ok(plan);
        }
        let (wanted, tags) = (want.spec.tags.sorted(), sorted(&have.tags));
        if wanted != tags {
            plan.changes.push(change(
                "tags",
                tags,
                &wanted,
                Call::put(&["servers", id, "tags"], json!({"tags": wanted})),
            ));
        }
        let wanted = metadata(want.spec);
        let present: BTreeMap<_, _> = have.metadata.iter().map(|entry| (&*entry.key, &*entry.value)).collect();
        if wanted != present {
            let replace = Call::put(&["servers", id, "metadata"], json!({"metadata": wanted}));
            plan.changes.push(change("metadata", present, wanted, replace));
        }
        if have.status == "ACTIVE" {
            attachments::plan(want, id, have, &mut plan);
        }
        let idle = plan.changes.is_empty() && !is_attaching(want.spec, want.inputs);
        resize::plan(want, id, have, idle, &mut plan);
        Ok(plan)
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        if have.status == "ERROR" {
            return Assessment {
                halt: spec.map(|_| Halt::unrecoverable("Server is in ERROR state")),
                warning: have.fault.as_ref().map(|fault| ("ServerFault", fault.message.clone())),
                ..available_if(false)
            };
        }
        let halt =
            spec.and_then(|spec| resize::obstacle(spec, inputs, have).or(still_working(is_attaching(spec, inputs))));
        Assessment { halt, ..available_if(have.status == "ACTIVE") }
    }

    fn mentions(status: &Value) -> Vec<Mention> {
        let server = &status["resource"];
        let listed = |kind, list: &str, field: &'static str| {
            server[list].as_array().into_iter().flatten().filter_map(move |entry| {
                let (id, by) = (entry[field].as_str()?.into(), status["id"].as_str()?.into());
                Some(Mention { kind, id, by, busy: server["status"] == "BUILD" })
            })
        };
        listed(PORT, "interfaces", "portID").chain(listed(VOLUME, "volumes", "id")).collect()
    }
}
