//! The catalog: the site's own services, and those that were registered through the API.

use serde_json::{Value, json};

use super::Record;
use crate::openstack::{Cloud, Fields};

pub fn seed(cloud: &mut Cloud) {
    for entry in cloud.site.catalog(&cloud.url).as_array().into_iter().flatten() {
        let mut service = Record::Service.blank(&cloud.url);
        service.merge(&json!({"name": entry["name"], "type": entry["type"]}));
        for listed in entry.list("endpoints") {
            let mut endpoint = listed.clone();
            endpoint.merge(&Record::Endpoint.blank(&cloud.url));
            let region = &listed["region"];
            endpoint.merge(&json!({"service_id": service["id"], "region": region, "region_id": region}));
            cloud.keystone.endpoints.insert(endpoint);
        }
        cloud.keystone.site_services.push(service.text("id").into());
        cloud.keystone.services.insert(service);
    }
}

pub fn catalog(cloud: &Cloud) -> Value {
    let keystone = &cloud.keystone;
    let is_registered = |service: &&Value| !keystone.site_services.iter().any(|id| service["id"] == *id);
    let registered = keystone.services.iter().filter(is_registered).filter(|it| it.flag("enabled")).map(|service| {
        let endpoints = keystone.endpoints.find("service_id", service.text("id")).filter(|it| it.flag("enabled"));
        let endpoints: Value = endpoints.cloned().collect();
        json!({"id": service["id"], "name": service["name"], "type": service["type"], "endpoints": endpoints})
    });
    cloud.site.catalog(&cloud.url).as_array().into_iter().flatten().cloned().chain(registered).collect()
}
