//! A plan is what the operator then does, as the cloud's call log tells it.

use std::collections::BTreeMap;

use keelson_sandbox::ImageServer;
use regex::Regex;
use serde_json::{Value, json};

use super::user::User;
use super::{assert_golden, converge, example};
use crate::harness::{Cloud, World, items, text};
use crate::openstack::OpenStack;
use crate::ovirt::Ovirt;
use crate::pcd::Pcd;

/// How each kind's create and delete calls end. `*` is one segment of a path.
const CALLS: [(&str, &str, &str); 23] = [
    ("Flavor", "POST flavors", "DELETE flavors/*"),
    ("FloatingIP", "POST floatingips", "DELETE floatingips/*"),
    ("Image", "POST images", "DELETE images/*"),
    ("Network", "POST networks", "DELETE networks/*"),
    ("Port", "POST ports", "DELETE ports/*"),
    ("Router", "POST routers", "DELETE routers/*"),
    ("RouterInterface", "PUT add_router_interface", "PUT remove_router_interface"),
    ("SecurityGroup", "POST security-groups", "DELETE security-groups/*"),
    ("Server", "POST servers", "DELETE servers/*"),
    ("ServerGroup", "POST os-server-groups", "DELETE os-server-groups/*"),
    ("Subnet", "POST subnets", "DELETE subnets/*"),
    ("Volume", "POST volumes", "DELETE volumes/*"),
    ("VolumeType", "POST types", "DELETE types/*"),
    ("ClusterBlueprint", "POST blueprint", "DELETE blueprint/*"),
    ("HostCluster", "POST clusters", "DELETE clusters/*"),
    ("HostClusterRole", "PUT roles/*", "DELETE roles/*"),
    ("HostConfig", "POST hostconfigs", "DELETE hostconfigs/*"),
    ("HostConfigAssignment", "PUT hostconfig/*", "DELETE hostconfig/*"),
    ("Disk", "POST disks", "DELETE disks/*"),
    ("DiskAttachment", "POST diskattachments", "DELETE diskattachments/*"),
    ("Nic", "POST nics", "DELETE nics/*"),
    ("Vm", "POST vms", "DELETE vms/*"),
    ("VmStart", "POST start", "POST shutdown"),
];

/// `create Kind` or `destroy Kind`, for a call that is one of those.
fn meaning(call: &str) -> Option<String> {
    let fits = |ending: &str| {
        Regex::new(&format!("^{}$", ending.replace('*', "[^/]+").replace(' ', " .*/"))).unwrap().is_match(call)
    };
    let calls = CALLS.iter().flat_map(|(kind, create, delete)| [("create", kind, create), ("destroy", kind, delete)]);
    calls.filter(|(_, _, ending)| fits(ending)).map(|(action, kind, _)| format!("{action} {kind}")).next()
}

fn name(object: &Value) -> String {
    format!("{}/{}", text(&object["kind"]), text(&object["name"]))
}

struct Trial<C: Cloud> {
    w: World<C>,
    user: User,
    manifests: Vec<Value>,
    /// Whether the text of each plan has a golden file.
    golden: bool,
    /// The IDs of what the cloud made as part of some resource, and the operator removes with it.
    parts: Vec<String>,
}

impl<C: Cloud> Trial<C> {
    async fn start(path: &str, image: &ImageServer, golden: bool) -> Self {
        let w = World::<C>::start().await;
        Self { user: User::of(&w).await, w, manifests: example(path, image), golden, parts: Vec::new() }
    }

    /// Plans, and shows that planning wrote nothing. Returns the objects that would change.
    async fn plan(&self, flags: &str, golden: &str) -> Vec<Value> {
        self.w.forget_calls();
        let before = self.specs().await;
        let plan = self.user.plan(&format!("{flags} -o json"), &self.manifests).await.json(2);
        if self.golden {
            assert_golden(golden, self.user.plan(flags, &self.manifests).await.exits(2));
        }
        self.w.assert_no_writes();
        assert_eq!(self.specs().await, before);
        items(&plan["objects"]).iter().filter(|object| object["step"].is_number()).cloned().collect()
    }

