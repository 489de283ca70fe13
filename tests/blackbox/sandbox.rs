//! `keelson-sandbox exec` itself.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use keelson_sandbox::programs;
use rustix::process::{Pid, Signal, kill_process};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::Command;

use crate::harness::{assert_has, eventually};

fn binary() -> PathBuf {
    programs::keelson().unwrap().with_file_name("keelson-sandbox")
}

fn exec(binary: &Path, flags: &[&str], script: &str) -> Command {
    let mut command = Command::new(binary);
    command.arg("exec").args(flags).args(["--", "sh", "-ec", script]).kill_on_drop(true);
    command
}

#[track_caller]
fn assert_failed(output: &Output, status: i32, cause: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    assert_has(&stderr, cause);
}

#[tokio::test]
async fn the_command_gets_a_working_sandbox_and_its_status_is_returned() {
    let script = r#"
        kubectl get secret openstack-clouds --template '{{index .data "clouds.yaml" | base64decode}}' |
            cmp - "$OS_CLIENT_CONFIG_FILE"
        grep -q "$KEELSON_SIM_URL" "$OS_CLIENT_CONFIG_FILE"
        test "$(curl -fs "$KEELSON_IMAGE_URL" | sha256sum)" = "$KEELSON_IMAGE_SHA256  -"
        test "$(kubectl auth can-i list secrets --as nobody)" = no
        kubectl get openstack
        test -s "$KEELSON_OPERATOR_LOG"
        exit 42"#;
    assert_failed(&exec(&binary(), &[], script).output().await.unwrap(), 42, "caches are synced");
}

#[tokio::test]
async fn an_operator_that_dies_fails_the_run() {
    // The sandbox runs the `keelson` beside it, which here is a wrapper that tells its pid.
    let folder = tempfile::tempdir_in(binary().with_file_name("")).unwrap();
    let [sandbox, wrapper, pid] = ["keelson-sandbox", "keelson", "keelson.pid"].map(|name| folder.path().join(name));
    fs::hard_link(binary(), &sandbox).unwrap();
    fs::write(&wrapper, "#!/bin/sh\necho $$ >\"$PID_FILE\"\nexec \"$REAL\" \"$@\"\n").unwrap();
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = exec(&sandbox, &[], r#"kill -9 "$(cat "$PID_FILE")"; exec sleep 120"#);
    command.env("PID_FILE", pid).env("REAL", programs::keelson().unwrap());
    assert_failed(&command.output().await.unwrap(), 125, "operator stopped unexpectedly");
}

#[tokio::test]
async fn a_permission_that_the_chart_lacks_fails_the_run() {
    let script = r#"
        kubectl patch clusterrole keelson-manager --type=json --patch '[{"op": "test", "path": "/rules/1/resources",
            "value": ["events"]}, {"op": "remove", "path": "/rules/1"}]'
        while kubectl auth can-i create events --as system:serviceaccount:keelson-system:keelson; do sleep 1; done
        echo '{"apiVersion": "openstack.k-orc.cloud/v1alpha1", "kind": "Network", "metadata": {"name": "web"}, "spec": {
            "cloudCredentialsRef": {"secretName": "openstack-clouds", "cloudName": "openstack"}, "resource": {}}}' |
            kubectl create --validate=false --filename -
        timeout 120 sh -c 'until grep -q forbidden "$KEELSON_OPERATOR_LOG"; do sleep 1; done'"#;
    assert_failed(&exec(&binary(), &[], script).output().await.unwrap(), 125, "the operator lacks a permission");
}

#[tokio::test]
async fn a_missing_clouds_file_is_named() {
    let output = exec(&binary(), &["--openstack", "/no/such/clouds.yaml"], "true").output().await.unwrap();
    assert_failed(&output, 125, "cannot use /no/such/clouds.yaml");
}

/// Returns the sandbox's exit code.
async fn leaves_nothing_after(signal: Signal) -> Option<i32> {
    let script = r#"echo "$KUBECONFIG"; exec cat"#;
    let mut command = exec(&binary(), &["--no-operator"], script);
    let mut sandbox = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _keeps_the_command_running = sandbox.stdin.take();
    let kubeconfig = BufReader::new(sandbox.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let config: serde_json::Value = serde_saphyr::from_str(&fs::read_to_string(&kubeconfig).unwrap()).unwrap();
    let address = config["clusters"][0]["cluster"]["server"].as_str().unwrap().trim_start_matches("https://");
    TcpStream::connect(address).await.unwrap();

    kill_process(Pid::from_raw(sandbox.id().unwrap().cast_signed()).unwrap(), signal).unwrap();
    let status = sandbox.wait().await.unwrap();
    eventually("the API server and its files to go", async || {
        let (listening, files) = (TcpStream::connect(address).await.is_ok(), Path::new(&kubeconfig).exists());
        (!listening && !files).then_some(()).ok_or(format!("listening: {listening}, files: {files}"))
    })
    .await;
    status.code()
}

#[tokio::test]
async fn sigterm_reaches_the_command_and_stops_everything() {
    assert_eq!(leaves_nothing_after(Signal::TERM).await, Some(128 + 15));
}

#[tokio::test]
async fn even_sigkill_stops_everything() {
    assert_eq!(leaves_nothing_after(Signal::KILL).await, None);
}
