//! The operator process of one trial, through its deaths and restarts.

use std::net::SocketAddr;
use std::process::Command;

use anyhow::{Result, ensure};
use keelson_sandbox::Operator;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

pub struct Victim {
    command: Mutex<Command>,
    process: Mutex<Option<Operator>>,
    /// Of the processes that have been killed.
    logs: Mutex<String>,
    _kubeconfig: NamedTempFile,
}

impl Victim {
    /// Does not start it.
    pub fn behind(proxy: SocketAddr, kubeconfig: &Value, flags: &[String]) -> Result<Self> {
        let (proxy, mut kubeconfig) = (format!("http://{proxy}"), kubeconfig.clone());
        kubeconfig["clusters"][0]["cluster"] = json!({"server": proxy});
        let file = NamedTempFile::new()?;
        std::fs::write(&file, kubeconfig.to_string())?;
        let mut command = Operator::command(file.path(), flags, None)?;
        for name in ["no_proxy", "https_proxy", "all_proxy", "http_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.env("HTTP_PROXY", proxy);
        Ok(Self { command: Mutex::new(command), process: Mutex::default(), logs: Mutex::default(), _kubeconfig: file })
    }

    /// `kill -9`.
    pub fn kill(&self) {
        let process = self.process.lock().take();
        self.bury(process);
    }

    pub fn restart(&self) -> Result<()> {
        let mut process = self.process.lock();
        self.bury(process.take());
        *process = Some(Operator::spawn(&mut self.command.lock())?);
        Ok(())
    }

    fn bury(&self, process: Option<Operator>) {
        if let Some(process) = process {
            *self.logs.lock() += &(process.read_log() + "--- killed ---\n");
        }
    }

    pub fn is_running(&self) -> bool {
        self.process.lock().is_some()
    }

    pub fn is_synced(&self) -> bool {
        self.process.lock().as_ref().is_some_and(Operator::is_synced)
    }

    /// Fails if it has died by itself, been refused a permission, or survived a panic.
    pub fn check(&self) -> Result<()> {
        if let Some(process) = &mut *self.process.lock() {
            process.check()?;
            process.check_permissions()?;
        }
        ensure!(!self.log().contains("panicked at"), "the operator panicked");
        Ok(())
    }

    pub fn log(&self) -> String {
        let current = self.process.lock().as_ref().map(Operator::read_log).unwrap_or_default();
        self.logs.lock().clone() + &current
    }
}
