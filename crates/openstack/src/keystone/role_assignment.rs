//! A relation. Keystone gives it no ID, so the path that grants it serves as one, and `status.resource` holds it.

use keelson_engine::Resource;
use keelson_engine::status::Report;
use reqwest::Method;

use crate::framework::prelude::*;

pub(crate) struct RoleAssignment;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_field_names, reason = "the names are ORC's")]
pub(crate) struct Ends {
    /// The Role that is given.
    role_ref: Option<Ref>,
    /// The User who has the role.
    user_ref: Option<Ref>,
    /// The Group that has the role.
    group_ref: Option<Ref>,
    /// The Project on which the role is held.
    project_ref: Option<Ref>,
    /// The Domain on which the role is held.
    domain_ref: Option<Ref>,
}

impl Ends {
    fn each(&self) -> [(keelson_engine::KindId, &Option<Ref>); 5] {
        let Self { role_ref, user_ref, group_ref, project_ref, domain_ref } = self;
        [(ROLE, role_ref), (USER, user_ref), (GROUP, group_ref), (PROJECT, project_ref), (DOMAIN, domain_ref)]
    }

    fn resolve(&self, inputs: &Inputs) -> Result<Ids, Halt> {
        let [role, user, group, project, domain] =
            self.each().map(|(kind, name)| inputs.optional_id(kind, name.as_deref()).map(|id| id.map(str::to_owned)));
        Ok(Ids { role: role?, user: user?, group: group?, project: project?, domain: domain? })
    }
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
pub(crate) struct Ids {
    #[serde(rename = "roleID", skip_serializing_if = "Option::is_none")]
    role: Option<String>,
    #[serde(rename = "userID", skip_serializing_if = "Option::is_none")]
    user: Option<String>,
    #[serde(rename = "groupID", skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    #[serde(rename = "projectID", skip_serializing_if = "Option::is_none")]
    project: Option<String>,
    #[serde(rename = "domainID", skip_serializing_if = "Option::is_none")]
    domain: Option<String>,
}

impl Ids {
    /// `{projects|domains}/ID/{users|groups}/ID/roles/ID`
    fn path(&self) -> Option<String> {
        let under = |collection: &str, id: &Option<String>| {
            id.as_ref().filter(|id| !id.is_empty()).map(|id| format!("{collection}/{id}"))
        };
        let scope = under("projects", &self.project).or_else(|| under("domains", &self.domain))?;
        let actor = under("users", &self.user).or_else(|| under("groups", &self.group))?;
        Some(format!("{scope}/{actor}/{}", under("roles", &self.role)?))
    }

    fn of_path(path: &str) -> Option<Self> {
        let [scopes, scope, actors, actor, "roles", role] = segments(path)[..] else { return None };
        let id_if = |fits: bool, id: &str| fits.then(|| id.to_owned());
        let ids = Self {
            role: Some(role.into()),
            user: id_if(actors == "users", actor),
            group: id_if(actors == "groups", actor),
            project: id_if(scopes == "projects", scope),
            domain: id_if(scopes == "domains", scope),
        };
        ids.path().map(|_| ids)
    }

    fn query(&self) -> Query {
        [
            ("role.id", "roleID", &self.role),
            ("user.id", "userID", &self.user),
            ("group.id", "groupID", &self.group),
            ("scope.project.id", "projectID", &self.project),
            ("scope.domain.id", "domainID", &self.domain),
        ]
        .into_iter()
        .fold(Query::default().local(DIRECT, true), |query, (param, field, id)| query.param(param, id).local(field, id))
    }
}

/// The list also has assignments on the system, and inherited ones, which this kind cannot stand for.
const DIRECT: &str = "direct";

fn segments(path: &str) -> Vec<&str> {
    path.split('/').collect()
}

fn flatten(entry: &mut Value) {
    let id = |holder: &Value| holder["id"].as_str().map(str::to_owned);
    let ids = Ids {
        role: id(&entry["role"]),
        user: id(&entry["user"]),
        group: id(&entry["group"]),
        project: id(&entry["scope"]["project"]),
        domain: id(&entry["scope"]["domain"]),
    };
    let path = ids.path().filter(|_| entry["scope"]["OS-INHERIT:inherited_to"].is_null());
    *entry = json!(ids);
    entry[DIRECT] = path.is_some().into();
    entry["id"] = path.unwrap_or_else(|| "indirect".into()).into();
}

fn wanted_path(want: &Want<'_, Ends>) -> Result<String, Halt> {
    let incomplete = || Halt::invalid("a role assignment needs a role, a user or group, and a project or domain");
    want.spec.resolve(want.inputs)?.path().ok_or_else(incomplete)
}

#[async_trait]
impl OpenStackKind for RoleAssignment {
    const DESCRIPTOR: Descriptor =
        Descriptor { relation: true, ..descriptor!(ROLE_ASSIGNMENT, "roleassignment", "roleassignments") };
    const DESCRIPTION: &'static str =
        "A role of a user or group on a project or domain. One that was already in place is left in place.";
    const COLLECTION: Collection =
        Collection::new(Service::IDENTITY, "role_assignments", "role_assignment", "role_assignments")
            .normalized(flatten);
    const GONE: Option<&'static str> = Some("role assignment has been deleted from OpenStack");
    type Spec = Ends;
    type Filter = Ends;
    type Observed = Ids;

