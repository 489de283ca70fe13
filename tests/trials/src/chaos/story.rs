//! What happens in a trial.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use keelson_sim::control::{self, Action};

use super::cloud::{Cloud, Make};
use super::cut::{Cut, Fault, Point, Stage};
use super::grounds::Grounds;
use super::judge::Finding;
use super::rig::{Rig, Terms};
use super::site::{Site, is_terminating};
use crate::cluster::{kind_of, name_of};

const RANDOM_STEPS: usize = 40;

#[derive(Clone)]
pub enum Story {
    /// Create, update and delete.
    Life,
    /// These objects are new, and find what their namesakes left in the cloud.
    Strangers(Vec<String>),
    /// The example runs in two namespaces, on one cloud.
    TwoNamespaces,
    /// The same operator has objects on this other cloud, which never answers.
    Beside(Make),
    Random(u64),
}

#[derive(Clone)]
pub struct Trial {
    pub make: Make,
    /// The `clouds.yaml` of a real cloud, to use in place of the simulator.
    pub real: Option<Arc<str>>,
    pub terms: Terms,
    pub story: Story,
    pub cuts: Vec<Cut>,
    /// It is meant to fail, and so to show that the judge can.
    pub is_control: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub struck: Vec<Cut>,
    /// Every call, less the polls that repeat another.
    pub points: Vec<Point>,
    pub journal: String,
    /// Why the trial could not be judged.
    pub failure: Option<anyhow::Error>,
}

impl Trial {
    pub async fn run(&self, grounds: &Grounds) -> Outcome {
        self.stage(grounds).await.unwrap_or_else(|error| Outcome { failure: Some(error), ..Outcome::default() })
    }

    async fn stage(&self, grounds: &Grounds) -> Result<Outcome> {
        let cloud = match &self.real {
            Some(clouds_yaml) => Cloud::real(clouds_yaml).await?,
            None => Cloud::simulated(self.make).await?,
        };
        let mut site = grounds.site(self.make, Arc::new(cloud)).await?;
        let mut other = match self.story {
            Story::TwoNamespaces => Some((self.make, grounds.site(self.make, site.cloud.clone()).await?)),
            Story::Beside(make) => Some((make, grounds.site(make, Arc::new(Cloud::simulated(make).await?)).await?)),
            _ => None,
        };
        let sites: Vec<_> = other.iter().map(|(make, site)| (*make, site)).chain([(self.make, &site)]).collect();
        let mut rig = Rig::start(grounds, self.terms, &sites).await?;
        rig.proxy.ledger().armed.clone_from(&self.cuts);

        let other = other.as_mut().map(|(_, site)| site).context("the story has no second site");
        let told = match &self.story {
            Story::Life => life(&mut rig, &mut site, self.cuts.iter().all(|cut| cut.fault.kills())).await,
            Story::Strangers(objects) => strangers(&mut rig, &mut site, objects).await,
            Story::TwoNamespaces => two_namespaces(&mut rig, &mut site, other?).await,
            Story::Beside(_) => beside_a_hung_cloud(&mut rig, &mut site, other?).await,
            Story::Random(seed) => random(&mut rig, &mut site, fastrand::Rng::with_seed(*seed)).await,
        };
        let journal = if told.is_ok() && rig.findings.is_empty() { String::new() } else { rig.journal() };
        let (findings, ledger) = (std::mem::take(&mut rig.findings), rig.proxy.ledger());
        let points = ledger.calls.iter().map(|(_, point, _)| point.clone()).filter(|it| !ledger.polls.contains(it));
        let points = points.collect();
        Ok(Outcome { findings, struck: ledger.struck.clone(), points, journal, failure: told.err() })
    }
}

async fn life(rig: &mut Rig, site: &mut Site, restart_at_rest: bool) -> Result<()> {
    let created = rig.go_through(site, Stage::Create).await?;
    if site.stage == Stage::Delete {
        return Ok(());
    }
    if created && rig.go_through(site, Stage::Update).await? {
        rig.expect_rest(restart_at_rest).await?;
    }
    rig.go_through(site, Stage::Delete).await.map(drop)
}

async fn strangers(rig: &mut Rig, site: &mut Site, objects: &[String]) -> Result<()> {
    if !rig.go_through(site, Stage::Create).await? {
        return Ok(());
    }
    rig.expect_rest(false).await?;
    rig.proxy.victim.kill();
    site.abandon(objects).await?;
    rig.restart().await?;
    trespass(rig, site, objects).await
}

/// Creates, edits and deletes objects whose names are taken in the cloud, which has to end as it was.
async fn trespass(rig: &mut Rig, site: &mut Site, objects: &[String]) -> Result<()> {
    for stage in [Stage::Create, Stage::Update] {
        for manifest in site.example.manifests_at(stage).into_iter().filter(|it| objects.contains(&name_of(it))) {
            site.apply(manifest).await?;
        }
        rig.hear(site, objects, false).await?;
    }
    for object in objects {
        site.delete(object).await?;
    }
    rig.hear(site, objects, true).await?;
    rig.expect_cloud_as_found(site).await
}

