//! The cloud of one trial, as its judge sees it.

use std::time::Duration;

use anyhow::{Context, Result};
use keelson_sim::control::Control;
use keelson_sim::{openstack, ovirt, oxide, pcd};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::cluster::secret;
use crate::openstack::Session;

/// About one poll, so that the states in between are met without being dwelt on.
const MOMENT: Duration = Duration::from_millis(100);

/// The collections that the OpenStack example touches, and where a real cloud lists them.
const LISTS: [(&str, &str); 12] = [
    ("security_groups", "network/v2.0/security-groups"),
    ("security_group_rules", "network/v2.0/security-group-rules"),
    ("networks", "network/v2.0/networks"),
    ("subnets", "network/v2.0/subnets"),
    ("routers", "network/v2.0/routers"),
    ("ports", "network/v2.0/ports"),
    ("floatingips", "network/v2.0/floatingips"),
    ("servers", "compute/servers/detail"),
    ("flavors", "compute/flavors/detail"),
    ("server_groups", "compute/os-server-groups"),
    ("images", "image/v2/images?limit=1000"),
    ("volumes", "block-storage/volumes/detail"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Make {
    Openstack,
    Pcd,
    Oxide,
    Ovirt,
}

impl Make {
    /// For the operator's `--cloud`.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Openstack => "openstack",
            Self::Pcd => "openstack,pcd",
            Self::Oxide => "oxide",
            Self::Ovirt => "ovirt",
        }
    }
}

pub enum Cloud {
    OpenStack(openstack::OpenStack),
    Pcd(pcd::Pcd),
    Oxide(oxide::Oxide),
    Ovirt(ovirt::Ovirt),
    Real { clouds_yaml: String, admin: Session },
}

impl Cloud {
    pub async fn simulated(make: Make) -> Result<Self> {
        Ok(match make {
            Make::Openstack => {
                let (image_time, volume_time, boot_time, transition_time) = (MOMENT, MOMENT, MOMENT, MOMENT);
                let usual = openstack::Settings::default();
                let settings = openstack::Settings { image_time, volume_time, boot_time, transition_time, ..usual };
                Self::OpenStack(openstack::OpenStack::start(settings).await?)
            }
            Make::Pcd => {
                let (marker_time, converge_time, deauth_time, absence_time) = (MOMENT, MOMENT, MOMENT, MOMENT);
                let rest = pcd::Settings { warm_up_time: MOMENT, release_time: MOMENT, ..pcd::Settings::default() };
                let settings = pcd::Settings { marker_time, converge_time, deauth_time, absence_time, ..rest };
                Self::Pcd(pcd::Pcd::start(settings).await?)
            }
            Make::Oxide => {
                let settings = oxide::Settings { transition_time: MOMENT, ..oxide::Settings::default() };
                Self::Oxide(oxide::Oxide::start(settings).await?)
            }
            Make::Ovirt => {
                let (storage_time, job_time, power_time, agent_time) = (MOMENT, MOMENT, MOMENT, MOMENT);
                let settings =
                    ovirt::Settings { storage_time, job_time, power_time, agent_time, ..ovirt::Settings::default() };
                Self::Ovirt(ovirt::Ovirt::start(settings).await?)
            }
        })
    }

    pub async fn real(clouds_yaml: &str) -> Result<Self> {
        Ok(Self::Real {
            clouds_yaml: clouds_yaml.into(),
            admin: Session::log_in(clouds_yaml, "openstack-admin").await?,
        })
    }

    pub fn control(&self) -> Result<&Control> {
        match self {
            Self::OpenStack(simulator) => Some(simulator.control()),
            Self::Pcd(simulator) => Some(simulator.control()),
            Self::Oxide(simulator) => Some(simulator.control()),
            Self::Ovirt(simulator) => Some(simulator.control()),
            Self::Real { .. } => None,
        }
        .context("a real cloud cannot be made to hang")
    }

    /// The Secret that the cloud's example names.
    pub fn credentials(&self) -> Value {
        let clouds = |yaml: &str| secret("openstack-clouds", &json!({"clouds.yaml": yaml}));
        match self {
            Self::OpenStack(simulator) => clouds(&simulator.clouds_yaml()),
            Self::Pcd(simulator) => clouds(&simulator.clouds_yaml()),
            Self::Real { clouds_yaml, .. } => clouds(clouds_yaml),
            Self::Oxide(rack) => {
                secret("oxide-credentials", &json!({"oxide-host": rack.url(), "oxide-token": oxide::TOKEN}))
            }
            Self::Ovirt(engine) => secret(
                "ovirt-credentials",
                &json!({"url": engine.api_url(), "username": ovirt::USERNAME, "password": ovirt::PASSWORD}),
            ),
        }
    }

    /// Every resource, as a map from collection name to list.
    pub async fn state(&self) -> Result<Value> {
        Ok(match self {
            Self::OpenStack(simulator) => simulator.state(),
            Self::Pcd(simulator) => simulator.state(),
            Self::Ovirt(simulator) => simulator.state(),
            Self::Oxide(rack) => {
                let mut state = rack.state();
                // The rack makes every rule anew whenever one changes.
                for rule in state["vpc_firewall_rules"].as_array_mut().into_iter().flatten() {
                    json_patch::merge(rule, &json!({"id": null, "time_created": null, "time_modified": null}));
                }
                state
            }
            Self::Real { admin, .. } => {
                let mut state = Map::new();
                for (collection, target) in LISTS {
                    let list = admin.get(target).await?.get_mut(collection).map(Value::take);
                    state.insert(collection.into(), list.with_context(|| format!("{target} gave no list"))?);
                }
                in_order(state.into())
            }
        })
    }
}

/// A real cloud's database gives a resource's lists in any order.
fn in_order(value: Value) -> Value {
    match value {
        Value::Object(fields) => fields.into_iter().map(|(name, field)| (name, in_order(field))).collect(),
        Value::Array(items) => {
            let mut items: Vec<_> = items.into_iter().map(in_order).collect();
            items.sort_by_cached_key(Value::to_string);
            items.into()
        }
        scalar => scalar,
    }
}
