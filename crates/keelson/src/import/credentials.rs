//! A user's own credentials, from where each cloud's tools look for them, in the form of the operator's Secret.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Context;
use keelson_engine::SecretData;
use keelson_openstack::client::{CloudConfig, ConfigError};
use serde_json::Value;

#[derive(clap::Args)]
pub struct OpenStackLogin {
    /// The entry in clouds.yaml
    #[arg(long, env = "OS_CLOUD", value_name = "NAME")]
    pub os_cloud: String,
    /// PEM roots for the cloud [default: the entry's cacert, or the system's]
    #[arg(long, env = "OS_CACERT", value_name = "FILE")]
    os_cacert: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(after_help = "The password comes from $OVIRT_PASSWORD.")]
pub struct OvirtLogin {
    /// The engine, such as https://engine.example/ovirt-engine/api
    #[arg(long, env = "OVIRT_URL")]
    url: String,
    /// With its profile, such as admin@internal
    #[arg(long, env = "OVIRT_USERNAME", value_name = "NAME")]
    username: String,
    /// PEM roots for the engine [default: the system's]
    #[arg(long, env = "OVIRT_CAFILE", value_name = "FILE")]
    ca_file: Option<PathBuf>,
}

impl OpenStackLogin {
    pub fn read(&self) -> anyhow::Result<(CloudConfig, SecretData)> {
        let path = find("OS_CLIENT_CONFIG_FILE", "clouds").context(
            "found no clouds.yaml in ., ~/.config/openstack or /etc/openstack, and OS_CLIENT_CONFIG_FILE is not set",
        )?;
        let file = read(&path)?;
        let mut config = CloudConfig::parse(&file, &self.os_cloud).with_context(|| path.display().to_string())?;
        if let Some(path) = find("OS_CLIENT_SECURE_FILE", "secure") {
            match CloudConfig::parse(&read(&path)?, &self.os_cloud) {
                Err(ConfigError::NoClouds | ConfigError::UnknownCloud { .. }) => {}
                secure => config.overlay(secure.with_context(|| path.display().to_string())?),
            }
        }
        let named = || {
            let clouds: Value = serde_saphyr::from_slice(&file).ok()?;
            clouds["clouds"][&self.os_cloud]["cacert"].as_str().filter(|path| !path.is_empty()).map(PathBuf::from)
        };
        let roots = self.os_cacert.clone().or_else(named).map(|path| read(&path)).transpose()?;
        let entries = [("clouds.yaml", Some(config.to_file(&self.os_cloud))), ("cacert", roots)];
        Ok((config, secret(entries)))
    }
}

impl OvirtLogin {
    pub fn secret(&self) -> anyhow::Result<SecretData> {
        // Not a flag, which every user of the machine could see.
        let password = env::var("OVIRT_PASSWORD").ok().context("set OVIRT_PASSWORD to the user's password")?;
        let roots = self.ca_file.as_deref().map(read).transpose()?;
        let text = |text: &str| Some(text.into());
        let (url, username) = (text(&self.url), text(&self.username));
        Ok(secret([("url", url), ("username", username), ("password", text(&password)), ("ca.crt", roots)]))
    }
}

fn secret<const N: usize>(entries: [(&str, Option<Vec<u8>>); N]) -> SecretData {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Looks where the `openstack` command does.
fn find(variable: &str, stem: &str) -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let configs = [set("XDG_CONFIG_HOME"), env::home_dir().map(|home| home.join(".config")), Some("/etc".into())];
    let folders = [PathBuf::new()].into_iter().chain(configs.into_iter().flatten().map(|it| it.join("openstack")));
    let mut files = folders.flat_map(|folder| ["yaml", "yml", "json"].map(|it| folder.join(stem).with_extension(it)));
    set(variable).or_else(|| files.find(|file| file.is_file()))
}
