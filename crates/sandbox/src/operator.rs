//! The real `keelson run`, as a child process.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use rustix::process::Signal;

use crate::process::Process;
use crate::programs;
use crate::scratch::Scratch;

const SYNCED: &str = "caches are synced";
const READY_TARGET: &str = "keelson_engine::engine";
/// Where a refused Event is logged, which shows nowhere else.
const EVENTS_TARGET: &str = "keelson_engine::cluster::events";
/// How the API server words a refusal by RBAC.
const REFUSAL: &str = "is forbidden: User ";

/// Dropping it is `kill -9`.
pub struct Operator {
    process: Process,
    _scratch: Scratch,
}

impl Operator {
    /// Returns once the operator's caches are synced. `log_filter` is its `RUST_LOG`.
    pub async fn start(kubeconfig: &Path, flags: &[impl AsRef<OsStr>], log_filter: Option<&str>) -> Result<Self> {
        let mut operator = Self::spawn(&mut Self::command(kubeconfig, flags, log_filter)?)?;
        let log = operator.log().to_owned();
        let synced = || async { tokio::fs::read_to_string(&log).await.is_ok_and(|log| log.contains(SYNCED)) };
        operator.process.wait_until(synced).await?;
        Ok(operator)
    }

    pub fn command(kubeconfig: &Path, flags: &[impl AsRef<OsStr>], log_filter: Option<&str>) -> Result<Command> {
        let mut command = Command::new(programs::keelson()?);
        command.arg("run").arg("--kubeconfig").arg(kubeconfig).args(flags);
        // The lines that tell of readiness and of refusals have to get through whatever the filter is.
        let filter = log_filter.unwrap_or("info");
        command.env("RUST_LOG", format!("{filter},{READY_TARGET}=info,{EVENTS_TARGET}=debug"));
        // A backtrace would push the error that ends the operator out of its log's tail.
        command.env("RUST_LIB_BACKTRACE", "0");
        Ok(command)
    }

    /// Does not wait for it to be ready.
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self { process: Process::start("operator", command, scratch.path())?, _scratch: scratch })
    }

    pub fn pid(&self) -> u32 {
        self.process.pid()
    }

    pub fn is_synced(&self) -> bool {
        self.read_log().contains(SYNCED)
    }

    pub fn log(&self) -> &Path {
        self.process.log()
    }

    pub fn read_log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log()).unwrap_or_default()).into_owned()
    }

    pub fn tail(&self) -> String {
        self.process.tail()
    }

    /// Fails if the operator has exited.
    pub fn check(&mut self) -> Result<()> {
        self.process.check()
    }

    /// Fails if the API server has refused the operator anything, even if it got by without.
    pub fn check_permissions(&self) -> Result<()> {
        let log = std::fs::read(self.log())?;
        match String::from_utf8_lossy(&log).lines().find(|line| line.contains(REFUSAL)) {
            Some(line) => bail!("the operator lacks a permission; see charts/keelson/templates/rbac.yaml:\n{line}"),
            None => Ok(()),
        }
    }

    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        self.process.signal(signal)
    }

    /// Sends SIGTERM, and fails unless the operator then exits cleanly.
    pub async fn stop(self) -> Result<()> {
        self.check_permissions()?;
        self.process.stop().await
    }
}
