//! One trial's operator behind its proxy, and the waits that end in a verdict.

use std::fmt::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout_at};
use tokio_util::task::AbortOnDropHandle;

use super::cloud::Make;
use super::cut::{Effect, Fault, Stage};
use super::grounds::Grounds;
use super::judge::{Finding, Harm, judge};
use super::proxy::{self, Proxy, Upset};
use super::site::{Site, has_answered};
use super::victim::Victim;
use crate::cluster::name_of;

const LOOK_EVERY: Duration = Duration::from_millis(300);
/// How long the operator has to be silent to count as at rest.
const SILENCE: Duration = Duration::from_millis(600);
/// A status may follow another object's for a moment, so one silence in this many has to hold.
const SILENCES_TRIED: usize = 5;

#[derive(Clone, Copy)]
pub struct Terms {
    /// The operator's `--lost-create-wait`.
    pub lost_create_wait: Duration,
    /// How long after its connection a late call lands.
    pub lateness: Duration,
    /// How long nothing may change before the verdict is passed.
    pub patience: Duration,
    pub without_claims: bool,
    pub adopts_by_name: bool,
}

pub struct Rig {
    pub proxy: Arc<Proxy>,
    pub findings: Vec<Finding>,
    patience: Duration,
    upsets: mpsc::UnboundedReceiver<Upset>,
    began: Instant,
    _serving: AbortOnDropHandle<()>,
}

impl Rig {
    pub async fn start(grounds: &Grounds, terms: Terms, sites: &[(Make, &Site)]) -> Result<Self> {
        let mut flags = vec![
            format!("--lost-create-wait={}ms", terms.lost_create_wait.as_millis()),
            format!("--adopt-by-name={}", terms.adopts_by_name),
            format!("--cloud={}", sites.iter().map(|(make, _)| make.flag()).collect::<Vec<_>>().join(",")),
            "--oxide-poll-period=2s".into(),
        ];
        flags.extend(sites.iter().map(|(_, site)| format!("--namespace={}", site.namespace.name)));
        let ((listener, address), (sender, upsets)) = (proxy::listen().await?, mpsc::unbounded_channel());
        let proxy = Arc::new(Proxy {
            upstream: grounds.upstream.clone(),
            victim: Victim::behind(address, &grounds.kubeconfig, &flags)?,
            upsets: sender,
            lateness: terms.lateness,
            strips_claims: terms.without_claims,
            ledger: Mutex::default(),
        });
        let (serving, patience) = (proxy.clone().serve(listener), terms.patience);
        let rig = Self { proxy, findings: Vec::new(), patience, upsets, began: Instant::now(), _serving: serving };
        rig.restart().await?;
        Ok(rig)
    }

    /// Returns once the new process has read the cluster.
    pub async fn restart(&self) -> Result<()> {
        self.proxy.victim.restart()?;
        let began = Instant::now();
        while !self.proxy.victim.is_synced() {
            self.proxy.victim.check()?;
            ensure!(began.elapsed() < Duration::from_mins(3), "the operator never read the cluster");
            sleep(LOOK_EVERY / 6).await;
        }
        Ok(())
    }

    /// Lets time pass, and does to the site what the cuts in that time call for.
    pub async fn idle(&mut self, site: &mut Site, time: Duration) -> Result<()> {
        let until = tokio::time::Instant::now() + time;
        while let Ok(Some((fault, _holding_the_call))) = timeout_at(until, self.upsets.recv()).await {
            if fault == Fault::Restore {
                self.restore(site).await?;
            } else {
                self.begin(site, Stage::Delete).await?;
            }
        }
        Ok(())
    }

    pub async fn restore(&self, site: &Site) -> Result<()> {
        self.proxy.victim.kill();
        // What the dead process had sent reaches the old objects first.
        sleep(LOOK_EVERY).await;
        while self.proxy.ledger().late > 0 {
            sleep(LOOK_EVERY).await;
        }
        site.restore().await?;
        self.proxy.victim.restart()
    }

    pub async fn begin(&self, site: &mut Site, stage: Stage) -> Result<()> {
        self.proxy.ledger().stage = stage;
        site.begin(stage).await
    }

    pub async fn go_through(&mut self, site: &mut Site, stage: Stage) -> Result<bool> {
        self.begin(site, stage).await?;
        self.settle(site).await
    }