    async fn specs(&self) -> Vec<Option<Value>> {
        let mut specs = Vec::new();
        for manifest in &self.manifests {
            let found =
                self.w.find(&format!("{}/{}", text(&manifest["kind"]), text(&manifest["metadata"]["name"]))).await;
            specs.push(found.map(|it| json!([it["spec"], it["data"], it["metadata"]["deletionTimestamp"]])));
        }
        specs
    }

    /// Each accepted write has to be a planned create or deletion, or else concern an object of the plan. Returns
    /// the latter, by object, leaving out those that complete a new resource.
    async fn compare(&self, plan: &[Value]) -> BTreeMap<String, usize> {
        let mut ids = Vec::new();
        for object in plan {
            let id = self.w.find(&name(object)).await.map_or(object["id"].clone(), |it| it["status"]["id"].clone());
            ids.push(text(&id));
        }
        let (mut made, mut updates) = (Vec::new(), BTreeMap::new());
        for call in self.w.calls().iter().filter(|call| call.write && call.status.is_some_and(|status| status < 300)) {
            let line = format!("{} {}", call.method, call.path);
            if call.method == "DELETE" && self.parts.iter().any(|part| line.ends_with(part)) {
                continue;
            }
            if let Some(meaning) = meaning(&line) {
                made.push(meaning);
                continue;
            }
            let whole = format!("{line} {}", call.body);
            let concerns = |(object, id): &(&Value, &String)| {
                // A rule has an ID of its own, and a relation has that of each end.
                (object["kind"] == "SecurityGroup" && line.contains("security-group-rules"))
                    || id.split('/').all(|part| whole.contains(part))
            };
            let concerned = plan
                .iter()
                .zip(&ids)
                .filter(concerns)
                .max_by_key(|(_, id)| (id.split('/').all(|part| line.contains(part)), id.len()));
            let (object, _) = concerned.unwrap_or_else(|| panic!("{line} is not in the plan"));
            if object["action"] != "create" {
                *updates.entry(name(object)).or_default() += 1;
            }
        }

        let planned = plan.iter().filter(|object| object["action"] != "update");
        let planned = planned.map(|it| (format!("{} {}", text(&it["action"]), text(&it["kind"])), it["step"].as_u64()));
        let planned: Vec<_> = planned.collect();
        for (what, step) in planned.iter().filter(|(_, step)| *step > Some(1)) {
            let earlier = &made[..made.iter().rposition(|it| it == what).unwrap_or_default()];
            let follows =
                planned.iter().any(|(other, theirs)| theirs.map(|it| it + 1) == *step && earlier.contains(other));
            assert!(follows, "{what} came before all of the step before it: {made:?}");
        }
        let mut planned: Vec<_> = planned.into_iter().map(|(what, _)| what).collect();
        planned.sort();
        made.sort();
        assert_eq!(made, planned);
        updates
    }

    async fn create(&self) {
        let plan = self.plan("", "create.txt").await;
        converge(&self.w, &self.manifests).await;
        for object in &plan {
            self.w.ready(&name(object)).await;
        }
        assert_eq!(self.compare(&plan).await, BTreeMap::new());
        self.user.plan("", &self.manifests).await.exits(0);
    }

    /// Sets `fields` in each object's `spec.resource`, for which the operator makes `calls` calls. A null removes one.
    async fn update(&mut self, edits: &[(&str, Value, usize)], expected: &[&str]) {
        for (object, fields, _) in edits {
            let (kind, name) = object.split_once('/').unwrap();
            let manifest = self.manifests.iter_mut().find(|it| it["kind"] == kind && it["metadata"]["name"] == name);
            let resource = manifest.unwrap()["spec"]["resource"].as_object_mut().unwrap();
            resource.extend(fields.as_object().unwrap().clone());
            resource.retain(|_, value| !value.is_null());
        }
        let plan = self.plan("", "update.txt").await;
        let changes = plan.iter().flat_map(|object| {
            items(&object["changes"]).iter().map(move |change| format!("{} {}", name(object), text(&change["field"])))
        });
        assert_eq!(changes.collect::<Vec<_>>(), expected);
        converge(&self.w, &self.manifests).await;
        let calls = edits.iter().map(|(object, _, calls)| ((*object).to_owned(), *calls));
        assert_eq!(self.compare(&plan).await, calls.filter(|(_, calls)| *calls > 0).collect());
        self.user.plan("", &self.manifests).await.exits(0);
    }

