//! The one control plane of this test binary. The sandbox's tethers stop it when the binary exits.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use keelson_sandbox::{ControlPlane, programs};
use kube::api::ApiResource;
use tokio::sync::OnceCell;

pub struct Cluster {
    control_plane: ControlPlane,
    pub kinds: HashMap<String, ApiResource>,
}

impl Cluster {
    pub async fn shared() -> &'static Self {
        // A failure is kept too, or every test would wait for it again.
        static SHARED: OnceCell<Result<Cluster, String>> = OnceCell::const_new();
        SHARED.get_or_init(Self::start).await.as_ref().unwrap_or_else(|error| panic!("{error}"))
    }

    async fn start() -> Result<Self, String> {
        refuse_stale_operator(&programs::keelson().map_err(|error| error.to_string())?)?;
        let control_plane = ControlPlane::start().await.map_err(|error| format!("{error:#}"))?;
        control_plane.install_cluster_api_stand_ins().await.unwrap();
        let kinds = control_plane.kinds().await.unwrap();
        Ok(Self { control_plane, kinds })
    }

    pub fn kubeconfig(&self) -> &Path {
        self.control_plane.kubeconfig()
    }

    pub fn operator_kubeconfig(&self) -> &Path {
        self.control_plane.operator_kubeconfig().unwrap()
    }
}

/// `cargo test` does not build another package's binary, so it could pass on yesterday's operator. Cargo lists a
/// binary's sources in a `.d` file beside it.
fn refuse_stale_operator(binary: &Path) -> Result<(), String> {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let sources = fs::read_to_string(binary.with_extension("d")).unwrap_or_default();
    match sources.split_whitespace().skip(1).find(|source| modified(Path::new(source)) > modified(binary)) {
        Some(source) => Err(format!("{} is older than {source}: run `cargo build --workspace`", binary.display())),
        None => Ok(()),
    }
}
