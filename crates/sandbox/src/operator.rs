//! The real `keelson run`, as a child process.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rustix::process::Signal;

use crate::process::Process;
use crate::programs;
use crate::scratch::Scratch;

const READY_TARGET: &str = "keelson_engine::engine";

/// Dropping it is `kill -9`.
pub struct Operator {
    process: Process,
    _scratch: Scratch,
}

impl Operator {
    /// Returns once the operator's caches are synced. `log_filter` is its `RUST_LOG`.
    pub async fn start(kubeconfig: &Path, flags: &[impl AsRef<OsStr>], log_filter: Option<&str>) -> Result<Self> {
        let scratch = Scratch::new()?;
        let mut command = Command::new(programs::keelson()?);
        command.arg("run").arg("--kubeconfig").arg(kubeconfig).args(flags);
        // The line that tells of readiness has to get through whatever the filter is.
        command.env("RUST_LOG", format!("{},{READY_TARGET}=info", log_filter.unwrap_or("info")));
        let mut process = Process::start("operator", &mut command, scratch.path())?;
        let log = process.log().to_owned();
        let synced =
            || async { tokio::fs::read_to_string(&log).await.is_ok_and(|log| log.contains("caches are synced")) };
        process.wait_until(synced).await?;
        Ok(Self { process, _scratch: scratch })
    }

    pub fn log(&self) -> &Path {
        self.process.log()
    }

    pub fn tail(&self) -> String {
        self.process.tail()
    }

    /// Fails if the operator has exited.
    pub fn check(&mut self) -> Result<()> {
        self.process.check()
    }

    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        self.process.signal(signal)
    }

    /// Sends SIGTERM, and fails unless the operator then exits cleanly.
    pub async fn stop(self) -> Result<()> {
        self.process.stop().await
    }
}
