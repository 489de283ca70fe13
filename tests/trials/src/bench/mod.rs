//! The measurements, each against its target. `docs/performance.md` has the method.

mod direct;
mod observer;
mod report;
mod rig;
mod workloads;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ValueEnum;
use keelson_sim::control::{Action, Fault};
use serde_json::{Value, json};
use tokio::time::sleep;

use self::direct::Direct;
use self::report::Report;
use self::rig::{Rig, Work};
use crate::cluster::secret;

/// Longer than any pause between the writes of an operator that is still at work.
const SILENCE: Duration = Duration::from_secs(3);
const RESYNC: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    /// A command that runs another ORC-compatible operator against $KUBECONFIG [default: keelson run]
    #[arg(long, env = "BENCH_OPERATOR", value_name = "COMMAND")]
    operator: Option<String>,
    /// Only these parts [default: all]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    #[arg(long, value_name = "FILE", default_value = "target/bench.json")]
    json: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    ZeroToVm,
    Servers,
    Polling,
    Mixed,
    Memory,
}

struct Bench<'a> {
    operator: Option<&'a str>,
    report: Report,
}

pub async fn run(args: &Args) -> Result<()> {
    let operator = args.operator.as_deref().filter(|command| !command.trim().is_empty());
    let mut bench = Bench { operator, report: Report::default() };
    for part in Part::value_variants().iter().filter(|part| args.only.is_empty() || args.only.contains(part)) {
        match part {
            Part::ZeroToVm => bench.zero_to_vm().await?,
            Part::Servers => bench.servers().await?,
            Part::Polling => bench.polling().await?,
            Part::Mixed => bench.mixed().await?,
            Part::Memory => bench.memory().await?,
        }
    }
    bench.report.publish(operator.unwrap_or("keelson run"), &args.json)
}

#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
fn real(count: usize) -> f64 {
    count as f64
}

fn median(mut values: [f64; 3]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[1]
}

/// The seconds that direct calls take to build zero-to-VM on a fresh cloud, and to tear it down.
async fn cloud_floor(image_url: &str, from_volume: bool, looks_first: bool) -> Result<[f64; 2]> {
    let cloud = rig::cloud().await?;
    let began = Instant::now();
    let mut direct = Direct::log_in(&cloud).await?;
    direct.looks_first = looks_first;
    let estate = direct.build(image_url, from_volume).await?;
    let built = began.elapsed();
    direct.tear_down(&estate).await?;
    Ok([built, began.elapsed().saturating_sub(built)].map(|time| time.as_secs_f64()))
}

/// A large workload, brought to rest.
struct Crowd {
    rig: Rig,
    work: Work,
    seconds: f64,
    /// In MiB, before and after.
    memory: [f64; 2],
    costs: String,
}

