//! `keelson import`: manifests for what a cloud already holds.

mod compose;
mod credentials;
mod fit;
mod names;

use std::sync::Arc;

use anyhow::anyhow;
use keelson_engine::Halt;
use keelson_engine::estate::Estate;
use keelson_http::{Fence, Settings, Transport};
use keelson_openstack::client::Sessions;
use serde_json::{Value, json};

use self::credentials::{OpenStackLogin, OvirtLogin};
use crate::cli::terminal::{self, Progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    cloud: Cloud,
    /// Adopt the resources, with `onDelete: detach`, instead of only observing them
    #[arg(long, global = true)]
    manage: bool,
    /// The Secret that the objects name [default: openstack-clouds, or ovirt-credentials]
    #[arg(long, global = true, value_name = "NAME")]
    secret: Option<String>,
    /// The objects' namespace [default: none, so that kubectl chooses]
    #[arg(long, short, global = true, value_name = "NAME")]
    namespace: Option<String>,
    #[arg(long, short, global = true, value_name = "FORMAT", default_value = "yaml")]
    output: Format,
}

#[derive(clap::Subcommand)]
enum Cloud {
    /// A project's networks, servers, volumes and images.
    Openstack(OpenStackLogin),
    /// A region's blueprint, hosts, host configs, clusters and roles.
    Pcd(OpenStackLogin),
    /// An engine's VMs, disks, NICs, tags, affinity groups and templates.
    Ovirt(OvirtLogin),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Yaml,
    Json,
}

#[tokio::main]
pub async fn run(args: &Args) -> anyhow::Result<()> {
    let progress = Progress::start("Reading the cloud");
    let mut estate = survey(args).await?;
    drop(progress);
    let mut manifests = compose::manifests(&mut estate, args.manage).await.map_err(failure)?;
    for manifest in manifests.iter_mut().filter(|_| args.namespace.is_some()) {
        manifest["metadata"]["namespace"] = json!(args.namespace);
    }
    match args.output {
        Format::Yaml => terminal::print(&to_yaml(&manifests)?)?,
        Format::Json => terminal::print_json(&json!({"apiVersion": "v1", "kind": "List", "items": manifests}))?,
    }
    for omission in &estate.omissions {
        terminal::warn(omission);
    }
    if manifests.is_empty() {
        terminal::warn("found nothing to import");
    }
    Ok(())
}

async fn survey(args: &Args) -> anyhow::Result<Estate> {
    // The closed fence lets through only reads and logins.
    let transport: Arc<Transport> = Transport::new(Settings { fence: Fence::closed(), ..Settings::default() });
    let secret = |default| args.secret.as_deref().unwrap_or(default);
    let login = match &args.cloud {
        Cloud::Openstack(login) | Cloud::Pcd(login) => login,
        Cloud::Ovirt(login) => {
            let credentials = json!({"secretName": secret("ovirt-credentials")});
            let mut estate = Estate::new(keelson_ovirt::kinds(&transport), credentials, login.secret()?);
            keelson_ovirt::estate::survey(&transport, &mut estate).await.map_err(failure)?;
            return Ok(estate);
        }
    };
    let (sessions, (config, data)) = (Sessions::new(transport), login.read()?);
    let api = sessions.connect(config, data.get("cacert")).await?;
    let kinds = [keelson_openstack::kinds(&sessions), keelson_pcd::kinds(&sessions)].concat();
    let credentials = json!({"secretName": secret("openstack-clouds"), "cloudName": login.os_cloud});
    let mut estate = Estate::new(kinds, credentials, data);
    match args.cloud {
        Cloud::Pcd(_) => keelson_pcd::estate::survey(api, &mut estate).await,
        _ => keelson_openstack::estate::survey(&api, &mut estate).await,
    }
    .map_err(failure)?;
    Ok(estate)
}

#[expect(clippy::needless_pass_by_value, reason = "made for map_err")]
fn failure(halt: Halt) -> anyhow::Error {
    anyhow!(halt.message())
}

fn to_yaml(manifests: &[Value]) -> anyhow::Result<String> {
    Ok(manifests.iter().map(serde_saphyr::to_string).collect::<Result<Vec<_>, _>>()?.join("---\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_kubectl_would_read_as_something_else_is_quoted() {
        for text in ["no", "on", "y", "007", "1e3", "0x1F", "1_000", "null", "~", "a: b", "# c"] {
            let yaml = to_yaml(&[json!({"name": text})]).unwrap();
            assert!([format!("name: \"{text}\"\n"), format!("name: '{text}'\n")].contains(&yaml), "{yaml}");
        }
    }
}
