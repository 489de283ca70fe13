//! Each cloud's example, as the objects that a user wants at each stage.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::cloud::Make;
use super::cut::Stage;
use crate::cluster::{name_of, text};

/// `examples.yaml` explains the fields.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Example {
    pub resources: BTreeMap<String, usize>,
    pub uses: Vec<String>,
    pub edits: BTreeMap<String, Value>,
    pub edited: BTreeMap<String, usize>,
    pub shows: Vec<String>,
    pub second_copy: Option<BTreeMap<String, Value>>,
    /// In the order of the file.
    #[serde(skip)]
    pub manifests: Vec<Value>,
    /// Cluster API's own objects, each for the provider's object of the same name. They have no controller here.
    #[serde(skip)]
    pub owners: Vec<Value>,
}

impl Example {
    pub fn of(make: Make, image_url: &str) -> Result<Self> {
        let mut all: BTreeMap<Make, Self> = serde_saphyr::from_str(include_str!("examples.yaml"))?;
        let example = all.remove(&make).with_context(|| format!("examples.yaml lacks {make:?}"))?;
        let file = match make {
            Make::Openstack => include_str!("../../../../examples/openstack/zero-to-vm.yaml"),
            Make::Pcd => include_str!("../../../../examples/pcd/zero-to-vm.yaml"),
            Make::Oxide => include_str!("../../../../examples/oxide/cluster.yaml"),
            Make::Ovirt => include_str!("../../../../examples/ovirt/single-vm.yaml"),
        };
        let manifests = serde_saphyr::from_multiple(&file.replace("${KEELSON_IMAGE_URL}", image_url))?;
        let is_core = |manifest: &Value| text(&manifest["apiVersion"]).starts_with("cluster.x-k8s.io/");
        let (owners, manifests) = with_machines_for_deployments(manifests).into_iter().partition(is_core);
        Ok(Self { manifests, owners, ..example })
    }

    pub fn patched(&self, patches: &BTreeMap<String, Value>) -> Vec<Value> {
        let all = self.manifests.iter().cloned().map(|mut manifest| {
            patches.get(&name_of(&manifest)).inspect(|patch| json_patch::merge(&mut manifest, patch));
            manifest
        });
        all.filter(|manifest| !manifest.is_null()).collect()
    }

    pub fn manifests_at(&self, stage: Stage) -> Vec<Value> {
        match stage {
            Stage::Create => self.manifests.clone(),
            Stage::Update => self.patched(&self.edits),
            Stage::Delete => Vec::new(),
        }
    }

    pub fn resources_at(&self, stage: Stage, path: &str) -> usize {
        let count = match stage {
            Stage::Create => self.resources.get(path),
            Stage::Update => self.edited.get(path).or(self.resources.get(path)),
            Stage::Delete => None,
        };
        count.copied().unwrap_or_default()
    }
}

/// Does the part of Cluster API's core manager.
fn with_machines_for_deployments(mut manifests: Vec<Value>) -> Vec<Value> {
    let mut take = |kind: &str| manifests.extract_if(.., |it| it["kind"] == kind).next().unwrap_or_default();
    let (deployment, template) = (take("MachineDeployment"), take("OxideMachineTemplate"));
    for replica in 0..deployment["spec"]["replicas"].as_u64().unwrap_or_default() {
        let metadata = json!({"name": format!("{}-{replica}", text(&deployment["metadata"]["name"]))});
        for (kind, from) in [("Machine", &deployment), ("OxideMachine", &template)] {
            let spec = &from["spec"]["template"]["spec"];
            manifests.push(json!({"apiVersion": from["apiVersion"], "kind": kind, "metadata": metadata, "spec": spec}));
        }
    }
    manifests
}