    fn refine_schema(spec: &mut Value, status: &mut Value) {
        let resource = &mut spec["properties"]["resource"];
        resource["required"] = json!(["roleRef"]);
        for (rule, message) in [
            ("has(self.userRef) != has(self.groupRef)", "exactly one of userRef and groupRef is required"),
            ("has(self.projectRef) != has(self.domainRef)", "exactly one of projectRef and domainRef is required"),
            ("self == oldSelf", "RoleAssignmentResourceSpec is immutable"),
        ] {
            keelson_engine::schema::add_rule(resource, rule, message);
        }
        let import = &mut spec["properties"]["import"];
        import["description"] = "An existing assignment to read.".into();
        for schema in [import, status] {
            schema["properties"].as_object_mut().map(|properties| properties.remove("id"));
        }
    }

    fn references(spec: &Ends, references: &mut References) {
        for (kind, name) in spec.each() {
            references.guarded(kind, name);
        }
    }

    fn filter_references(filter: &Ends, references: &mut References) {
        for (kind, name) in filter.each() {
            references.unguarded(kind, name);
        }
    }

    fn search(filter: &Ends, inputs: &Inputs) -> Result<Query, Halt> {
        let ids = filter.resolve(inputs)?;
        if (ids.user.is_some() && ids.group.is_some()) || (ids.project.is_some() && ids.domain.is_some()) {
            return Err(Halt::invalid(
                "a filter cannot have both userRef and groupRef, or both projectRef and domainRef",
            ));
        }
        Ok(ids.query())
    }

    fn identity(want: &Want<'_, Ends>) -> Result<Identity, Halt> {
        Ok(Identity { unique: true, ..named(&wanted_path(want)?, &want.spec.resolve(want.inputs)?.query()) })
    }

    fn create(_want: &Want<'_, Ends>, _token: &str) -> Result<Value, Halt> {
        Ok(Value::Null)
    }

    fn create_call(want: &Want<'_, Ends>, _attributes: Value) -> Result<Call, Halt> {
        Ok(Call::new(&Method::PUT, &segments(&wanted_path(want)?)))
    }

    fn created_id(call: &Call, _reply: Value) -> Result<String, Halt> {
        Ok(call.path.join("/"))
    }

    async fn get(api: &Api, id: &str) -> Result<Option<Value>, Halt> {
        let Some(ids) = Ids::of_path(id) else { return Ok(None) };
        Ok(api.list(&Self::COLLECTION, &ids.query()).await?.pop())
    }

    fn delete_call(assignment: &Resource) -> Call {
        Call::delete(&segments(&assignment.id))
    }

    /// The IDs stay through a failure to read, as `status.id` does in other kinds.
    fn refine_status(report: &Report<'_>, status: &mut Value) {
        status.as_object_mut().map(|fields| fields.remove("id"));
        if let Some(ids) = report.id.and_then(Ids::of_path) {
            status["resource"] = json!(ids);
        }
    }

    fn id_in(status: &Value) -> Option<String> {
        Ids::deserialize(&status["resource"]).ok()?.path()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inherited_and_system_assignments_never_match() {
        let query = Ids { user: Some("u".into()), ..Ids::default() }.query();
        let scopes = [
            json!({"project": {"id": "p"}}),
            json!({"project": {"id": "p"}, "OS-INHERIT:inherited_to": "projects"}),
            json!({"system": {"all": true}}),
        ];
        let matching = scopes.map(|scope| {
            let entry = json!({"role": {"id": "r"}, "user": {"id": "u"}, "scope": scope});
            let (id, entry) = RoleAssignment::COLLECTION.unwrap(entry).unwrap();
            query.matches(&entry).then_some(id)
        });
        assert_eq!(matching, [Some("projects/p/users/u/roles/r".into()), None, None]);
    }

    #[test]
    fn only_a_whole_path_is_an_id() {
        let ids = Ids::of_path("domains/d/groups/g/roles/r");
        assert_eq!(json!(ids), json!({"domainID": "d", "groupID": "g", "roleID": "r"}));
        for path in ["", "r", "regions/d/groups/g/roles/r", "domains//groups/g/roles/r", "domains/d/groups/g/roles/r/"]
        {
            assert!(Ids::of_path(path).is_none(), "{path}");
        }
    }
}
