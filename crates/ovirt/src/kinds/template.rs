use super::power;
use crate::framework::prelude::*;

/// The version of a template that is not a later version of another.
const BASE_VERSION: i64 = 1;
pub const VERSION: &str = "version/version_number";

pub struct Template;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    name: Option<Name>,
    description: Option<Text>,
    /// The Vm to copy. It has to be down, and may be deleted afterwards.
    #[schemars(transform = immutable)]
    vm_ref: Ref,
}

#[derive(Deserialize, JsonSchema)]
pub struct Filter {
    name: ExactName,
    /// Tells apart the versions of a template, which share its name.
    #[schemars(range(min = 1))]
    version: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Observed {
    name: Option<String>,
    description: Option<String>,
    status: Option<String>,
    version: Option<i64>,
}

#[async_trait]
impl OvirtKind for Template {
    const DESCRIPTOR: Descriptor = descriptor!(TEMPLATE, "template");
    const DESCRIPTION: &'static str = "A template, made from a VM.";
    const PATH: &'static [&'static str] = &["templates"];
    const ELEMENT: &'static str = "template";
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        vec![Reference::to(VM, &*spec.vm_ref)]
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query { version: filter.version, ..Query::named(&filter.name) })
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(Query { version: Some(BASE_VERSION), ..Query::named(want.name(want.spec.name.as_deref())) }.identity())
    }

    async fn find(api: &Api, query: &Query) -> Result<(Option<String>, Vec<Value>), Halt> {
        let mut found = lookup::TEMPLATES.named(api, query.name.as_deref().unwrap_or_default()).await?;
        found.retain(|it| query.version.is_none_or(|version| it.number(VERSION).unwrap_or(BASE_VERSION) == version));
        Ok((None, found))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Call, Halt> {
        let template = json!({
            "name": want.name(want.spec.name.as_deref()),
            "description": want.spec.description,
            "vm": {"id": want.inputs.id(VM, &want.spec.vm_ref)?},
        });
        Ok(Call::post("templates", json!({"template": template})))
    }

    fn gate(spec: &Spec, context: &dyn Context) -> Result<(), Halt> {
        power::wait_for_equipment(&spec.vm_ref, context)
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let vm = power::read_vm(api, want.inputs.id(VM, &want.spec.vm_ref)?).await?;
        power::require_state(vm.text("status"), &["down"]).map(|()| Amendment::default())
    }

    fn observe(Have { body, .. }: &Have<'_>) -> Observed {
        Observed {
            name: body.filled("name"),
            description: body.filled("description"),
            status: body.filled("status"),
            version: body.number(VERSION),
        }
    }

    fn assess(_spec: Option<&Spec>, have: &Have<'_>) -> Assessment {
        match have.body.text("status") {
            "ok" => available(),
            "illegal" => unavailable(Halt::transient("the engine reports the template as illegal")),
            _ => unavailable(not_ready()),
        }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let diff = Diff::new(have.body).field("name", "name", &spec.name);
        Ok(diff.field("description", "description", &spec.description).plan(&have.path, Self::ELEMENT))
    }
}
