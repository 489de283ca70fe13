//! Counts the verdicts, and says how the run went.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::cut::{Effect, Point};
use super::judge::Harm;
use super::story::{Outcome, Story, Trial};

const PROGRESS_EVERY: Duration = Duration::from_secs(30);
const FINDINGS_SHOWN: usize = 4;

pub struct Tally {
    pub planned: usize,
    pub unreached: usize,
    ended: usize,
    /// Trials and cuts, by cloud and kind of trial.
    rows: BTreeMap<(String, &'static str), (usize, usize)>,
    harms: Vec<Harm>,
    /// Trials that could not be judged, and controls that the judge let pass.
    broken: usize,
    journals: PathBuf,
    began: Instant,
    reported: Instant,
}

fn cloud_of(trial: &Trial) -> String {
    trial.to_string().split(':').next().unwrap_or_default().to_lowercase()
}

fn count(harms: &[Harm], harm: Harm) -> usize {
    harms.iter().filter(|it| **it == harm).count()
}

fn summary(cuts: usize, harms: &[Harm]) -> String {
    let [twins, leaks, touched, stuck] =
        [Harm::Twin, Harm::Leak, Harm::StrangerTouched, Harm::Stuck].map(|harm| count(harms, harm));
    format!("{cuts} cuts, {twins} twins, {leaks} leaks, {touched} strangers touched, {stuck} stuck")
}

impl Tally {
    pub fn new(journals: &Path) -> Result<Self> {
        fs::create_dir_all(journals).with_context(|| format!("cannot create {}", journals.display()))?;
        let ((rows, harms), began, journals) = (Default::default(), Instant::now(), journals.into());
        Ok(Self { planned: 0, unreached: 0, ended: 0, rows, harms, broken: 0, journals, began, reported: began })
    }

    pub fn note_points(&self, trial: &Trial, points: &[Point]) -> Result<()> {
        let [reads, writes, cluster] = [Effect::CloudRead, Effect::CloudWrite, Effect::ClusterWrite]
            .map(|effect| points.iter().filter(|point| point.effect == effect).count());
        let (cloud, seconds) = (cloud_of(trial), self.began.elapsed().as_secs());
        println!(
            "[{seconds:4}s] {cloud}, uncut: {reads} cloud reads, {writes} cloud writes, {cluster} Kubernetes writes"
        );
        let lines: Vec<_> = points.iter().map(|point| format!("{point}\n")).collect();
        Ok(fs::write(self.journals.join(format!("{}.txt", cloud.replace(' ', "-"))), lines.concat())?)
    }

    pub fn enter(&mut self, trial: &Trial, outcome: &Outcome) -> Result<()> {
        self.ended += 1;
        let harms: Vec<_> = outcome.findings.iter().map(|(harm, _)| *harm).collect();
        let mut passed = outcome.failure.is_none();
        if trial.is_control {
            let (what, expected): (_, &[_]) = if trial.terms.without_claims {
                ("without claims", &[Harm::Twin, Harm::Leak])
            } else {
                ("with --adopt-by-name", &[Harm::StrangerTouched])
            };
            println!("control, {what}, which has to fail: {}", summary(outcome.struck.len(), &harms));
            passed &= expected.iter().all(|harm| harms.contains(harm));
        } else {
            let kind = match trial.story {
                Story::Life => "every call",
                Story::Strangers(_) => "strangers",
                Story::TwoNamespaces => "two namespaces",
                Story::Beside(_) => "a hung cloud",
                Story::Random(_) => "random",
            };
            let row = self.rows.entry((cloud_of(trial), kind)).or_default();
            *row = (row.0 + 1, row.1 + outcome.struck.len());
            self.harms.extend(&harms);
        }
        self.broken += usize::from(!passed);
        if !passed || (!trial.is_control && !harms.is_empty()) {
            self.report_failure(trial, outcome)?;
        }
        if self.reported.elapsed() > PROGRESS_EVERY {
            self.reported = Instant::now();
            println!("[{:4}s] {} of {} trials", self.began.elapsed().as_secs(), self.ended, self.planned);
        }
        Ok(())
    }

    fn report_failure(&self, trial: &Trial, outcome: &Outcome) -> Result<()> {
        let findings = outcome.findings.iter().map(|(harm, what)| format!("  {harm:?} in {what}\n"));
        let lines: Vec<_> = outcome.failure.iter().map(|error| format!("  {error:#}\n")).chain(findings).collect();
        let path = self.journals.join(format!("trial-{}.log", self.ended));
        fs::write(&path, format!("{trial}\n{}\n{}", lines.concat(), outcome.journal))?;
        print!("FAILED {trial} ({})\n{}", path.display(), lines[..lines.len().min(FINDINGS_SHOWN)].concat());
        Ok(())
    }

    /// Returns whether all is well.
    pub fn conclude(&self) -> bool {
        println!("\n{:16}{:16}{:>8}{:>8}", "cloud", "story", "trials", "cuts");
        for ((cloud, kind), (trials, cuts)) in &self.rows {
            println!("{cloud:16}{kind:16}{trials:8}{cuts:8}");
        }
        println!(
            "\n{} trials in {} s, of which {} broke down",
            self.ended,
            self.began.elapsed().as_secs(),
            self.broken
        );
        println!("{} further cuts were planned at calls that their runs did not make", self.unreached);
        println!("{} writes after convergence", count(&self.harms, Harm::WriteAtRest));
        println!("{}", summary(self.rows.values().map(|(_, cuts)| cuts).sum(), &self.harms));
        self.harms.is_empty() && self.broken == 0
    }
}
