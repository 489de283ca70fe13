//! Platform9 PCD: a simulated region, as one more cloud in the simulated OpenStack's `clouds.yaml`.

use anyhow::Result;
use keelson_sim::pcd::{Pcd, Settings};

use super::Wiring;

/// Returns the cloud `pcd`, as lines to append to a `clouds.yaml`.
pub async fn wire(wiring: &mut Wiring) -> Result<String> {
    let simulator = Pcd::start(Settings::default()).await?;
    let entry = simulator.clouds_yaml().trim_start_matches("clouds:\n").to_owned();
    wiring.environment.push(("KEELSON_PCD_SIM_URL", simulator.url().into()));
    wiring.simulators.push(Box::new(simulator));
    Ok(entry)
}
