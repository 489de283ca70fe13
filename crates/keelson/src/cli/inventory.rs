//! The cluster's objects, as far as the user may see them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{anyhow, bail};
use futures::stream::{BoxStream, SelectAll};
use futures::{StreamExt, TryStreamExt};
use k8s_openapi::api::core::v1::Secret;
use keelson_engine::{Key, KindId, SECRET};
use kube::api::DynamicObject;
use kube::core::PartialObjectMeta;
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{self, Event, watcher};
use kube::{Api, Client, ResourceExt};

use super::terminal::{Progress, listed};
use super::{Catalog, explain};

const KINDS_AT_ONCE: usize = 16;

/// Where to look.
pub struct Reach {
    /// In every namespace, for each kind of which that is allowed.
    pub everywhere: bool,
    /// Otherwise in these.
    pub namespaces: BTreeSet<String>,
    /// At the metadata of Secrets too.
    pub secrets: bool,
}

/// A kind in one namespace, or in all.
type Source = (KindId, Option<String>);
type Changes = BoxStream<'static, (Source, watcher::Result<Event<DynamicObject>>)>;

#[derive(Default)]
pub struct Inventory {
    pub objects: BTreeMap<Key, DynamicObject>,
    pub uninstalled: BTreeSet<KindId>,
    listed: BTreeSet<Source>,
    forbidden: BTreeSet<Source>,
    changes: SelectAll<Changes>,
    /// What a source has listed so far, when its watch had to start over.
    relisted: HashMap<Source, Vec<DynamicObject>>,
}

enum Listing {
    Objects(Vec<DynamicObject>, Changes),
    Forbidden,
    Uninstalled,
}

impl Inventory {
    pub async fn take(client: &Client, catalog: &Catalog, reach: &Reach) -> anyhow::Result<Self> {
        let progress = Progress::start("Reading the cluster");
        let kinds: Vec<KindId> = catalog.ids().iter().copied().chain(reach.secrets.then_some(SECRET)).collect();
        let listings = kinds.iter().map(|&kind| list_kind(client, catalog, kind, reach));
        let mut listings = futures::stream::iter(listings).buffer_unordered(KINDS_AT_ONCE).enumerate();
        let mut inventory = Self::default();
        while let Some((done, listing)) = listings.next().await {
            progress.count(done + 1, kinds.len());
            for (source, listing) in listing? {
                match listing {
                    Listing::Objects(objects, changes) => {
                        inventory.replace(&source, objects);
                        inventory.listed.insert(source);
                        inventory.changes.push(changes);
                    }
                    Listing::Forbidden => drop(inventory.forbidden.insert(source)),
                    Listing::Uninstalled => drop(inventory.uninstalled.insert(source.0)),
                }
            }
        }
        if inventory.listed.iter().all(|(kind, _)| *kind == SECRET) && !inventory.hidden_kinds().is_empty() {
            bail!("you may not list any of Keelson's kinds in {}", listed(&reach.namespaces));
        }
        Ok(inventory)
    }

    /// Whether an object that is not here does not exist.
    pub fn shows(&self, kind: KindId, namespace: &str) -> bool {
        self.uninstalled.contains(&kind)
            || [None, Some(namespace.to_owned())].into_iter().any(|place| self.listed.contains(&(kind, place)))
    }

    /// The kinds that could not be listed in a namespace that was asked for.
    pub fn hidden_kinds(&self) -> BTreeSet<KindId> {
        let hidden = self.forbidden.iter().filter(|(kind, namespace)| namespace.is_some() && *kind != SECRET);
        hidden.map(|(kind, _)| *kind).collect()
    }

    /// Whether some kind could be listed only in the namespaces that were named, and not everywhere.
    pub fn is_narrowed(&self) -> bool {
        let narrowed = |kind| self.forbidden.contains(&(kind, None));
        self.listed.iter().any(|(kind, _)| *kind != SECRET && narrowed(*kind))
    }

    /// What the user should know of the limits of this view.
    pub fn warnings(&self, reach: &Reach, wants_everywhere: bool) -> Vec<String> {
        let hidden = self.hidden_kinds();
        let hidden = (!hidden.is_empty()).then(|| {
            format!("you may not list {}, so such objects are left out", listed(hidden.iter().map(|kind| kind.kind)))
        });
        let narrowed = (wants_everywhere && self.is_narrowed()).then(|| {
            format!("you may not list every namespace, so objects outside {} are left out", listed(&reach.namespaces))
        });
        hidden.into_iter().chain(narrowed).collect()
    }

