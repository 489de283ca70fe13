//! What must not happen to a PCD region, restarts and lost replies included. The quirks are in `kuttl/pcd`.

mod alone;
mod only_ours;
mod restarts;
mod storage;

use keelson_sandbox::ImageServer;
use keelson_sim::control::Control;
use keelson_sim::pcd::{self, Settings};
use serde_json::{Value, json};

use crate::harness::{self, Cloud, Namespace, text};

type World = harness::World<Pcd>;

const SECRET: &str = "openstack-clouds";

pub struct Pcd {
    pub simulator: pcd::Pcd,
    image: ImageServer,
}

impl Cloud for Pcd {
    const NAMES: &str = "openstack,pcd";

    async fn start() -> Self {
        Self {
            simulator: pcd::Pcd::start(Settings::instant()).await.unwrap(),
            image: ImageServer::start().await.unwrap(),
        }
    }

    fn control(&self) -> &Control {
        self.simulator.control()
    }

    fn state(&self) -> Value {
        self.simulator.state()
    }

    fn spec_defaults() -> Value {
        json!({"cloudCredentialsRef": {"secretName": SECRET, "cloudName": "pcd"}})
    }

    async fn add_credentials(&self, namespace: &Namespace) {
        namespace.secret(SECRET, &[("clouds.yaml", &self.simulator.clouds_yaml())]).await;
    }
}

/// Applies the example's objects of which `wanted` holds, and returns their names.
async fn apply_example(w: &World, wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let yaml =
        include_str!("../../../examples/pcd/zero-to-vm.yaml").replace("${KEELSON_IMAGE_URL}", &w.cloud.image.url);
    let mut objects = Vec::new();
    for manifest in serde_saphyr::from_multiple::<Value>(&yaml).unwrap().iter().filter(|it| wanted(it)) {
        objects.push(w.apply(manifest).await);
    }
    objects
}

async fn until_ready(w: &World, objects: &[String]) {
    for object in objects {
        w.ready(object).await;
    }
}

/// The volume type and the PCD objects.
fn is_region(manifest: &Value) -> bool {
    manifest["kind"] == "VolumeType" || text(&manifest["apiVersion"]).starts_with("pcd.")
}
