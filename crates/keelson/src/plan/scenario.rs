//! From what the user asked to what the engine is to preview.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail};
use futures::StreamExt;
use k8s_openapi::api::core::v1::Secret;
use keelson_engine::preview::Scenario;
use keelson_engine::{Key, SECRET};
use kube::api::DynamicObject;
use kube::{Client, ResourceExt};
use serde::Deserialize;

use super::dry_run::{DryRun, Verdict};
use super::manifests::Manifest;
use crate::cli::terminal::{Progress, counted, listed};
use crate::cli::{Catalog, Inventory, Selection, cluster_api, explain};

const DRY_RUNS_AT_ONCE: usize = 16;

/// The manifests that bear on a plan.
#[derive(Default)]
pub struct Wanted {
    pub objects: BTreeMap<Key, DynamicObject>,
    /// `file:line`.
    pub places: BTreeMap<Key, String>,
    pub namespaces: BTreeSet<String>,
    pub refused: BTreeMap<Key, String>,
    pub warnings: Vec<String>,
}

impl Wanted {
    pub fn sort(manifests: &[Manifest], catalog: &Catalog, selection: &Selection, home: &str) -> anyhow::Result<Self> {
        let mut wanted = Self::default();
        for manifest in manifests {
            let Manifest { place, group, kind, .. } = manifest;
            let mut known = catalog.ids().iter().chain([&SECRET]);
            let id = known.find(|id| id.group == group && id.kind == kind);
            let is_namespace = group.is_empty() && kind == "Namespace";
            if id.is_none() && !is_namespace {
                if catalog.ids().iter().any(|id| id.group == group) && !cluster_api::is_shared(group) {
                    bail!("{place}: Keelson has no kind {kind} in {group}");
                }
                continue;
            }
            let object = manifest.object()?;
            if !selection.has_labels(object.labels()) {
                continue;
            }
            let Some(&id) = id else {
                wanted.namespaces.insert(object.name_any());
                continue;
            };
            let namespace = object.namespace().unwrap_or_else(|| home.to_owned());
            if selection.namespace.is_some() && namespace != home {
                bail!("{place}: this {kind} is in the namespace {namespace}, but --namespace says {home}");
            }
            let key = Key::new(id, &namespace, &object.name_any());
            if id == SECRET {
                check_secret(&object).with_context(|| place.clone())?;
            }
            if let Some(earlier) = wanted.places.insert(key.clone(), place.clone()) {
                wanted.warnings.push(format!("{kind}/{} is at {earlier} and at {place}; the second counts", key.name));
            }
            wanted.objects.insert(key, object.within(&namespace));
        }
        if wanted.objects.is_empty() && wanted.namespaces.is_empty() && !manifests.is_empty() {
            let filtered = if selection.is_narrow() { " and has those labels" } else { "" };
            wanted.warnings.push(format!("no manifest is of a kind that Keelson serves{filtered}"));
        }
        Ok(wanted)
    }

    pub fn namespaces_used(&self) -> impl Iterator<Item = String> {
        self.objects.keys().map(|key| key.namespace.to_string()).chain(self.namespaces.iter().cloned())
    }

    /// Gets by name the objects of kinds that could not be listed.
    pub async fn find_unlisted(
        &self,
        client: &Client,
        catalog: &Catalog,
        inventory: &mut Inventory,
    ) -> anyhow::Result<()> {
        for (key, place) in self.places.iter().filter(|(key, _)| catalog.has_resources(key.kind)) {
            if !inventory.shows(key.kind, &key.namespace) {
                let found = catalog.api(client, key.kind, Some(&key.namespace)).get_opt(&key.name).await;
                let found = found.map_err(|error| anyhow::anyhow!("{place}: {}", explain(error)))?;
                inventory.objects.extend(found.map(|object| (key.clone(), object)));
            }
        }
        Ok(())
    }

