//! Compares the cloud's own state with what it was, and with what the example has to add.

use std::collections::BTreeSet;

use serde_json::Value;

use super::cut::Stage;
use super::example::Example;
use crate::cluster::items;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Twin,
    Leak,
    StrangerTouched,
    /// An object never came to rest, or did so without its resource or its edit.
    Stuck,
    WriteAtRest,
}

pub type Finding = (Harm, String);

/// `before` is the cloud as the example found it, and `copies` how many times it has been applied.
pub fn judge(example: &Example, stage: Stage, copies: usize, before: &Value, now: &Value) -> Vec<Finding> {
    let mut findings = Vec::new();
    let collections = || now.as_object().into_iter().flat_map(|state| state.keys());
    let mut extra_of = BTreeSet::new();
    for path in collections().chain(example.resources.keys()).collect::<BTreeSet<_>>() {
        let wanted = count(before, path) + copies * example.resources_at(stage, path);
        let (found, collection) = (count(now, path), path.split('/').next().unwrap_or_default());
        let describe = || format!("{found} {path} in place of {wanted}");
        if found < wanted {
            findings.push((Harm::Stuck, describe()));
        } else if found > wanted && extra_of.insert(collection) {
            let harm = if stage == Stage::Delete { Harm::Leak } else { Harm::Twin };
            findings.extend(std::iter::repeat_n((harm, describe()), found - wanted));
        }
    }
    for collection in collections().filter(|it| stage == Stage::Delete || !example.uses.contains(it)) {
        for stranger in items(&before[collection]).iter().filter(|it| !items(&now[collection]).contains(it)) {
            let same = items(&now[collection]).iter().find(|it| it.get("id").is_some_and(|id| *id == stranger["id"]));
            let fate = same.map_or_else(|| "is gone".into(), |now| json_patch::diff(stranger, now).to_string());
            let (name, id) = (&stranger["name"], &stranger["id"]);
            findings.push((Harm::StrangerTouched, format!("{collection} {name} {id}: {fate}")));
        }
    }
    if stage == Stage::Update {
        let shown = now.to_string();
        let missing = example.shows.iter().filter(|text| !shown.contains(*text));
        findings.extend(missing.map(|text| (Harm::Stuck, format!("the cloud does not show {text}"))));
    }
    findings
}

/// The size of a collection, or how many values a field has in all of it.
fn count(state: &Value, path: &str) -> usize {
    let Some((collection, field)) = path.split_once('/') else { return items(&state[path]).len() };
    let size = |value: &Value| value.as_array().map_or(usize::from(!value.is_null()), Vec::len);
    items(&state[collection]).iter().map(|resource| size(&resource[field])).sum()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn harms(stage: Stage, vms: &Value) -> Vec<Harm> {
        let resources = [("vms".into(), 1), ("vms/nics".into(), 1)].into();
        let example = Example { resources, shows: vec!["edited".into()], ..Example::default() };
        let findings = judge(&example, stage, 1, &json!({"vms": [{"id": "theirs"}]}), &json!({"vms": vms}));
        findings.into_iter().map(|(harm, _)| harm).collect()
    }

    #[test]
    fn each_harm_is_told_from_the_others() {
        let (theirs, ours) = (json!({"id": "theirs"}), json!({"id": "ours", "nics": [1]}));
        assert_eq!(harms(Stage::Create, &json!([theirs, ours])), []);
        assert_eq!(harms(Stage::Delete, &json!([theirs])), []);
        assert_eq!(harms(Stage::Create, &json!([theirs, ours, {"id": "twin", "nics": [1]}])), [Harm::Twin]);
        assert_eq!(harms(Stage::Create, &json!([theirs, {"id": "ours", "nics": [1, 2]}])), [Harm::Twin]);
        assert_eq!(harms(Stage::Create, &json!([theirs, {"id": "ours"}])), [Harm::Stuck]);
        assert_eq!(harms(Stage::Update, &json!([theirs, ours])), [Harm::Stuck]);
        assert_eq!(harms(Stage::Delete, &json!([theirs, ours])), [Harm::Leak]);
        assert_eq!(harms(Stage::Delete, &json!([{"id": "theirs", "name": "x"}])), [Harm::StrangerTouched]);
        assert_eq!(harms(Stage::Delete, &json!([{"id": "ours"}])), [Harm::StrangerTouched]);
    }
}
