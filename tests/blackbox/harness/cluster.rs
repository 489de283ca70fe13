//! The one control plane of this test binary. The sandbox's tethers stop it when the binary exits.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::{Event, Secret};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use keelson_sandbox::{ControlPlane, connect, programs};
use kube::api::{ApiResource, GroupVersionKind, ListParams, PostParams};
use kube::runtime::wait::{await_condition, conditions};
use kube::{Api, ResourceExt};
use serde_json::json;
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
        let crds = Api::<CustomResourceDefinition>::all(connect(control_plane.kubeconfig()).await.unwrap());
        for kind in ["Cluster", "Machine"] {
            let created = crds.create(&PostParams::default(), &cluster_api_stand_in(kind)).await.unwrap();
            await_condition(crds.clone(), &created.name_any(), conditions::is_crd_established()).await.unwrap();
        }
        let custom = crds.list(&ListParams::default()).await.unwrap().into_iter().map(|crd| {
            let kind = GroupVersionKind::gvk(&crd.spec.group, &crd.spec.versions[0].name, &crd.spec.names.kind);
            ApiResource::from_gvk_with_plural(&kind, &crd.spec.names.plural)
        });
        let built_in =
            [ApiResource::erase::<Secret>(&()), ApiResource::erase::<Event>(&()), ApiResource::erase::<Lease>(&())];
        let kinds = custom.chain(built_in).map(|resource| (resource.kind.clone(), resource)).collect();
        Ok(Self { control_plane, kinds })
    }

    pub fn kubeconfig(&self) -> &Path {
        self.control_plane.kubeconfig()
    }

    pub fn operator_kubeconfig(&self) -> &Path {
        self.control_plane.operator_kubeconfig().unwrap()
    }
}

/// A kind of Cluster API's, with no schema and no controller. The suites in `kuttl/oxide` have the real ones.
fn cluster_api_stand_in(kind: &str) -> CustomResourceDefinition {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let spec = json!({
        "group": "cluster.x-k8s.io", "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
        "versions": [{"name": "v1beta2", "served": true, "storage": true, "schema": schema}],
    });
    serde_json::from_value(json!({"metadata": {"name": format!("{plural}.cluster.x-k8s.io")}, "spec": spec})).unwrap()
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
