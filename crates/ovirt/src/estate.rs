//! What an engine holds, as specs. Most of a spec is spelt as the status is, so only the rest is here.

use std::collections::HashSet;
use std::sync::Arc;

use keelson_engine::estate::{Estate, Holding, Link};
use keelson_engine::{Halt, KindId};
use keelson_http::Transport;
use serde_json::{Value, json};

use crate::client::xml::Tree;
use crate::client::{Api, Config, Sessions};
use crate::framework::ids::{
    AFFINITY_GROUP, AFFINITY_GROUP_MEMBER, DISK, DISK_ATTACHMENT, NIC, TAG, TAG_ASSIGNMENT, TEMPLATE, VM, VM_START,
};

/// Every engine has it, and it cannot be changed.
const BLANK_TEMPLATE: &str = "00000000-0000-0000-0000-000000000000";
/// The parent of all tags.
const ROOT_TAG: &str = BLANK_TEMPLATE;

/// Adds the VMs, with all that is theirs, and the disks, tags, affinity groups and templates.
pub async fn survey(transport: &Arc<Transport>, estate: &mut Estate) -> Result<(), Halt> {
    let config = Config::parse(|key| estate.secret.get(key)).map_err(Halt::invalid)?;
    let api = Sessions::new(transport.clone()).connect(config)?;
    let clusters = api.list("clusters", "cluster").await?;
    let mut survey = Survey { api, estate };
    survey.tags().await?;
    survey.disks_and_templates().await?;
    survey.vms(&clusters).await?;
    for cluster in &clusters {
        survey.affinity_groups(cluster, &clusters).await?;
    }
    Ok(())
}

struct Survey<'a> {
    api: Api,
    estate: &'a mut Estate,
}

impl Survey<'_> {
    /// The members of the collection at `path`, whose IDs begin with `parent`'s.
    async fn members(&self, kind: KindId, parent: &str, path: &str, element: &str) -> Result<Vec<Holding>, Halt> {
        let listed = self.api.list(path, element).await?;
        let id = |member: &Value| format!("{parent}/{}", member.text("id")).trim_start_matches('/').to_owned();
        self.estate.read_all(kind, listed.iter().map(id).collect::<Vec<_>>()).await
    }

    async fn tags(&mut self) -> Result<(), Halt> {
        let tags = self.members(TAG, "", "tags", "tag").await?;
        self.estate.holdings.extend(tags.into_iter().filter(|tag| tag.id != ROOT_TAG));
        Ok(())
    }

    async fn disks_and_templates(&mut self) -> Result<(), Halt> {
        let mut of_templates = HashSet::new();
        for mut template in self.members(TEMPLATE, "", "templates", "template").await? {
            let disks = self.api.list(&format!("templates/{}/diskattachments", template.id), "disk_attachment").await?;
            of_templates.extend(disks.iter().map(|attachment| attachment.text("id").to_owned()));
            template.obstacle = Some("the engine does not record which VM it was made from".into());
            self.estate.holdings.extend(Some(template).filter(|template| template.id != BLANK_TEMPLATE));
        }
        let domains = self.api.list("storagedomains", "storage_domain").await?;
        for mut disk in self.members(DISK, "", "disks", "disk").await? {
            // The engine keeps its own records and memory dumps in disks too.
            if matches!(disk.body.text("content_type"), "" | "data" | "iso") && !of_templates.contains(&disk.id) {
                disk.spec["storageDomain"] = name_or_id(&domains, &disk.status["storageDomainID"]);
                self.estate.holdings.push(disk);
            }
        }
        Ok(())
    }

    async fn vms(&mut self, clusters: &[Value]) -> Result<(), Halt> {
        let profiles = self.api.list("vnicprofiles", "vnic_profile").await?;
        for mut vm in self.members(VM, "", "vms", "vm").await? {
            vm.spec["cluster"] = name_or_id(clusters, &vm.status["clusterID"]);
            vm.spec["os"] = json!({"type": vm.status["osType"]});
            vm.spec["templateRef"] = match &vm.status["templateID"] {
                blank if blank == BLANK_TEMPLATE => Value::Null,
                template => Link::to_any(TEMPLATE, template),
            };
            let (id, path) = (&vm.id, |collection| format!("vms/{}/{collection}", vm.id));
            let mut parts = self.members(NIC, id, &path("nics"), "nic").await?;
            parts.extend(self.members(DISK_ATTACHMENT, id, &path("diskattachments"), "disk_attachment").await?);
            parts.extend(self.members(TAG_ASSIGNMENT, id, &path("tags"), "tag").await?);
            parts.extend(self.estate.read_all(VM_START, (vm.status["status"] == "up").then(|| id.clone())).await?);
            for mut part in parts {
                let other = match part.kind {
                    DISK_ATTACHMENT => self.refer(&mut part, "diskRef", DISK, "diskID"),
                    TAG_ASSIGNMENT => self.refer(&mut part, "tagRef", TAG, "tagID"),
                    _ => part.name.clone(),
                };
                part.name = if other.starts_with(&vm.name) { other } else { format!("{} {other}", vm.name) };
                part.spec["vmRef"] = Link::to(VM, &json!(id));
                part.spec["vnicProfile"] = name_or_id(&profiles, &part.status["vnicProfileID"]);
                self.estate.holdings.push(part);
            }
            self.estate.holdings.push(vm);
        }
        Ok(())
    }

    async fn affinity_groups(&mut self, cluster: &Value, clusters: &[Value]) -> Result<(), Halt> {
        let path = format!("clusters/{}/affinitygroups", cluster.text("id"));
        for mut group in self.members(AFFINITY_GROUP, cluster.text("id"), &path, "affinity_group").await? {
            group.spec["cluster"] = name_or_id(clusters, &group.status["clusterID"]);
            let vms = format!("{path}/{}/vms", group.body.text("id"));
            for mut member in self.members(AFFINITY_GROUP_MEMBER, &group.id, &vms, "vm").await? {
                member.name = format!("{} {}", group.name, self.refer(&mut member, "vmRef", VM, "vmID"));
                member.spec["affinityGroupRef"] = Link::to(AFFINITY_GROUP, &json!(group.id));
                self.estate.holdings.push(member);
            }
            self.estate.holdings.push(group);
        }
        Ok(())
    }

    /// Sets a reference from the status field that holds its ID, and returns its target's name.
    fn refer(&self, holding: &mut Holding, reference: &str, kind: KindId, id: &str) -> String {
        holding.spec[reference] = Link::to(kind, &holding.status[id]);
        let target = self.estate.holdings.iter().find(|it| it.kind == kind && holding.status[id] == it.id);
        target.map(|target| target.name.clone()).unwrap_or_default()
    }
}

/// The name, where it is the only one of its spelling.
fn name_or_id(listed: &[Value], id: &Value) -> Value {
    let name = listed.iter().find(|it| id == it.text("id")).map(|it| it.text("name"));
    let is_unique = |name: &&str| listed.iter().filter(|it| it.text("name") == *name).count() == 1;
    name.filter(is_unique).map_or_else(|| id.clone(), Value::from)
}
