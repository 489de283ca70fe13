//! A cluster's calls to the rack.

use std::sync::Arc;

use async_trait::async_trait;
use keelson_engine::{Assessment, Change, Driver, Halt, Identity, Inputs, Job, Plan, Resource};
use keelson_http::Error;
use serde_json::{Value, json};

use super::plan::{self, Have, Step, Want};
use super::{endpoint, firewall, group};
use crate::Provider;
use crate::client::model::{
    FIREWALL_RULES, FLOATING_IPS, FirewallRules, GROUPS, GroupMember, INSTANCES, Instance, Named,
};
use crate::client::within;
use crate::connection::{Project, decode, explain, resource};

pub struct Connected {
    pub provider: Arc<Provider>,
    pub project: Project,
    pub want: Want,
}

impl Connected {
    fn in_vpc<'a>(&'a self, vpc: &'a str) -> Vec<(&'a str, &'a str)> {
        [vec![("vpc", vpc)], within("project", &self.project.id, vpc)].concat()
    }

    async fn observe(&self) -> Result<Have, Error> {
        let (rack, want, project) = (&self.project.rack, &self.want, self.project.query());
        if !want.provisioned && !want.terminating {
            rack.get::<Named>(&["vpc-subnets", &want.spec.subnet], &self.in_vpc(&want.spec.vpc)).await?;
        }
        let (ips, groups) = (rack.list(&[FLOATING_IPS], &project).await?, rack.list(&[GROUPS], &project).await?);
        let mut have = Have { ips, groups, ..Have::default() };
        if let Some(group) = group::ours(want, &have) {
            let members: Vec<GroupMember> = rack.list(&[GROUPS, &group.named.id, "members"], &[]).await?;
            have.joined = members.into_iter().map(|member| member.value.id).collect();
        }
        for member in &want.control_plane {
            let instance: Option<Instance> = rack.find(&[INSTANCES, &member.instance_id], &[]).await?;
            have.states.extend(instance.map(|instance| (instance.named.id, instance.run_state)));
        }
        if let Some(vpc) = &want.firewall_vpc {
            let firewall: Option<FirewallRules> = rack.find(&[FIREWALL_RULES], &self.in_vpc(vpc)).await?;
            have.rule = firewall.into_iter().flat_map(|it| it.rules).find(|rule| firewall::is_ours(&want.owner, rule));
        }
        Ok(have)
    }

    async fn perform(&self, step: Step) -> Result<(), Halt> {
        let rack = &self.project.rack;
        let part = match &step {
            Step::Create { collection, .. } | Step::Mark { collection, .. } | Step::Delete { collection, .. } => {
                (collection == GROUPS).then_some(group::FAILED)
            }
            Step::Stop { .. } | Step::Detach { .. } | Step::Attach { .. } => Some(endpoint::FAILED),
            Step::SetRule(_) => Some(firewall::FAILED),
        };
        let done = match step {
            Step::Create { collection, body } => self.create_part(&collection, &body).await,
            Step::Mark { collection, id, description } => {
                rack.put(&[&collection, &id], &[], &json!({"description": description})).await
            }
            Step::Delete { collection, id } => rack.delete(&collection, &id).await,
            Step::Stop { instance } => rack.post(&[INSTANCES, &instance, "stop"], &[], None).await.map(drop),
            Step::Detach { ip } => rack.post(&[FLOATING_IPS, &ip, "detach"], &[], None).await.map(drop),
            Step::Attach { ip, instance } => {
                let target = json!({"kind": "instance", "parent": instance});
                rack.post(&[FLOATING_IPS, &ip, "attach"], &[], Some(&target)).await.map(drop)
            }
            Step::SetRule(rule) => self.set_rule(rule).await,
        };
        done.map_err(|error| part.into_iter().fold(explain(error), Halt::because))
    }

    async fn create_part(&self, collection: &str, body: &Value) -> Result<(), Error> {
        match self.project.rack.post(&[collection], &self.project.query(), Some(body)).await {
            Err(error) if error.status == Some(400) && body["address_allocator"]["type"] == "explicit" => Err(error
                .context(
                    "cannot allocate the endpoint's host; if something else serves it, set externalEndpoint: true",
                )),
            created => created.map(drop),
        }
    }

    /// Reads again just before the write, since the last writer wins.
    async fn set_rule(&self, rule: Option<Value>) -> Result<(), Error> {
        let Some(vpc) = &self.want.firewall_vpc else { return Ok(()) };
        let _only_us = self.provider.firewalls.lock(self.project.id.clone()).await;
        let (rack, query) = (&self.project.rack, self.in_vpc(vpc));
        let FirewallRules { rules } = rack.get(&[FIREWALL_RULES], &query).await?;
        rack.put(&[FIREWALL_RULES], &query, &firewall::replacement(&self.want.owner, rules, rule)).await
    }
}

/// The engine neither looks for an assembly nor creates one.
fn only_parts<T>() -> Result<T, Halt> {
    Err(Halt::transient("an OxideCluster has no resource besides its parts"))
}

#[async_trait]
impl Driver for Connected {
    fn scope(&self) -> String {
        self.project.scope()
    }

    async fn read(&self, id: &str) -> Result<Option<Resource>, Halt> {
        let have = self.observe().await.map_err(explain)?;
        let gone = self.want.terminating && plan::teardown(&self.want, &have).is_ok_and(|steps| steps.is_empty());
        Ok((!gone).then(|| resource(id, None, have)))
    }

    async fn find(&self, _query: &Value) -> Result<Vec<Resource>, Halt> {
        only_parts()
    }

    fn search(&self, _inputs: &Inputs) -> Result<Value, Halt> {
        only_parts()
    }

    fn identity(&self, _inputs: &Inputs) -> Result<Identity, Halt> {
        only_parts()
    }

    fn plan_create(&self, _inputs: &Inputs, _token: &str) -> Result<Plan, Halt> {
        only_parts()
    }

    async fn create(&self, _change: &Change) -> Result<String, Halt> {
        only_parts()
    }

    fn assess(&self, inputs: &Inputs, resource: &Resource) -> Result<Assessment, Halt> {
        Ok(plan::assess(&self.want, &decode(&resource.body)?, &inputs.status))
    }

    fn plan(&self, _inputs: &Inputs, resource: &Resource) -> Result<Plan, Halt> {
        Ok(plan::plan(&self.want, &decode(&resource.body)?))
    }

    async fn apply(&self, _resource: &Resource, change: &Change) -> Result<Option<Job>, Halt> {
        self.perform(decode(&change.request)?).await.map(|()| None)
    }

    async fn delete(&self, resource: &Resource) -> Result<(), Halt> {
        for step in plan::teardown(&self.want, &decode(&resource.body)?)? {
            self.perform(step).await?;
        }
        Ok(())
    }
}
