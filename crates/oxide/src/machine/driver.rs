//! A machine's calls to the rack.

use std::sync::OnceLock;

use async_trait::async_trait;
use keelson_engine::{Assessment, Change, Driver, Halt, Identity, Inputs, Job, Plan, Proof, Resource};
use keelson_http::Error;
use serde_json::{Value, json};

use super::launch::{Launch, Lookups};
use super::plan::{self, Have, Teardown, Want};
use super::spec::Address;
use crate::client::model::{DISKS, Disk, ExternalIps, GROUPS, INSTANCES, Instance, Interface, Named};
use crate::client::{is_id, within};
use crate::conditions::DELETING;
use crate::connection::{Access, Project, change, decode, explain, resource};
use crate::names::marker;

const PREFIX: &str = "capi";

pub struct Connected {
    pub project: Project,
    pub access: Access,
    pub want: Want,
    /// Or why no instance can be created now.
    pub launch: Result<Launch, Halt>,
    /// Filled in by `admit`.
    pub lookups: OnceLock<Lookups>,
}

impl Connected {
    async fn observe(&self, id: &str) -> Result<Have, Error> {
        let (rack, want) = (&self.project.rack, &self.want);
        let instance =
            rack.find::<Instance>(&[INSTANCES, id], &[]).await?.filter(|it| it.project_id == self.project.id);
        let mut have = Have::default();
        if instance.is_some() {
            // A running instance's interfaces cannot change, and reading them would be most of a poll.
            have.addresses = match &want.known_addresses {
                Some(known) => known.clone(),
                None => self.addresses(id).await?,
            };
        }
        let disks: Option<Vec<Disk>> = match (&instance, &want.noted_disks) {
            (Some(_), Some(_)) => None,
            (Some(_), None) => Some(rack.list(&[INSTANCES, id, DISKS], &[]).await?),
            (None, _) => Some(rack.list(&[DISKS], &self.project.query()).await?),
        };
        have.disks = disks.map(|all| all.into_iter().filter(|disk| want.owns_disk(disk, instance.as_ref())).collect());
        Ok(Have { instance, ..have })
    }

    async fn addresses(&self, id: &str) -> Result<Vec<Address>, Error> {
        let interfaces: Vec<Interface> = self.project.rack.list(&["network-interfaces"], &[("instance", id)]).await?;
        let ExternalIps { items: external } = self.project.rack.get(&[INSTANCES, id, "external-ips"], &[]).await?;
        let internal = interfaces.iter().flat_map(Interface::addresses).map(|ip| ("InternalIP", ip));
        let ephemeral = external.iter().filter(|it| it.kind == "ephemeral").map(|it| ("ExternalIP", it.ip));
        let address = |(kind, ip): (&str, std::net::IpAddr)| Address { kind: kind.into(), address: ip.to_string() };
        Ok(internal.chain(ephemeral).map(address).collect())
    }

    fn noting_access(&self, mut plan: Plan) -> Plan {
        plan.notes.insert(plan::ACCESS_NOTE.into(), json!(self.access));
        plan
    }

    async fn named(&self, collection: &str, name: &str) -> Result<Option<Named>, Error> {
        self.project.rack.find(&[collection, name], &self.project.query()).await
    }

    async fn look_up(&self) -> Result<Lookups, Error> {
        let (rack, Want { owner, spec, .. }) = (&self.project.rack, &self.want);
        let holder = self.named(INSTANCES, &owner.name(PREFIX)).await?;
        let taken = holder.is_some_and(|holder| owner.is_neighbours(&holder.description));
        let name = if taken { owner.spare_name(PREFIX) } else { owner.name(PREFIX) };
        let mut disk_names = Vec::new();
        for prefix in spec.disk_prefixes() {
            let taken = self.named(DISKS, &owner.name(&prefix)).await?.is_some();
            disk_names.push(if taken { owner.spare_name(&prefix) } else { owner.name(&prefix) });
        }
        let in_project = if is_id(&spec.image) { None } else { self.named("images", &spec.image).await? };
        let image = match in_project {
            Some(image) => image,
            None => rack.get(&["images", &spec.image], &[]).await?,
        };
        let mut group_ids = Vec::new();
        for group in &spec.anti_affinity_groups {
            group_ids.push(rack.get::<Named>(&[GROUPS, group], &within("project", &self.project.id, group)).await?.id);
        }
        Ok(Lookups { name, disk_names, image_id: image.id, group_ids })
    }
}

