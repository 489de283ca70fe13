use crate::framework::members;
use crate::framework::prelude::*;

pub struct AffinityGroup;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    name: Option<Name>,
    description: Option<Text>,
    #[schemars(transform = immutable)]
    cluster: NameOrId,
    /// Of two groups that conflict, the scheduler prefers the one with the higher priority.
    #[schemars(range(min = 1))]
    priority: Option<i32>,
    vms_rule: Option<VmsRule>,
}

/// How the members are placed in relation to one another.
#[derive(Deserialize, Serialize, JsonSchema)]
pub struct VmsRule {
    /// True keeps them on one host, and false keeps them apart.
    positive: bool,
    /// A VM does not start if that would break the rule.
    #[serde(default)]
    enforcing: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Filter {
    name: Option<ExactName>,
    cluster: NameOrId,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    name: Option<String>,
    description: Option<String>,
    #[serde(rename = "clusterID")]
    cluster_id: String,
    /// Without any fraction.
    priority: Option<i64>,
    vms_rule: Option<VmsRule>,
}

impl Spec {
    /// It never names the members, because a PUT that does replaces them all.
    fn diff<'a>(&self, have: &'a Value) -> Diff<'a> {
        let rule = self.vms_rule.as_ref();
        Diff::new(have)
            .field("name", "name", &self.name)
            .field("description", "description", &self.description)
            .field("priority", "priority", self.priority)
            .field("vmsRule", "vms_rule/enabled", rule.map(|_| true))
            .field("vmsRule.positive", "vms_rule/positive", rule.map(|rule| rule.positive))
            .field("vmsRule.enforcing", "vms_rule/enforcing", rule.map(|rule| rule.enforcing))
    }
}

#[async_trait]
impl OvirtKind for AffinityGroup {
    const DESCRIPTOR: Descriptor = descriptor!(AFFINITY_GROUP, "affinitygroup");
    const DESCRIPTION: &'static str = "An affinity group. An AffinityGroupMember puts a VM in it.";
    const PATH: &'static [&'static str] = &["clusters", "affinitygroups"];
    const ELEMENT: &'static str = "affinity_group";
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        let name = filter.name.as_deref().map(str::to_owned);
        Ok(Query { name, place: Some(filter.cluster.0.clone()), ..Query::default() })
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let named = Query::named(want.name(want.spec.name.as_deref()));
        Ok(Query { place: Some(want.spec.cluster.0.clone()), ..named }.identity())
    }

    async fn find(api: &Api, query: &Query) -> Result<(Option<String>, Vec<Value>), Halt> {
        let parent = Some(lookup::CLUSTERS.id(api, query.place.as_deref().unwrap_or_default()).await?);
        let query = Query { parent, name: query.name.clone(), ..Query::default() };
        let found = members::<Self>(api, &query).await?;
        Ok((query.parent, found))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Call, Halt> {
        let mut group = want.spec.diff(&Value::Null).members;
        group["name"] = want.name(want.spec.name.as_deref()).into();
        Ok(Call::post("affinitygroups", json!({"affinity_group": group})))
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let cluster = lookup::CLUSTERS.id(api, &want.spec.cluster).await?;
        Ok(Amendment { path: Some(format!("clusters/{cluster}/affinitygroups")), ..Amendment::default() })
    }

    fn observe(have: &Have<'_>) -> Observed {
        let (body, rule) = (have.body, &have.body["vms_rule"]);
        Observed {
            name: body.filled("name"),
            description: body.filled("description"),
            cluster_id: have.part(0),
            priority: body.text("priority").split('.').next().and_then(|whole| whole.parse().ok()),
            vms_rule: (rule.flag("enabled"))
                .then(|| VmsRule { positive: rule.flag("positive"), enforcing: rule.flag("enforcing") }),
        }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        Ok(spec.diff(have.body).plan(&have.path, Self::ELEMENT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::Case;

    #[test]
    fn a_rule_is_sent_whole_and_the_members_never() {
        let have = r#"<vms_rule><enabled>false</enabled></vms_rule><vms><vm id="9"/></vms>"#;
        let case = Case::<AffinityGroup>::new(json!({"cluster": "c", "vmsRule": {"positive": false}}), have);
        let [put] = &case.updates()[..] else { panic!() };
        assert!(put.starts_with("PUT clusters/1/affinitygroups/2 ") && !put.contains("<vms>"), "{put}");
        assert!(put.contains("<enabled>true</enabled>") && put.contains("<positive>false</positive>"), "{put}");
    }
}
