//! Someone at a terminal, with a kubeconfig.

use std::fs;
use std::process::Stdio;

use k8s_openapi::api::authorization::v1::SubjectAccessReview;
use k8s_openapi::api::rbac::v1::{Role, RoleBinding};
use keelson_sandbox::programs;
use kube::Api;
use kube::api::PostParams;
use serde_json::{Value, from_value, json};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use crate::harness::{Cluster, Namespace, eventually};

pub struct User {
    /// The working directory, with the kubeconfig in it.
    pub home: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, if the exit status is as expected.
    #[track_caller]
    pub fn exits(&self, status: i32) -> &str {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self, status: i32) -> Value {
        serde_json::from_str(self.exits(status)).unwrap()
    }
}

impl User {
    /// May do anything in the namespace, and so sees nothing of other tests.
    pub async fn of(namespace: &Namespace) -> Self {
        Self::allowed(namespace, json!([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}])).await
    }

    /// Has only these RBAC rules, in the namespace.
    pub async fn allowed(namespace: &Namespace, rules: Value) -> Self {
        let (client, params) = (|| namespace.client.clone(), PostParams::default());
        let (name, place) = (format!("user-{}", fastrand::u64(..)), &namespace.name);
        let asked = |field: &str| &rules[0][field][0];
        let first = json!({"namespace": place, "group": asked("apiGroups"), "resource": asked("resources"), "verb": asked("verbs")});
        let review: SubjectAccessReview =
            from_value(json!({"metadata": {}, "spec": {"user": name, "resourceAttributes": first}})).unwrap();
        let role: Role = from_value(json!({"metadata": {"name": name}, "rules": rules})).unwrap();
        let binding: RoleBinding = from_value(json!({
            "metadata": {"name": name},
            "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": name},
            "subjects": [{"kind": "User", "name": name}],
        }))
        .unwrap();
        Api::namespaced(client(), place).create(&params, &role).await.unwrap();
        Api::namespaced(client(), place).create(&params, &binding).await.unwrap();
        eventually("the role to take effect", async || {
            let status = Api::all(client()).create(&params, &review).await.unwrap().status;
            status.filter(|status| status.allowed).ok_or("a refusal".into())
        })
        .await;
        Self::named(Some(&name), place).await
    }

    pub async fn admin(namespace: &Namespace) -> Self {
        Self::named(None, &namespace.name).await
    }

    /// The current context is in `namespace`, and the context `elsewhere` in `default`.
    async fn named(name: Option<&str>, namespace: &str) -> Self {
        let admins = fs::read_to_string(Cluster::shared().await.kubeconfig()).unwrap();
        let mut config: Value = serde_saphyr::from_str(&admins).unwrap();
        config["users"][0]["user"]["as"] = json!(name);
        let (mut own, mut other) = (config["contexts"][0].clone(), config["contexts"][0].clone());
        (own["context"]["namespace"], other["name"]) = (json!(namespace), json!("elsewhere"));
        config["contexts"] = json!([own, other]);
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("kubeconfig"), config.to_string()).unwrap();
        Self { home }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.home.path()).kill_on_drop(true);
        command
            .env("KUBECONFIG", self.home.path().join("kubeconfig"))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn keelson(&self, arguments: &str) -> Command {
        self.command(programs::keelson().unwrap(), arguments)
    }

    pub async fn run(&self, arguments: &str) -> Run {
        finish(&mut self.keelson(arguments), "").await
    }

    /// `keelson plan -f -`, with each manifest on a line of its own.
    pub async fn plan(&self, flags: &str, manifests: &[Value]) -> Run {
        let input: Vec<String> = manifests.iter().map(Value::to_string).collect();
        finish(&mut self.keelson(&format!("plan -f - {flags}")), &input.join("\n")).await
    }
}

pub async fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
    let output = child.wait_with_output().await.unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}
