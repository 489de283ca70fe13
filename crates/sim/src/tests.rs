//! The simulator, through HTTP.

use std::time::Duration;

use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};

use crate::control::{Action, Answer, Fault};
use crate::openstack::{OpenStack, Settings};

const NETWORKS: &str = "/networking/v2.0/networks";

struct User {
    client: Client,
    url: String,
    token: String,
}

impl User {
    async fn login(cloud: &OpenStack, user: &str, project: &str) -> Self {
        let domain = json!({"id": "default"});
        let password = json!({"user": {"name": user, "password": "secret", "domain": domain}});
        let identity = json!({"methods": ["password"], "password": password});
        Self::authenticate(
            cloud,
            json!({"identity": identity, "scope": {"project": {"name": project, "domain": domain}}}),
        )
        .await
    }

    async fn authenticate(cloud: &OpenStack, auth: Value) -> Self {
        let client = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let mut user = Self { client, url: cloud.url().into(), token: String::new() };
        let response =
            user.request("POST", "/identity/v3/auth/tokens").json(&json!({"auth": auth})).send().await.unwrap();
        user.token = response.headers()["x-subject-token"].to_str().unwrap().into();
        user
    }

    fn request(&self, method: &str, path: &str) -> RequestBuilder {
        self.client.request(method.parse().unwrap(), format!("{}{path}", self.url)).header("x-auth-token", &self.token)
    }

    async fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let response = self.request(method, path).json(&body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap_or_default())
    }

    async fn create(&self, kind: &str, fields: Value) -> String {
        let path = format!("/networking/v2.0/{}s", kind.replace('_', "-"));
        let (status, body) = self.call("POST", &path, json!({kind: fields})).await;
        assert_eq!(status, 201, "{body}");
        body[kind]["id"].as_str().unwrap().into()
    }

    fn post_network(&self, name: &str) -> RequestBuilder {
        self.request("POST", NETWORKS).json(&json!({"network": {"name": name}}))
    }
}

async fn start() -> (OpenStack, User) {
    keelson_http::install_crypto();
    let cloud = OpenStack::start(Settings::instant()).await.unwrap();
    let demo = User::login(&cloud, "demo", "demo").await;
    (cloud, demo)
}

fn id_of(cloud: &OpenStack, collection: &str, name: &str) -> Option<String> {
    let state = cloud.state();
    let found = state[collection].as_array().unwrap().iter().find(|row| row["name"] == name)?;
    found["id"].as_str().map(String::from)
}

#[tokio::test]
async fn faults_decide_the_answer_and_the_effect_apart() {
    let (cloud, demo) = start().await;
    let cases = [
        ("refused", Action::Refuse(Answer::status(503)), Some(503), false),
        ("misreported", Action::ApplyThenAnswer(Answer::status(500)), Some(500), true),
        ("dropped", Action::ApplyThenDrop, None, true),
        ("late", Action::DropThenApply(Duration::from_hours(1)), None, false),
    ];
    for (name, action, status, applied) in cases {
        cloud.control().inject(Fault::new(action).times(1)).unwrap();
        let response = demo.post_network(name).send().await;
        assert_eq!(response.ok().map(|response| response.status().as_u16()), status, "{name}");
        assert_eq!(id_of(&cloud, "networks", name).is_some(), applied, "{name}");
    }
    let logged: Vec<_> = cloud.control().writes().iter().map(|call| call.status).collect();
    assert_eq!(logged, [Some(503), Some(500), None, None]);
}

#[tokio::test]
async fn a_hung_call_lands_after_its_client_has_gone() {
    let (cloud, demo) = start().await;
    cloud.control().inject(Fault::new(Action::HangBefore).writes()).unwrap();
    let client = tokio::spawn(demo.post_network("orphan").send());
    cloud.control().until_hung().await;
    client.abort();
    assert!(client.await.is_err());
    assert_eq!(id_of(&cloud, "networks", "orphan"), None);
    cloud.control().release();
    demo.call("GET", NETWORKS, Value::Null).await;
    assert!(id_of(&cloud, "networks", "orphan").is_some());
}

