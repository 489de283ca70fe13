//! Oxide: a simulated rack.

use std::collections::BTreeMap;

use anyhow::Result;
use keelson_sim::oxide::{IMAGE_ID, Oxide, Settings, TOKEN};

use super::Wiring;

const SECRET: &str = "oxide-credentials";

pub async fn wire(wiring: &mut Wiring) -> Result<()> {
    let rack = Oxide::start(Settings::default()).await?;
    let variables = [("OXIDE_HOST", rack.url()), ("OXIDE_TOKEN", TOKEN), ("OXIDE_IMAGE_ID", IMAGE_ID)];
    wiring.environment.extend(variables.map(|(name, value)| (name, value.into())));
    let keys = [("oxide-host", rack.url()), ("oxide-token", TOKEN)];
    wiring.secrets.push((SECRET, keys.map(|(key, value)| (key.into(), value.into())).into()));
    // The cluster template names this Secret, whatever the cluster's namespace.
    let shared = BTreeMap::from([("keelson.dev/allowed-namespaces".into(), "*".into())]);
    wiring.secret_annotations.insert(SECRET, shared);
    wiring.simulators.push(Box::new(rack));
    Ok(())
}
