//! Runs a command for as long as a sandbox lasts, and a sandbox for as long as the command does.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;
use futures::future::select_all;
use rustix::process::{Pid, Signal, kill_process};
use tokio::process::{Child, Command};
use tokio::signal::unix::{self, SignalKind};
use tokio::time::{sleep, timeout};

use crate::{Operator, Options, Sandbox};

/// How long an interrupted command has to clean up. A second signal cuts it short.
const GRACE: Duration = Duration::from_secs(30);
const CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// Returns the command's status as a shell would give it, or an error if the sandbox itself failed.
pub async fn exec(options: &Options, program: &OsStr, arguments: &[OsString]) -> Result<u8> {
    let mut signals = Signals::listen()?;
    let mut sandbox = tokio::select! {
        sandbox = Sandbox::start(options) => sandbox?,
        signal = signals.next() => return Ok(shell_status(ExitStatus::from_raw(signal.as_raw()))),
    };

    let mut command = Command::new(program);
    // These are not always set, and must not be inherited from an enclosing sandbox.
    for name in ["KEELSON_SIM_URL", "KEELSON_PCD_SIM_URL", "KEELSON_OPERATOR_LOG", "KEELSON_CLUSTER_API_LOG"] {
        command.env_remove(name);
    }
    let mut child = match command.args(arguments).envs(sandbox.environment()).kill_on_drop(true).spawn() {
        Ok(child) => child,
        Err(error) => {
            eprintln!("keelson-sandbox: cannot run {}: {error}", program.display());
            return Ok(if error.kind() == ErrorKind::NotFound { 127 } else { 126 });
        }
    };

    let status = loop {
        tokio::select! {
            status = child.wait() => break status?,
            signal = signals.next() => return interrupt(&mut child, signal, &mut signals).await.map(shell_status),
            () = sleep(CHECK_INTERVAL) => {}
        }
        if let Err(failure) = sandbox.check() {
            interrupt(&mut child, Signal::TERM, &mut signals).await?;
            return Err(failure);
        }
    };
    sandbox.check()?;
    sandbox.operator.as_ref().map_or(Ok(()), Operator::check_permissions)?;
    if let Some(operator) = sandbox.operator.as_ref().filter(|_| !status.success()) {
        eprintln!("keelson-sandbox: the command failed ({status})\n{}", operator.tail());
    }
    Ok(shell_status(status))
}

async fn interrupt(child: &mut Child, signal: Signal, signals: &mut Signals) -> Result<ExitStatus> {
    if let Some(pid) = child.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
        kill_process(pid, signal)?;
    }
    tokio::select! {
        status = child.wait() => return Ok(status?),
        _ = timeout(GRACE, signals.next()) => {}
    }
    child.kill().await?;
    Ok(child.wait().await?)
}

fn shell_status(status: ExitStatus) -> u8 {
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX)
}

struct Signals(Vec<(Signal, unix::Signal)>);

impl Signals {
    fn listen() -> Result<Self> {
        let listen = |signal: Signal| Ok((signal, unix::signal(SignalKind::from_raw(signal.as_raw()))?));
        [Signal::INT, Signal::TERM, Signal::HUP].into_iter().map(listen).collect::<Result<_>>().map(Self)
    }

    async fn next(&mut self) -> Signal {
        let (_, index, _) = select_all(self.0.iter_mut().map(|(_, stream)| Box::pin(stream.recv()))).await;
        self.0[index].0
    }
}
