//! Every watched object, with the indexes that turn one change into the passes that it calls for.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::sync::Arc;

use crate::{Key, KindId, Mention, Object, SECRET, Stage, depends_on};

/// A call for a pass.
#[derive(Debug, PartialEq)]
pub(crate) struct Wake {
    pub key: Key,
    /// Read the cloud even if the object is settled.
    pub refresh: bool,
}

impl From<Key> for Wake {
    fn from(key: Key) -> Self {
        Self { key, refresh: false }
    }
}

struct Index<K>(HashMap<K, HashSet<Key>>);

impl<K> Default for Index<K> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Hash + Eq> Index<K> {
    fn set(&mut self, entry: K, key: &Key, present: bool) {
        if present {
            self.0.entry(entry).or_default().insert(key.clone());
        } else if self.0.get_mut(&entry).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
            self.0.remove(&entry);
        }
    }

    fn get(&self, entry: &K) -> impl Iterator<Item = &Key> + use<'_, K> {
        self.0.get(entry).into_iter().flatten()
    }

    fn take(&mut self, entry: &K) -> impl Iterator<Item = Wake> + use<K> {
        self.0.remove(entry).into_iter().flatten().map(Wake::from)
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    objects: HashMap<Key, Arc<Object>>,
    referrers: Index<Key>,
    /// The referrers that keep a guard in place, by target and finalizer.
    guardians: Index<(Key, String)>,
    by_id: Index<(KindId, String)>,
    by_mention: Index<(KindId, String)>,
    /// Objects with a create of unknown outcome, by the name that it used.
    by_attempt: Index<(KindId, String)>,
    /// Objects that looked another up without declaring a reference. Each is woken once.
    onlookers: Index<Key>,
    /// Objects by their kind's indexed label. The entry's name is the label's value.
    by_label: Index<Key>,
    /// Like `onlookers`, for an entry of `by_label`.
    label_onlookers: Index<Key>,
    /// Guards whose removal has been decided, and that a new referrer must not rely on.
    lifting: HashSet<(Key, String)>,
}

impl Cache {
    pub fn get(&self, key: &Key) -> Option<Arc<Object>> {
        self.objects.get(key).cloned()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.objects.keys()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.objects.values()
    }

    pub fn look_up(&mut self, target: &Key, by: &Key) -> Option<Arc<Object>> {
        if !self.referrers.0.get(target).is_some_and(|referrers| referrers.contains(by)) {
            self.onlookers.set(target.clone(), by, true);
        }
        self.get(target)
    }

    pub fn labelled(&mut self, kind: KindId, value: &str, by: &Key) -> Vec<Arc<Object>> {
        let entry = by.sibling(kind, value);
        let mut found: Vec<_> = self.by_label.get(&entry).filter_map(|key| self.get(key)).collect();
        found.sort_by(|a, b| a.key.cmp(&b.key));
        self.label_onlookers.set(entry, by, true);
        found
    }

    pub fn look_up_referrers(&mut self, target: &Key, kinds: &[KindId], by: &Key) -> Vec<Arc<Object>> {
        let mut keys: Vec<Key> = self.referrers.get(target).filter(|key| kinds.contains(&key.kind)).cloned().collect();
        keys.sort();
        keys.iter().filter_map(|key| self.look_up(key, by)).collect()
    }

    pub fn is_referenced(&self, key: &Key) -> bool {
        self.referrers.get(key).next().is_some()
    }

    /// The objects that stand for a resource, imports included.
    pub fn with_id(&self, kind: KindId, id: &str) -> Vec<Arc<Object>> {
        self.by_id.get(&(kind, id.to_owned())).filter_map(|key| self.get(key)).collect()
    }

    pub fn attempting(&self, kind: KindId, name: &str) -> Vec<Arc<Object>> {
        self.by_attempt.get(&(kind, name.to_owned())).filter_map(|key| self.get(key)).collect()
    }

    /// What the objects beside `key` say of its resource.
    pub fn mentions_of(&self, key: &Key, id: &str) -> Vec<Mention> {
        self.by_mention
            .get(&(key.kind, id.to_owned()))
            .filter(|speaker| speaker.namespace == key.namespace)
            .filter_map(|speaker| self.objects.get(speaker))
            .flat_map(|speaker| speaker.mentions())
            .filter(|mention| mention.kind == key.kind && mention.id == id)
            .cloned()
            .collect()
    }

