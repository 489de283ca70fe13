//! oVirt: the simulated engine.

use anyhow::Result;
use keelson_sim::ovirt::{Ovirt, PASSWORD, Settings, USERNAME};

use super::Wiring;

pub async fn wire(wiring: &mut Wiring) -> Result<()> {
    let simulator = Ovirt::start(Settings::default()).await?;
    let secret = [("url", simulator.api_url()), ("username", USERNAME.into()), ("password", PASSWORD.into())];
    wiring.secrets.push(("ovirt-credentials", secret.map(|(key, value)| (key.to_owned(), value)).into()));
    wiring.environment.push(("KEELSON_OVIRT_SIM_URL", simulator.url().into()));
    wiring.simulators.push(Box::new(simulator));
    Ok(())
}
