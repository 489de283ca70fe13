//! Installs a package into a folder, so that its programs are in `bin` there.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tokio::process::Command;

use super::catalog::{GO_MOD, GO_SUM, Package, Source};
use super::{cluster_api, on_path};
use crate::process::output;

/// Without inlining and debug information, which cost more to build than they are worth in a test.
const GO_BUILD: [&str; 6] =
    ["build", "-buildvcs=false", "-gcflags=all=-l -dwarf=false", "-ldflags=-s -w", "-o", "bin/"];

/// With package lists of its own, since the machine's may be missing or stale.
const UNPACK_DEB: &str = r#"
    get() { apt-get --quiet -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" "$@"; }
    get update
    get download "$1"
    dpkg-deb --extract ./*.deb ."#;

pub async fn install(package: &Package, source: &Source, folder: &Path) -> Result<()> {
    let Package { name, version, programs, .. } = package;
    let bin = folder.join("bin");
    match source {
        Source::CondaForge => {
            let conda = on_path("micromamba").or_else(|| on_path("conda"));
            let mut conda = Command::new(conda.context("neither micromamba nor conda is on PATH")?);
            conda.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
            output(conda.arg(folder).arg(format!("{name}={version}"))).await?;
        }
        Source::Debian => {
            let apt = folder.join("apt");
            fs::create_dir_all(apt.join("lists/partial"))?;
            let mut unpack = Command::new("sh");
            output(unpack.args(["-ec", UNPACK_DEB, "sh", &format!("{name}={version}*")]).current_dir(&apt)).await?;
            fs::rename(apt.join("usr/bin"), &bin)?;
            fs::remove_dir_all(apt)?;
        }
        Source::Go(path) => {
            output(go(folder)?.args(GO_BUILD).arg(path)).await?;
        }
        Source::ClusterApi => {
            cluster_api::unpack(&mut go(folder)?, folder).await?;
            let paths = [&format!("./{}", cluster_api::CORE_MANAGER), "sigs.k8s.io/cluster-api/cmd/clusterctl"];
            output(go(folder)?.args(GO_BUILD).args(paths)).await?;
        }
        Source::Pip => {
            output(Command::new(needed("python3")?).args(["-m", "venv"]).arg(folder)).await?;
            output(Command::new(bin.join("pip")).args(["install", &format!("{name}=={version}")])).await?;
        }
        Source::Binary(url) => {
            for program in *programs {
                download(&expand(url, version, program), &bin.join(program)).await?;
                fs::set_permissions(bin.join(program), fs::Permissions::from_mode(0o755))?;
            }
        }
        Source::Tarball(url) => {
            let archive = folder.join("release.tar.gz");
            download(&expand(url, version, name), &archive).await?;
            fs::create_dir_all(&bin)?;
            let mut tar = Command::new(needed("tar")?);
            output(tar.args(["--strip-components=1", "-xzf"]).arg(&archive).current_dir(&bin)).await?;
            fs::remove_file(archive)?;
        }
    }
    for program in *programs {
        ensure!(bin.join(program).is_file(), "{name} {version} came without {program}");
    }
    Ok(())
}

/// The `go` command, in a folder that holds the pinned module.
fn go(folder: &Path) -> Result<Command> {
    let mut go = Command::new(needed("go")?);
    fs::create_dir_all(folder)?;
    fs::write(folder.join("go.mod"), GO_MOD)?;
    fs::write(folder.join("go.sum"), GO_SUM)?;
    go.current_dir(folder).env("GOWORK", "off");
    Ok(go)
}

fn needed(program: &str) -> Result<PathBuf> {
    on_path(program).with_context(|| format!("{program} is not on PATH"))
}

async fn download(url: &str, file: &Path) -> Result<()> {
    let mut curl = Command::new(needed("curl")?);
    curl.args(["--fail", "--silent", "--show-error", "--location", "--connect-timeout", "30", "--create-dirs"]);
    output(curl.arg("--output").arg(file).arg(url)).await.with_context(|| format!("cannot download {url}"))?;
    Ok(())
}

fn expand(url: &str, version: &str, program: &str) -> String {
    let mixed_arch = ARCH.replace("aarch64", "arm64");
    url.replace("{version}", version)
        .replace("{program}", program)
        .replace("{os}", &OS.replace("macos", "darwin"))
        .replace("{goarch}", &mixed_arch.replace("x86_64", "amd64"))
        .replace("{mixedarch}", &mixed_arch)
        .replace("{arch}", ARCH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ImageServer;
    use crate::programs::catalog::PACKAGES;

    const PACKAGE: Package = Package { name: "tool", version: "1", programs: &["tool"], sources: &[] };

    #[test]
    fn every_source_names_its_packages_version() {
        for package in PACKAGES {
            for source in package.sources {
                let pinned = match source {
                    Source::Binary(url) | Source::Tarball(url) => {
                        let url = expand(url, package.version, "program");
                        !url.contains('{') && url.contains(package.version)
                    }
                    Source::Go(_) | Source::ClusterApi => {
                        GO_MOD.contains(&format!("/{} v{} ", package.name, package.version))
                    }
                    Source::CondaForge | Source::Debian | Source::Pip => continue,
                };
                assert!(pinned, "{}", package.name);
            }
        }
    }

    #[tokio::test]
    async fn a_downloaded_binary_is_executable_and_an_error_page_is_refused() {
        let (server, folder) = (ImageServer::start().await.unwrap(), tempfile::tempdir().unwrap());
        let missing = Source::Binary(format!("{}.missing", server.url).leak());
        let error = install(&PACKAGE, &missing, folder.path()).await.unwrap_err();
        assert!(format!("{error:#}").contains("404"), "{error:#}");

        install(&PACKAGE, &Source::Binary(server.url.clone().leak()), folder.path()).await.unwrap();
        let installed = fs::metadata(folder.path().join("bin/tool")).unwrap();
        assert_eq!((installed.len(), installed.permissions().mode() & 0o777), (1 << 20, 0o755));
    }

    #[tokio::test]
    async fn a_tarball_loses_its_top_level_folder() {
        let folder = tempfile::tempdir().unwrap();
        let mut pack = Command::new("sh");
        pack.args(["-c", "mkdir tool-1 && echo content > tool-1/tool && tar -czf tool-1.tar.gz tool-1"]);
        output(pack.current_dir(&folder)).await.unwrap();
        let url = format!("file://{}/tool-{{version}}.tar.gz", folder.path().display());
        install(&PACKAGE, &Source::Tarball(url.leak()), &folder.path().join("out")).await.unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("out/bin/tool")).unwrap(), "content\n");
    }
}