    /// Waits until the objects and the cloud are as they should be. Otherwise notes why not, and returns false.
    pub async fn settle(&mut self, site: &mut Site) -> Result<bool> {
        let mut watch = Watch::new(self.patience);
        let mut laggard: Option<String> = None;
        loop {
            self.idle(site, LOOK_EVERY).await?;
            // One read shows that the wait goes on, where a whole look costs a list of every kind.
            if let Some(object) = laggard.as_ref().filter(|_| !watch.is_due())
                && site.namespace.get(object).await?.is_some_and(|live| site.complaint(&live).is_some())
            {
                continue;
            }
            let (was_calm, unsettled) = (self.is_calm(), site.unsettled().await?);
            laggard = unsettled.keys().next_back().cloned();
            let mut findings: Vec<_> =
                unsettled.iter().map(|(it, said)| (Harm::Stuck, format!("{it} {said}"))).collect();
            let out_of_patience = watch.has_had_enough(format!("{findings:?} {}", self.proxy.ledger().struck.len()));
            if findings.is_empty() || out_of_patience {
                let now = site.cloud.state().await?;
                let judged = judge(&site.example, site.stage, site.copies, &site.before, &now);
                // What a stuck object lacks has been counted with the object.
                findings.extend(judged.into_iter().filter(|(harm, _)| unsettled.is_empty() || *harm != Harm::Stuck));
            }
            if (findings.is_empty() && was_calm && self.is_calm()) || out_of_patience {
                self.proxy.victim.check()?;
                return Ok(self.note(site.stage, findings));
            }
        }
    }

    fn is_calm(&self) -> bool {
        self.proxy.ledger().late == 0 && self.upsets.is_empty() && self.proxy.victim.is_running()
    }

    fn note(&mut self, stage: Stage, findings: Vec<Finding>) -> bool {
        let passed = findings.is_empty();
        self.findings.extend(findings.into_iter().map(|(harm, what)| (harm, format!("{stage:?}: {what}"))));
        passed
    }

    /// Waits until the operator has had its say on each object, or with `gone` until none is left.
    pub async fn hear(&mut self, site: &Site, objects: &[String], gone: bool) -> Result<()> {
        let mut watch = Watch::new(self.patience);
        loop {
            sleep(LOOK_EVERY).await;
            let mut silent = site.objects().await?;
            silent.retain(|live| objects.contains(&name_of(live)) && (gone || !has_answered(live)));
            let findings: Vec<_> =
                silent.iter().map(|it| (Harm::Stuck, format!("{} {}", name_of(it), it["status"]))).collect();
            if findings.is_empty() || watch.has_had_enough(format!("{findings:?}")) {
                self.note(site.stage, findings);
                // Time for whatever it would do next.
                sleep(SILENCE).await;
                return self.proxy.victim.check();
            }
        }
    }

    /// Notes any difference between the cloud and `site.before`.
    pub async fn expect_cloud_as_found(&mut self, site: &Site) -> Result<()> {
        let mut watch = Watch::new(self.patience);
        loop {
            let findings = judge(&site.example, Stage::Delete, 0, &site.before, &site.cloud.state().await?);
            if findings.is_empty() || watch.has_had_enough(String::new()) {
                self.note(Stage::Delete, findings);
                return Ok(());
            }
            sleep(LOOK_EVERY).await;
        }
    }

    /// After convergence nothing may be written to the cloud, and writes to objects have to cease.
    pub async fn expect_rest(&mut self, restarting: bool) -> Result<()> {
        let count = |effect| self.proxy.ledger().count(effect);
        let (cloud_writes, mut was_silent) = (count(Effect::CloudWrite), false);
        for _ in 0..SILENCES_TRIED {
            let object_writes = count(Effect::ClusterWrite);
            if restarting {
                self.restart().await?;
            }
            sleep(SILENCE).await;
            was_silent = count(Effect::ClusterWrite) == object_writes && self.is_calm();
            if was_silent {
                break;
            }
        }
        let to_cloud = std::iter::repeat_n("a write to the cloud", count(Effect::CloudWrite) - cloud_writes);
        let writes = to_cloud.chain((!was_silent).then_some("writes to objects that do not cease"));
        self.note(Stage::Update, writes.map(|what| (Harm::WriteAtRest, what.into())).collect());
        Ok(())
    }

    /// Every call, and the operator's logs.
    pub fn journal(&self) -> String {
        let mut journal = String::new();
        for (at, point, fault) in &self.proxy.ledger().calls {
            let mark = fault.map(|fault| format!("  <- {fault}")).unwrap_or_default();
            let _ = writeln!(journal, "{:7.3} {point}{mark}", at.duration_since(self.began).as_secs_f64());
        }
        journal + &self.proxy.victim.log()
    }
}

impl Drop for Rig {
    /// Its open connections keep the proxy alive, and the proxy it.
    fn drop(&mut self) {
        self.proxy.ledger().armed.clear();
        self.proxy.victim.kill();
    }
}

/// Patience that progress renews, a few times.
struct Watch {
    patience: Duration,
    began: Instant,
    changed: Instant,
    looked: Instant,
    sight: String,
}

impl Watch {
    fn new(patience: Duration) -> Self {
        let now = Instant::now();
        Self { patience, began: now, changed: now, looked: now, sight: String::new() }
    }

    fn is_due(&self) -> bool {
        self.looked.elapsed() > self.patience / 5
    }

    fn has_had_enough(&mut self, sight: String) -> bool {
        self.looked = Instant::now();
        if sight != self.sight {
            (self.sight, self.changed) = (sight, self.looked);
        }
        self.changed.elapsed() > self.patience || self.began.elapsed() > self.patience * 4
    }
}
