//! The kinds of resource, and who may see what of them.

use serde_json::{Value, json};

use super::attribute::{Attribute, HIDDEN, OWNERSHIP, STANDARD};
use super::{
    Neutron, address_scope, error, floating_ip, network, port, router, security_group, security_rule, subnet, trunk,
};
use crate::openstack::{Caller, Cloud, Error, Fields, Result, new_id, now};

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub enum Kind {
    Network,
    Subnet,
    Port,
    Router,
    FloatingIp,
    SecurityGroup,
    SecurityRule,
    AddressScope,
    Trunk,
}

/// A create or an update that has passed the checks common to all kinds.
pub struct Change<'a> {
    pub caller: &'a Caller,
    /// The attributes in the request.
    pub given: &'a Value,
    /// The resource before an update; null in a create.
    pub old: &'a Value,
}

impl Change<'_> {
    pub fn is_create(&self) -> bool {
        self.old.is_null()
    }

    pub fn gives(&self, attribute: &str) -> bool {
        self.given.get(attribute).is_some()
    }
}

pub struct Spec {
    pub name: &'static str,
    /// The exception and its message, with `{}` for the ID.
    pub missing: (&'static str, &'static str),
    pub attributes: &'static [Attribute],
    pub indexes: &'static [&'static str],
    pub first_revision: u64,
    pub quota: i64,
    /// Checks and completes a resource that is about to be stored. It has no effect if it fails.
    pub admit: fn(&mut Cloud, &Change, &mut Value) -> Result<()>,
    /// Refuses a deletion, or removes what goes with the resource.
    pub release: fn(&mut Neutron, &Value) -> Result<()>,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Network,
        Self::Subnet,
        Self::Port,
        Self::Router,
        Self::FloatingIp,
        Self::SecurityGroup,
        Self::SecurityRule,
        Self::AddressScope,
        Self::Trunk,
    ];

    pub fn spec(self) -> &'static Spec {
        match self {
            Self::Network => &network::SPEC,
            Self::Subnet => &subnet::SPEC,
            Self::Port => &port::SPEC,
            Self::Router => &router::SPEC,
            Self::FloatingIp => &floating_ip::SPEC,
            Self::SecurityGroup => &security_group::SPEC,
            Self::SecurityRule => &security_rule::SPEC,
            Self::AddressScope => &address_scope::SPEC,
            Self::Trunk => &trunk::SPEC,
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn plural(self) -> String {
        format!("{}s", self.name())
    }

    pub fn attributes(self) -> impl Iterator<Item = &'static Attribute> {
        self.spec().attributes.iter().chain(OWNERSHIP).chain(if self.is_standard() { STANDARD } else { &[] })
    }

    /// Whether it has a description, tags, a revision and times.
    pub fn is_standard(self) -> bool {
        self != Self::AddressScope
    }

    pub fn attribute(self, name: &str) -> Option<&'static Attribute> {
        self.attributes().find(|attribute| attribute.name == name)
    }

    pub fn not_found(self, id: &str) -> Error {
        let (exception, message) = self.spec().missing;
        error(404, exception, message.replace("{}", id))
    }

    /// A new resource with these fields, and defaults for the rest.
    pub fn new_row(self, project_id: &str, fields: &Value) -> Value {
        let mut row: Value = self.attributes().map(|attribute| (attribute.name, attribute.default())).collect();
        let (time, revision) = (now(), self.spec().first_revision);
        row.merge(fields);
        row.merge(&json!({
            "id": new_id(), "project_id": project_id, "tenant_id": project_id,
            "created_at": time, "updated_at": time, "revision_number": revision,
        }));
        row
    }
}

impl Neutron {
    pub(super) fn is_visible(&self, kind: Kind, caller: &Caller, row: &Value) -> bool {
        let network = || self[Kind::Network].get(row.text("network_id"));
        (!caller.roles.is_empty() && caller.owns(row.text("project_id")))
            || match kind {
                Kind::Network => row.flag("shared") || row.flag("router:external"),
                Kind::Subnet => network().is_some_and(|network| self.is_visible(Kind::Network, caller, network)),
                Kind::Port => network().is_some_and(|network| caller.owns(network.text("project_id"))),
                Kind::AddressScope => row.flag("shared"),
                _ => false,
            }
    }

    /// What a caller cannot see does not exist for them.
    pub(super) fn visible(&self, kind: Kind, caller: &Caller, id: &str) -> Result<&Value> {
        self[kind].get(id).filter(|row| self.is_visible(kind, caller, row)).ok_or_else(|| kind.not_found(id))
    }

    /// A resource as the API shows it to this caller.
    pub(super) fn view(&self, kind: Kind, caller: &Caller, row: &Value) -> Value {
        let mut view = row.clone();
        match kind {
            Kind::Network => view["subnets"] = self[Kind::Subnet].ids("network_id", row.text("id")).into(),
            Kind::FloatingIp => view["port_details"] = self.port(row.text("port_id")).map(port::details).into(),
            Kind::SecurityGroup => {
                let rules = self[Kind::SecurityRule].find("security_group_id", row.text("id"));
                view["security_group_rules"] = rules.cloned().collect();
            }
            _ => {}
        }
        if let Some(fields) = view.as_object_mut().filter(|_| !kind.is_standard()) {
            fields.retain(|name, _| kind.attribute(name).is_some());
        }
        if let Some(fields) = view.as_object_mut().filter(|_| !caller.is_admin()) {
            for attribute in kind.attributes().filter(|attribute| attribute.is(HIDDEN)) {
                fields.remove(attribute.name);
            }
        }
        view
    }
}