    pub async fn apply(
        &mut self,
        client: &Client,
        catalog: &Catalog,
        inventory: &Inventory,
    ) -> anyhow::Result<Scenario> {
        let progress = Progress::start("Checking the manifests");
        let verdicts = self.objects.iter().map(async |(key, manifest)| {
            let (live, brings_namespace) = (inventory.objects.get(key), self.namespaces.contains(&*key.namespace));
            let dry_run = DryRun { client, catalog, key, manifest, live, brings_namespace };
            let served = catalog.resource(key.kind).api_version;
            let verdict = if key.kind == SECRET {
                // A refusal could quote it.
                Verdict::Accepted(manifest.clone())
            } else if inventory.uninstalled.contains(&key.kind) {
                Verdict::Refused(format!("The CRD of {} is not installed", key.kind.kind))
            } else if !catalog.has_resources(key.kind) && catalog.get(key.kind).is_some_and(|it| it.crd().is_null()) {
                // Another project's, which is only read.
                Verdict::Accepted(dry_run.estimate()?)
            } else if manifest.types.as_ref().is_some_and(|types| types.api_version != served) {
                Verdict::Refused(format!("The apiVersion has to be {served}"))
            } else {
                dry_run.ask().await?
            };
            anyhow::Ok((key.clone(), verdict))
        });
        let mut verdicts = futures::stream::iter(verdicts).buffer_unordered(DRY_RUNS_AT_ONCE).enumerate();
        let (mut scenario, mut unchecked, mut refused) = (Scenario::default(), BTreeSet::new(), BTreeMap::new());
        while let Some((done, verdict)) = verdicts.next().await {
            progress.count(done + 1, self.objects.len());
            let (key, verdict) = verdict?;
            if let Verdict::Unchecked(_) = verdict {
                unchecked.insert(key.clone());
            }
            match verdict {
                Verdict::Accepted(object) | Verdict::Unchecked(object) => drop(scenario.applied.insert(key, object)),
                Verdict::Refused(reason) => drop(refused.insert(key, reason)),
            }
        }
        drop(verdicts);
        self.refused = refused;
        if !unchecked.is_empty() {
            let kinds: BTreeSet<_> = unchecked.iter().map(|key| key.kind.kind).collect();
            self.warnings.push(format!(
                "you may not write {}, so the API server did not validate {}",
                listed(kinds),
                counted(unchecked.len(), "manifest")
            ));
        }
        cluster_api::adopt(catalog, &inventory.objects, &mut scenario.applied);
        scenario.examined = scenario.applied.keys().filter(|key| catalog.has_resources(key.kind)).cloned().collect();
        Ok(scenario)
    }
}

/// What goes when the `chosen` objects and the `namespaces` are deleted, besides what the engine deletes itself.
pub fn doomed(
    catalog: &Catalog,
    live: &BTreeMap<Key, DynamicObject>,
    chosen: &BTreeSet<Key>,
    namespaces: &BTreeSet<String>,
) -> BTreeSet<Key> {
    let owners = chosen.iter().filter_map(|key| cluster_api::infrastructure(catalog, key, live.get(key)?));
    let infrastructure: BTreeSet<Key> = owners.collect();
    let goes = |&(key, object): &(&Key, &DynamicObject)| {
        chosen.contains(key)
            || namespaces.contains(&*key.namespace)
            || infrastructure.contains(key)
            || cluster_api::cluster(key, object).is_some_and(|cluster| chosen.contains(&cluster))
    };
    live.iter().filter(goes).map(|(key, _)| key.clone()).filter(|key| catalog.has_resources(key.kind)).collect()
}

/// In words of our own, since serde's would quote the value.
fn check_secret(secret: &DynamicObject) -> anyhow::Result<()> {
    for (field, form) in [("data", "base64"), ("stringData", "a string; put it in quotes")] {
        for (name, value) in secret.data[field].as_object().into_iter().flatten() {
            if Secret::deserialize(serde_json::json!({field: {name: value}})).is_err() {
                bail!("{field}.{name} of this Secret has to be {form}");
            }
        }
    }
    Secret::deserialize(&secret.data).map(drop).ok().context("this is not a valid Secret")
}