#[tokio::test]
async fn rules_added_over_http_skip_and_run_out() {
    let (_cloud, demo) = start().await;
    let rule = json!({"service": "networking", "path": "/networks$", "skip": 1, "times": 2, "action": {"refuse": {"status": 429}}});
    assert_eq!(demo.call("POST", "/_sim/faults", rule).await.0, 200);
    for expected in [200, 429, 429, 200] {
        assert_eq!(demo.call("GET", NETWORKS, Value::Null).await.0, expected);
    }
    assert_eq!(demo.call("POST", "/_sim/faults", json!({"path": "(", "action": "hangAfter"})).await.0, 400);
    assert_eq!(demo.call("PATCH", "/_sim/settings", json!({"pageSise": 1})).await.0, 400);
}

#[tokio::test]
async fn pages_keep_their_filters_and_their_project() {
    let (cloud, demo) = start().await;
    let mut made = Vec::new();
    for _ in 0..7 {
        made.push(demo.create("network", json!({"name": "a&b"})).await);
    }
    User::login(&cloud, "alt_demo", "alt_demo").await.create("network", json!({"name": "a&b"})).await;
    let (mut pages, mut next) = (Vec::new(), Some(format!("{NETWORKS}?name=a%26b")));
    while let Some(path) = next {
        let (_, page) = demo.call("GET", &path, Value::Null).await;
        pages.push(
            page["networks"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["id"].as_str().unwrap().to_owned())
                .collect::<Vec<_>>(),
        );
        next = page["networks_links"][0]["href"].as_str().map(|href| href.replace(cloud.url(), ""));
    }
    made.sort();
    assert_eq!(pages, made.chunks(3).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_floating_ip_needs_a_route_and_then_holds_it() {
    let (cloud, demo) = start().await;
    let network = demo.create("network", json!({})).await;
    let subnet = demo.create("subnet", json!({"network_id": network, "ip_version": 4, "cidr": "10.9.0.0/24"})).await;
    let port = demo.create("port", json!({"network_id": network})).await;
    let floating = json!({"floating_network_id": id_of(&cloud, "networks", "public"), "port_id": port});
    let (status, body) = demo.call("POST", "/networking/v2.0/floatingips", json!({"floatingip": floating})).await;
    assert_eq!((status, &body["NeutronError"]["type"]), (404, &json!("ExternalGatewayForFloatingIPNotFound")));

    let router = format!("/networking/v2.0/routers/{}", id_of(&cloud, "routers", "router1").unwrap());
    let interface = json!({"subnet_id": subnet});
    assert_eq!(demo.call("PUT", &format!("{router}/add_router_interface"), interface.clone()).await.0, 200);
    demo.create("floatingip", floating).await;
    assert_eq!(demo.call("PUT", &format!("{router}/remove_router_interface"), interface).await.0, 409);
}

#[tokio::test]
async fn a_bulk_create_with_a_repeated_rule_creates_nothing() {
    let (cloud, demo) = start().await;
    let group = demo.create("security_group", json!({})).await;
    let before = cloud.state()["security_group_rules"].clone();
    let rules = ["ingress", "egress"].map(|direction| json!({"security_group_id": group, "direction": direction}));
    let (status, _) =
        demo.call("POST", "/networking/v2.0/security-group-rules", json!({"security_group_rules": rules})).await;
    assert_eq!(status, 409);
    assert_eq!(cloud.state()["security_group_rules"], before);
}

#[tokio::test]
async fn tokens_end_with_their_credential_or_a_revocation() {
    let (cloud, demo) = start().await;
    let path = format!("/identity/v3/users/{}/application_credentials", id_of(&cloud, "users", "demo").unwrap());
    let (_, body) = demo.call("POST", &path, json!({"application_credential": {"name": "ci", "secret": "s"}})).await;
    let id = body["application_credential"]["id"].as_str().unwrap();
    let identity = json!({"methods": ["application_credential"], "application_credential": {"id": id, "secret": "s"}});
    let robot = User::authenticate(&cloud, json!({"identity": identity})).await;
    robot.create("network", json!({})).await;
    demo.call("DELETE", &format!("{path}/{id}"), Value::Null).await;
    assert_eq!(robot.call("GET", NETWORKS, Value::Null).await.0, 401);
    assert_eq!(demo.call("GET", NETWORKS, Value::Null).await.0, 200);
    cloud.revoke_tokens();
    assert_eq!(demo.call("GET", NETWORKS, Value::Null).await.0, 401);
}