    /// The shortest chain of references from one object to another, both included. With `waiting`, it goes
    /// only through objects that are still to be created.
    pub fn path(&self, from: &Key, to: &Key, waiting: bool) -> Option<Vec<Key>> {
        let mut seen = HashSet::from([from.clone()]);
        let mut paths = VecDeque::from([vec![from.clone()]]);
        while let Some(path) = paths.pop_front() {
            let last = path.last()?;
            if last == to {
                return Some(path);
            }
            let object = self.objects.get(last).filter(|object| !waiting || object.summary().id.is_none());
            let references = object.and_then(|object| object.declaration()).into_iter().flat_map(|it| &it.references);
            for reference in references.filter(|reference| !waiting || reference.stage != Stage::Update) {
                let next = reference.target(last);
                if seen.insert(next.clone()) {
                    paths.push_back([&path[..], &[next]].concat());
                }
            }
        }
        None
    }

    pub fn is_guarded(&self, key: &Key, finalizer: &str) -> bool {
        self.objects.get(key).is_some_and(|object| {
            object.has_finalizer(finalizer)
                && !(object.terminating && self.lifting.contains(&(key.clone(), finalizer.to_owned())))
        })
    }

    /// The referrers that keep one of an object's finalizers in place.
    pub fn guardians_of(&self, key: &Key) -> Vec<Key> {
        let finalizers = self.objects.get(key).into_iter().flat_map(|object| &object.finalizers);
        finalizers.flat_map(|finalizer| self.guardians.get(&(key.clone(), finalizer.clone()))).cloned().collect()
    }

    /// Whether a guard can go. Deciding and recording that in one step leaves no moment in which a new
    /// referrer could come to rely on it.
    pub fn begin_lifting(&mut self, key: &Key, finalizer: &str, counts: impl Fn(&Key) -> bool) -> bool {
        let guard = (key.clone(), finalizer.to_owned());
        // In a cycle, some guard has to give way, and the cloud itself enforces none of these.
        let gives_way =
            |guardian| finalizer == depends_on::GUARD.finalizer && self.path(key, guardian, false).is_some();
        if !self.guardians.get(&guard).filter(|guardian| counts(guardian)).all(gives_way) {
            self.lifting.remove(&guard);
            return false;
        }
        self.lifting.insert(guard);
        true
    }

    /// Takes an object from a watch.
    pub fn put(&mut self, object: &Arc<Object>) -> Vec<Wake> {
        if self.objects.get(&object.key).is_some_and(|old| old.uid == object.uid && !is_newer(object, old)) {
            return Vec::new();
        }
        self.replace(&object.key, Some(object))
    }

    /// Takes an object whatever its version, which in a preview no server has given it.
    pub fn overwrite(&mut self, object: &Arc<Object>) -> Vec<Wake> {
        self.replace(&object.key, Some(object))
    }

    /// Takes the reply to our own write, so that the next pass sees it however far the watch lags.
    pub fn absorb(&mut self, object: &Arc<Object>) -> Vec<Wake> {
        let known = self.objects.get(&object.key).is_some_and(|old| old.uid == object.uid);
        if known { self.put(object) } else { Vec::new() }
    }

    pub fn remove(&mut self, key: &Key) -> Vec<Wake> {
        self.replace(key, None)
    }

    fn replace(&mut self, key: &Key, new: Option<&Arc<Object>>) -> Vec<Wake> {
        let old = self.objects.remove(key);
        if let Some(old) = &old {
            self.index(old, false);
            for finalizer in &old.finalizers {
                if !new.is_some_and(|new| new.uid == old.uid && new.has_finalizer(finalizer)) {
                    self.lifting.remove(&(key.clone(), finalizer.clone()));
                }
            }
        }
        if let Some(new) = new {
            self.index(new, true);
            self.objects.insert(key.clone(), new.clone());
        }
        self.wakes(key, old.as_deref(), new.map(Arc::as_ref))
    }

    fn index(&mut self, object: &Object, present: bool) {
        let key = &object.key;
        for (target, guard) in targets(object) {
            if let Some(finalizer) = guard {
                self.guardians.set((target.clone(), finalizer.to_owned()), key, present);
            }
            self.referrers.set(target, key, present);
        }
        if let Some(value) = object.indexed_value() {
            self.by_label.set(key.sibling(key.kind, value), key, present);
        }
        for id in object.ids() {
            self.by_id.set((key.kind, id.to_owned()), key, present);
        }
        for mention in object.mentions() {
            self.by_mention.set((mention.kind, mention.id.clone()), key, present);
        }
        if let Some(name) = object.own_claim().and_then(|claim| claim.attempt.as_ref()?.name.clone()) {
            self.by_attempt.set((key.kind, name), key, present);
        }
    }

