//! The chart's ServiceAccount and roles, under which the operator runs so that a missing verb fails a test.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use k8s_openapi::api::authentication::v1::TokenRequest;
use k8s_openapi::api::authorization::v1::SelfSubjectAccessReview;
use k8s_openapi::api::core::v1::ServiceAccount;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, PostParams};
use kube::{Api, Client};
use serde_json::{Value, from_value, json};
use tokio::process::Command;
use tokio::time::{sleep, timeout};

use crate::process::{POLL_INTERVAL, START_TIMEOUT, output};
use crate::scratch::Scratch;
use crate::{connect, programs};

const NAME: &str = "keelson";
const NAMESPACE: &str = "keelson-system";
const TOKEN_SECONDS: u32 = 365 * 24 * 3600;

/// Built in, so that the sandbox runs outside the checkout.
const CHART: [(&str, &str); 4] = [
    ("Chart.yaml", include_str!("../../../charts/keelson/Chart.yaml")),
    ("values.yaml", include_str!("../../../charts/keelson/values.yaml")),
    ("templates/_helpers.tpl", include_str!("../../../charts/keelson/templates/_helpers.tpl")),
    ("templates/rbac.yaml", include_str!("../../../charts/keelson/templates/rbac.yaml")),
];

/// Returns the account's kubeconfig, once its roles are in force.
pub async fn install(scratch: &Scratch, admin_kubeconfig: &Path) -> Result<PathBuf> {
    let admin = connect(admin_kubeconfig).await?;
    let mut objects = render(scratch).await.context("cannot render the chart's RBAC")?;
    objects.iter_mut().for_each(for_every_namespace);
    create(&admin, &json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})).await?;
    for object in &objects {
        create(&admin, object).await?;
    }

    let request: TokenRequest = from_value(json!({"spec": {"audiences": [], "expirationSeconds": TOKEN_SECONDS}}))?;
    let accounts = Api::<ServiceAccount>::namespaced(admin, NAMESPACE);
    let issued = accounts.create_token_request(NAME, &PostParams::default(), &request).await?;
    let mut config: Value = serde_saphyr::from_str(&fs::read_to_string(admin_kubeconfig)?)?;
    config["users"] = json!([{"name": NAME, "user": {"token": issued.status.context("no token was issued")?.token}}]);
    config["contexts"][0]["context"]["user"] = json!(NAME);
    config["contexts"][0]["context"]["namespace"] = json!(NAMESPACE);
    let kubeconfig = scratch.write("operator-kubeconfig", serde_saphyr::to_string(&config)?)?;

    let operator = connect(&kubeconfig).await?;
    for role in objects.iter().filter(|object| object["kind"] == "ClusterRole") {
        let allowed = timeout(START_TIMEOUT, until_allowed(&operator, &role["rules"][0])).await;
        allowed.with_context(|| format!("the role {} never took effect", role["metadata"]["name"]))??;
    }
    Ok(kubeconfig)
}

/// The kinds' rules come from the binary, as the CRDs do, so a new kind works before `make generate`.
async fn render(scratch: &Scratch) -> Result<Vec<Value>> {
    let chart = scratch.path().join("chart");
    for folder in ["templates", "generated"] {
        fs::create_dir_all(chart.join(folder))?;
    }
    for (name, content) in CHART {
        fs::write(chart.join(name), content)?;
    }
    let rules = output(Command::new(programs::keelson()?).args(["crds", "--rbac"])).await?;
    fs::write(chart.join("generated/rbac.yaml"), rules)?;

    let mut helm = Command::new(programs::get("helm").await?);
    helm.args(["template", NAME]).arg(chart).args(["--namespace", NAMESPACE, "--set=orcLeaseNamespace=orc-system"]);
    Ok(serde_saphyr::from_multiple(&String::from_utf8(output(&mut helm).await?)?)?)
}

/// The Roles are for Leases, which each test keeps in a namespace of its own.
fn for_every_namespace(object: &mut Value) {
    if object["kind"] == "Role" {
        object["kind"] = json!("ClusterRole");
    } else if object["kind"] == "RoleBinding" {
        object["kind"] = json!("ClusterRoleBinding");
        object["roleRef"]["kind"] = json!("ClusterRole");
    } else {
        return;
    }
    object["metadata"]["namespace"].take();
}

async fn create(client: &Client, object: &Value) -> Result<()> {
    let object: DynamicObject = from_value(object.clone())?;
    let resource = ApiResource::from_gvk(&GroupVersionKind::try_from(object.types.as_ref().context("no kind")?)?);
    let api = match &object.metadata.namespace {
        Some(namespace) => Api::namespaced_with(client.clone(), namespace, &resource),
        None => Api::all_with(client.clone(), &resource),
    };
    api.create(&PostParams::default(), &object).await.with_context(|| format!("cannot create a {}", resource.kind))?;
    Ok(())
}

/// The API server learns of a role a moment after it has stored it.
async fn until_allowed(client: &Client, rule: &Value) -> Result<()> {
    let review: SelfSubjectAccessReview = from_value(json!({"spec": {"resourceAttributes": {
        "group": rule["apiGroups"][0],
        "resource": rule["resources"][0],
        "name": rule["resourceNames"][0],
        "verb": rule["verbs"][0],
    }}}))?;
    let reviews = Api::all(client.clone());
    while !reviews.create(&PostParams::default(), &review).await?.status.is_some_and(|status| status.allowed) {
        sleep(POLL_INTERVAL).await;
    }
    Ok(())
}
