//! Runs a kind's pure functions on a reply in XML.

use keelson_engine::{Assessment, Halt, Inputs, Plan};
use serde_json::Value;

use super::changes::Request;
use super::{Have, OvirtKind, path};
use crate::client::xml;

pub struct Case<K: OvirtKind> {
    pub spec: K::Spec,
    pub body: Value,
    pub inputs: Inputs,
    id: String,
}

impl<K: OvirtKind> Case<K> {
    /// `children` are those of the resource's element. Its ID is `1`, or `1/2` below a parent.
    pub fn new(spec: Value, children: &str) -> Self {
        let body = xml::parse(format!("<it id=\"1\">{children}</it>").as_bytes()).unwrap()["it"].take();
        let id = ["1", "2", "3"][..K::PATH.len()].join("/");
        Self { spec: serde_json::from_value(spec).unwrap(), body, inputs: Inputs::default(), id }
    }

    pub fn noting(mut self, name: &str, note: impl Into<Value>) -> Self {
        self.inputs.notes.insert(name.into(), note.into());
        self
    }

    /// The time is 1000 seconds after the epoch.
    pub fn have(&self) -> Have<'_> {
        let now = jiff::Timestamp::constant(1000, 0);
        Have { id: &self.id, path: path::<K>(Some(&self.id)), body: &self.body, inputs: &self.inputs, now }
    }

    pub fn assess(&self) -> Assessment {
        K::assess(Some(&self.spec), &self.have())
    }

    pub fn updates(&self) -> Vec<String> {
        describe(K::plan(&self.spec, &self.have()))
    }

    pub fn deletion(&self) -> Vec<String> {
        describe(K::plan_delete(&self.spec, &self.have()))
    }
}

/// A line for each call, or the message of the halt.
fn describe(plan: Result<Plan, Halt>) -> Vec<String> {
    let line = |change| match Request::of(&change).call {
        Some(call) => format!("{} {} {}", call.method, call.path, xml::write(&call.body).unwrap_or_default()),
        None => "job".to_owned(),
    };
    match plan {
        Ok(plan) => plan.changes.into_iter().map(|change| line(change).trim_end().to_owned()).collect(),
        Err(halt) => vec![halt.message()],
    }
}
