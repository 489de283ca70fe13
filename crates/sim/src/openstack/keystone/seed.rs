//! DevStack's users, projects and clouds.

use std::fmt::Write;

use serde_json::json;

use super::projects::Kind;
use super::{Assignment, Record, SYSTEM, new_id};
use crate::openstack::site::REGION;
use crate::openstack::{Caller, Cloud, Error, Fields, Result, Table};

const PASSWORD: &str = "secret";

/// User, target and role. A target is a project's name, the domain `default`, or the system.
const ASSIGNMENTS: [(&str, &str, &str); 11] = [
    ("admin", "admin", "admin"),
    ("admin", "demo", "admin"),
    ("admin", "alt_demo", "admin"),
    ("admin", "default", "admin"),
    ("admin", SYSTEM, "admin"),
    ("demo", "demo", "member"),
    ("demo", "demo", "anotherrole"),
    ("demo", "invisible_to_admin", "member"),
    ("demo_reader", "demo", "reader"),
    ("alt_demo", "alt_demo", "member"),
    ("alt_demo", "alt_demo", "anotherrole"),
];

/// Cloud, user and project. No project means system scope.
const CLOUDS: [(&str, &str, Option<&str>); 8] = [
    ("openstack", "demo", Some("demo")),
    ("openstack-admin", "admin", Some("demo")),
    ("devstack", "demo", Some("demo")),
    ("devstack-admin", "admin", Some("admin")),
    ("devstack-admin-demo", "admin", Some("demo")),
    ("devstack-alt", "alt_demo", Some("alt_demo")),
    ("devstack-reader", "demo_reader", Some("demo")),
    ("devstack-system-admin", "admin", None),
];

pub fn seed(cloud: &mut Cloud) -> Result<()> {
    let keystone = &mut cloud.keystone;
    let mut domain = Kind::Domain.blank(&cloud.url, "default");
    domain.merge(&json!({"name": "Default", "description": "The default domain"}));
    keystone.domains.insert(domain);
    for name in ["admin", "demo", "alt_demo", "invisible_to_admin", "service"] {
        let mut project = Kind::Project.blank(&cloud.url, &new_id());
        project["name"] = name.into();
        keystone.projects.insert(project);
    }
    for name in ["admin", "manager", "member", "reader", "service", "anotherrole"] {
        let mut role = Record::Role.blank(&cloud.url);
        role["name"] = name.into();
        if name != "anotherrole" {
            role["options"]["immutable"] = true.into();
        }
        keystone.roles.insert(role);
    }
    for name in ["admin", "demo", "demo_reader", "alt_demo"] {
        let mut user = Record::User.blank(&cloud.url);
        user["name"] = name.into();
        keystone.secrets.insert(user.text("id").into(), PASSWORD.into());
        keystone.users.insert(user);
    }
    let id = |table: &Table, name| table.ids("name", name).pop().ok_or_else(|| Error::not_found(name));
    for (user, target, role) in ASSIGNMENTS {
        let target = id(&keystone.projects, target).unwrap_or_else(|_| target.into());
        keystone.assignments.push(Assignment {
            actor: id(&keystone.users, user)?,
            target,
            role: id(&keystone.roles, role)?,
        });
    }
    let (user_id, project_id) = (id(&keystone.users, "admin")?, id(&keystone.projects, "admin")?);
    let roles = keystone.roles_on(&user_id, &project_id);
    keystone.admin = Caller { user_id, project_id, roles, ..Caller::default() };
    super::catalog::seed(cloud);
    Ok(())
}

pub fn clouds_yaml(url: &str) -> String {
    let mut yaml = String::from("clouds:\n");
    for (cloud, user, project) in CLOUDS {
        let scope = project.map_or("system_scope: all".into(), |project| {
            format!("project_name: {project}\n      project_domain_id: default")
        });
        writeln!(
            yaml,
            "  {cloud}:
    auth:
      auth_url: {url}/identity
      username: {user}
      password: {PASSWORD}
      user_domain_id: default
      {scope}
    identity_api_version: '3'
    region_name: {REGION}"
        )
        .ok();
    }
    yaml
}
