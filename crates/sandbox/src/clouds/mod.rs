//! Each cloud's place in the sandbox, a module for each.

mod openstack;
mod ovirt;
mod oxide;
mod pcd;

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::Result;

use crate::Options;
use crate::scratch::Scratch;

/// What the clouds add to the sandbox.
#[derive(Default)]
pub struct Wiring {
    /// Variables for the user's command.
    pub environment: Vec<(&'static str, OsString)>,
    /// Secrets for the namespace `default`, by name.
    pub secrets: Vec<(&'static str, BTreeMap<String, String>)>,
    /// Annotations for some of those Secrets.
    pub secret_annotations: BTreeMap<&'static str, BTreeMap<String, String>>,
    /// Held so that they keep serving.
    simulators: Vec<Box<dyn Any + Send>>,
}

pub async fn start(options: &Options, scratch: &Scratch) -> Result<Wiring> {
    let mut wiring = Wiring::default();
    openstack::wire(options.openstack.as_deref(), scratch, &mut wiring).await?;
    oxide::wire(&mut wiring).await?;
    ovirt::wire(&mut wiring).await?;
    Ok(wiring)
}
