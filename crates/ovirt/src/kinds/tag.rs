use crate::framework::prelude::*;

pub struct Tag;

#[derive(Deserialize, JsonSchema)]
pub struct Spec {
    name: Option<Name>,
    description: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Filter {
    name: ExactName,
}

#[derive(Serialize, JsonSchema)]
pub struct Observed {
    name: Option<String>,
    description: Option<String>,
}

#[async_trait]
impl OvirtKind for Tag {
    const DESCRIPTOR: Descriptor = descriptor!(TAG, "tag");
    const DESCRIPTION: &'static str = "A tag. A TagAssignment puts it on a VM.";
    const PATH: &'static [&'static str] = &["tags"];
    const ELEMENT: &'static str = "tag";
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query::named(&filter.name))
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        Ok(Query::named(want.name(want.spec.name.as_deref())).identity())
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Call, Halt> {
        let name = want.name(want.spec.name.as_deref());
        Ok(Call::post("tags", json!({"tag": {"name": name, "description": want.spec.description}})))
    }

    fn observe(have: &Have<'_>) -> Observed {
        Observed { name: have.body.filled("name"), description: have.body.filled("description") }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let diff = Diff::new(have.body).field("name", "name", &spec.name);
        Ok(diff.field("description", "description", &spec.description).plan(&have.path, Self::ELEMENT))
    }

    /// The engine would delete the tags below this one too, and none of those is ours.
    async fn deletion(api: &Api, path: String, body: &Value) -> Result<Call, Halt> {
        let tags = api.list("tags", Self::ELEMENT).await?;
        match tags.iter().find(|tag| tag.text("parent/id") == body.text("id")) {
            Some(child) => {
                Err(Halt::polling(format!("Waiting for the child tag {:?} to be removed", child.text("name"))))
            }
            None => Ok(Call::delete(path)),
        }
    }
}
