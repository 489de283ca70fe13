//! What a project holds, as specs. Most of a spec is spelt as the status is, so only the rest is here.

use keelson_engine::KindId;
use keelson_engine::estate::{Estate, Holding, Link};

use crate::framework::prelude::*;
use crate::neutron::{AddressScope, FloatingIp, INTERFACE_OWNERS, Network, Port, Router, SecurityGroup, Subnet, Trunk};
use crate::{cinder, glance, manila, nova};

/// The switches that a spec can leave out when they stand like this.
const USUAL: [(&str, bool); 9] = [
    ("adminStateUp", true),
    ("configDrive", false),
    ("dnsPublishFixedIP", false),
    ("enableDHCP", true),
    ("external", false),
    ("portSecurityEnabled", true),
    ("shared", false),
    ("stateful", true),
    ("trustedVIF", false),
];

/// Adds the resources of the project that `api` is logged in to.
pub async fn survey(api: &Api, estate: &mut Estate) -> Result<(), Halt> {
    let project = api.project_id().ok_or_else(|| Halt::invalid("the credentials are not scoped to a project"))?;
    let (own, all) = (Query::default().exact("project_id", project), Query::default());
    let mut survey = Survey { api, estate };

    survey.take::<Network>(&own, |_| {}).await?;
    let ports = survey.list::<Port>(&own).await?;
    survey.take::<Subnet>(&own, |subnet| describe_subnet(subnet, &ports)).await?;
    survey
        .take::<Router>(&own, |router| {
            router.spec["externalGateways"] = each(&router.status["externalGateways"], gateway);
        })
        .await?;
    survey.take::<SecurityGroup>(&own, describe_security_group).await?;
    // Routers, DHCP and floating IPs bring ports of their own.
    let tenants = ports.iter().filter(|port| !text(&port["device_owner"]).starts_with("network:"));
    survey.add::<Port>(tenants, describe_port).await?;
    survey.take::<FloatingIp>(&own, describe_floating_ip).await?;
    survey.take::<Trunk>(&own, describe_trunk).await?;
    survey.take::<AddressScope>(&own, |_| {}).await?;
    let no_source =
        |image: &mut Holding| image.obstacle = Some("Glance does not record where its content came from".into());
    survey.take::<glance::Image>(&Query::default().exact("owner", project), no_source).await?;
    let types = survey.list::<cinder::VolumeType>(&all).await?;
    survey.take::<cinder::Volume>(&all, |volume| describe_volume(volume, &types)).await?;
    survey.take::<manila::ShareNetwork>(&all, describe_share_network).await?;
    survey.take::<nova::KeyPair>(&all, |_| {}).await?;
    survey.take::<nova::ServerGroup>(&all, |group| drop_zero(&mut group.spec["rules"]["maxServerPerHost"])).await?;
    let flavors = survey.list::<nova::Flavor>(&all).await?;
    let volumes: Vec<_> = survey.estate.holdings.iter().filter(|it| it.kind == VOLUME).cloned().collect();
    survey.take::<nova::Server>(&all, |server| describe_server(server, &flavors, &volumes)).await
}

struct Survey<'a> {
    api: &'a Api,
    estate: &'a mut Estate,
}

impl Survey<'_> {
    async fn take<K: OpenStackKind>(&mut self, query: &Query, describe: impl Fn(&mut Holding)) -> Result<(), Halt> {
        let listed = self.list::<K>(query).await?;
        self.add::<K>(listed.iter(), describe).await
    }

    /// Empty if the cloud lacks the service or the extension.
    async fn list<K: OpenStackKind>(&mut self, query: &Query) -> Result<Vec<Value>, Halt> {
        if self.api.endpoint(&K::COLLECTION.service).await.is_err() {
            return Ok(Vec::new());
        }
        match self.api.list(&K::COLLECTION, query).await {
            Err(error) if matches!(error.status, Some(403 | 404)) => {
                self.estate.omissions.push(format!("{} could not be listed: {error}", K::DESCRIPTOR.plural));
                Ok(Vec::new())
            }
            listed => Ok(listed?),
        }
    }

    async fn add<K: OpenStackKind>(
        &mut self,
        listed: impl Iterator<Item = &Value>,
        describe: impl Fn(&mut Holding),
    ) -> Result<(), Halt> {
        let ids: Vec<String> = listed.map(|resource| text(&resource[K::COLLECTION.id]).into()).collect();
        for mut holding in self.estate.read_all(K::DESCRIPTOR.id, ids).await? {
            for (field, usual) in USUAL {
                if holding.spec[field] == usual {
                    holding.spec[field].take();
                }
            }
            describe(&mut holding);
            self.estate.holdings.push(holding);
        }
        Ok(())
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn each(list: &Value, describe: impl Fn(&Value) -> Value) -> Value {
    items(list).iter().map(describe).collect()
}

fn drop_zero(number: &mut Value) {
    if *number == 0 {
        number.take();
    }
}

/// Sets a reference from the status field that holds its ID.
fn refer(holding: &mut Holding, reference: &str, kind: KindId, id: &str) {
    holding.spec[reference] = Link::to(kind, &holding.status[id]);
}

fn id_of<'a>(listed: &'a [Value], name: &Value) -> &'a Value {
    listed.iter().find(|it| it["name"] == *name).map_or(&Value::Null, |it| &it["id"])
}

