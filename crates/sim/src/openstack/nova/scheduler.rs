//! Chooses hosts. It sees only the servers that have reached theirs, which is why creates in a group race.

use serde_json::Value;

use super::Nova;
use super::schema::strings;

const HOSTS: [&str; 3] = ["compute-1", "compute-2", "compute-3"];

/// Nova's further alternates are lost to members that turn each other away. With one, four creates at once in an
/// anti-affinity group leave two servers running, as they do on a real cloud.
const ATTEMPTS: usize = 2;

impl Nova {
    /// The hosts to try, best first.
    pub(super) fn select_hosts(&self, group: Option<&str>, hints: &Value) -> Vec<&'static str> {
        let (same, different) = (strings(&hints["same_host"]), strings(&hints["different_host"]));
        let mut hosts = HOSTS.to_vec();
        hosts.retain(|host| {
            self.policy_allows(group, host)
                && (same.is_empty() || self.count_on(host, &same) > 0)
                && self.count_on(host, &different) == 0
        });
        let group = group.and_then(|id| self.groups.get(id));
        hosts.sort_by_key(|host| {
            let penalty = group.map_or(0, |group| match group.policy.as_str() {
                "soft-affinity" => group.members.len() - self.count_on(host, &group.members),
                _ => self.count_on(host, &group.members),
            });
            (penalty, self.servers.load(host))
        });
        hosts.truncate(ATTEMPTS);
        hosts
    }

    /// A host asks this again when the server arrives.
    pub(super) fn policy_allows(&self, group: Option<&str>, host: &str) -> bool {
        let Some(group) = group.and_then(|id| self.groups.get(id)) else { return true };
        match group.policy.as_str() {
            "anti-affinity" => self.count_on(host, &group.members) < group.max_per_host.unwrap_or(1),
            "affinity" => HOSTS.iter().all(|other| *other == host || self.count_on(other, &group.members) == 0),
            _ => true,
        }
    }

    fn count_on(&self, host: &str, servers: &[String]) -> usize {
        servers.iter().filter(|id| self.servers.get(id).is_ok_and(|server| server.host == Some(host))).count()
    }
}
