//! Which objects a command is about.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use anyhow::bail;
use keelson_engine::{Key, KindId, SECRET};
use kube::api::DynamicObject;
use kube::core::{Expression, Selector, SelectorExt};
use kube::{Client, ResourceExt};
use regex::Regex;

use super::{Catalog, Inventory};

#[derive(clap::Args)]
pub struct Selection {
    /// Only this object, or the objects of this kind
    #[arg(value_name = "KIND[/NAME]")]
    targets: Vec<String>,
    /// The namespace [default: the context's]
    #[arg(short, long, value_name = "NAME", value_parser = namespace)]
    pub namespace: Option<String>,
    /// Every namespace
    #[arg(short = 'A', long)]
    pub all_namespaces: bool,
    /// Only objects with these labels, such as app=web,tier!=db or 'env in (a,b)'
    #[arg(short = 'l', long, value_name = "SELECTOR", value_parser = selector)]
    selector: Option<Selector>,
}

/// A [`Selection`] whose kinds are known.
pub struct Chooser<'a> {
    selection: &'a Selection,
    namespace: &'a str,
    targets: Vec<(KindId, Option<&'a str>)>,
}

impl Selection {
    pub fn namespace<'a>(&'a self, client: &'a Client) -> &'a str {
        self.namespace.as_deref().unwrap_or(client.default_namespace())
    }

    pub fn has_labels(&self, labels: &BTreeMap<String, String>) -> bool {
        self.selector.as_ref().is_none_or(|selector| selector.matches(labels))
    }

    /// Whether it asks for less than whole namespaces.
    pub fn is_narrow(&self) -> bool {
        !self.targets.is_empty() || self.selector.is_some()
    }

    pub fn chooser<'a>(&'a self, catalog: &Catalog, client: &'a Client) -> anyhow::Result<Chooser<'a>> {
        let mut targets: Vec<(KindId, Option<&str>)> = Vec::new();
        for target in &self.targets {
            let (kind, name) = target.split_once('/').map_or((&**target, None), |(kind, name)| (kind, Some(name)));
            match targets.first() {
                // kubectl's other form: `network a b`.
                Some(&(first, _)) if name.is_none() && !self.targets[0].contains('/') => {
                    targets.retain(|(_, name)| name.is_some());
                    targets.push((first, Some(target)));
                }
                _ => targets.push((catalog.resolve(kind)?, name)),
            }
        }
        Ok(Chooser { selection: self, namespace: self.namespace(client), targets })
    }
}

impl Chooser<'_> {
    pub fn choose(&self, objects: &BTreeMap<Key, DynamicObject>) -> BTreeSet<Key> {
        let is_wanted = |key: &Key| match &self.targets[..] {
            [] => key.kind != SECRET,
            targets => targets.iter().any(|(kind, name)| *kind == key.kind && name.is_none_or(|it| *it == *key.name)),
        };
        let chosen = objects.iter().filter(|(key, object)| {
            (self.selection.all_namespaces || *key.namespace == *self.namespace)
                && is_wanted(key)
                && self.selection.has_labels(object.labels())
        });
        chosen.map(|(key, _)| key.clone()).collect()
    }

    /// Fails if something that was asked for by name or kind cannot be there.
    pub fn check(&self, inventory: &Inventory) -> anyhow::Result<()> {
        let (namespace, anywhere) = (self.namespace, self.selection.all_namespaces);
        for &(kind, name) in &self.targets {
            let is_it =
                |key: &Key| key.kind == kind && Some(&*key.name) == name && (anywhere || *key.namespace == *namespace);
            if inventory.uninstalled.contains(&kind) {
                bail!("the CRD of {} is not installed", kind.kind);
            } else if !inventory.shows(kind, namespace) {
                bail!("you may not list the kind {} in the namespace {namespace}", kind.kind);
            } else if let Some(name) = name.filter(|_| !inventory.objects.keys().any(is_it)) {
                bail!("there is no {}/{name} in {}", kind.kind, self.place());
            }
        }
        Ok(())
    }

    pub fn place(&self) -> String {
        if self.selection.all_namespaces { "any namespace".into() } else { format!("the namespace {}", self.namespace) }
    }
}

fn namespace(text: &str) -> Result<String, String> {
    let fits = text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if fits && !text.is_empty() { Ok(text.into()) } else { Err("expected lower-case letters, digits and -".into()) }
}

fn selector(text: &str) -> Result<Selector, String> {
    static TERM: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        Regex::new(
            r"(?x) ^ \s* (?: ! \s* (?<absent>[\w./-]+) | (?<key>[\w./-]+)
                (?: \s* (?<sign>==?|!=) \s* (?<value>[\w.-]*) | \s+ (?<word>in|notin) \s* \( (?<set>[\w.\s,-]*) \) )?
            ) \s* (?:,|$)",
        )
    });
    let (term, mut rest, mut terms) = (TERM.as_ref().map_err(ToString::to_string)?, text.trim(), Vec::new());
    while !rest.is_empty() {
        let found = term.captures(rest).ok_or_else(|| format!("cannot understand {rest:?}"))?;
        let part = |name| found.name(name).map(|part| part.as_str().to_owned()).unwrap_or_default();
        let set = || part("set").split(',').map(|value| value.trim().to_owned()).collect();
        terms.push(match &*(part("sign") + &part("word")) {
            "=" | "==" => Expression::Equal(part("key"), part("value")),
            "!=" => Expression::NotEqual(part("key"), part("value")),
            "in" => Expression::In(part("key"), set()),
            "notin" => Expression::NotIn(part("key"), set()),
            _ if found.name("absent").is_some() => Expression::DoesNotExist(part("absent")),
            _ => Expression::Exists(part("key")),
        });
        rest = &rest[found[0].len()..];
    }
    Ok(terms.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selectors_mean_what_they_mean_to_kubectl() {
        let labels = BTreeMap::from([("app".into(), "web".into()), ("k8s.io/tier".into(), String::new())]);
        for text in
            ["", "app=web", "app == web, k8s.io/tier", "app in (db, web),!x", "x!=y,x notin (y)", "k8s.io/tier="]
        {
            assert!(selector(text).unwrap().matches(&labels), "{text}");
        }
        for text in ["app=db", "app!=web", "!app", "x", "app=web,x in (y)", "app notin (web)"] {
            assert!(!selector(text).unwrap().matches(&labels), "{text}");
        }
        assert_eq!(selector("app=web,a b").unwrap_err(), r#"cannot understand "a b""#);
    }
}
