//! CEL rules. Those that say only that a value cannot change are found in the CRDs. Every other needs a case in
//! `rules.yaml`.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::schema::other_than;
use super::{Kind, Refusal, check_each, kinds, namespace};
use crate::harness::{items, text};

const UNCHANGED: &str = "self == oldSelf";
/// How the API server names the place of a rule on the whole object.
const WHOLE_OBJECT: &str = "<nil>";

static CASES: LazyLock<Value> = LazyLock::new(|| serde_saphyr::from_str(include_str!("rules.yaml")).unwrap());

/// The fields of `spec.resource` with which a new object has to be accepted.
pub fn accepted(kind: &str) -> Vec<Value> {
    items(&CASES[kind]["accepted"]).to_vec()
}

pub fn rules(schema: &Value) -> &[Value] {
    items(&schema["x-kubernetes-validations"])
}

pub fn is_immutable(schema: &Value) -> bool {
    rules(schema).iter().any(|rule| rule["rule"] == UNCHANGED)
}

#[tokio::test]
async fn an_immutable_field_keeps_its_value() {
    let namespace = namespace().await;
    check_each(&kinds(&namespace).await, async |kind| {
        let mut faults = Vec::new();
        'fields: for field in kind.fields().iter().filter(|field| is_immutable(field.schema)) {
            // ORC's wording. It names a whole `resource` by its Go type.
            let name = field.to_string().rsplit('.').next().unwrap().replace("resource", "ResourceSpec");
            for mut spec in field.nearest_first(&kind.starting_points()) {
                // A field with one possible value is held by its enum.
                let Some(other) = other_than(field.schema, field.reach(&mut spec)) else { continue 'fields };
                let Ok(stored) = kind.create(&spec, false).await else { continue };
                let same = kind.try_update(&stored, &spec).await;
                let changed = kind.try_update(&stored, &field.set(&spec, &other)).await;
                if same.is_err() || !changed.as_ref().is_err_and(|it| it.says(field, &format!("{name} is immutable"))) {
                    faults.push(format!("{field} answers {same:?} to no change, and {changed:?} to {other}"));
                }
                continue 'fields;
            }
            faults.push(format!("{field} is in no accepted spec"));
        }
        faults
    })
    .await;
}

/// A spec to create or to change to, and the words of its refusal if it is to be refused.
struct Case {
    from: Option<Value>,
    spec: Value,
    refusal: Option<String>,
}

fn listed_cases(kind: &Kind<'_>, from: Option<&Value>, lists: &Value) -> Vec<Case> {
    let case = |fields: &Value, refusal: Option<&String>| Case {
        from: from.map(|fields| kind.managed(fields)),
        spec: kind.managed(fields),
        refusal: refusal.cloned(),
    };
    let mut cases: Vec<_> = items(&lists["accepted"]).iter().map(|fields| case(fields, None)).collect();
    for (words, refused) in lists["refused"].as_object().into_iter().flatten() {
        cases.extend(items(refused).iter().map(|fields| case(fields, Some(words))));
    }
    for update in items(&lists["updates"]) {
        cases.extend(listed_cases(kind, Some(&update["from"]), update));
    }
    cases
}

/// The rules that tie `resource`, `import` and `managedOptions` to the policy.
fn policy_cases(kind: &Kind<'_>) -> Vec<Case> {
    let Some(unmanaged) = kind.unmanaged().pop() else { return Vec::new() };
    let managed = kind.starting_points().remove(0);
    let options = json!({"onDelete": "detach"});
    let cases = [
        (&managed, "managedOptions", &options, None),
        (&unmanaged, "managedOptions", &Value::Null, None),
        (&managed, "resource", &Value::Null, Some("resource must be specified when policy is managed")),
        (&managed, "import", &unmanaged["import"], Some("import may not be specified when policy is managed")),
        (&unmanaged, "resource", &managed["resource"], Some("resource may not be specified when policy is unmanaged")),
        (&unmanaged, "import", &Value::Null, Some("import must be specified when policy is unmanaged")),
        (&unmanaged, "managedOptions", &options, Some("managedOptions may only be provided when policy is managed")),
    ];
    let case = |(start, field, value, refusal): (&Value, &str, &Value, Option<&str>)| {
        let mut spec = start.clone();
        // The API server drops a null.
        spec[field] = value.clone();
        Case { from: None, spec, refusal: refusal.map(String::from) }
    };
    cases.map(case).into()
}

#[tokio::test]
async fn each_rule_has_a_case_and_refuses_it_with_its_message() {
    let namespace = namespace().await;
    let kinds = kinds(&namespace).await;
    for listed in CASES.as_object().unwrap().keys() {
        assert!(kinds.iter().any(|kind| kind.name == *listed), "rules.yaml has {listed}, which is no kind");
    }
    check_each(&kinds, async |kind| {
        let (mut faults, mut shown) = (Vec::new(), Refusal(Vec::new()));
        let cases = listed_cases(kind, None, &CASES[&kind.name]).into_iter().chain(policy_cases(kind));
        for Case { from, spec, refusal } in cases {
            let answer = match &from {
                Some(from) => kind.try_update(&kind.create(from, false).await.unwrap(), &spec).await,
                None => kind.try_create(&spec).await,
            };
            match (answer, refusal) {
                (Ok(()), None) => {}
                // Only the cause that a case is about counts as shown.
                (Err(Refusal(refusals)), Some(words)) if refusals.iter().any(|cause| cause.1.contains(&words)) => {
                    shown.0.extend(refusals.into_iter().filter(|cause| cause.1.contains(&words)));
                }
                (answer, words) => faults.push(format!("answers {answer:?}, and not {words:?}, to {spec}")),
            }
        }
        let places = kind.fields().into_iter().map(|field| (field.to_string(), field.schema));
        for (place, schema) in places.chain([(WHOLE_OBJECT.into(), kind.root)]) {
            for rule in rules(schema).iter().filter(|rule| rule["rule"] != UNCHANGED) {
                let at = format!("{place}{}", rule["fieldPath"].as_str().unwrap_or_default());
                if !shown.says(&at, &text(&rule["message"])) {
                    faults.push(format!("{at} has no case in rules.yaml for {}", rule["message"]));
                }
            }
        }
        faults
    })
    .await;
}
