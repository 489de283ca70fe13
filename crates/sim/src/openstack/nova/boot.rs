//! What happens to a server after Nova has accepted its creation or its deletion.

use std::time::Duration;

use serde_json::{Value, json};

use super::block_devices::Mapping;
use super::server::State;
use super::{interfaces, wsgi};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Result, cinder, now};

pub struct Build {
    pub id: String,
    pub caller: Caller,
    /// The scheduler's choice, then its alternates.
    pub hosts: Vec<&'static str>,
    pub networks: Vec<Value>,
}

pub fn start(cloud: &mut Cloud, build: Build) {
    step(cloud, cloud.settings().boot_time / 2, build.id.clone(), move |cloud| claim(cloud, &build));
}

/// Schedules part of a build. Deletion cancels it, and its error becomes the server's fault.
fn step(cloud: &mut Cloud, delay: Duration, id: String, work: impl FnOnce(&mut Cloud) -> Result<()> + Send + 'static) {
    cloud.after(delay, move |cloud| {
        if cloud.nova.servers.get(&id).is_ok_and(|server| !server.is_deleting())
            && let Err(error) = work(cloud)
        {
            fail(cloud, &id, &error.message);
        }
    });
}

fn aborted(id: &str, why: &str) -> Error {
    Error::new(500, format!("Build of instance {id} aborted: {why}"))
}

/// Takes the server to a host, which binds its ports and creates its new volumes.
fn claim(cloud: &mut Cloud, build: &Build) -> Result<()> {
    let id = build.id.clone();
    if build.hosts.is_empty() {
        return Err(Error::new(500, "No valid host was found. There are not enough hosts available."));
    }
    let group = cloud.nova.servers.get(&id)?.group.as_deref();
    let Some(&host) = build.hosts.iter().find(|host| cloud.nova.policy_allows(group, host)) else {
        let why = format!("Exhausted all hosts available for retrying build failures for instance {id}.");
        return Err(Error::new(500, format!("Exceeded maximum number of retries. {why}")));
    };
    cloud.nova.servers.place(&id, Some(host));
    cloud.nova.servers.edit(&id)?.task = Some("block_device_mapping");
    for network in &build.networks {
        interfaces::plug(cloud, &build.caller, &id, network)
            .map_err(|_| aborted(&id, "Failed to allocate the network(s), not rescheduling."))?;
    }
    let settings = cloud.settings();
    let mut delay = settings.boot_time / 2;
    for (index, mapping) in cloud.nova.servers.get(&id)?.mappings.clone().iter().enumerate() {
        if mapping.to_volume && mapping.volume_id.is_none() {
            let volume = cinder::create(cloud, &build.caller, &new_volume(&id, mapping));
            let volume = volume.map_err(|error| aborted(&id, &error.message))?;
            cloud.nova.servers.edit(&id)?.mappings[index].volume_id = Some(volume);
            delay = delay.max(settings.volume_time);
        }
    }
    step(cloud, delay, id.clone(), move |cloud| spawn(cloud, &id, host));
    Ok(())
}

fn new_volume(server: &str, mapping: &Mapping) -> Value {
    json!({
        "name": if mapping.image_id.is_some() { String::new() } else { format!("{server}-blank-vol") },
        "description": "", "size": mapping.size, "imageRef": mapping.image_id, "volume_type": mapping.volume_type,
    })
}

fn spawn(cloud: &mut Cloud, id: &str, host: &str) -> Result<()> {
    if cloud.site.unreadable_images.contains(cloud.nova.servers.get(id)?.asked.text("imageRef")) {
        return Err(aborted(id, "Image not found in any configured backend"));
    }
    for mapping in cloud.nova.servers.get(id)?.mappings.clone() {
        if let Some(volume) = mapping.volume_id.filter(|_| mapping.to_volume) {
            cinder::attach(cloud, &volume, id, host, &mapping.device).map_err(|error| aborted(id, &error.message))?;
        }
    }
    let server = cloud.nova.servers.edit(id)?;
    (server.state, server.task, server.launched_at) = (State::Active, None, Some(wsgi::zoneless_now()));
    Ok(())
}

fn fail(cloud: &mut Cloud, id: &str, message: &str) {
    interfaces::unplug_all(cloud, id);
    cloud.nova.servers.place(id, None);
    if let Ok(server) = cloud.nova.servers.edit(id) {
        (server.state, server.task) = (State::Error, None);
        server.fault = json!({"code": 500, "created": now(), "message": message});
    }
}

pub fn delete(cloud: &mut Cloud, id: &str) -> Result {
    cloud.nova.servers.edit(id)?.task = Some("deleting");
    let id = id.to_owned();
    cloud.after(cloud.settings().transition_time, move |cloud| destroy(cloud, &id));
    Ok(Reply::empty(204))
}

fn destroy(cloud: &mut Cloud, id: &str) {
    interfaces::unplug_all(cloud, id);
    let Some(server) = cloud.nova.servers.remove(id) else { return };
    if let Some(group) = server.group.as_ref().and_then(|group| cloud.nova.groups.get_mut(group)) {
        group.members.retain(|member| member != id);
    }
    for (volume, mapping) in server.volumes().filter(|(_, mapping)| mapping.to_volume) {
        cinder::release(cloud, volume);
        if mapping.delete_on_termination {
            cinder::destroy(cloud, volume);
        }
    }
}
