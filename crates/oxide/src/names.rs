//! What an object's resources are called in the rack, and how they are marked as its own.

use keelson_engine::{Context, Key};

const MAX_NAME: usize = 63;
const MAX_DESCRIPTION: usize = 512;
const MARKER: &str = "[keelson ";

/// An object, with the token of its claim.
#[derive(Clone, Debug)]
pub struct Owner {
    pub key: Key,
    pub token: String,
}

impl Owner {
    pub fn of(context: &dyn Context) -> Self {
        Self { key: context.object().key.clone(), token: context.token().to_owned() }
    }

    pub fn name(&self, prefix: &str) -> String {
        name(prefix, &self.key)
    }

    /// For when `name` is taken by something that cannot be ours.
    pub fn spare_name(&self, prefix: &str) -> String {
        with_hash(&self.name(prefix), &self.token)
    }

    pub fn description(&self) -> String {
        format!("{}{}]", self.signature(), self.token)
    }

    /// An adopted resource's description: what people wrote stays.
    pub fn appended_to(&self, description: &str) -> String {
        let (written, ours) = (description.split(&self.signature()).next().unwrap_or_default(), self.description());
        let kept: String = written.trim().chars().take(MAX_DESCRIPTION.saturating_sub(ours.len() + 1)).collect();
        if kept.is_empty() { ours } else { format!("{kept} {ours}") }
    }

    /// A description, up to its token.
    fn signature(&self) -> String {
        format!("{} {MARKER}", self.key)
    }

    pub fn owns(&self, description: &str) -> bool {
        marker(description) == Some(&self.token)
    }

    /// Whether the resource is marked for an object of another name, as when `a-b/c` meets `a/b-c`. One marked
    /// for this name may be left from a lost claim, so it is for the user to judge.
    pub fn is_neighbours(&self, description: &str) -> bool {
        marker(description).is_some() && !self.owns(description) && !description.contains(&self.signature())
    }
}

pub fn marker(description: &str) -> Option<&str> {
    Some(description.rsplit_once(MARKER)?.1.split_once(']')?.0)
}

/// CAPOx's name, wherever that is one the rack accepts.
pub fn name(prefix: &str, key: &Key) -> String {
    let whole = format!("{prefix}-{}-{}", key.namespace, key.name);
    let name = if whole.len() > MAX_NAME { with_hash(&whole, &whole) } else { whole.clone() };
    if name.contains('.') { with_hash(&whole.replace('.', "-"), &whole) } else { name }
}

fn with_hash(name: &str, of: &str) -> String {
    let fnv1a = of.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let suffix = format!("-{fnv1a:x}");
    format!("{}{suffix}", &name[..name.floor_char_boundary(MAX_NAME - suffix.len())])
}

#[cfg(test)]
pub fn owner(namespace: &str, name: &str) -> Owner {
    Owner { key: Key::new(crate::cluster::DESCRIPTOR.id, namespace, name), token: format!("token-{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_those_of_capox() {
        let named = |prefix, name| owner("production-platform-team", name).name(prefix);
        assert_eq!(named("capi", "m0"), "capi-production-platform-team-m0");
        let [first, second] = ["payments-eu-west-control-plane-x7k2p", "payments-eu-west-control-plane-n0000"];
        assert_eq!(named("capi", first), "capi-production-platform-team-payments-eu-west-control-dcc72745");
        assert_eq!(named("capi-boot", first), "capi-boot-production-platform-team-payments-eu-west-co-dc12fa56");
        assert_eq!(named("capi", second), "capi-production-platform-team-payments-eu-west-control--70ab49b");
    }

    #[test]
    fn dots_and_length_give_valid_names_that_differ() {
        let long = "x.".repeat(126);
        let owners = ["a.b-c", "a-b.c", "a-b-c", &format!("{long}1"), &format!("{long}2")].map(|name| owner("n", name));
        let names: std::collections::BTreeSet<_> =
            owners.iter().flat_map(|it| [it.name("capi"), it.spare_name("capi")]).collect();
        assert_eq!(names.len(), 10);
        for name in names {
            assert!(name.len() <= MAX_NAME && !name.contains('.') && !name.ends_with('-'), "{name}");
        }
    }

    #[test]
    fn a_marker_tells_ours_from_a_neighbours_and_from_a_namesakes() {
        let (ours, neighbour) = (owner("a-b", "c"), owner("a", "b-c"));
        let namesake = Owner { token: "lost".into(), ..ours.clone() };
        let judge = |text: &str| (ours.owns(text), ours.is_neighbours(text));
        assert_eq!(judge(&ours.description()), (true, false));
        assert_eq!(judge(&neighbour.description()), (false, true));
        assert_eq!(judge(&namesake.description()), (false, false));
        assert_eq!(judge(""), (false, false));
        let adopted = namesake.appended_to("By hand");
        assert_eq!(judge(&adopted), (false, false));
        assert_eq!(ours.appended_to(&adopted), "By hand OxideCluster/a-b/c [keelson token-c]");
        assert_eq!(ours.appended_to(&"é".repeat(512)).chars().count(), MAX_DESCRIPTION);
    }
}
