//! The floors that the cloud sets: the calls of zero-to-VM with no operator, each as early as it can be made.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use keelson_sim::openstack::OpenStack;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::try_join;

use crate::openstack::Session;

const PATIENCE: Duration = Duration::from_mins(1);
const NEUTRON: &str = "network/v2.0";

pub struct Direct {
    user: Session,
    admin: Session,
    /// Reads each resource before and after deleting it, as an operator has to.
    pub looks_first: bool,
}

#[derive(Default)]
pub struct Estate {
    image: String,
    flavor: String,
    volume: Option<String>,
    server: String,
    plumbing: Plumbing,
}

#[derive(Default)]
struct Plumbing {
    network: String,
    subnet: String,
    router: String,
    group: String,
    port: String,
    address: String,
}

fn id_of(resource: &Value) -> Result<String> {
    Ok(resource["id"].as_str().with_context(|| format!("{resource} has no ID"))?.to_owned())
}

impl Direct {
    pub async fn log_in(cloud: &OpenStack) -> Result<Self> {
        let yaml = cloud.clouds_yaml();
        let (user, admin) = try_join!(Session::log_in(&yaml, "openstack"), Session::log_in(&yaml, "openstack-admin"))?;
        Ok(Self { user, admin, looks_first: false })
    }

    /// Neutron's defaults are below the benchmark's sizes.
    pub async fn lift_quotas(&self) -> Result<()> {
        let network = self.user.get(&format!("{NEUTRON}/networks?name=private")).await?;
        let project = network["networks"][0]["project_id"].as_str().context("the project has no network")?;
        let quota = json!({"quota": {"network": -1, "subnet": -1, "router": -1, "security_group": -1, "port": -1}});
        self.admin.send(Method::PUT, &format!("{NEUTRON}/quotas/{project}"), quota).await.map(drop)
    }

    async fn make(&self, collection: &str, envelope: &str, fields: Value) -> Result<String> {
        let session = if envelope == "flavor" { &self.admin } else { &self.user };
        id_of(&session.send(Method::POST, collection, json!({envelope: fields})).await?[envelope])
    }

    async fn neutron(&self, envelope: &str, fields: Value) -> Result<String> {
        self.make(&format!("{NEUTRON}/{}s", envelope.replace('_', "-")), envelope, fields).await
    }

    /// Reads without a pause. Null stands for a resource that is gone.
    async fn until(&self, target: &str, pointer: &str, wanted: Value) -> Result<()> {
        let began = Instant::now();
        while *self.user.get(target).await?.pointer(pointer).unwrap_or(&Value::Null) != wanted {
            ensure!(began.elapsed() < PATIENCE, "{target} never came to {wanted}");
        }
        Ok(())
    }

    async fn delete(&self, target: String) -> Result<()> {
        let session = if target.contains("/flavors/") { &self.admin } else { &self.user };
        if self.looks_first {
            session.get(&target).await?;
        }
        session.send(Method::DELETE, &target, Value::Null).await?;
        if self.looks_first {
            session.get(&target).await?;
        }
        Ok(())
    }

    pub async fn build(&self, image_url: &str, from_volume: bool) -> Result<Estate> {
        let flavor = self.make("compute/flavors", "flavor", json!({"name": "demo", "vcpus": 1, "ram": 256, "disk": 1}));
        let ((image, volume), flavor, plumbing) = try_join!(self.disk(image_url, from_volume), flavor, self.plumb())?;
        let mut fields = json!({"name": "demo", "flavorRef": flavor, "networks": [{"port": plumbing.port}]});
        if let Some(volume) = &volume {
            let device =
                json!({"uuid": volume, "source_type": "volume", "destination_type": "volume", "boot_index": 0});
            fields["block_device_mapping_v2"] = json!([device]);
        } else {
            fields["imageRef"] = json!(image);
        }
        let server = self.make("compute/servers", "server", fields).await?;
        self.until(&format!("compute/servers/{server}"), "/server/status", json!("ACTIVE")).await?;
        Ok(Estate { image, flavor, volume, server, plumbing })
    }

