//! One resource of each kind is imported, detached, adopted, changed and deleted behind the operator's back.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;

use futures::FutureExt;
use futures::future::join_all;
use serde_json::{Value, json};

use super::estate::{Entry, Estate, lasting, with_ids, words};
use crate::harness::{condition, text};
use crate::openstack::{OpenStack, World};

const ADOPT: &str = "keelson.dev/adopt";

struct Subject<'a> {
    w: &'a World,
    entry: &'a Entry,
    object: &'a str,
    /// The object that imports the resource.
    import: String,
    /// The object as it was when its resource was new.
    first: Value,
    path: String,
}

impl<'a> Subject<'a> {
    async fn create(w: &'a World, entry: &'a Entry) -> Self {
        let first = entry.build(w).await;
        let shown = first["status"]["resource"].as_object().into_iter().flat_map(|all| all.keys().map(String::as_str));
        assert_eq!(shown.collect::<BTreeSet<_>>(), words(&entry.facts["shows"]), "{}", entry.object);
        let path = text(&with_ids(w, &entry.facts["path"], &first).await);
        Self { w, entry, object: &entry.object, import: format!("{}/imported", entry.kind()), first, path }
    }

    #[track_caller]
    fn assert_is_the_first(&self, object: &Value) {
        for part in ["id", "resource"] {
            assert_eq!(lasting(&object["status"][part]), lasting(&self.first["status"][part]), "{}", self.object);
        }
    }

    fn writes(&self) -> usize {
        self.w.writes().iter().filter(|write| write.contains(&self.path)).count()
    }

    async fn call(&self, method: &str, path: &str, body: &Value) {
        self.w.cloud.call_as("admin", method.parse().unwrap(), path, body.clone()).await;
    }

    /// An edit, so it also causes a pass.
    async fn resync(&self, object: &str, period: &str) {
        self.w.patch(object, json!({"spec": {"resyncPeriod": period}})).await;
    }

    async fn import(&self) {
        // A role assignment has no ID, and its spec is its own filter.
        let id = self.first["status"].get("id");
        let import = id.map_or_else(|| json!({"filter": self.entry.facts["resource"]}), |id| json!({"id": id}));
        let entry = Entry { object: self.import.clone(), facts: json!({"import": import}) };
        let mut imported = entry.build(self.w).await;
        // The one field that is no reading of the cloud.
        if let Some(secret) = self.first["status"]["resource"].get("appliedPasswordRef") {
            imported["status"]["resource"]["appliedPasswordRef"] = secret.clone();
        }
        self.assert_is_the_first(&imported);
    }

    async fn detach_and_adopt(&self) {
        let (w, writes) = (self.w, self.writes());
        w.patch(self.object, json!({"spec": {"managedOptions": {"onDelete": "detach"}}})).await;
        w.delete_and_wait(self.object).await;
        let mut manifest = self.entry.manifest(w);
        let mut id = self.path.trim_start_matches("/identity/v3/");
        // A role assignment's path stands for its ID. Unless it is adopted at once, it is used and not owned.
        if let Some(own) = self.first["status"]["id"].as_str() {
            id = own;
            w.apply(&manifest).await;
            w.says(self.object, &format!("{ADOPT}: {id}")).await;
        }
        manifest["metadata"]["annotations"] = json!({ADOPT: id});
        w.apply(&manifest).await;
        w.event(self.object, &format!("Adopted {id}")).await;
        self.assert_is_the_first(&w.settled(self.object).await);
        w.annotate(self.object, ADOPT, None).await;
        assert_eq!(self.writes(), writes, "{}", self.object);
    }

    /// What stands in for import, detach and adoption where a kind has no policy.
    async fn describe_again(&self) {
        let again = Entry { object: self.import.clone(), facts: self.entry.facts.clone() };
        self.assert_is_the_first(&again.build(self.w).await);
        self.w.delete_and_wait(&again.object).await;
        self.call("GET", &self.path, &Value::Null).await;
    }

    async fn drift(&self, call: &Value) {
        let writes = self.writes();
        self.resync(self.object, "1s").await;
        self.w.settled(self.object).await;
        self.call(&text(&call[0]), &format!("{}{}", self.path, text(&call[1])), &call[2]).await;
        self.w.resynced(self.object).await;
        self.resync(self.object, "0s").await;
        self.assert_is_the_first(&self.w.settled(self.object).await);
        assert_eq!(self.writes(), writes + 1, "{}", self.object);
    }

    async fn remove(&self) {
        let plain = json!(["DELETE", self.path, null]);
        let call = with_ids(self.w, self.entry.facts.get("remove").unwrap_or(&plain), &self.first).await;
        self.call(&text(&call[0]), &text(&call[1]), &call[2]).await;
    }

    async fn see_the_import_fail(&self) {
        self.resync(&self.import, "1s").await;
        self.w.says(&self.import, "has been deleted from OpenStack").await;
        let failed = self.w.get(&self.import).await;
        assert_eq!(condition(&failed, "Progressing")["reason"], "UnrecoverableError", "{}", self.import);
        assert_eq!(failed["status"]["id"], self.first["status"]["id"], "{}", self.import);
        self.w.delete_and_wait(&self.import).await;
    }

    async fn see_it_made_again(&self) {
        self.resync(self.object, "1h").await;
        self.w.event(self.object, "DeletedExternally").await;
        let again = self.w.settled(self.object).await;
        self.call("GET", &text(&with_ids(self.w, &self.entry.facts["path"], &again).await), &Value::Null).await;
    }
}

async fn live_through(w: &World, entry: &Entry) {
    let spec = &OpenStack::schemas(w).await[entry.kind()]["properties"]["spec"];
    let has_policy = spec["properties"].get("managementPolicy").is_some();
    let subject = Subject::create(w, entry).await;
    if has_policy {
        subject.import().await;
        subject.detach_and_adopt().await;
    } else {
        subject.describe_again().await;
    }
    if let Some(call) = entry.unless_none("drift") {
        subject.drift(call).await;
    }
    subject.remove().await;
    if has_policy {
        subject.see_the_import_fail().await;
    }
    subject.see_it_made_again().await;
}

#[tokio::test]
async fn import_detach_adoption_drift_and_external_deletion() {
    let w = World::start().await;
    let estate = Estate::read(&w).await;
    estate.build_supports(&w).await;
    // One kind's failure must not hide another's.
    let failure = async |entry: &Entry| {
        AssertUnwindSafe(live_through(&w, entry)).catch_unwind().await.err().map(|_| entry.object.clone())
    };
    let failed: Vec<_> = join_all(estate.subjects.iter().map(failure)).await.into_iter().flatten().collect();
    assert!(failed.is_empty(), "{failed:?}");
    join_all(estate.entries().map(|entry| w.delete_and_wait(&entry.object))).await;
    w.until_cloud_is_as_found().await;
}
