//! Which handler serves which call.

use serde_json::{Value, json};

use super::Kind::{AffinityGroup, AntiAffinityGroup, Disk, FirewallRule, FloatingIp, Instance, SshKey, Subnet, Vpc};
use super::request::path_key;
use super::{Error, Kind, Rack, Record, Request, Result, seed};

/// A status, and a body unless it is null.
type Reply = Result<(u16, Value)>;

impl Rack {
    /// Serves a call, all or nothing. `path` follows `/v1/`.
    pub fn transact(&mut self, method: &str, path: &str, request: &Request) -> Reply {
        let before = (method != "GET").then(|| self.clone());
        let outcome = self.route(method, &path.split('/').collect::<Vec<_>>(), request);
        if let (Err(_), Some(before)) = (&outcome, before) {
            *self = before;
        }
        outcome
    }

    fn route(&mut self, method: &str, path: &[&str], request: &Request) -> Reply {
        match (method, path) {
            ("GET", ["ping"]) => Ok((200, json!({"status": "ok"}))),
            ("GET", ["me"]) => Ok((200, seed::user())),
            ("GET", ["utilization"]) => Ok((200, self.utilization())),
            (_, ["me", "ssh-keys", rest @ ..]) => self.collection(method, SshKey, rest, request),
            (_, [] | ["ssh-keys", ..] | ["vpc-firewall-rules", _, ..]) => Err(Error::no_route()),
            (_, [collection, rest @ ..]) => self.collection(method, Kind::of(collection)?, rest, request),
        }
    }

    fn collection(&mut self, method: &str, kind: Kind, path: &[&str], request: &Request) -> Reply {
        if let [key, rest @ ..] = path {
            let record = self.select(kind, &path_key(key)?, request)?;
            return self.item(method, &record, rest, request);
        }
        let parent = &self.scope(kind, request)?;
        let created = match (method, kind) {
            ("GET", FirewallRule) => return Ok((200, self.firewall(parent))),
            ("PUT", FirewallRule) => return Ok((200, self.replace_firewall(parent, &request.json()?)?)),
            ("GET", _) => return list(request, self.children(kind, parent)),
            ("POST", Instance) => self.create_instance(parent, &request.json()?),
            ("POST", Disk) => self.create_disk(parent, &request.json()?),
            ("POST", FloatingIp) => self.create_floating_ip(parent, &request.json()?),
            ("POST", AffinityGroup | AntiAffinityGroup) => self.create_group(kind, parent, &request.json()?),
            ("POST", Vpc) => self.create_vpc(parent, &request.json()?),
            ("POST", Subnet) => self.create_subnet(parent, &request.json()?),
            ("POST", SshKey) => self.create_ssh_key(&request.json()?),
            _ => Err(Error::no_route()),
        };
        Ok((201, created?.view))
    }

    fn item(&mut self, method: &str, record: &Record, path: &[&str], request: &Request) -> Reply {
        match (method, record.kind, path) {
            ("GET", _, []) => Ok((200, record.view.clone())),
            ("PUT", FloatingIp | AffinityGroup | AntiAffinityGroup | Vpc | Subnet, []) => {
                Ok((200, self.rename(record, request)?))
            }
            ("DELETE", _, []) => self.delete(record).map(|()| (204, Value::Null)),
            ("POST", FloatingIp, ["attach"]) => Ok((202, self.attach_floating_ip(record, &request.json()?)?)),
            ("POST", FloatingIp, ["detach"]) => Ok((202, self.detach_floating_ip(record)?)),
            ("GET", AffinityGroup | AntiAffinityGroup, ["members"]) => {
                Ok((200, request.page(self.members(&record.id).map(super::groups::member))?))
            }
            (_, AffinityGroup | AntiAffinityGroup, ["members", "instance", key]) => {
                let instance = self.select(Instance, &path_key(key)?, request)?;
                match method {
                    "GET" => Ok((200, self.membership(record, &instance)?)),
                    "POST" => Ok((201, self.join(record, &instance)?)),
                    "DELETE" => self.leave(record, &instance).map(|()| (204, Value::Null)),
                    _ => Err(Error::no_route()),
                }
            }
            (_, Instance, _) => self.instance(method, record, path, request),
            _ => Err(Error::no_route()),
        }
    }

    fn instance(&mut self, method: &str, instance: &Record, path: &[&str], request: &Request) -> Reply {
        let guest = self.guest(&instance.id)?.clone();
        let accepted = match (method, path) {
            ("GET", ["disks"]) => return list(request, self.disks_of(&instance.id)),
            ("GET", ["external-ips"]) => return Ok((200, self.external_ips(&instance.id))),
            ("GET", ["ssh-public-keys"]) => {
                return list(request, self.all(SshKey).filter(|key| guest.ssh_keys.contains(&key.id)));
            }
            ("GET", [groups @ ("affinity-groups" | "anti-affinity-groups")]) => {
                return list(request, self.all(Kind::of(groups)?).filter(|group| guest.groups.contains(&group.id)));
            }
            ("POST", ["start"]) => self.start(instance),
            ("POST", ["stop"]) => self.stop(instance),
            ("POST", ["reboot"]) => self.reboot(instance),
            ("POST", ["disks", "attach"]) => self.attach_disk(instance, &self.disk_in(instance, request)?),
            ("POST", ["disks", "detach"]) => self.detach_disk(instance, &self.disk_in(instance, request)?),
            _ => Err(Error::no_route()),
        };
        Ok((202, accepted?))
    }

    fn delete(&mut self, record: &Record) -> Result<()> {
        match record.kind {
            Instance => self.release_instance(record)?,
            Disk => super::disks::check_deletable(record)?,
            FloatingIp => super::addresses::check_deletable(record)?,
            AffinityGroup | AntiAffinityGroup => self.disband(&record.id),
            Vpc | Subnet => self.check_unused(record)?,
            SshKey => {}
            _ => return Err(Error::no_route()),
        }
        self.remove(&record.id);
        Ok(())
    }
}

fn list<'a>(request: &Request, records: impl Iterator<Item = &'a Record>) -> Reply {
    Ok((200, request.page(records.map(|record| record.view.clone()))?))
}
