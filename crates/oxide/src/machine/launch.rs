//! The one call that creates an instance with its disks, and what it has to wait for.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use keelson_engine::{Context, Halt, Object};
use keelson_http::{Error, redact};
use serde_json::{Value, json};

use super::WAITING_FOR_CLUSTER;
use super::plan::Want;
use crate::{capi, cluster};

const MAX_USER_DATA: usize = 32768;
const WAITING_FOR_BOOTSTRAP: &str = "WaitingForBootstrapData";

/// What the other objects contribute to a create.
pub struct Launch {
    /// In base64. It holds the cluster's keys.
    user_data: String,
    vpc: String,
    subnet: String,
    /// The ID of the control plane's group, for a machine that joins it.
    pub group: Option<String>,
}

/// What has to be asked of the rack just before a create.
pub struct Lookups {
    pub name: String,
    /// The boot disk's first.
    pub disk_names: Vec<String>,
    pub image_id: String,
    pub group_ids: Vec<String>,
}

impl Launch {
    pub async fn gather(
        context: &dyn Context,
        cluster: Option<&Object>,
        infrastructure: &Object,
    ) -> Result<Self, Halt> {
        if infrastructure.terminating || !cluster.is_some_and(|cluster| capi::has_infrastructure(&cluster.status())) {
            let wait = Halt::for_object(infrastructure.key.kind, &infrastructure.key.name, "ready");
            return Err(wait.because(WAITING_FOR_CLUSTER));
        }
        let unset = || Halt::until_event("Waiting for the Machine's bootstrap data").because(WAITING_FOR_BOOTSTRAP);
        let machine = capi::owner(context, context.object(), capi::MACHINE).ok_or_else(unset)?;
        let bootstrap = capi::spec(&machine)["bootstrap"].take();
        let name = bootstrap["dataSecretName"].as_str().filter(|name| !name.is_empty()).ok_or_else(unset)?;
        let secret = context.secret(name).await.map_err(|halt| halt.because(WAITING_FOR_BOOTSTRAP))?;
        let user_data = encode(name, secret.get("value"))?;

        let spec: cluster::Spec = infrastructure.spec()?;
        let joins = spec.policy.is_some() && machine.label(capi::CONTROL_PLANE).is_some();
        let group = cluster::Status::of(infrastructure).anti_affinity_group.filter(|_| joins).map(|group| group.id);
        if joins && group.is_none() && infrastructure.annotation(capi::MANAGED_BY).is_none() {
            let line = format!("Waiting for the anti-affinity group of OxideCluster/{}", infrastructure.key.name);
            return Err(Halt::until_event(line).because("WaitingForAntiAffinityGroup"));
        }
        Ok(Self { user_data, vpc: spec.vpc.0, subnet: spec.subnet.0, group })
    }

    /// The error without what it repeats of the bootstrap data.
    pub fn withhold(&self, error: Error) -> Error {
        let bootstrap = STANDARD.decode(&self.user_data).unwrap_or_default();
        Error { message: redact(&error.message, [&bootstrap[..]]), ..error }
    }

    pub fn request(&self, want: &Want, found: &Lookups) -> Result<Value, Halt> {
        let (spec, description) = (&want.spec, want.owner.description());
        let mut contents =
            vec![(spec.disk_size.bytes("diskSize")?, json!({"type": "image", "image_id": found.image_id}))];
        for (index, disk) in spec.data_disks.iter().enumerate() {
            let size = disk.size.bytes(&format!("dataDisks[{index}].size"))?;
            contents.push((size, json!({"type": "blank", "block_size": disk.block_size})));
        }
        let mut disks = found.disk_names.iter().zip(contents).map(|(name, (size, source))| {
            let backend = json!({"type": "distributed", "disk_source": source});
            json!({"type": "create", "name": name, "description": description, "size": size, "disk_backend": backend})
        });
        let mut groups: Vec<_> = found.group_ids.iter().chain(&self.group).collect();
        groups.sort();
        groups.dedup();
        let ephemeral = |pool| json!({"type": "ephemeral", "pool_selector": {"type": "explicit", "pool": pool}});
        Ok(json!({
            "name": found.name,
            "hostname": found.name,
            "description": description,
            "ncpus": spec.cpus,
            "memory": spec.memory.bytes("memory")?,
            "start": true,
            "user_data": self.user_data,
            "boot_disk": disks.next(),
            "disks": disks.collect::<Vec<_>>(),
            "network_interfaces": {"type": "create", "params": [
                {"name": found.name, "description": "", "vpc_name": self.vpc, "subnet_name": self.subnet},
            ]},
            "external_ips": spec.ip_pool.iter().filter(|pool| !pool.is_empty()).map(ephemeral).collect::<Vec<_>>(),
            "anti_affinity_groups": groups,
            // Left out, it would mean all of the user's keys.
            "ssh_public_keys": spec.ssh_public_keys,
        }))
    }
}

fn encode(secret: &str, value: Option<&[u8]>) -> Result<String, Halt> {
    match value {
        None => Err(Halt::until_event(format!("Secret/{secret} has no key value")).because(WAITING_FOR_BOOTSTRAP)),
        Some(data) if data.len() > MAX_USER_DATA => Err(Halt::invalid(format!(
            "the bootstrap data in Secret/{secret} is {} bytes, and Oxide takes at most {MAX_USER_DATA}",
            data.len()
        ))
        .because("BootstrapDataTooLarge")),
        Some(data) => Ok(STANDARD.encode(data)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::plan::tests::want;

    #[test]
    fn user_data_may_fill_the_limit_and_no_more() {
        assert!(encode("boot", Some(&vec![0; MAX_USER_DATA])).is_ok());
        let refusal = encode("boot", Some(&vec![0; MAX_USER_DATA + 1])).unwrap_err();
        assert_eq!(
            refusal.message(),
            "the bootstrap data in Secret/boot is 32769 bytes, and Oxide takes at most 32768"
        );
    }

    #[test]
    fn the_create_marks_every_disk_and_repeats_no_group() {
        let launch = Launch { user_data: "eA==".into(), vpc: "v".into(), subnet: "s".into(), group: Some("cp".into()) };
        let found = Lookups {
            name: "vm".into(),
            disk_names: vec!["boot".into(), "data".into()],
            image_id: "image".into(),
            group_ids: vec!["cp".into(), "own".into()],
        };
        let want = want();
        let request = launch.request(&want, &found).unwrap();
        assert_eq!(request["anti_affinity_groups"], json!(["cp", "own"]));
        assert_eq!((&request["ssh_public_keys"], &request["external_ips"]), (&json!([]), &json!([])));
        assert_eq!(request["disks"][0]["disk_backend"]["disk_source"], json!({"type": "blank", "block_size": 4096}));
        for part in [&request, &request["boot_disk"], &request["disks"][0]] {
            assert!(want.owner.owns(part["description"].as_str().unwrap()));
        }
    }
}
