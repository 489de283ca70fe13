//! Which sled a starting instance goes to, and whether the silo's quota lets it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::error::require;
use super::{Error, GIB, Kind, Rack, Record, Result};

const FAILED: &str = "Failed to place instance";

impl Rack {
    fn sled_of(&self, instance: &Record) -> Option<usize> {
        self.guests.get(&instance.id)?.sled
    }

    /// The CPUs and the memory that instances hold on some sleds.
    fn reserved(&self, on: impl Fn(usize) -> bool) -> (u64, u64) {
        let placed = self.all(Kind::Instance).filter(|instance| self.sled_of(instance).is_some_and(&on));
        placed.fold((0, 0), |(cpus, memory), it| (cpus + it.number("ncpus"), memory + it.number("memory")))
    }

    /// The sleds of those who share a group of this kind and policy with the instance.
    fn peers(&self, instance: &Record, kind: Kind, policy: &str) -> BTreeSet<usize> {
        let groups = self.groups_of(kind, &instance.id).filter(|group| group.text("policy") == policy);
        groups.flat_map(|group| self.members(&group.id)).filter_map(|peer| self.sled_of(peer)).collect()
    }

    /// Nexus chooses at random among equals. This takes the first, so that no test sees a spread by luck.
    pub fn place(&self, instance: &Record) -> Result<usize> {
        let required = self.peers(instance, Kind::AffinityGroup, "fail");
        let banned = self.peers(instance, Kind::AntiAffinityGroup, "fail");
        require(
            required.len() <= 1 && required.is_disjoint(&banned),
            format!("{FAILED}: its affinity and anti-affinity groups contradict each other"),
        )?;
        let liked = self.peers(instance, Kind::AffinityGroup, "allow");
        let disliked = self.peers(instance, Kind::AntiAffinityGroup, "allow");
        let (cpus, memory) = (instance.number("ncpus"), instance.number("memory"));
        let has_room = |sled: &usize| {
            let used = self.reserved(|other| other == *sled);
            used.0 + cpus <= self.settings.sled_cpus && (used.1 + memory) / GIB <= self.settings.sled_memory_gib
        };
        let sled = (0..self.settings.sleds)
            .filter(|sled| !banned.contains(sled) && (required.is_empty() || required.contains(sled)))
            .filter(has_room)
            .min_by_key(|sled| i8::from(disliked.contains(sled)) - i8::from(liked.contains(sled)))
            .ok_or_else(|| Error::no_capacity(format!("{FAILED}: no sled can fit the requested instance")))?;

        let used = self.reserved(|_| true);
        if used.0 + cpus > self.settings.quota_cpus {
            return Err(Error::no_capacity("vCPU Limit Exceeded: Not enough vCPUs to complete request."));
        }
        if (used.1 + memory) / GIB > self.settings.quota_memory_gib {
            return Err(Error::no_capacity("Memory Limit Exceeded: Not enough memory to complete request."));
        }
        Ok(sled)
    }

    pub fn utilization(&self) -> Value {
        let (settings, (cpus, memory)) = (self.settings, self.reserved(|_| true));
        json!({
            "capacity": {
                "cpus": settings.quota_cpus,
                "memory": settings.quota_memory_gib.saturating_mul(GIB),
                "storage": settings.quota_storage_gib.saturating_mul(GIB),
            },
            "provisioned": {"cpus": cpus, "memory": memory, "storage": self.storage()},
        })
    }
}