    async fn delete(&mut self) {
        let plan = self.plan("--delete", "delete.txt").await;
        let objects = self.manifests.iter().filter(|manifest| manifest["kind"] != "Secret");
        let objects: Vec<_> =
            objects.map(|it| format!("{}/{}", text(&it["kind"]), text(&it["metadata"]["name"]))).collect();
        // A plan is for deleting them all at once.
        self.w.stop_operator().await;
        for object in &objects {
            self.w.delete(object).await;
        }
        self.w.start_operator().await;
        for object in &objects {
            self.w.gone(object).await;
        }
        for object in self.compare(&plan).await.keys() {
            let planned = plan.iter().find(|it| name(it) == *object).unwrap();
            assert_ne!(planned["changes"], json!([]), "{object} was changed before its deletion");
        }
    }
}

#[tokio::test]
async fn on_openstack() {
    let image = ImageServer::start().await.unwrap();
    let mut trial = Trial::<OpenStack>::start("openstack/zero-to-vm.yaml", &image, true).await;
    trial.create().await;
    assert_golden("tree.txt", trial.user.run("tree server/demo-1").await.exits(0));

    let web =
        json!({"direction": "ingress", "ethertype": "IPv4", "protocol": "tcp", "portRange": {"min": 443, "max": 443}});
    trial.manifests.push(trial.w.manifest("SecurityGroup/web", json!({"spec": {"resource": {"rules": [web]}}})));
    let edits = [
        ("Network/demo", json!({"mtu": 1400, "tags": ["prod"]}), 2),
        ("Server/demo-2", json!({"metadata": [{"key": "role", "value": "db"}]}), 1),
        ("Port/demo-3", json!({"securityGroupRefs": ["web"]}), 1),
        ("Router/demo", json!({"adminStateUp": true}), 0),
    ];
    let expected = [
        "Network/demo mtu",
        "Network/demo tags",
        "SecurityGroup/web id",
        "SecurityGroup/web rules",
        "Server/demo-2 metadata",
        "Port/demo-3 securityGroupRefs",
    ];
    trial.update(&edits, &expected).await;
    trial.delete().await;
}

#[tokio::test]
async fn on_pcd() {
    let image = ImageServer::start().await.unwrap();
    let mut trial = Trial::<Pcd>::start("pcd/zero-to-vm.yaml", &image, false).await;
    trial.create().await;
    let edits = [
        ("ClusterBlueprint/region", json!({"dnsDomainName": "guests.example.test."}), 1),
        ("Network/demo", json!({"description": "VLAN 210"}), 1),
    ];
    trial.update(&edits, &["Network/demo description", "ClusterBlueprint/region dnsDomainName"]).await;
    // This region keeps the image on a volume of its own.
    let declared = trial.w.ready("Volume/demo").await;
    trial.parts = trial.w.added("volumes").into_iter().filter(|id| *id != declared).collect();
    assert_eq!(trial.parts.len(), 1);
    trial.delete().await;
}

#[tokio::test]
async fn on_ovirt() {
    let image = ImageServer::start().await.unwrap();
    let mut trial = Trial::<Ovirt>::start("ovirt/single-vm.yaml", &image, false).await;
    trial.create().await;
    let edits = [("Vm/demo", json!({"comment": "web"}), 1), ("Nic/demo-nic1", json!({"linked": false}), 1)];
    trial.update(&edits, &["Nic/demo-nic1 linked", "Vm/demo comment"]).await;
    trial.delete().await;
}