async fn two_namespaces(rig: &mut Rig, first: &mut Site, second: &mut Site) -> Result<()> {
    if let Some(patches) = &first.example.second_copy {
        let manifests = first.example.patched(patches);
        let apply_second = async {
            for manifest in manifests {
                second.apply(manifest).await?;
            }
            Ok(())
        };
        tokio::try_join!(first.begin(Stage::Create), apply_second)?;
        (first.copies, second.copies) = (2, 2);
        rig.settle(first).await?;
        rig.settle(second).await?;
        // Whichever resources are the second's, they have to be a whole example once the first has gone.
        first.begin(Stage::Delete).await?;
        second.copies = 1;
        rig.settle(second).await?;
        rig.expect_rest(true).await?;
        rig.go_through(second, Stage::Delete).await?;
    } else if rig.go_through(first, Stage::Create).await? {
        rig.expect_rest(false).await?;
        second.before = first.cloud.state().await?;
        let objects = reconciled(second);
        for secret in second.example.manifests.clone().into_iter().filter(|it| it["kind"] == "Secret") {
            second.apply(secret).await?;
        }
        trespass(rig, second, &objects).await?;
    }
    rig.go_through(first, Stage::Delete).await.map(drop)
}

fn reconciled(site: &Site) -> Vec<String> {
    site.example.manifests.iter().map(name_of).filter(|object| kind_of(object) != "Secret").collect()
}

async fn beside_a_hung_cloud(rig: &mut Rig, site: &mut Site, hung: &mut Site) -> Result<()> {
    let control = hung.cloud.control()?.clone();
    control.inject(control::Fault::new(Action::HangBefore)).map_err(anyhow::Error::msg)?;
    hung.begin(Stage::Create).await?;
    let reached = tokio::time::timeout(Duration::from_mins(2), control.until_hung()).await;
    reached.context("the operator never called the cloud that hangs")?;
    for stage in [Stage::Create, Stage::Update, Stage::Delete] {
        rig.go_through(site, stage).await?;
    }
    control.clear_faults();
    rig.settle(hung).await?;
    rig.go_through(hung, Stage::Delete).await.map(drop)
}

async fn random(rig: &mut Rig, site: &mut Site, mut dice: fastrand::Rng) -> Result<()> {
    let (mut manifests, edited) = (site.example.manifests.clone(), site.example.manifests_at(Stage::Update));
    dice.shuffle(&mut manifests);
    for manifest in &manifests {
        site.apply(manifest.clone()).await?;
    }
    for _ in 0..RANDOM_STEPS {
        let manifest = dice.choice(&mut manifests).context("the example is empty")?;
        match dice.u8(0..20) {
            0..6 => site.apply(manifest.clone()).await?,
            6..10 => {
                edited.iter().find(|it| name_of(it) == name_of(manifest)).inspect(|it| manifest.clone_from(it));
                site.apply(manifest.clone()).await?;
            }
            10..12 => site.delete(&name_of(manifest)).await?,
            12 => rig.restore(site).await?,
            _ => {
                let fault = dice.choice(Fault::ON_THE_WIRE).context("there are no faults")?;
                rig.proxy.ledger().armed.push(Cut { fault, point: None });
            }
        }
        rig.idle(site, Duration::from_millis(dice.u64(0..200))).await?;
    }
    // An object that is held in deletion by its users cannot be applied again. Deleting everything frees it.
    if !site.objects().await?.iter().any(is_terminating) {
        site.apply_again().await?;
        if rig.go_through(site, Stage::Update).await? {
            rig.expect_rest(false).await?;
        }
    }
    rig.go_through(site, Stage::Delete).await.map(drop)
}

/// Each object that can have a resource alone, and then all together.
pub fn stranger_stories(grounds: &Grounds, make: Make) -> Result<Vec<Story>> {
    let manifests = grounds.example(make)?.manifests.iter().filter(|it| it["kind"] != "Secret");
    // An OxideCluster outlives its machines, so it cannot be deleted alone.
    let alone = manifests.clone().filter(|it| it["spec"]["import"].is_null() && it["kind"] != "OxideCluster");
    let sets = alone.map(|manifest| vec![name_of(manifest)]).chain([manifests.map(name_of).collect()]);
    Ok(sets.map(Story::Strangers).collect())
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}: ", if self.real.is_some() { "real " } else { "" }, self.make)?;
        match (&self.story, self.cuts.first()) {
            (Story::Life, None) => write!(f, "no cut"),
            (Story::Life, Some(cut)) => write!(f, "{}", cut.fault),
            (Story::Strangers(objects), _) if objects.len() > 1 => write!(f, "strangers for every object"),
            (Story::Strangers(objects), _) => write!(f, "a stranger for {}", objects.concat()),
            (Story::TwoNamespaces, _) => write!(f, "two namespaces"),
            (Story::Beside(make), _) => write!(f, "beside a hung {make:?}"),
            (Story::Random(seed), _) => write!(f, "random, --seed {seed}"),
        }
    }
}
