//! What Cluster API needs beyond `go build`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tokio::process::Command;

use crate::process::output;

pub const CORE_MANAGER: &str = "cluster-api-core";
/// In the package's folder, beside `bin`.
pub const CRDS: &str = "crds";
pub const WEBHOOKS: &str = "webhooks.yaml";

const WEBHOOK_OPTIONS: &str = "webhook.Options{";

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Module {
    dir: PathBuf,
}

/// Copies the manifests and the core manager's `main.go` out of the module, which `folder/go.mod` pins.
pub async fn unpack(go: &mut Command, folder: &Path) -> Result<()> {
    let module = output(go.args(["mod", "download", "-json", "sigs.k8s.io/cluster-api"])).await?;
    let Module { dir } = serde_json::from_slice(&module).context("cannot parse the output of `go mod download`")?;

    // The one change: no flag keeps its webhook server off the other interfaces.
    let main = fs::read_to_string(dir.join("core/main.go"))?;
    ensure!(main.contains(WEBHOOK_OPTIONS), "cannot find where the core manager configures its webhook server");
    let main = main.replace(WEBHOOK_OPTIONS, &format!("{WEBHOOK_OPTIONS}Host: \"127.0.0.1\","));
    fs::create_dir(folder.join(CORE_MANAGER))?;
    fs::write(folder.join(CORE_MANAGER).join("main.go"), main)?;

    fs::copy(dir.join("core/config/webhook/manifests.yaml"), folder.join(WEBHOOKS))?;
    fs::create_dir(folder.join(CRDS))?;
    for provider in ["core", "bootstrap/kubeadm", "controlplane/kubeadm"] {
        for crd in fs::read_dir(dir.join(provider).join("config/crd/bases"))? {
            let crd = crd?;
            fs::copy(crd.path(), folder.join(CRDS).join(crd.file_name()))?;
        }
    }
    Ok(())
}
