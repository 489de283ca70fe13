//! `keelson plan`, `tree` and `import`, run as a user runs them.

mod equals_writes;
mod habits;
mod import;
mod plan;
mod tree;
pub mod user;

use std::{env, fs};

use keelson_sandbox::ImageServer;
use regex::Regex;
use serde_json::Value;

use crate::harness::Namespace;

/// Compares output with its file in `golden`, apart from what differs between runs. `KEELSON_TEST_BLESS=1` writes it.
#[track_caller]
fn assert_golden(name: &str, output: &str) {
    let mut output = output.to_owned();
    for (pattern, mask) in [
        ("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "ID"),
        (r"127\.0\.0\.1:\d+", "HOST"),
        (r"\btest-[b-df-hj-np-tv-z2-9]{5}\b", "NAMESPACE"),
    ] {
        output = Regex::new(pattern).unwrap().replace_all(&output, mask).into_owned();
    }
    let path = format!("cli/golden/{name}");
    if env::var_os("KEELSON_TEST_BLESS").is_some() {
        fs::write(&path, &output).unwrap();
    }
    let golden = fs::read_to_string(&path).unwrap();
    assert!(output == golden, "the output differs from {path}, which KEELSON_TEST_BLESS=1 rewrites:\n{output}");
}

fn example(path: &str, image: &ImageServer) -> Vec<Value> {
    let yaml = fs::read_to_string(format!("../../examples/{path}")).unwrap();
    serde_saphyr::from_multiple(&yaml.replace("${KEELSON_IMAGE_URL}", &image.url)).unwrap()
}

/// Applies the manifests, and waits until all but the Secrets are ready. The Secrets go first.
async fn converge(namespace: &Namespace, manifests: &[Value]) {
    let (secrets, others): (Vec<_>, Vec<_>) = manifests.iter().partition(|manifest| manifest["kind"] == "Secret");
    let mut objects = Vec::new();
    for manifest in secrets.iter().chain(&others) {
        objects.push(namespace.apply(manifest).await);
    }
    for object in &objects[secrets.len()..] {
        namespace.ready(object).await;
    }
}
