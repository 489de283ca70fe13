//! A role's way onto a host and off it again.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::pcd::Settings;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// v2 lists it, and v1 does not know of it yet.
    Accepted,
    Converging,
    Failed,
    Applied,
    Shedding,
    /// It was the host's last, and only the list of hosts answers.
    Lingering,
    Gone,
}

pub struct Role {
    pub name: &'static str,
    pub stage: Stage,
    /// When the stage began.
    pub since: Instant,
    /// The body of the PUT.
    pub options: Value,
    pub settings: Value,
    /// The configurations that it serves, each with its `volume_backend_name`.
    pub volume_backends: Vec<(String, String)>,
    /// Why it will never converge.
    pub wedged: Option<String>,
    granular: &'static [&'static str],
}

impl Role {
    pub fn new(name: &'static str, granular: &'static [&'static str], options: Value) -> Self {
        Self {
            name,
            stage: if granular == [name] { Stage::Converging } else { Stage::Accepted },
            since: Instant::now(),
            options,
            settings: Value::Null,
            volume_backends: Vec::new(),
            wedged: None,
            granular,
        }
    }

    pub fn is_cluster_role(&self) -> bool {
        self.granular != [self.name]
    }

    pub fn is_changing(&self) -> bool {
        !matches!(self.stage, Stage::Applied | Stage::Failed)
    }

    /// The granular roles that v1 lists for it.
    pub fn shown(&self) -> &'static [&'static str] {
        if self.stage == Stage::Accepted { &[] } else { self.granular }
    }

    pub fn shed(&mut self) {
        if self.stage != Stage::Shedding {
            (self.stage, self.since) = (Stage::Shedding, Instant::now());
        }
    }

    pub fn advance(&mut self, settings: &Settings, is_last: bool) {
        while let Some((time, next)) = self.next(settings, is_last).filter(|(time, _)| self.since.elapsed() >= *time) {
            (self.stage, self.since) = (next, self.since + time);
        }
    }

    fn next(&self, settings: &Settings, is_last: bool) -> Option<(Duration, Stage)> {
        let fails = self.granular.iter().any(|granular| is_listed(&settings.failing_roles, granular));
        match self.stage {
            Stage::Accepted if !is_listed(&settings.held_roles, self.name) => {
                Some((settings.marker_time, Stage::Converging))
            }
            Stage::Converging if self.wedged.is_none() => {
                Some((settings.converge_time, if fails { Stage::Failed } else { Stage::Applied }))
            }
            Stage::Failed if !fails => Some((Duration::ZERO, Stage::Applied)),
            Stage::Shedding => Some((settings.deauth_time, if is_last { Stage::Lingering } else { Stage::Gone })),
            Stage::Lingering => Some((settings.absence_time, Stage::Gone)),
            _ => None,
        }
    }

    /// Its part in the host's `role_status`.
    pub fn status(&self, settings: &Settings) -> &'static str {
        match self.stage {
            Stage::Accepted | Stage::Applied => "ok",
            Stage::Failed => "failed",
            Stage::Converging if self.wedged.is_some() && !self.is_cluster_role() => "failed",
            Stage::Converging if settings.flaps && self.since.elapsed() < settings.converge_time / 2 => "failed",
            _ => "converging",
        }
    }

    /// One granular role's entry in `roles_status_details`.
    pub fn state_of(&self, granular: &str, settings: &Settings) -> &'static str {
        match self.stage {
            Stage::Accepted | Stage::Converging => "auth-converging",
            Stage::Failed if is_listed(&settings.failing_roles, granular) => "auth-error",
            Stage::Failed | Stage::Applied => "applied",
            Stage::Shedding => "deauth-converging",
            Stage::Lingering | Stage::Gone => "deauth-converged",
        }
    }
}

fn is_listed(names: &[String], name: &str) -> bool {
    names.iter().any(|listed| listed == name)
}
