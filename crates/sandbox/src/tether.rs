//! Cleanup that happens even when no destructor runs: after `kill -9`, or for a value in a `static`.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

/// A shell that waits on a pipe from this process. The kernel closes the pipe however the process ends, and the
/// shell then runs its script. Dropping the tether cancels that.
pub struct Tether(Child);

impl Tether {
    /// The script sees `argument` as `$1`.
    pub fn new(script: &str, argument: impl AsRef<OsStr>) -> Result<Self> {
        Command::new("/bin/sh")
            .args(["-c", &format!("read -r _; {script}"), "keelson-sandbox-tether"])
            .arg(argument)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map(Self)
            .context("cannot start /bin/sh")
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        // `wait` closes the pipe, so the kill has to come first.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