fn gateway(gateway: &Value) -> Value {
    json!({"networkRef": Link::to(NETWORK, &gateway["networkID"])})
}

fn describe_subnet(subnet: &mut Holding, ports: &[Value]) {
    refer(subnet, "networkRef", NETWORK, "networkID");
    let (status, spec) = (&subnet.status, &mut subnet.spec);
    spec["gateway"] = match text(&status["gatewayIP"]) {
        "" => json!({"type": "None"}),
        ip => json!({"type": "IP", "ip": ip}),
    };
    spec["ipv6"] = json!({"addressMode": status["ipv6AddressMode"], "raMode": status["ipv6RAMode"]});
    let is_interface = |port: &&Value| {
        INTERFACE_OWNERS.contains(&text(&port["device_owner"]))
            && items(&port["fixed_ips"])
                .iter()
                .any(|ip| ip["subnet_id"] == subnet.id && ip["ip_address"] == status["gatewayIP"])
    };
    spec["routerRef"] = ports.iter().find(is_interface).map(|port| Link::to_any(ROUTER, &port["device_id"])).into();
}

fn describe_security_group(group: &mut Holding) {
    let mut rules = items(&group.status["rules"]).to_vec();
    // Neutron's order changes from call to call.
    rules.sort_by_cached_key(|rule| {
        ["direction", "ethertype", "protocol", "portRange", "id"].map(|it| rule[it].to_string())
    });
    for rule in &mut rules {
        rule["remoteGroupRef"] = Link::to(SECURITY_GROUP, &rule["remoteGroupID"]);
    }
    group.spec["rules"] = rules.into();
}

fn describe_port(port: &mut Holding) {
    refer(port, "networkRef", NETWORK, "networkID");
    let (status, spec) = (&port.status, &mut port.spec);
    spec["addresses"] =
        each(&status["fixedIPs"], |it| json!({"ip": it["ip"], "subnetRef": Link::to(SUBNET, &it["subnetID"])}));
    spec["securityGroupRefs"] = each(&status["securityGroups"], |id| Link::to(SECURITY_GROUP, id));
    spec["portSecurity"] = (status["portSecurityEnabled"] == false).then_some("Disabled").into();
    // Nova and Neutron set these.
    for field in
        ["hostID", "propagateUplinkStatus"].into_iter().chain((status["vnicType"] == "normal").then_some("vnicType"))
    {
        spec[field].take();
    }
    if port.name.is_empty() {
        port.name = format!("port {}", text(&status["fixedIPs"][0]["ip"]));
    }
}

fn describe_floating_ip(address: &mut Holding) {
    address.name = text(&address.status["floatingIP"]).into();
    refer(address, "floatingNetworkRef", NETWORK, "floatingNetworkID");
    refer(address, "portRef", PORT, "portID");
}

fn describe_trunk(trunk: &mut Holding) {
    refer(trunk, "portRef", PORT, "portID");
    for subport in trunk.spec["subports"].as_array_mut().into_iter().flatten() {
        subport["portRef"] = Link::to(PORT, &subport["portID"]);
    }
}

fn describe_share_network(network: &mut Holding) {
    refer(network, "networkRef", NETWORK, "neutronNetID");
    refer(network, "subnetRef", SUBNET, "neutronSubnetID");
}

fn describe_volume(volume: &mut Holding, types: &[Value]) {
    volume.spec["imageRef"] = Link::to_any(IMAGE, &volume.status["imageID"]);
    volume.spec["volumeTypeRef"] = Link::to_any(VOLUME_TYPE, id_of(types, &volume.status["volumeType"]));
}

fn describe_server(server: &mut Holding, flavors: &[Value], volumes: &[Holding]) {
    refer(server, "imageRef", IMAGE, "imageID");
    let (status, spec) = (&server.status, &mut server.spec);
    // Nova keeps a copy of the flavor, with its name and not its ID.
    spec["flavorRef"] = Link::to(FLAVOR, id_of(flavors, &server.body["flavor"]["original_name"]));
    spec["keypairRef"] = Link::to_any(KEY_PAIR, &server.body["key_name"]);
    spec["schedulerHints"] = json!({"serverGroupRef": Link::to_any(SERVER_GROUP, &status["serverGroups"][0])});
    spec["ports"] = each(&status["interfaces"], |it| json!({"portRef": Link::to(PORT, &it["portID"])}));

    let device = |id: &&Value| {
        let volume = volumes.iter().find(|volume| **id == volume.id)?;
        let attachment = items(&volume.status["attachments"]).iter().find(|it| it["serverID"] == server.id)?;
        attachment["device"].as_str().map(str::to_owned)
    };
    let mut attached: Vec<&Value> = items(&status["volumes"]).iter().map(|volume| &volume["id"]).collect();
    attached.sort_by_cached_key(|id| device(id).map_or((usize::MAX, String::new()), |name| (name.len(), name)));
    let mut attached = attached.into_iter().map(|id| json!({"volumeRef": Link::to(VOLUME, id)}));
    if spec["imageRef"].is_null() {
        spec["bootVolume"] = attached.next().into();
    }
    spec["volumes"] = attached.collect();
    if spec["flavorRef"].is_null() {
        server.obstacle = Some("its flavor no longer exists".into());
    } else if spec["imageRef"].is_null() && spec["bootVolume"].is_null() {
        server.obstacle = Some("it has neither an image nor a volume".into());
    }
}
