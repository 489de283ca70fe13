//! A server running as a child process, with its output in a log file.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process};
use tokio::time::{sleep, timeout};

use crate::tether::Tether;

/// Long enough for a machine that is busy compiling.
pub const START_TIMEOUT: Duration = Duration::from_mins(3);
pub const POLL_INTERVAL: Duration = Duration::from_millis(100);
const STOP_TIMEOUT: Duration = Duration::from_secs(30);
const TAIL_LINES: usize = 30;

/// Killed when dropped, or when this process dies.
pub struct Process {
    name: &'static str,
    child: Child,
    log: PathBuf,
    /// Dropped as soon as the child is reaped, because its pid may then be given to another.
    tether: Option<Tether>,
}

impl Process {
    /// Starts `command` with its output in `folder/<name>.log`.
    pub fn start(name: &'static str, command: &mut Command, folder: &Path) -> Result<Self> {
        let log = folder.join(format!("{name}.log"));
        let output = File::create(&log).with_context(|| format!("cannot create {}", log.display()))?;
        let child = command
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output)
            // Out of reach of the terminal's Ctrl-C, so that the user's command can still clean up.
            .process_group(0)
            .spawn()
            .with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let mut process = Self { name, child, log, tether: None };
        process.tether = Some(Tether::new(r#"kill -9 "$1""#, process.child.id().to_string())?);
        Ok(process)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> &Path {
        &self.log
    }

    /// The end of the log, under a heading.
    pub fn tail(&self) -> String {
        let log = fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<_> = log.lines().collect();
        format!(
            "--- the end of the {} log ---\n{}",
            self.name,
            lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
        )
    }

    /// Fails if the process has exited.
    pub fn check(&mut self) -> Result<()> {
        if let Some(status) = self.child.try_wait()? {
            self.tether = None;
            bail!("{} stopped unexpectedly ({status})\n{}", self.name, self.tail());
        }
        Ok(())
    }

    pub async fn wait_until<F: Future<Output = bool>>(&mut self, ready: impl Fn() -> F) -> Result<()> {
        let wait = async {
            while !ready().await {
                self.check()?;
                sleep(POLL_INTERVAL).await;
            }
            self.check()
        };
        match timeout(START_TIMEOUT, wait).await {
            Ok(outcome) => outcome,
            Err(_) => bail!("{} was not ready after {START_TIMEOUT:?}\n{}", self.name, self.tail()),
        }
    }

    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        self.check()?;
        Ok(kill_process(Pid::from_child(&self.child), signal)?)
    }

    /// Sends SIGTERM, and fails unless the process then exits cleanly.
    pub async fn stop(mut self) -> Result<()> {
        self.signal(Signal::TERM)?;
        let exit = async {
            loop {
                if let Some(status) = self.child.try_wait().transpose() {
                    return status;
                }
                sleep(POLL_INTERVAL / 5).await;
            }
        };
        match timeout(STOP_TIMEOUT, exit).await.ok().transpose()? {
            Some(status) if status.success() => Ok(()),
            Some(status) => bail!("{} did not stop cleanly ({status})\n{}", self.name, self.tail()),
            None => bail!("{} was still running {STOP_TIMEOUT:?} after SIGTERM\n{}", self.name, self.tail()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.tether = None;
        let _ = self.child.wait();
    }
}

/// Runs a command to its end and returns what it printed.
pub async fn output(command: &mut tokio::process::Command) -> Result<Vec<u8>> {
    let program = command.as_std().get_program().display().to_string();
    let result = command.stdin(Stdio::null()).kill_on_drop(true).output().await;
    let result = result.with_context(|| format!("cannot run {program}"))?;
    if !result.status.success() {
        bail!("{program} failed ({}): {}", result.status, String::from_utf8_lossy(&result.stderr).trim());
    }
    Ok(result.stdout)
}