    async fn disk(&self, image_url: &str, from_volume: bool) -> Result<(String, Option<String>)> {
        let fields = json!({"name": "demo", "disk_format": "raw", "container_format": "bare"});
        let download =
            async { Ok(reqwest::Client::builder().no_proxy().build()?.get(image_url).send().await?.bytes().await?) };
        let (image, content) = try_join!(self.user.send(Method::POST, "image/v2/images", fields), download)?;
        let image = id_of(&image)?;
        let upload = self.user.request(Method::PUT, &format!("image/v2/images/{image}/file"))?;
        upload.header("content-type", "application/octet-stream").body(content).send().await?.error_for_status()?;
        self.until(&format!("image/v2/images/{image}"), "/status", json!("active")).await?;
        if !from_volume {
            return Ok((image, None));
        }
        let volume = self.make("block-storage/volumes", "volume", json!({"size": 1, "imageRef": image})).await?;
        self.until(&format!("block-storage/volumes/{volume}"), "/volume/status", json!("available")).await?;
        Ok((image, Some(volume)))
    }

    /// Far shorter than the image, so its own order does not count.
    async fn plumb(&self) -> Result<Plumbing> {
        let public = id_of(&self.user.get(&format!("{NEUTRON}/networks?name=public")).await?["networks"][0])?;
        let network = self.neutron("network", json!({"name": "demo"})).await?;
        let subnet = json!({"network_id": network, "ip_version": 4, "cidr": "10.200.0.0/16"});
        let subnet = self.neutron("subnet", subnet).await?;
        let router = self.neutron("router", json!({"external_gateway_info": {"network_id": public}})).await?;
        let join = format!("{NEUTRON}/routers/{router}/add_router_interface");
        self.user.send(Method::PUT, &join, json!({"subnet_id": subnet})).await?;
        let group = self.neutron("security_group", json!({"name": "demo"})).await?;
        let rule = json!({"security_group_id": group, "direction": "ingress", "protocol": "tcp"});
        self.neutron("security_group_rule", rule).await?;
        let port = self.neutron("port", json!({"network_id": network, "security_groups": [group]})).await?;
        let address = self.neutron("floatingip", json!({"floating_network_id": public, "port_id": port})).await?;
        Ok(Plumbing { network, subnet, router, group, port, address })
    }

    /// Nothing is deleted while a resource that uses it is there, as in an operator that keeps its guards.
    pub async fn tear_down(&self, estate: &Estate) -> Result<()> {
        let Plumbing { network, subnet, router, group, port, address } = &estate.plumbing;
        let neutron = |collection: &str, id: &str| self.delete(format!("{NEUTRON}/{collection}/{id}"));
        let and_wait = async |target: String| {
            self.delete(target.clone()).await?;
            self.until(&target, "", Value::Null).await
        };
        let routing = async {
            neutron("floatingips", address).await?;
            let leave = format!("{NEUTRON}/routers/{router}/remove_router_interface");
            self.user.send(Method::PUT, &leave, json!({"subnet_id": subnet})).await?;
            neutron("routers", router).await
        };
        let flavor = self.delete(format!("compute/flavors/{}", estate.flavor));
        try_join!(and_wait(format!("compute/servers/{}", estate.server)), routing, flavor)?;
        let storage = async {
            if let Some(volume) = &estate.volume {
                and_wait(format!("block-storage/volumes/{volume}")).await?;
            }
            self.delete(format!("image/v2/images/{}", estate.image)).await
        };
        let networking = async {
            neutron("ports", port).await?;
            try_join!(neutron("subnets", subnet), neutron("security-groups", group))?;
            neutron("networks", network).await
        };
        try_join!(storage, networking).map(drop)
    }
}
