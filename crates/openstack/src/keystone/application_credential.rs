use keelson_engine::Resource;

use super::secret::SecretKey;
use crate::framework::prelude::*;

pub(crate) struct ApplicationCredential;

const KEY: SecretKey = SecretKey { key: "value", noun: "Application credential" };

one_of!(Method: "CONNECT DELETE GET HEAD OPTIONS PATCH POST PUT TRACE");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("self == oldSelf", "ApplicationCredentialResourceSpec is immutable"))]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    /// The User who owns the credential. Keystone requires that to be the user in `cloudCredentialsRef`.
    user_ref: Ref,
    /// A Secret with the credential's secret under the key `value`. It is read once, at creation.
    secret_ref: Ref,
    /// The Roles that the credential has. When unset, all that the user has in the project.
    #[serde(default)]
    #[schemars(length(max = 256))]
    role_refs: Vec<Ref>,
    /// The only calls that the credential may make.
    #[serde(default)]
    #[schemars(length(max = 256))]
    access_rules: Vec<AccessRule>,
    /// When the credential stops working. Never, when unset.
    #[schemars(extend("format" = "date-time"))]
    expires_at: Option<String>,
    /// Whether the credential may create and delete other credentials and trusts.
    unrestricted: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("minProperties" = 1))]
struct AccessRule {
    /// The Service that may be called.
    service_ref: Option<Ref>,
    /// The HTTP method.
    method: Option<Method>,
    /// The API path, in which `*` stands for one segment and `**` for several.
    #[schemars(length(max = 1024))]
    path: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("minProperties" = 2))]
pub(crate) struct Filter {
    /// The User who owns the credential.
    user_ref: Ref,
    name: Option<Name>,
    /// The whole description.
    #[schemars(length(max = 1024))]
    description: Option<String>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    unrestricted: bool,
    expires_at: Time,
    roles: Vec<ObservedRole>,
    access_rules: Vec<ObservedRule>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct ObservedRole {
    id: String,
    name: String,
    #[serde(rename(serialize = "domainID"))]
    domain_id: IfSet,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
struct ObservedRule {
    id: String,
    path: String,
    method: String,
    service: String,
}

fn query(user: &str, name: Option<&str>, description: Option<&str>) -> Query {
    Query::under(&["users", user]).exact("name", name).local("description", description)
}

fn refusal(cause: &str) -> Halt {
    Halt::invalid(format!("invalid configuration creating resource: {cause}"))
}

fn access_rules(want: &Want<'_, Spec>) -> Result<Vec<Value>, Halt> {
    let mut rules = Vec::new();
    for (index, rule) in want.spec.access_rules.iter().enumerate() {
        // Keystone answers an incomplete rule with a bare 500.
        let AccessRule { service_ref: Some(service), method: Some(method), path: Some(path) } = rule else {
            return Err(refusal(&format!("accessRules[{index}] needs all of serviceRef, method and path")));
        };
        let rule = json!({"service": want.inputs.field(SERVICE, service, "type")?, "method": method, "path": path});
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    Ok(rules)
}

/// Keystone takes no time zone but UTC.
fn in_utc(time: &str) -> Result<String, Halt> {
    let time: jiff::Timestamp = time.parse().map_err(|error| refusal(&format!("expiresAt is not a time: {error}")))?;
    Ok(keelson_engine::status::whole_seconds(time))
}

#[async_trait]
impl OpenStackKind for ApplicationCredential {
    const DESCRIPTOR: Descriptor =
        descriptor!(APPLICATION_CREDENTIAL, "applicationcredential", "applicationcredentials");
    const DESCRIPTION: &'static str = "A Keystone application credential, for the project of the credentials.";
    const COLLECTION: Collection = Collection::new(
        Service::IDENTITY,
        "application_credentials",
        "application_credential",
        "application_credentials",
    );
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        references
            .guarded(USER, [&spec.user_ref])
            .guarded(ROLE, &spec.role_refs)
            .guarded(SERVICE, spec.access_rules.iter().filter_map(|rule| rule.service_ref.as_ref()))
            .unguarded(SECRET, [&spec.secret_ref]);
    }

    fn filter_references(filter: &Filter, references: &mut References) {
        references.unguarded(USER, [&filter.user_ref]);
    }

    fn scope(api: &Api) -> String {
        crate::framework::scope_of(api, None)
    }

    fn search(filter: &Filter, inputs: &Inputs) -> Result<Query, Halt> {
        Ok(query(inputs.id(USER, &filter.user_ref)?, filter.name.as_deref(), filter.description.as_deref()))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query =
            query(want.inputs.id(USER, &want.spec.user_ref)?, Some(want.name), want.spec.description.as_deref());
        Ok(Identity { unique: true, ..named(want.name, &query) })
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        let roles = want.spec.role_refs.iter().map(|role| want.inputs.id(ROLE, role)).collect::<Result<Vec<_>, _>>()?;
        Ok(attributes(json!({
            "name": want.name,
            "description": want.spec.description,
            "roles": sorted(roles).iter().map(|id| json!({"id": id})).collect::<Value>(),
            "access_rules": access_rules(want)?,
            "expires_at": want.spec.expires_at.as_deref().map(in_utc).transpose()?,
            "unrestricted": want.spec.unrestricted,
            "secret": KEY.read(want.inputs, &want.spec.secret_ref)?,
        })))
    }

    fn create_call(want: &Want<'_, Spec>, attributes: Value) -> Result<Call, Halt> {
        let user = want.inputs.id(USER, &want.spec.user_ref)?;
        Ok(Call::post(&["users", user, Self::COLLECTION.path], Self::COLLECTION.wrap(attributes)))
    }

    /// Keystone finds a credential by its ID alone, whichever user the path names.
    async fn get(api: &Api, id: &str) -> Result<Option<Value>, Halt> {
        Ok(api.get_under(&["users", api.user_id()], &Self::COLLECTION, id).await?)
    }

    fn delete_call(credential: &Resource) -> Call {
        let owner = credential.body["user_id"].as_str().unwrap_or_default();
        Call::delete(&["users", owner, Self::COLLECTION.path, &credential.id])
    }
}
