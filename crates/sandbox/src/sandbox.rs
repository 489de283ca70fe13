//! The parts put together.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use k8s_openapi::api::core::v1::Secret;
use kube::Api;
use kube::api::{ObjectMeta, PostParams};

use crate::clouds::{self, Wiring};
use crate::cluster_api::ClusterApi;
use crate::scratch::Scratch;
use crate::{ControlPlane, ImageServer, Operator, connect, programs};

/// The simulated rack changes in moments, and costs nothing to ask.
const OPERATOR_FLAGS: &[&str] = &["--oxide-poll-period=1s"];

#[derive(clap::Args, Default)]
pub struct Options {
    /// Install the CRDs, but do not start the operator
    #[arg(long)]
    pub no_operator: bool,

    /// Install nothing of Keelson's, and do not start the operator
    #[arg(long)]
    pub bare: bool,

    /// Install Cluster API's CRDs and run its core manager, which is built with Go the first time
    #[arg(long)]
    pub cluster_api: bool,

    /// Use this file's clouds `openstack` and `openstack-admin` in place of the simulator
    #[arg(long, value_name = "CLOUDS_YAML")]
    pub openstack: Option<PathBuf>,
}

/// Stopped when dropped.
pub struct Sandbox {
    pub operator: Option<Operator>,
    cluster_api: Option<ClusterApi>,
    control_plane: ControlPlane,
    clouds: Wiring,
    image: ImageServer,
    scratch: Scratch,
    path: OsString,
}

impl Sandbox {
    pub async fn start(options: &Options) -> Result<Self> {
        let scratch = Scratch::new()?;
        let clouds = clouds::start(options, &scratch).await?;
        if options.cluster_api {
            programs::get("clusterctl").await?;
        }
        programs::get("helm").await?;
        let path = path_with_tools(&scratch).await?;
        let image = ImageServer::start().await?;
        let control_plane =
            if options.bare { ControlPlane::start_bare().await? } else { ControlPlane::start().await? };

        let secrets = Api::default_namespaced(connect(control_plane.kubeconfig()).await?);
        for (name, data) in &clouds.secrets {
            let annotations = clouds.secret_annotations.get(name).cloned();
            let metadata = ObjectMeta { name: Some((*name).to_owned()), annotations, ..ObjectMeta::default() };
            let secret = Secret { metadata, string_data: Some(data.clone()), ..Secret::default() };
            let created = secrets.create(&PostParams::default(), &secret).await;
            created.with_context(|| format!("cannot create the Secret {name}"))?;
        }

        let operator = if options.no_operator || options.bare {
            None
        } else {
            let log_filter = env::var("RUST_LOG").ok();
            Some(Operator::start(control_plane.operator_kubeconfig()?, OPERATOR_FLAGS, log_filter.as_deref()).await?)
        };
        // After the operator, which has to notice it.
        let cluster_api =
            if options.cluster_api { Some(ClusterApi::start(control_plane.kubeconfig()).await?) } else { None };
        Ok(Self { operator, cluster_api, control_plane, clouds, image, scratch, path })
    }

    /// The variables that point a command at this sandbox.
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        let mut variables = vec![
            ("PATH", self.path.clone()),
            ("KUBECONFIG", self.control_plane.kubeconfig().into()),
            // kubectl would otherwise leave a folder in ~/.kube for every port that a sandbox ever had.
            ("KUBECACHEDIR", self.scratch.path().join("kubectl-cache").into()),
            ("KEELSON_IMAGE_URL", self.image.url.clone().into()),
            ("KEELSON_IMAGE_SHA256", self.image.sha256.clone().into()),
        ];
        variables.extend(self.operator.iter().map(|operator| ("KEELSON_OPERATOR_LOG", operator.log().into())));
        variables.extend(self.cluster_api.iter().map(|core| ("KEELSON_CLUSTER_API_LOG", core.log().into())));
        variables.extend(self.clouds.environment.iter().cloned());
        variables
    }

    /// Fails if one of the sandbox's processes has exited.
    pub fn check(&mut self) -> Result<()> {
        self.control_plane.check()?;
        self.cluster_api.as_mut().map_or(Ok(()), ClusterApi::check)?;
        self.operator.as_mut().map_or(Ok(()), Operator::check)
    }
}

/// PATH, behind a folder with keelson, kubectl, helm and, if they have been fetched, kuttl and clusterctl.
async fn path_with_tools(scratch: &Scratch) -> Result<OsString> {
    let folder = scratch.path().join("bin");
    fs::create_dir(&folder)?;
    symlink(programs::keelson()?, folder.join("keelson"))?;
    symlink(programs::keelson()?, folder.join("kubectl-keelson"))?;
    symlink(programs::get("kubectl").await?, folder.join("kubectl"))?;
    for name in ["kubectl-kuttl", "clusterctl", "helm"] {
        if let Some(program) = programs::find(name)? {
            symlink(program, folder.join(name))?;
        }
    }
    let inherited = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([folder].into_iter().chain(env::split_paths(&inherited)))?)
}
