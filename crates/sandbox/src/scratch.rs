//! A private temporary folder that does not outlive this process.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::tether::Tether;

pub struct Scratch {
    folder: TempDir,
    _tether: Tether,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("keelson-sandbox-")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir()
            .context("cannot create a temporary folder")?;
        // The pause lets the other tethers stop the processes that write here.
        let tether = Tether::new(r#"sleep 1; rm -rf -- "$1""#, folder.path())?;
        Ok(Self { folder, _tether: tether })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path().join(name);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
