//! Decides which trials to run, and runs them. `docs/reliability.md` has the method.

mod cloud;
mod cut;
mod example;
mod grounds;
mod judge;
mod proxy;
mod rig;
mod site;
mod story;
mod tally;
mod victim;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use futures::{StreamExt, TryStreamExt, stream};

use self::cloud::Make;
use self::cut::{Cut, Effect, Fault, Point, Stage, deal};
use self::grounds::Grounds;
use self::rig::Terms;
use self::story::{Outcome, Story, Trial, stranger_stories};
use self::tally::Tally;

const SIMULATED: Terms = Terms {
    lost_create_wait: Duration::from_secs(3),
    lateness: Duration::from_millis(600),
    // Several cuts in a row can bring an object to the longest backoff, which is 72 seconds.
    patience: Duration::from_secs(90),
    without_claims: false,
    adopts_by_name: false,
};
const REAL: Terms = Terms { lost_create_wait: Duration::from_secs(8), ..SIMULATED };
/// How many runs a cut gets to be reached in. Some calls are made only when things happen in a certain order.
const ROUNDS: usize = 3;
const RANDOM_RUNS: u64 = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Run a sample of the trials, chosen by the seed
    #[arg(long)]
    quick: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Only these simulated clouds [default: all]
    #[arg(long, value_delimiter = ',')]
    cloud: Vec<Make>,
    /// Only the trials whose title has this text, such as `land-late`, `stranger`, `random` or `real`
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Also cut the writes to the real OpenStack in this file, which has to be on loopback and otherwise idle
    #[arg(long, value_name = "CLOUDS_YAML")]
    openstack: Option<PathBuf>,
    /// How many cuts of one fault share a run of the example
    #[arg(long, value_name = "N", default_value = "40")]
    cuts_per_run: NonZeroUsize,
    /// How many trials run at once [default: 8 for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Keep claims from being stored, to see the judge fail
    #[arg(long)]
    without_claims: bool,
    /// Where to write the calls and logs of each trial that fails
    #[arg(long, value_name = "FOLDER", default_value = "target/chaos")]
    journals: PathBuf,
}

struct Run {
    args: Args,
    grounds: Arc<Grounds>,
    tally: Tally,
    dice: fastrand::Rng,
}

/// Returns whether the promises held.
pub async fn run(args: Args) -> Result<bool> {
    let real = args.openstack.as_ref().map(|path| {
        std::fs::read_to_string(path).map(Arc::from).with_context(|| format!("cannot read {}", path.display()))
    });
    let (real, grounds) = (real.transpose()?, Arc::new(Grounds::start().await?));
    let (tally, dice) = (Tally::new(&args.journals)?, fastrand::Rng::with_seed(args.seed));
    let mut run = Run { args, grounds, tally, dice };
    if let Some(clouds_yaml) = real.filter(|_| run.args.only.as_deref().is_none_or(|only| only == "real")) {
        run.real(clouds_yaml).await?;
    }
    if run.args.only.as_deref() != Some("real") {
        run.simulated().await?;
    }
    Ok(run.tally.conclude())
}

