//! Object names for resources whose own names may repeat, be empty, or be in any script.

use std::collections::{HashMap, HashSet};

use keelson_engine::estate::Holding;

/// With a suffix, still short enough for a label's value.
const LONGEST: usize = 50;
const SUFFIX: usize = 8;

/// One for each holding, unique within its kind. Resources that share a name all get a part of their ID, so none
/// of them depends on the order in which the cloud lists them.
pub fn choose(holdings: &[Holding]) -> Vec<String> {
    let plain: Vec<_> = holdings.iter().map(|holding| (holding.kind, slug(&holding.name))).collect();
    let mut counts = HashMap::new();
    for name in &plain {
        *counts.entry(name).or_insert(0) += 1;
    }
    let is_enough = |name: &(_, String)| !name.1.is_empty() && counts.get(name) == Some(&1);
    let mut taken: HashSet<_> = plain.iter().filter(|name| is_enough(name)).cloned().collect();
    let choose = |(holding, name): (&Holding, &(_, String))| {
        if is_enough(name) {
            return name.1.clone();
        }
        let stem = if name.1.is_empty() { holding.kind.kind.to_lowercase() } else { name.1.clone() };
        let id = slug(holding.id.rsplit('/').next().unwrap_or_default()).replace('-', "");
        let first = format!("{stem}-{}", id.get(..SUFFIX).unwrap_or(&id)).trim_end_matches('-').to_owned();
        let (mut candidate, mut number) = (first.clone(), 1);
        while !taken.insert((holding.kind, candidate.clone())) {
            number += 1;
            candidate = format!("{first}-{number}");
        }
        candidate
    };
    holdings.iter().zip(&plain).map(choose).collect()
}

fn slug(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(text, " ").to_ascii_lowercase();
    let words: Vec<_> = ascii.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mut slug = words.join("-");
    slug.truncate(LONGEST);
    slug.trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use keelson_engine::KindId;
    use serde_json::Value;

    use super::*;

    fn names(resources: &[(&'static str, &str, &str)]) -> Vec<String> {
        let holding = |&(kind, name, id): &(&'static str, &str, &str)| Holding {
            kind: KindId { group: "test", kind },
            id: id.into(),
            name: name.into(),
            available: true,
            body: Value::Null,
            status: Value::Null,
            spec: Value::Null,
            obstacle: None,
        };
        choose(&resources.iter().map(holding).collect::<Vec<_>>())
    }

    #[test]
    fn any_text_gives_a_valid_name() {
        let long = "a".repeat(49) + " b";
        for (name, expected) in [
            ("Web Tier (old)", "web-tier-old"),
            ("Größe", "grosse"),
            ("сеть", "set"),
            ("北京", "bei-jing"),
            ("--", "network-0a1b2c3d"),
            ("", "network-0a1b2c3d"),
            (&long, &long[..49]),
        ] {
            assert_eq!(names(&[("Network", name, "0a1b2c3d-4e5f")]), [expected]);
        }
    }

    #[test]
    fn names_that_meet_are_told_apart_within_their_kind() {
        let resources = [("Port", "a b", "1"), ("Port", "A_B", "2"), ("Port", "a-b-1", "3"), ("Server", "a b", "4")];
        assert_eq!(names(&resources), ["a-b-1-2", "a-b-2", "a-b-1", "a-b"]);
    }
}
