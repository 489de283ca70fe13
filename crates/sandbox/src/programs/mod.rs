//! Finds the programs that the sandbox and the checks run: on PATH, else in a per-user cache that is filled on demand.

mod catalog;
pub(crate) mod cluster_api;
mod install;

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, path};

use anyhow::{Context, Result, bail};
use tokio::time::sleep;

use self::catalog::{PACKAGES, Package};
use crate::process::POLL_INTERVAL;

/// Marks a cache folder whose installation ran to its end.
const COMPLETE: &str = ".complete";

/// The programs that [`get`] knows.
pub fn names() -> impl Iterator<Item = &'static str> {
    PACKAGES.iter().flat_map(|package| package.programs).copied()
}

/// The operator's binary: beside this executable, else on PATH.
pub fn keelson() -> Result<PathBuf> {
    let executable = env::current_exe()?;
    // Cargo keeps test executables in `deps`, one folder below the binaries.
    let folder = executable.ancestors().skip(1).find(|folder| !folder.ends_with("deps"));
    let beside = folder.map(|folder| folder.join("keelson")).filter(|path| is_executable(path));
    beside.or_else(|| on_path("keelson")).with_context(|| {
        format!("keelson is neither beside {} nor on PATH; `cargo build --workspace` builds it", executable.display())
    })
}

/// A program's path, if it is on PATH or has been fetched.
pub fn find(program: &str) -> Result<Option<PathBuf>> {
    if let Some(path) = on_path(program) {
        return Ok(Some(path));
    }
    let folder = cache_folder(package_of(program)?)?;
    Ok(folder.join(COMPLETE).exists().then(|| folder.join("bin").join(program)))
}

/// A program's path, fetching it if need be.
pub async fn get(program: &str) -> Result<PathBuf> {
    if let Some(path) = find(program)? {
        return Ok(path);
    }
    let package = package_of(program)?;
    let folder = cache_folder(package)?;
    let _lock = lock(&folder).await.with_context(|| format!("cannot lock {}", folder.display()))?;
    if !folder.join(COMPLETE).exists() {
        fetch(package, &folder).await.with_context(|| format!("{program} is not on PATH"))?;
    }
    Ok(folder.join("bin").join(program))
}

async fn fetch(package: &Package, folder: &Path) -> Result<()> {
    eprintln!("keelson-sandbox: fetching {} {} into {}", package.name, package.version, folder.display());
    let mut failures = Vec::new();
    for source in package.sources {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        match install::install(package, source, folder).await {
            Ok(()) => return Ok(fs::write(folder.join(COMPLETE), "")?),
            Err(error) => failures.push(format!("\n- {error:#}")),
        }
    }
    bail!("cannot fetch {} {}:{}", package.name, package.version, failures.concat())
}

/// Keeps other sandboxes away from a cache folder. It polls, so that Ctrl-C can end the wait.
async fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder.with_file_name(""))?;
    let file = File::create(folder.with_added_extension("lock"))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => sleep(POLL_INTERVAL).await,
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
}

fn package_of(program: &str) -> Result<&'static Package> {
    let package = PACKAGES.iter().find(|package| package.programs.contains(&program));
    package.with_context(|| format!("no package is known to hold {program}"))
}

fn cache_folder(package: &Package) -> Result<PathBuf> {
    let configured = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = configured.or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = cache.context("there is no cache folder: set HOME or XDG_CACHE_HOME")?;
    Ok(cache.join("keelson").join(format!("{}-{}", package.name, package.version)))
}

fn on_path(program: &str) -> Option<PathBuf> {
    let found =
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| is_executable(path));
    path::absolute(found?).ok()
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}