impl Run {
    async fn simulated(&mut self) -> Result<()> {
        let makes = if self.args.cloud.is_empty() { Make::value_variants().into() } else { self.args.cloud.clone() };
        // A sample runs on debug builds and busy machines, where a late call can be later than meant.
        let lost_create_wait = SIMULATED.lost_create_wait * if self.args.quick { 2 } else { 1 };
        let terms = Terms { without_claims: self.args.without_claims, lost_create_wait, ..SIMULATED };
        let uncut = |make| Trial {
            make,
            real: None,
            terms: SIMULATED,
            story: Story::Life,
            cuts: Vec::new(),
            is_control: false,
        };
        let mut trials = Vec::new();
        for (trial, outcome) in self.hold(makes.into_iter().map(uncut).collect(), self.jobs()).await? {
            self.tally.note_points(&trial, &outcome.points)?;
            let trial = Trial { terms, ..trial };
            trials.extend(self.stories(&trial, &outcome.points)?);
            for &fault in Fault::value_variants() {
                let fitting = outcome.points.iter().filter(|point| fault.fits(point));
                let mut hands = self.runs_for(&trial, fitting.map(|point| Cut::at(fault, point)).collect());
                // In a sample, each fault meets two of the four clouds.
                self.sample(
                    &mut hands,
                    (fault as usize + trial.make as usize + usize::from(self.args.seed % 2 == 1)) % 2,
                );
                trials.extend(hands);
            }
            if trial.make == Make::Openstack && !self.args.without_claims && self.args.only.is_none() {
                trials.splice(0..0, controls(&trial, &outcome.points));
            }
        }
        trials.retain(|trial| self.args.only.as_ref().is_none_or(|text| trial.to_string().contains(text)));
        for round in (0..if self.args.quick { 1 } else { ROUNDS }).rev() {
            let missed = unreached(self.hold(trials, self.jobs()).await?);
            if round == 0 {
                self.tally.unreached += missed.iter().map(|trial| trial.cuts.len()).sum::<usize>();
                break;
            }
            trials = missed.iter().flat_map(|trial| self.runs_for(trial, trial.cuts.clone())).collect();
        }
        Ok(())
    }

    /// One trial at a time, since they share the cloud.
    async fn real(&mut self, clouds_yaml: Arc<str>) -> Result<()> {
        let (make, real) = (Make::Openstack, Some(clouds_yaml));
        let uncut = Trial { make, real, terms: REAL, story: Story::Life, cuts: Vec::new(), is_control: false };
        let (_, outcome) = self.hold(vec![uncut.clone()], 1).await?.pop().context("the trial did not run")?;
        self.tally.note_points(&uncut, &outcome.points)?;
        ensure!(outcome.findings.is_empty() && outcome.failure.is_none(), "the example fails on this cloud uncut");
        let mut writes = outcome.points;
        writes.retain(|point| point.effect == Effect::CloudWrite);
        self.dice.shuffle(&mut writes);
        // Each write meets one of the faults after which its outcome is unknown.
        let faults = [Fault::KillAfter, Fault::LoseReply, Fault::LandLate, Fault::FailAfter];
        let shares = faults.into_iter().zip(writes.chunks(writes.len().div_ceil(faults.len()).max(1)));
        let cuts = shares.map(|(fault, points)| points.iter().map(|point| Cut::at(fault, point)).collect());
        let mut trials: Vec<_> = cuts.map(|cuts| Trial { cuts, ..uncut.clone() }).collect();
        self.sample(&mut trials, 1);
        let missed = unreached(self.hold(trials, 1).await?);
        self.tally.unreached += missed.iter().map(|trial| trial.cuts.len()).sum::<usize>();
        Ok(())
    }

    fn stories(&mut self, base: &Trial, points: &[Point]) -> Result<Vec<Trial>> {
        let mut strangers = stranger_stories(&self.grounds, base.make)?;
        let mut random: Vec<_> = (0..RANDOM_RUNS).map(|run| Story::Random(self.args.seed.wrapping_add(run))).collect();
        let mut hung: Vec<_> = Make::value_variants().iter().copied().map(Story::Beside).collect();
        self.sample(&mut strangers, 1);
        self.sample(&mut random, 1);
        self.sample(&mut hung, usize::from(base.make == Make::Openstack));
        let trials = [strangers, random, hung].concat().into_iter().map(|story| Trial { story, ..base.clone() });
        let namesakes = [Fault::LoseReply, Fault::LandLate, Fault::KillAfter].map(|fault| {
            let cuts = first_creates(points).map(|point| Cut::at(fault, point)).collect();
            Trial { story: Story::TwoNamespaces, cuts, ..base.clone() }
        });
        let mut namesakes = Vec::from(namesakes);
        self.sample(&mut namesakes, 1);
        // The first claims, which name no resource, land after those that do.
        let is_first_write =
            |it: &&Point| it.effect == Effect::ClusterWrite && it.stage == Stage::Create && it.nth == 1;
        let overtaken = points.iter().filter(is_first_write).map(|point| Cut::at(Fault::LandLate, point)).collect();
        Ok(trials.chain(namesakes).chain([Trial { cuts: overtaken, ..base.clone() }]).collect())
    }