#[async_trait]
impl Driver for Connected {
    fn scope(&self) -> String {
        self.project.scope()
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        let have = self.observe(id).await.map_err(explain)?;
        let exists = have.instance.is_some() || have.disks.as_ref().is_some_and(|disks| !disks.is_empty());
        Ok(exists.then(|| resource(id, have.instance.as_ref().and_then(|it| marker(&it.named.description)), &have)))
    }

    async fn find(&self, query: &Value) -> Result<Vec<Resource>, Halt> {
        let mut found = Vec::new();
        for name in decode::<Vec<String>>(&query["names"])? {
            let instance = self.named(INSTANCES, &name).await.map_err(explain)?;
            let instance = instance.filter(|it| !self.want.owner.is_neighbours(&it.description));
            found.extend(instance.map(|it| resource(&it.id, marker(&it.description), Have::default())));
        }
        Ok(found)
    }

    fn search(&self, _inputs: &Inputs) -> Result<Value, Halt> {
        Err(Halt::invalid("an OxideMachine cannot be imported"))
    }

    fn identity(&self, _inputs: &Inputs) -> Result<Identity, Halt> {
        self.launch.as_ref().map_err(Halt::clone)?;
        let name = self.want.owner.name(PREFIX);
        let query = json!({"names": [name, self.want.owner.spare_name(PREFIX)]});
        Ok(Identity { query, proof: Proof::Marker, name: Some(name), unique: false, turn: None })
    }

    /// A create can land after the engine has given up looking for it, and still has our token.
    fn inherits(&self, _inputs: &Inputs, resource: &Resource) -> bool {
        resource.marker.as_ref() == Some(&self.want.owner.token)
    }

    fn plan_create(&self, _inputs: &Inputs, _token: &str) -> Result<Plan, Halt> {
        Ok(self.noting_access([change("instance", (), self.want.owner.name(PREFIX), ())].into_iter().collect()))
    }

    /// Comes before the attempt is stored, so that retrying an unknown image does not rewrite the claim.
    async fn admit(&self, _inputs: &Inputs) -> Result<(), Halt> {
        let found = self.look_up().await.map_err(explain)?;
        self.lookups.get_or_init(|| found);
        Ok(())
    }

    async fn create(&self, _change: &Change) -> Result<String, Halt> {
        let launch = self.launch.as_ref().map_err(Halt::clone)?;
        let found = self.lookups.get().ok_or_else(|| Halt::transient("the create has not been admitted"))?;
        let request = launch.request(&self.want, found)?;
        let created = self.project.rack.post(&[INSTANCES], &self.project.query(), Some(&request)).await;
        created.map_err(|error| explain(launch.withhold(error)))
    }

    fn assess(&self, _inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt> {
        Ok(plan::assess(&self.want, &resource.id, &decode(&resource.body)?))
    }

    fn plan(&self, _inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        Ok(self.noting_access(plan::plan(&self.want, &decode(&resource.body)?)?))
    }

    /// The only change is a start. A create hides why its own start failed, and this call tells.
    async fn apply(&self, resource: &Resource, _change: &Change) -> Result<Option<Job>, Halt> {
        let error = match self.project.rack.post(&[INSTANCES, &resource.id, "start"], &[], None).await {
            Ok(_) => return Ok(None),
            Err(error) if error.message.contains("Failed to place") => error.context(
                "the instance could not be placed, and starts once a sled has room that no anti-affinity group rules out",
            ),
            Err(error) => error,
        };
        Err(explain(error))
    }

    /// Deleting the instance destroys the evidence of which disks are its own.
    fn plan_delete(&self, _inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        Ok(Plan { changes: Vec::new(), notes: plan::notes(&self.want, &decode(&resource.body)?) })
    }

    async fn delete(&self, resource: &Resource) -> Result<(), Halt> {
        let (rack, have) = (&self.project.rack, decode(&resource.body)?);
        for step in plan::teardown(&self.want, &have).map_err(|wait| wait.because(DELETING))? {
            let done = match step {
                Teardown::Stop(id) => rack.post(&[INSTANCES, id, "stop"], &[], None).await.map(drop),
                Teardown::DeleteInstance(id) => rack.delete(INSTANCES, id).await,
                Teardown::DeleteDisk(id) => rack.delete(DISKS, id).await,
            };
            done.map_err(explain)?;
        }
        Err(Halt::polling("Waiting for the instance and its disks to be deleted").because(DELETING))
    }
}
