//! A fresh control plane with the operator that is measured.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use keelson_sandbox::{ImageServer, Operator};
use keelson_sim::openstack::{OpenStack, Settings};
use serde_json::{Value, json};

use super::direct::Direct;
use super::observer::Observer;
use super::workloads::{self, SECRET};
use crate::cluster::{Cluster, Namespace, name_of, secret, text};

/// How many writes a user, or the floor, has on their way at once.
const WRITES_AT_ONCE: usize = 32;
/// The unit of times in `/proc`, on every Linux.
const TICKS_A_SECOND: f64 = 100.0;

pub async fn cloud() -> Result<OpenStack> {
    let cloud = OpenStack::start(Settings {
        latency: Duration::from_millis(50),
        image_time: Duration::from_secs(2),
        volume_time: Duration::from_secs(3),
        boot_time: Duration::from_secs(8),
        page_size: 1000,
        ..Settings::default()
    })
    .await?;
    Direct::log_in(&cloud).await?.lift_quotas().await?;
    cloud.control().clear_calls();
    Ok(cloud)
}

pub struct Rig {
    pub image: ImageServer,
    other_operator: Option<String>,
    operator: Option<Operator>,
    cluster: Arc<Cluster>,
}

/// Some objects, with the namespace and the cloud that they have to themselves.
pub struct Work {
    pub objects: Vec<Value>,
    pub namespace: Namespace,
    pub observer: Observer,
    pub cloud: OpenStack,
}

impl Rig {
    pub async fn start(other_operator: Option<&str>) -> Result<Self> {
        let (cluster, image) = (Cluster::start().await?, ImageServer::start().await?);
        let mut rig = Self { image, other_operator: other_operator.map(String::from), operator: None, cluster };
        rig.restart(&[]).await?;
        Ok(rig)
    }

    /// Returns once the new process has made an object Available, which any operator shows in the same way.
    pub async fn restart(&mut self, flags: &[&str]) -> Result<()> {
        self.operator = None;
        let control_plane = &self.cluster.control_plane;
        let mut command = Operator::command(control_plane.operator_kubeconfig()?, flags, None)?;
        if let Some(line) = &self.other_operator {
            command = Command::new("/bin/sh");
            command.args(["-c", &format!("exec {line} \"$@\""), "operator"]).args(flags);
            command.env("KUBECONFIG", control_plane.kubeconfig());
        }
        let operator = self.operator.insert(Operator::spawn(&mut command)?);
        let canary = Work::new(&self.cluster, workloads::networks(1)).await?;
        let mut done = std::pin::pin!(async { canary.create().await.and(canary.delete().await) });
        loop {
            match tokio::time::timeout(Duration::from_secs(1), &mut done).await {
                Ok(done) => return done.map(drop),
                Err(_) => operator.check()?,
            }
        }
    }

    pub fn stop(&mut self) {
        self.operator = None;
    }

    pub async fn work(&self, objects: Vec<Value>) -> Result<Work> {
        Work::new(&self.cluster, objects).await
    }

    /// Creates objects that are no operator's.
    pub async fn clutter(&self, objects: Vec<Value>) -> Result<()> {
        Work { objects, ..self.work(Vec::new()).await? }.apply().await
    }

    fn pid(&self) -> Result<u32> {
        Ok(self.operator.as_ref().context("the operator is not running")?.pid())
    }

    /// The most that the process has had resident, in MiB.
    pub fn peak_memory(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.pid()?))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        Ok(peak.context("/proc does not show peak memory")?.trim().parse::<f64>()? / 1024.0)
    }

    /// The processor seconds so far of the operator, of the API server with etcd, and of this process.
    pub fn processor_time(&self) -> Result<[f64; 3]> {
        let of = |pid: u32| {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"))?;
            let times = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
            anyhow::Ok(times.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_A_SECOND)
        };
        let [api_server, etcd] = self.cluster.control_plane.storage_pids();
        Ok([of(self.pid()?)?, of(api_server)? + of(etcd)?, of(std::process::id())?])
    }
}

impl Work {
    async fn new(cluster: &Arc<Cluster>, objects: Vec<Value>) -> Result<Self> {
        let (namespace, cloud) = (cluster.namespace().await?, cloud().await?);
        namespace.create(&secret(SECRET, &json!({"clouds.yaml": cloud.clouds_yaml()}))).await?;
        Ok(Self { observer: Observer::start(&namespace, &objects).await?, objects, namespace, cloud })
    }

    async fn each(&self, write: impl AsyncFn(&Value) -> Result<()>) -> Result<()> {
        stream::iter(&self.objects).map(|object| write(object)).buffer_unordered(WRITES_AT_ONCE).try_collect().await
    }

    pub async fn apply(&self) -> Result<()> {
        self.each(async |object| self.namespace.create(object).await.map(drop)).await
    }

    /// Returns the seconds from the first apply until all are Available.
    pub async fn create(&self) -> Result<f64> {
        let began = Instant::now();
        self.apply().await?;
        self.until_available().await?;
        Ok(began.elapsed().as_secs_f64())
    }

    async fn until_available(&self) -> Result<()> {
        self.observer.until("all are Available", |counts| counts.available == self.objects.len()).await
    }

    pub async fn until_cloud_has_servers(&self, count: usize) -> Result<()> {
        let began = Instant::now();
        while self.cloud.control().writes().iter().filter(|call| call.path.ends_with("/servers")).count() < count {
            ensure!(began.elapsed() < Duration::from_mins(30), "the cloud never got {count} servers");
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        Ok(())
    }

    pub async fn delete(&self) -> Result<f64> {
        let began = Instant::now();
        self.each(async |object| self.namespace.delete(&name_of(object)).await).await?;
        self.observer.until("all are gone", |counts| counts.present == 0).await?;
        Ok(began.elapsed().as_secs_f64())
    }

    /// The API server's floor: each object is created, given a finalizer, and given the status that one of its kind
    /// has in `finished`. No operator may be running.
    pub async fn write_thrice(&self, finished: &Self) -> Result<f64> {
        let mut statuses = std::collections::HashMap::new();
        for object in &self.objects {
            if !statuses.contains_key(text(&object["kind"])) {
                let live = finished.namespace.get(&name_of(object)).await?.context("an object has vanished")?;
                statuses.insert(text(&object["kind"]), live["status"].clone());
            }
        }
        let began = Instant::now();
        self.each(async |object| {
            let (name, status) = (name_of(object), statuses.get(text(&object["kind"])).context("no status")?);
            self.namespace.create(object).await?;
            self.namespace.patch(&name, json!({"metadata": {"finalizers": ["keelson.dev/floor"]}})).await?;
            self.namespace.set_status(&name, status).await
        })
        .await?;
        self.until_available().await?;
        Ok(began.elapsed().as_secs_f64())
    }

    /// The calls to the cloud since the last time that this was asked, less logins.
    pub fn take_calls(&self) -> Vec<keelson_sim::control::Call> {
        let mut calls = self.cloud.control().calls();
        self.cloud.control().clear_calls();
        calls.retain(|call| call.service != "identity");
        calls
    }
}
