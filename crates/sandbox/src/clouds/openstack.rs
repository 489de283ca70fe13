//! OpenStack: the simulator, or the real cloud that a `clouds.yaml` names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use keelson_sim::openstack::{OpenStack, Settings};
use serde::Deserialize;

use super::Wiring;
use crate::scratch::Scratch;

const CLOUDS: [&str; 2] = ["openstack", "openstack-admin"];

pub async fn wire(real: Option<&Path>, scratch: &Scratch, wiring: &mut Wiring) -> Result<()> {
    let (file, secret) = if let Some(file) = real {
        let secret = secret_for(file).with_context(|| format!("cannot use {}", file.display()))?;
        (std::path::absolute(file)?, secret)
    } else {
        let simulator = OpenStack::start(Settings::default()).await?;
        let yaml = simulator.clouds_yaml() + &super::pcd::wire(wiring).await?;
        wiring.environment.push(("KEELSON_SIM_URL", simulator.url().into()));
        wiring.simulators.push(Box::new(simulator));
        (scratch.write("clouds.yaml", &yaml)?, BTreeMap::from([("clouds.yaml".to_owned(), yaml)]))
    };
    wiring.environment.push(("OS_CLIENT_CONFIG_FILE", file.into()));
    wiring.secrets.push(("openstack-clouds", secret));
    Ok(())
}

#[derive(Deserialize)]
struct CloudsFile {
    clouds: BTreeMap<String, Cloud>,
}

#[derive(Deserialize)]
struct Cloud {
    cacert: Option<PathBuf>,
}

/// The file as it stands, with the CA bundles that it names: the operator never opens a path in a Secret.
fn secret_for(file: &Path) -> Result<BTreeMap<String, String>> {
    let yaml = fs::read_to_string(file)?;
    let parsed: CloudsFile = serde_saphyr::from_str(yaml.trim_start_matches('\u{feff}'))
        // The full error quotes the lines around the fault, which may hold a password.
        .map_err(|error| anyhow::anyhow!("{}", error.without_snippet()))?;
    let mut bundles = BTreeSet::new();
    for name in CLOUDS {
        let cloud = parsed.clouds.get(name);
        let cloud = cloud.with_context(|| format!("it has no cloud `{name}`; it needs {}", CLOUDS.join(" and ")))?;
        if let Some(path) = &cloud.cacert {
            bundles.insert(fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?);
        }
    }
    let mut secret = BTreeMap::from([("clouds.yaml".to_owned(), yaml)]);
    if !bundles.is_empty() {
        secret.insert("cacert".to_owned(), Vec::from_iter(bundles).join("\n"));
    }
    Ok(secret)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_ca_bundle_goes_into_the_secret() {
        let scratch = Scratch::new().unwrap();
        let bundle = scratch.write("ca.pem", "PEM").unwrap();
        let yaml = format!(
            "\u{feff}clouds:\r\n  openstack: &a\r\n    cacert: {}\r\n  openstack-admin:\r\n    <<: *a\r\n",
            bundle.display()
        );
        let secret = secret_for(&scratch.write("clouds.yaml", &yaml).unwrap()).unwrap();
        assert_eq!(secret, BTreeMap::from([("cacert".into(), "PEM".into()), ("clouds.yaml".into(), yaml)]));
    }

    #[test]
    fn a_missing_cloud_is_named() {
        let scratch = Scratch::new().unwrap();
        let error = secret_for(&scratch.write("clouds.yaml", "clouds: {openstack: {}}").unwrap()).unwrap_err();
        assert!(error.to_string().contains("no cloud `openstack-admin`"), "{error}");
    }

    #[test]
    fn a_syntax_error_does_not_quote_the_file() {
        let scratch = Scratch::new().unwrap();
        let yaml = "clouds:\n  openstack:\n    password: hunter2\n   auth: [\n";
        let error = secret_for(&scratch.write("clouds.yaml", yaml).unwrap()).unwrap_err();
        assert!(!format!("{error:#}").contains("hunter2"), "{error:#}");
    }
}
