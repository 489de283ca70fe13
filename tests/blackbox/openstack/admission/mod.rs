//! What the API server itself accepts and refuses, for every kind. No operator runs.

mod limits;
mod rules;
mod schema;

use std::fmt::Display;

use kube::api::{DynamicObject, PostParams};
use serde_json::{Value, json};

use self::schema::{Field, sample};
use super::OpenStack;
use crate::harness::{Namespace, items, text};

/// Why a spec was refused: each cause's field, with `[]` for any index, and its message.
#[derive(Debug)]
struct Refusal(Vec<(String, String)>);

impl Refusal {
    fn says(&self, field: impl Display, part: &str) -> bool {
        self.0.iter().any(|(at, message)| *at == field.to_string() && message.contains(part))
    }
}

/// One kind, as the API server has it.
struct Kind<'a> {
    name: String,
    /// The schema of `spec`.
    schema: &'a Value,
    /// The schema of the whole object.
    root: &'a Value,
    namespace: &'a Namespace,
}

async fn namespace() -> Namespace {
    Namespace::create(json!({})).await
}

async fn kinds(namespace: &Namespace) -> Vec<Kind<'_>> {
    let all = OpenStack::schemas(namespace).await.iter();
    all.map(|(name, root)| Kind { name: name.clone(), schema: &root["properties"]["spec"], root, namespace }).collect()
}

/// Runs a check on every kind at once, and shows all the faults together.
async fn check_each(kinds: &[Kind<'_>], check: impl AsyncFn(&Kind<'_>) -> Vec<String>) {
    let of_kind = async |kind| check(kind).await.iter().map(|it| format!("{} {it}", kind.name)).collect::<Vec<_>>();
    let faults = futures::future::join_all(kinds.iter().map(of_kind)).await.concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

impl Kind<'_> {
    fn fields(&self) -> Vec<Field<'_>> {
        Field::all(self.schema)
    }

    /// A whole spec around these fields of `spec.resource`, or of `spec` for a kind that has no `resource`.
    fn managed(&self, fields: &Value) -> Value {
        let mut spec = sample(self.schema, 0);
        let mut own = &mut spec;
        if let Some(resource) = self.schema["properties"].get("resource") {
            own["resource"] = sample(resource, 0);
            own = &mut own["resource"];
        }
        own.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        spec
    }

    /// A whole spec for each way of importing.
    fn unmanaged(&self) -> Vec<Value> {
        let ways = self.schema["properties"]["import"]["properties"].as_object().into_iter().flatten();
        let with_way = |(way, schema): (&String, &Value)| {
            let mut spec = sample(self.schema, 0);
            (spec["managementPolicy"], spec["import"]) = (json!("unmanaged"), json!({way: sample(schema, 0)}));
            spec
        };
        ways.map(with_way).collect()
    }

    /// Specs to vary. Between them, they leave room for every field and every value.
    fn starting_points(&self) -> Vec<Value> {
        let accepted = rules::accepted(&self.name).into_iter().chain([json!({})]);
        accepted.map(|fields| self.managed(&fields)).chain(self.unmanaged()).collect()
    }

    async fn create(&self, spec: &Value, dry_run: bool) -> Result<DynamicObject, Refusal> {
        let fields = json!({"metadata": {"name": format!("it-{}", fastrand::u64(..))}, "spec": spec});
        let object = serde_json::from_value(self.namespace.manifest(&format!("{}/it", self.name), fields)).unwrap();
        let params = PostParams { dry_run, ..PostParams::default() };
        self.namespace.api(&self.name).create(&params, &object).await.map_err(refusal)
    }

    async fn try_create(&self, spec: &Value) -> Result<(), Refusal> {
        self.create(spec, true).await.map(drop)
    }

    async fn try_update(&self, stored: &DynamicObject, spec: &Value) -> Result<(), Refusal> {
        let (mut object, params) = (stored.clone(), PostParams { dry_run: true, ..PostParams::default() });
        object.data["spec"] = spec.clone();
        let name = stored.metadata.name.as_deref().unwrap();
        self.namespace.api(&self.name).replace(name, &params, &object).await.map(drop).map_err(refusal)
    }
}

fn refusal(error: kube::Error) -> Refusal {
    let status = match error {
        kube::Error::Api(status) if status.code == 422 => json!(status),
        other => panic!("{other}"),
    };
    let cause = |cause: &Value| {
        let field = cause["field"].as_str().unwrap_or_default().split('[').enumerate();
        let parts = field.map(|(index, part)| part.trim_start_matches(|c: char| index > 0 && c.is_ascii_digit()));
        (parts.collect::<Vec<_>>().join("["), text(&cause["message"]))
    };
    Refusal(items(&status["details"]["causes"]).iter().map(cause).collect())
}

#[tokio::test]
async fn a_sound_spec_can_be_applied_and_unknown_fields_are_pruned() {
    let namespace = namespace().await;
    check_each(&kinds(&namespace).await, async |kind| {
        let mut spec = kind.starting_points().remove(0);
        let manifest = namespace.manifest(&format!("{}/it", kind.name), json!({"spec": spec}));
        assert_eq!(namespace.dry_run(&manifest).await, Ok(()));
        let known = kind.create(&spec, true).await.unwrap().data["spec"].take();
        spec["unheardOf"] = json!(true);
        if let Some(resource) = spec.get_mut("resource") {
            resource["unheardOf"] = json!(true);
        }
        let stored = kind.create(&spec, true).await.unwrap().data["spec"].take();
        Vec::from_iter((stored != known).then(|| format!("keeps {stored}")))
    })
    .await;
}