    /// Waits for one change, and takes it in. It may be cancelled without losing any.
    pub async fn follow(&mut self) -> anyhow::Result<()> {
        let Some((source, change)) = self.changes.next().await else { bail!("there is nothing to watch") };
        match change {
            Ok(Event::Apply(object)) => self.insert(source.0, object),
            Ok(Event::Delete(object)) => drop(self.objects.remove(&key_of(source.0, &object))),
            Ok(Event::Init) => drop(self.relisted.remove(&source)),
            Ok(Event::InitApply(object)) => self.relisted.entry(source).or_default().push(object),
            Ok(Event::InitDone) => {
                let objects = self.relisted.remove(&source).unwrap_or_default();
                self.replace(&source, objects);
            }
            Err(
                watcher::Error::WatchError(status)
                | watcher::Error::WatchStartFailed(kube::Error::Api(status))
                | watcher::Error::WatchFailed(kube::Error::Api(status)),
            ) if matches!(status.code, 401 | 403) && source.0 != SECRET => bail!("{}", status.message),
            // The watch tries again.
            Err(_) => {}
        }
        Ok(())
    }

    fn replace(&mut self, (kind, namespace): &Source, objects: Vec<DynamicObject>) {
        self.objects.retain(|key, _| key.kind != *kind || namespace.as_ref().is_some_and(|it| **it != *key.namespace));
        for object in objects {
            self.insert(*kind, object);
        }
    }

    fn insert(&mut self, kind: KindId, object: DynamicObject) {
        self.objects.insert(key_of(kind, &object), object);
    }
}

fn key_of(kind: KindId, object: &DynamicObject) -> Key {
    Key::new(kind, &object.namespace().unwrap_or_default(), &object.name_any())
}

async fn list_kind(
    client: &Client,
    catalog: &Catalog,
    kind: KindId,
    reach: &Reach,
) -> anyhow::Result<Vec<(Source, Listing)>> {
    let mut listings = Vec::new();
    let places = reach.everywhere.then_some(None).into_iter().chain(reach.namespaces.iter().cloned().map(Some));
    for place in places {
        let source = (kind, place);
        let listing = list(changes(client, catalog, source.clone())).await?;
        let is_complete = source.1.is_none() && !matches!(listing, Listing::Forbidden);
        listings.push((source, listing));
        if is_complete {
            break;
        }
    }
    Ok(listings)
}

/// Reads a watch as far as the end of its first list.
async fn list(mut changes: Changes) -> anyhow::Result<Listing> {
    let mut objects = Vec::new();
    while let Some((_, change)) = changes.next().await {
        match change {
            Ok(Event::InitApply(object)) => objects.push(object),
            Ok(Event::InitDone) => break,
            Ok(_) => {}
            Err(watcher::Error::InitialListFailed(error)) => {
                return match &error {
                    kube::Error::Api(status) if status.code == 403 => Ok(Listing::Forbidden),
                    kube::Error::Api(status) if status.code == 404 => Ok(Listing::Uninstalled),
                    _ => Err(anyhow!(explain(error))),
                };
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(Listing::Objects(objects, changes))
}

fn changes(client: &Client, catalog: &Catalog, source: Source) -> Changes {
    let (config, namespace) = (watcher::Config::default(), source.1.as_deref());
    let events = if source.0 == SECRET {
        let api: Api<PartialObjectMeta<Secret>> =
            namespace.map_or_else(|| Api::all(client.clone()), |it| Api::namespaced(client.clone(), it));
        let plain = |secret: PartialObjectMeta<Secret>| DynamicObject {
            types: None,
            metadata: secret.metadata,
            data: serde_json::Value::Null,
        };
        watcher(api, config).map_ok(move |event| keelson_engine::map_event(event, plain)).boxed()
    } else {
        watcher(catalog.api(client, source.0, namespace), config).boxed()
    };
    events.default_backoff().map(move |event| (source.clone(), event)).boxed()
}
