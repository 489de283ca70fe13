//! A collection of JSON resources, ordered by ID and indexed on chosen fields.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;

use serde_json::Value;

/// Reads JSON without ceremony: what is missing or of another type is empty.
pub trait Fields {
    fn text(&self, field: &str) -> &str;
    fn list(&self, field: &str) -> &[Value];
    fn flag(&self, field: &str) -> bool;
    /// Sets every field that `other` has.
    fn merge(&mut self, other: &Value);
    fn sort_strings(&mut self, field: &str);
    /// Applies `tags`, `tags-any`, `not-tags` or `not-tags-any`. Any other filter gives nothing.
    fn passes_tag_filter(&self, filter: &str, tags: &str) -> Option<bool>;
}

impl Fields for Value {
    fn text(&self, field: &str) -> &str {
        self[field].as_str().unwrap_or_default()
    }

    fn list(&self, field: &str) -> &[Value] {
        self[field].as_array().map_or(&[], Vec::as_slice)
    }

    fn flag(&self, field: &str) -> bool {
        self[field] == true
    }

    fn merge(&mut self, other: &Value) {
        for (field, value) in other.as_object().into_iter().flatten() {
            self[field] = value.clone();
        }
    }

    fn sort_strings(&mut self, field: &str) {
        if let Some(Value::Array(items)) = self.get_mut(field) {
            items.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        }
    }

    fn passes_tag_filter(&self, filter: &str, tags: &str) -> Option<bool> {
        let has = |tag: &str| self.list("tags").iter().any(|held| held == tag);
        match filter {
            "tags" => Some(tags.split(',').all(has)),
            "tags-any" => Some(tags.split(',').any(has)),
            "not-tags" => Some(!tags.split(',').all(has)),
            "not-tags-any" => Some(!tags.split(',').any(has)),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Table {
    rows: BTreeMap<String, Value>,
    /// Field, then value, then IDs. A list field is indexed under each of its strings.
    indexes: HashMap<&'static str, HashMap<String, BTreeSet<String>>>,
}

impl Table {
    pub fn indexed(fields: &[&'static str]) -> Self {
        Self { rows: BTreeMap::new(), indexes: fields.iter().map(|field| (*field, HashMap::new())).collect() }
    }

    pub fn get(&self, id: &str) -> Option<&Value> {
        self.rows.get(id)
    }

    /// Adds a row, or replaces the one with its `id`.
    pub fn insert(&mut self, row: Value) {
        let id = row.text("id").to_owned();
        self.remove(&id);
        for (field, index) in &mut self.indexes {
            for key in keys(&row[*field]) {
                index.entry(key.into()).or_default().insert(id.clone());
            }
        }
        self.rows.insert(id, row);
    }

    pub fn remove(&mut self, id: &str) -> Option<Value> {
        let row = self.rows.remove(id)?;
        for (field, index) in &mut self.indexes {
            for key in keys(&row[*field]) {
                if index.get_mut(key).is_some_and(|ids| ids.remove(id) && ids.is_empty()) {
                    index.remove(key);
                }
            }
        }
        Some(row)
    }

    /// Changes a row, if it still exists.
    pub fn update(&mut self, id: &str, change: impl FnOnce(&mut Value)) {
        if let Some(mut row) = self.remove(id) {
            change(&mut row);
            self.insert(row);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.rows.values()
    }

    /// The rows whose IDs sort after `marker`.
    pub fn after<'a>(&'a self, marker: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.rows.range::<str, _>((Bound::Excluded(marker), Bound::Unbounded)).map(|(_, row)| row)
    }

    /// The rows whose `field` is or contains `value`. It scans unless the field is indexed.
    pub fn find<'a>(&'a self, field: &'a str, value: &'a str) -> Box<dyn Iterator<Item = &'a Value> + 'a> {
        match self.indexes.get(field) {
            Some(index) => Box::new(index.get(value).into_iter().flatten().filter_map(|id| self.rows.get(id))),
            None => Box::new(self.iter().filter(move |row| keys(&row[field]).any(|key| key == value))),
        }
    }

    /// The rows that an index holds for `value`, from after `marker`.
    pub fn find_after<'a>(
        &'a self,
        field: &str,
        value: &str,
        marker: &'a str,
    ) -> impl Iterator<Item = &'a Value> + use<'a> {
        let ids = self.indexes.get(field).and_then(|index| index.get(value)).into_iter();
        ids.flat_map(move |ids| ids.range::<str, _>((Bound::Excluded(marker), Bound::Unbounded)))
            .filter_map(|id| self.rows.get(id))
    }

    /// How many rows [`Self::find`] gives, if the field is indexed.
    pub fn count(&self, field: &str, value: &str) -> Option<usize> {
        self.indexes.get(field).map(|index| index.get(value).map_or(0, BTreeSet::len))
    }

    /// The IDs of what [`Self::find`] gives, for callers that go on to change those rows.
    pub fn ids(&self, field: &str, value: &str) -> Vec<String> {
        self.find(field, value).map(|row| row.text("id").into()).collect()
    }

    pub fn dump(&self) -> Value {
        self.iter().cloned().collect()
    }
}

fn keys(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}