impl Bench<'_> {
    async fn zero_to_vm(&mut self) -> Result<()> {
        let rig = Rig::start(self.operator).await?;
        let (image, mut runs) = (&rig.image.url, [[0.0; 5]; 3]);
        for run in &mut runs {
            let work = rig.work(workloads::zero_to_vm(image)).await?;
            // They mostly wait, so they can do so together.
            let (up, [direct_up, direct_down], [_, with_reads]) =
                tokio::try_join!(work.create(), cloud_floor(image, true, false), cloud_floor(image, true, true))?;
            work.observer.until_quiet(SILENCE / 3).await;
            *run = [up, direct_up, work.delete().await?, direct_down, with_reads];
        }
        let [alone, direct_up, down, direct_down, with_reads] =
            std::array::from_fn(|index| median(runs.map(|run| run[index])));
        self.report.add("Zero-to-VM", alone / direct_up, 1.25, "x", format!("{alone:.2} s; direct {direct_up:.2} s"));
        let detail =
            format!("{down:.2} s; direct {direct_down:.2} s, or {with_reads:.2} s with reads around each delete");
        self.report.add("Its teardown", down / direct_down, 1.25, "x", detail);

        let hung = rig.work(workloads::mixed(500, &rig.image.url)).await?;
        hung.cloud.control().inject(Fault::new(Action::HangBefore).writes()).map_err(anyhow::Error::msg)?;
        hung.apply().await?;
        hung.observer.until_quiet(SILENCE).await;
        let beside = rig.work(workloads::zero_to_vm(&rig.image.url)).await?.create().await?;
        let calls = hung.cloud.control().hung();
        let detail = format!("{beside:.2} s beside {calls} hung calls; alone {alone:.2} s");
        self.report.add("Zero-to-VM while another cloud hangs", beside / alone, 1.1, "x", detail);
        Ok(())
    }

    async fn crowd(&self, objects: impl Fn(&str) -> Vec<Value>) -> Result<Crowd> {
        let rig = Rig::start(self.operator).await?;
        let work = rig.work(objects(&rig.image.url)).await?;
        let (idle, before) = (rig.peak_memory()?, rig.processor_time()?);
        let seconds = work.create().await?;
        let (after, writes) = (rig.processor_time()?, real(work.observer.counts().writes) / real(work.objects.len()));
        let [operator, api_server, rest] = [0, 1, 2].map(|index| after[index] - before[index]);
        let costs = format!(
            "{writes:.1} writes an object; processor: API server {api_server:.0} s, operator {operator:.0} s, \
             simulator and user {rest:.0} s"
        );
        work.observer.until_quiet(SILENCE).await;
        Ok(Crowd { memory: [idle, rig.peak_memory()?], rig, work, seconds, costs })
    }

    /// Stops the operator.
    async fn against_floors(&mut self, name: &str, mut crowd: Crowd) -> Result<()> {
        crowd.rig.stop();
        let again = crowd.rig.work(crowd.work.objects.clone()).await?;
        let (writes, [path, _]) =
            tokio::try_join!(again.write_thrice(&crowd.work), cloud_floor(&crowd.rig.image.url, false, false))?;
        let Crowd { seconds, costs, .. } = crowd;
        let detail = format!("{seconds:.1} s; three writes {writes:.1} s; critical path {path:.1} s; {costs}");
        self.report.add(name, seconds / writes.max(path), 1.5, "x", detail);
        Ok(())
    }

    async fn servers(&mut self) -> Result<()> {
        let crowd = self.crowd(|image| workloads::servers(1000, image)).await?;
        self.against_floors("1,000 Servers with their Ports", crowd).await
    }

    async fn polling(&mut self) -> Result<()> {
        let mut rig = Rig::start(self.operator).await?;
        let plain = rig.work(workloads::networks(100)).await?;
        plain.create().await?;
        plain.observer.until_quiet(SILENCE).await;
        let calls = plain.take_calls().into_iter().filter(|call| call.path.contains("/networks")).count();
        self.report.add("Calls to create a Network", real(calls) / 100.0, 3.0, "calls", "mean of 100".into());
        plain.delete().await?;

        let work = rig.work(workloads::servers(1000, &rig.image.url)).await?;
        let nova_calls = || real(work.take_calls().iter().filter(|call| call.service == "compute").count());
        work.cloud.adjust(|settings| settings.boot_time = Duration::from_secs(100));
        work.apply().await?;
        work.until_cloud_has_servers(1000).await?;
        sleep(SILENCE).await;
        let (_, building) = (nova_calls(), work.objects.len() - work.observer.counts().available);
        sleep(RESYNC / 2).await;
        let detail = format!("in {:?}, while {building} were building", RESYNC / 2);
        self.report.add("Calls to poll 1,000 servers", nova_calls(), 100.0, "calls", detail);

        work.observer.until("all are Available", |counts| counts.available == work.objects.len()).await?;
        work.observer.until_quiet(SILENCE).await;
        rig.restart(&[&format!("--default-resync-period={}s", RESYNC.as_secs())]).await?;
        // A new process reads each server once, for what lists leave out.
        sleep(RESYNC * 3 / 2).await;
        let (_, before) = (nova_calls(), work.observer.counts().writes);
        work.observer.until("all are resynced", |counts| counts.writes >= before + work.objects.len()).await?;
        self.report.add("Calls to resync 1,000 servers", nova_calls(), 100.0, "calls", format!("every {RESYNC:?}"));
        Ok(())
    }

    async fn mixed(&mut self) -> Result<()> {
        let each = |crowd: &Crowd| {
            [crowd.seconds * 1000.0, (crowd.memory[1] - crowd.memory[0]) * 1024.0]
                .map(|total| total / real(crowd.work.objects.len()))
        };
        let small = each(&self.crowd(|image| workloads::mixed(1000, image)).await?);
        let mut crowd = self.crowd(|image| workloads::mixed(10_000, image)).await?;
        for ((what, unit), (small, large)) in
            [("Time", "ms"), ("Memory", "KiB")].iter().zip(small.iter().zip(each(&crowd)))
        {
            let (work, detail) =
                (format!("{what} an object, 1,000 to 10,000"), format!("{small:.1} to {large:.1} {unit}"));
            self.report.add(&work, large / small, 1.2, "x", detail);
        }

        let (_, before) = (crowd.work.take_calls(), crowd.work.observer.counts().writes);
        crowd.rig.restart(&[]).await?;
        sleep(SILENCE * 3).await;
        let (calls, to_objects) = (crowd.work.take_calls(), crowd.work.observer.counts().writes - before);
        let writes = real(calls.iter().filter(|call| call.write).count() + to_objects);
        let detail = format!("{} cloud calls, {to_objects} writes to objects", calls.len());
        self.report.add("Restart with 10,000 settled objects", writes, 0.0, "writes", detail);
        let (creating, restarted) = (crowd.memory[1], crowd.rig.peak_memory()?);
        let detail = format!("{creating:.0} while creating them, {restarted:.0} after a restart");
        self.report.add("Peak memory at 10,000 objects", creating.max(restarted), 128.0, "MiB", detail);
        self.against_floors("10,000 mixed objects", crowd).await
    }

    async fn memory(&mut self) -> Result<()> {
        let mut rig = Rig::start(self.operator).await?;
        sleep(SILENCE).await;
        let idle = rig.peak_memory()?;
        self.report.add("Peak memory when idle", idle, 40.0, "MiB", "with every kind on".into());
        let secrets = (0..10_000).map(|n| secret(&format!("unrelated-{n}"), &json!({"key": "x".repeat(10 << 10)})));
        rig.clutter(secrets.collect()).await?;
        sleep(SILENCE).await;
        let watched = rig.peak_memory()? - idle;
        rig.restart(&[]).await?;
        let listed = rig.peak_memory()? - idle;
        let detail = format!("{watched:.1} as they are made, {listed:.1} after a restart");
        self.report.add("10,000 unrelated Secrets of 10 KiB add", watched.max(listed), 10.0, "MiB", detail);
        Ok(())
    }
}
