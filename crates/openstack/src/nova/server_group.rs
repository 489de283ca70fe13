use super::NameFilter;
use crate::client::Paging;
use crate::framework::prelude::*;

pub(crate) struct ServerGroup;

one_of!(Policy: "affinity anti-affinity soft-affinity soft-anti-affinity");

#[derive(Deserialize, JsonSchema)]
#[schemars(
    transform = Rule("self == oldSelf", "ServerGroupResourceSpec is immutable"),
    transform = Rule(
        "!has(self.rules) || (has(self.rules.maxServerPerHost) && \
         (self.rules.maxServerPerHost <= 0 || self.policy == 'anti-affinity'))",
        "maxServerPerHost can only be used with the anti-affinity policy, and rules has to set it"
    )
)]
pub(crate) struct Spec {
    name: Option<Name>,
    /// Whether members are kept together or apart, and whether that is a must or a wish.
    policy: Policy,
    rules: Option<Rules>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Rules {
    /// How many members of an anti-affinity group may share a host.
    max_server_per_host: Option<i32>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Observed {
    name: String,
    policy: String,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    #[serde(rename(serialize = "userID"))]
    user_id: String,
    rules: Option<ObservedRules>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
struct ObservedRules {
    max_server_per_host: i32,
}

impl OpenStackKind for ServerGroup {
    const DESCRIPTOR: Descriptor = descriptor!(SERVER_GROUP, "servergroup", "servergroups");
    const DESCRIPTION: &'static str = "A Nova server group.";
    const COLLECTION: Collection = Collection {
        paging: Paging::Offset,
        ..Collection::new(Service::COMPUTE, "os-server-groups", "server_group", "server_groups")
    };
    type Spec = Spec;
    type Filter = NameFilter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn search(filter: &NameFilter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::default().local("name", &filter.name))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(named(want.name, &Query::default().local("name", want.name).local("policy", &want.spec.policy)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let limit = want.spec.rules.as_ref().and_then(|rules| rules.max_server_per_host).filter(|limit| *limit > 0);
        let rules = limit.map(|limit| json!({"max_server_per_host": limit}));
        Ok(attributes(json!({"name": want.name, "policy": want.spec.policy, "rules": rules})))
    }
}
