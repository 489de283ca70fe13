//! Removing `persistent-storage` disables the host's cinder-volume services, and adding it again does not enable
//! them. They are enabled once, after our own create, so that a later choice to disable one stands.

use keelson_http::Error;

use crate::framework::prelude::*;

/// Set from the create until the services have been seen enabled.
pub(super) const NOTE: &str = "enableVolumeServices";
const BINARY: &str = "cinder-volume";

/// The names of the host's disabled services. A failure is kept as text, since it must not hide the role.
pub(super) async fn disabled(resmgr: &Resmgr, host: &str) -> Result<Vec<String>, String> {
    let call = Call { query: vec![("binary".into(), BINARY.into())], ..Call::get(&["os-services"]) };
    let reply = match resmgr.call(Endpoint::Cinder, &call).await {
        Err(Error { status: Some(403 | 404), .. }) => Value::Null,
        reply => reply.map_err(|error| error.to_string())?,
    };
    let services = reply["services"].as_array().into_iter().flatten();
    let names = services.filter(|it| it["binary"] == BINARY && it["status"] == "disabled").map(|it| text(&it["host"]));
    Ok(names.filter(|name| name.split('@').next() == Some(host)).map(str::to_owned).collect())
}

/// Those of other backends are left from an earlier onboarding, and have nothing behind them.
pub(super) fn serving<'a>(services: &'a [String], backends: &[String]) -> Vec<&'a String> {
    services
        .iter()
        .filter(|name| name.split_once('@').is_some_and(|(_, it)| backends.iter().any(|b| b == it)))
        .collect()
}

pub(super) fn enable(service: &str) -> Plan {
    let call = Call::put(&["os-services", "enable"], json!({"host": service, "binary": BINARY}));
    Write::new(Endpoint::Cinder, call).changing(vec![field(&format!("{BINARY} {service}"), "disabled", "enabled")])
}
