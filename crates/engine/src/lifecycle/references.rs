//! Turns declared references into inputs, waits and guards.

use std::sync::Arc;

use serde_json::{Map, json};

use super::{Pass, guards};
use crate::{Dependency, Driver, Halt, Inputs, Mention, Needs, Notes, Object, Reference, SECRET, Stage, depends_on};

const SECRETS_NOTE: &str = "secretVersions";

/// What a pass can work with, and what it is still waiting for.
pub(super) struct Resolved {
    pub inputs: Inputs,
    pub unmet: Result<(), Halt>,
}

impl Pass<'_> {
    pub(super) async fn connect(&mut self) -> Result<Box<dyn Driver>, Halt> {
        // Finishing what was begun must not hang on the state of the object that leads to the cloud.
        let begun =
            self.object.terminating || self.id.is_some() || self.claim.id.is_some() || self.claim.attempt.is_some();
        for reference in self.declaration.references.iter().filter(|reference| reference.stage == Stage::Connect) {
            let needs = if begun { Needs::Existence } else { reference.needs };
            self.require(reference, needs, !begun).await?;
        }
        if self.declaration.assembly && self.object.stored_claim().is_none() && !self.own_finalizers().is_empty() {
            self.claim.add_notes(self.kind.inherited_notes(&self.object, &self.inputs()));
        }
        let driver = self.kind.connect(&self.surroundings()).await?;
        Ok(match &self.engine.cluster.rehearsal {
            Some(rehearsal) => rehearsal.disarm(driver, &self.object),
            None => driver,
        })
    }

    /// Resolves the references for `stage`, which is `Create` or `Update`.
    pub(super) async fn resolve(&mut self, stage: Stage) -> Result<Resolved, Halt> {
        let (mut dependencies, mut waits) = (Vec::new(), Vec::new());
        if let Some(kind) = self.object.unknown_dependency() {
            waits.push(Halt::invalid(format!("dependsOn names the kind {kind}, which this operator does not serve")));
        }
        for reference in &self.declaration.references {
            // Such a cycle was made after the resources, so it holds nothing up until they have to be made again.
            if stage == Stage::Update && reference.guard == Some(depends_on::GUARD) {
                self.report_cycle(reference, false);
            }
            let followed = reference.stage == Stage::Follow;
            let required = [stage, Stage::Always].contains(&reference.stage) || (followed && stage == Stage::Create);
            let target = match self.require(reference, reference.needs, stage == Stage::Create).await {
                Ok(target) => target,
                Err(wait @ Halt::Wait(_)) => {
                    if required {
                        self.explain_wait(reference);
                        waits.push(wait);
                        if stage == Stage::Create {
                            waits.extend(self.report_cycle(reference, true).map(Halt::until_event));
                        }
                    }
                    continue;
                }
                Err(failure) => return Err(failure),
            };
            let mut secret = None;
            if (required || followed) && reference.kind == SECRET {
                secret = Some(self.engine.cluster.secret_data(&target).await?);
                self.secrets.extend(secret.clone());
            }
            let id = if reference.kind == SECRET { Some(target.revision()) } else { target.summary().id.clone() };
            let status = target.status_text();
            dependencies.push(Dependency { kind: reference.kind, name: reference.name.clone(), id, status, secret });
        }
        Ok(Resolved { inputs: Inputs { dependencies, ..self.inputs() }, unmet: Halt::all(waits) })
    }

    /// The inputs, without any dependency.
    pub(super) fn inputs(&self) -> Inputs {
        Inputs {
            name: self.object.key.name.to_string(),
            generation: self.generation,
            dependencies: Vec::new(),
            notes: self.claim.notes.clone(),
            status: self.object.status(),
            mentions: self.mentions(),
            waited: self.memo.waited(),
            job: None,
        }
    }

    pub(super) fn mentions(&self) -> Vec<Mention> {
        self.id.as_ref().map(|id| self.engine.cluster.cache().mentions_of(&self.object.key, id)).unwrap_or_default()
    }

    /// A note of the version of each Secret whose content the resource has to follow.
    pub(super) fn mirrored_secrets(&self) -> Notes {
        let mirrored = self.declaration.references.iter().filter(|it| it.kind == SECRET && it.stage == Stage::Always);
        let versions: Map<_, _> = mirrored
            .filter_map(|it| self.engine.cluster.get(&it.target(&self.object.key)))
            .map(|secret| (secret.key.name.to_string(), json!(secret.resource_version)))
            .collect();
        Notes::from([(SECRETS_NOTE.into(), json!((!versions.is_empty()).then_some(versions)))])
    }

    /// Whether such a Secret changed while no operator was watching.
    pub(super) fn missed_a_secret(&self) -> bool {
        self.mirrored_secrets().iter().any(|(name, now)| !now.is_null() && self.claim.notes.get(name) != Some(now))
    }

    pub(super) async fn guard_references(&self) -> Result<(), Halt> {
        for reference in self.declaration.references.iter().filter(|reference| reference.guard.is_some()) {
            if let Err(failure @ Halt::Fail(_)) = self.require(reference, reference.needs, false).await {
                return Err(failure);
            }
        }
        Ok(())
    }

    /// The target of a reference, once it is ready and guarded. Nothing new is built on a target that can
    /// no longer be guarded, which `to_create` says.
    async fn require(&self, reference: &Reference, needs: Needs, to_create: bool) -> Result<Arc<Object>, Halt> {
        let wait = |state| Halt::for_object(reference.kind, &reference.name, state);
        let key = reference.target(&self.object.key);
        let target = self.surroundings().usable(&key, self.engine.cluster.get(&key))?;
        let summary = target.summary();
        let ready = match needs {
            Needs::Existence => true,
            Needs::Id => summary.id.is_some() && !target.terminating,
            Needs::Availability => summary.available,
        };
        // A resource that exists uses its targets whatever state they are in.
        let guarded = match reference.guard {
            Some(guard) if ready || self.id.is_some() => {
                guards::place(self.engine, &key, guard, self.descriptor.guards, reference.label).await?
            }
            _ => true,
        };
        if !ready {
            Err(wait("ready"))
        } else if to_create && !guarded {
            Err(wait("created again, since it is being deleted"))
        } else {
            Ok(target)
        }
    }

    fn report_cycle(&mut self, reference: &Reference, waiting: bool) -> Option<String> {
        let key = &self.object.key;
        let back = self.engine.cluster.cache().path(&reference.target(key), key, waiting)?;
        let steps: Vec<_> =
            [key].into_iter().chain(&back).map(|key| format!("{}/{}", key.kind.kind, key.name)).collect();
        let message = format!("The dependencies form a cycle: {}", steps.join(" -> "));
        self.warn_once("DependencyCycle", &message);
        Some(message)
    }

    /// The wait line is fixed by ORC, so the target's own reason goes in an Event.
    fn explain_wait(&mut self, reference: &Reference) {
        let target = self.engine.cluster.get(&reference.target(&self.object.key));
        if let Some(obstacle) = target.as_ref().and_then(|target| target.summary().obstacle.as_ref()) {
            let message = format!("{}/{} is not ready: {obstacle}", reference.kind.kind, reference.name);
            self.warn_once("DependencyNotReady", &message);
        }
    }
}