    fn runs_for(&self, base: &Trial, cuts: Vec<Cut>) -> Vec<Trial> {
        let per_run = match cuts.first().map(|cut| cut.fault) {
            // The run is over after it.
            Some(Fault::DeleteMidway) => 1,
            // A later restore could make up for what an earlier one left undone.
            Some(Fault::Restore) => self.args.cuts_per_run.get().min(2),
            _ if self.args.quick => self.args.cuts_per_run.get().div_ceil(2),
            _ => self.args.cuts_per_run.get(),
        };
        deal(cuts, per_run).into_iter().map(|cuts| Trial { cuts, ..base.clone() }).collect()
    }

    fn sample<T>(&mut self, all: &mut Vec<T>, kept: usize) {
        if self.args.quick {
            self.dice.shuffle(all);
            all.truncate(kept);
        }
    }

    fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.args.jobs.map_or_else(|| 8 * cores(), NonZeroUsize::get)
    }

    async fn hold(&mut self, trials: Vec<Trial>, jobs: usize) -> Result<Vec<(Trial, Outcome)>> {
        self.tally.planned += trials.len();
        let start = |trial: Trial| {
            let grounds = self.grounds.clone();
            tokio::spawn(async move {
                let outcome = trial.run(&grounds).await;
                (trial, outcome)
            })
        };
        let ended = stream::iter(trials).map(start).buffer_unordered(jobs).map(|ended| {
            let (trial, outcome) = ended?;
            self.tally.enter(&trial, &outcome)?;
            anyhow::Ok((trial, outcome))
        });
        let mut ended: Vec<_> = ended.try_collect().await?;
        // The seed has to choose the same, whichever ended first.
        ended.sort_by_key(|(trial, _)| trial.make);
        Ok(ended)
    }
}

fn first_creates(points: &[Point]) -> impl Iterator<Item = &Point> {
    points.iter().filter(|it| it.stage == Stage::Create && it.effect == Effect::CloudWrite && it.nth == 1)
}

/// Two operators that break the promises. The judge has to catch them.
fn controls(base: &Trial, points: &[Point]) -> [Trial; 2] {
    let hasty = Terms { patience: Duration::from_secs(20), lateness: Duration::from_secs(8), ..base.terms };
    let late = first_creates(points).map(|point| Cut::at(Fault::LandLate, point)).collect();
    let story = Story::Strangers(vec!["FloatingIP/demo".into(), "Server/demo-1".into()]);
    [
        Trial { terms: Terms { without_claims: true, ..hasty }, cuts: late, is_control: true, ..base.clone() },
        Trial { terms: Terms { adopts_by_name: true, ..hasty }, story, is_control: true, ..base.clone() },
    ]
}

/// For each cloud and fault, a trial with all the cuts that their runs never came to.
fn unreached(ended: Vec<(Trial, Outcome)>) -> Vec<Trial> {
    let mut missed: Vec<Trial> = Vec::new();
    for (mut trial, outcome) in ended {
        let struck: HashSet<_> = outcome.struck.iter().collect();
        trial.cuts.retain(|cut| !struck.contains(cut));
        if trial.cuts.is_empty() || !matches!(trial.story, Story::Life) || trial.is_control {
            continue;
        }
        match missed.iter_mut().find(|other| other.to_string() == trial.to_string()) {
            Some(other) => other.cuts.append(&mut trial.cuts),
            None => missed.push(trial),
        }
    }
    missed
}
