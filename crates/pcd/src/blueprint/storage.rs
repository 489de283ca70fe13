//! Storage backends: `{backend: {configuration: {driver, config}}}`. Any value in `config` may be a password.

use std::collections::BTreeMap;

use crate::framework::prelude::*;
use crate::roles::ClusterRole;

/// The granular role whose settings hold a host's backends.
pub(crate) const CONFIG_ROLE: &str = "pf9-cindervolume-config";

pub(super) type Backends = BTreeMap<String, BTreeMap<String, Configuration>>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Configuration {
    /// A built-in name such as `NFS`, or the class path of a Cinder driver.
    driver: Word,
    /// The driver's options. Booleans must not be quoted.
    config: Option<Settings>,
    /// Options whose values are in Secrets.
    config_from: Option<BTreeMap<String, Source>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Source {
    /// A Secret in the same namespace.
    secret_name: Ref,
    /// The key in that Secret.
    key: Word,
    /// `text`, the default, sends a string, less any final line break. `json` keeps a boolean, number or list.
    format: Option<Format>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Format {
    Text,
    Json,
}

/// One configuration, without its options.
#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// What a volume type's `volume_backend_name` names.
    pub name: String,
    /// What a `persistent-storage` role's `backends` names.
    pub configuration: String,
    pub driver: String,
}

impl Source {
    fn value(&self, inputs: &Inputs) -> Result<Value, Halt> {
        let fault =
            |what: &str| Halt::transient(format!("the key {} of Secret/{} {what}", &*self.key, &*self.secret_name));
        let bytes = inputs.secret(&self.secret_name)?.get(&self.key).ok_or_else(|| fault("is missing"))?;
        let text = str::from_utf8(bytes).map_err(|_| fault("is not UTF-8 text"))?.trim_start_matches('\u{feff}');
        match self.format {
            Some(Format::Json) => serde_json::from_str(text).map_err(|_| fault("is not JSON")),
            Some(Format::Text) | None => Ok(text.trim_end_matches(['\r', '\n']).into()),
        }
    }
}

pub(super) fn secret_names(backends: &Backends) -> std::collections::BTreeSet<&str> {
    let sources = backends.values().flat_map(BTreeMap::values).flat_map(|it| it.config_from.iter().flatten());
    sources.map(|(_, source)| &*source.secret_name).collect()
}

/// The backends as resmgr takes them. A configuration keeps what is stored beside its driver and options.
pub(super) fn resolve(backends: &Backends, inputs: &Inputs, stored: &Value) -> Result<Value, Halt> {
    let mut resolved = json!({});
    for (backend, configurations) in backends {
        resolved[backend] = json!({});
        for (name, configuration) in configurations {
            let mut config = configuration.config.as_ref().map(|settings| settings.0.clone()).unwrap_or_default();
            for (option, source) in configuration.config_from.iter().flatten() {
                if config.insert(option.clone(), source.value(inputs)?).is_some() {
                    return Err(Halt::invalid(format!("{option} of {name} is in both config and configFrom")));
                }
            }
            let mut entry = stored[backend][name].as_object().cloned().unwrap_or_default();
            entry.extend([("driver".into(), json!(configuration.driver)), ("config".into(), config.into())]);
            resolved[backend][name] = entry.into();
        }
    }
    Halt::all(each(&resolved).filter_map(|(_, name, entry)| quoted_boolean(name, entry)).map(Halt::invalid))?;
    Ok(resolved)
}

/// Each backend's name, with the name and content of each of its configurations.
fn each(backends: &Value) -> impl Iterator<Item = (&String, &String, &Value)> {
    backends.as_object().into_iter().flatten().flat_map(|(backend, configurations)| {
        configurations.as_object().into_iter().flatten().map(move |(name, entry)| (backend, name, entry))
    })
}

/// Adds to `wanted` the stored configurations that it lacks, and returns their names.
pub(super) fn put_back_dropped(wanted: &mut Value, stored: &Value) -> Vec<String> {
    let dropped: Vec<_> = each(stored).filter(|(_, name, _)| each(wanted).all(|(_, it, _)| it != *name)).collect();
    for &(backend, name, entry) in &dropped {
        wanted[backend][name] = entry.clone();
    }
    dropped.into_iter().map(|(_, name, _)| name.clone()).collect()
}

/// The keys of a host's backend settings, which appear to be configuration names. `None` until it shows them.
pub(crate) async fn served_by(resmgr: &Resmgr, host: &str) -> Result<Option<Vec<String>>, Halt> {
    let settings = resmgr.fetch(Endpoint::V1, &[HOSTS.path, host, "roles", CONFIG_ROLE]).await?;
    let names = |it: Value| it["backends"].as_object().into_iter().flat_map(|it| it.keys().cloned()).collect();
    Ok(settings.map(|settings| texts(&names(settings))))
}

/// A host whose configuration is not in the blueprint never converges again.
pub(super) async fn wait_until_unserved(resmgr: &Resmgr, names: &[String]) -> Result<(), Halt> {
    if names.is_empty() {
        return Ok(());
    }
    let mut users = Vec::new();
    for host in resmgr.list(HOSTS).await?.iter().filter(|host| ClusterRole::PersistentStorage.is_on(host)) {
        let id = text(&host["id"]);
        if served_by(resmgr, id).await?.is_none_or(|served| served.iter().any(|it| names.contains(it))) {
            users.push(id.to_owned());
        }
    }
    wait_for_none(&format!("the storage configuration {} to be taken off host", names.join(", ")), &users)
}

pub(super) fn summarize(backends: &Value) -> Vec<Summary> {
    let summary = |(backend, name, entry): (&String, &String, &Value)| Summary {
        name: backend.clone(),
        configuration: name.clone(),
        driver: text(&entry["driver"]).into(),
    };
    each(backends).map(summary).collect()
}

/// Only the options, which are what no message may repeat.
pub(super) fn options(backends: &Value) -> Value {
    each(backends).map(|(_, _, entry)| entry["config"].clone()).collect()
}

/// resmgr accepts one, and the host then converges for ever.
fn quoted_boolean(name: &str, entry: &Value) -> Option<String> {
    let is_boolean = |value: &Value| ["true", "false"].iter().any(|it| text(value).trim().eq_ignore_ascii_case(it));
    let (option, _) = entry["config"].as_object()?.iter().find(|(_, value)| is_boolean(value))?;
    Some(format!(
        "{option} of the storage configuration {name} is a quoted boolean, which would wedge a host; remove the \
         quotes, or read it from its Secret with format: json"
    ))
}

/// The names that a host can be given, each with what is wrong with it.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Usable(BTreeMap<String, Option<String>>);

impl Usable {
    pub async fn read(resmgr: &Resmgr) -> Result<Self, Halt> {
        Ok(Self::of(&resmgr.blueprint().await?.unwrap_or_default()["storageBackends"]))
    }

    pub fn of(backends: &Value) -> Self {
        Self(each(backends).map(|(_, name, entry)| (name.clone(), quoted_boolean(name, entry))).collect())
    }

    /// resmgr accepts any name, and a wrong one leaves the host refusing every later change. The failure is
    /// retried, since the blueprint may be about to change.
    pub fn check(&self, names: &[String]) -> Result<(), Halt> {
        let known = self.0.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        let known = if known.is_empty() { "none" } else { &known };
        let fault = |name: &String| match self.0.get(name) {
            Some(fault) => fault.clone(),
            None => Some(format!("{name:?} is not a storage configuration of the blueprint; it has {known}")),
        };
        Halt::all(names.iter().filter_map(fault).map(Halt::transient))
    }
}