    fn wakes(&mut self, key: &Key, old: Option<&Object>, new: Option<&Object>) -> Vec<Wake> {
        let both = old.zip(new).filter(|(old, new)| old.uid == new.uid);
        let mut wakes = Vec::new();
        let for_itself = match (key.kind == SECRET, both) {
            (true, _) => new.is_some_and(|new| new.terminating),
            (false, Some((old, new))) => concerns_itself(old, new),
            (false, None) => true,
        };
        if for_itself {
            wakes.push(key.clone().into());
        }
        if both.is_none_or(|(old, new)| concerns_referrers(old, new)) {
            // What was built on a resource that is gone may have gone with it.
            let refresh = both.is_some_and(|(old, new)| old.summary().id.is_some() && new.summary().id.is_none());
            wakes.extend(self.referrers.get(key).map(|referrer| Wake { key: referrer.clone(), refresh }));
        }
        if both.is_none_or(|(old, new)| concerns_onlookers(old, new)) {
            wakes.extend(self.onlookers.take(key));
            for value in old.into_iter().chain(new).filter_map(Object::indexed_value) {
                wakes.extend(self.label_onlookers.take(&key.sibling(key.kind, value)));
            }
        }
        let Some(old) = old else { return wakes };
        if key.kind == SECRET {
            let readers = self.referrers.get(key).filter(|it| self.objects.get(it).is_some_and(|it| it.mirrors(key)));
            wakes.extend(readers.map(|reader| Wake { key: reader.clone(), refresh: true }));
        }

        if both.is_none_or(|(old, new)| old.generation != new.generation || old.owners != new.owners) {
            let terminating = |target: &Key| self.objects.get(target).is_some_and(|target| target.terminating);
            wakes.extend(targets(old).map(|(target, _)| target).filter(terminating).map(Wake::from));
        }
        let (before, after) = (old.mentions(), new.map(Object::mentions).unwrap_or_default());
        for mention in before.iter().chain(after).filter(|m| !before.contains(m) || !after.contains(m)) {
            let followers = self.by_id.get(&(mention.kind, mention.id.clone()));
            let beside = followers.filter(|follower| follower.namespace == key.namespace);
            wakes.extend(beside.map(|follower| Wake { key: follower.clone(), refresh: true }));
        }
        wakes
    }
}

/// The objects that one names, each with the finalizer that it keeps there. An object keeps none on its
/// owner, which deletes it.
fn targets(object: &Object) -> impl Iterator<Item = (Key, Option<&'static str>)> {
    object.declaration().into_iter().flat_map(|declaration| {
        let referenced = declaration.references.iter().map(|reference| {
            let target = reference.target(&object.key);
            let gives_way = object.is_owned_by(&target) || (reference.mutual && object.terminating);
            let guard = reference.guard.filter(|_| !gives_way);
            (target, guard.map(|guard| guard.finalizer))
        });
        referenced.chain(declaration.companions.iter().map(|it| (object.key.sibling(it.kind, &it.name), None)))
    })
}

fn is_newer(new: &Object, old: &Object) -> bool {
    match (new.resource_version.parse::<u128>(), old.resource_version.parse::<u128>()) {
        (Ok(new), Ok(old)) => new > old,
        _ => new.resource_version != old.resource_version,
    }
}

/// Leaves out what the engine writes in every pass, or a failure would retry itself without backoff.
fn concerns_itself(old: &Object, new: &Object) -> bool {
    old.generation != new.generation
        || old.terminating != new.terminating
        || !old.has_metadata_of(new)
        || old.finalizers.iter().any(|finalizer| !new.has_finalizer(finalizer))
        || old.defect() != new.defect()
        || (old.stored_claim().is_some() && new.stored_claim().is_none())
        || old.summary().id != new.summary().id
        || (old.summary().settled_at.is_some() && new.summary().settled_at.is_none())
}

/// Two failing objects that look at each other must not wake each other with every new message.
fn concerns_onlookers(old: &Object, new: &Object) -> bool {
    new.summary().outline.is_none()
        || old.summary().outline != new.summary().outline
        || old.generation != new.generation
        || old.terminating != new.terminating
        || !old.has_metadata_of(new)
}

fn concerns_referrers(old: &Object, new: &Object) -> bool {
    let (before, after) = (old.summary(), new.summary());
    // A Secret's content is not cached, so any change may be to it.
    old.key.kind == SECRET
        || old.terminating != new.terminating
        || (&before.id, before.available, &before.obstacle) != (&after.id, after.available, &after.obstacle)
        || (before.settled_at != after.settled_at && after.available)
}
