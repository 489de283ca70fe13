//! Objects that many tests need.

use serde_json::{Value, json};

use super::World;

impl World {
    /// The manifests of the zero-to-VM example.
    pub fn example(&self) -> Vec<Value> {
        let yaml = std::fs::read_to_string("../../examples/openstack/zero-to-vm.yaml").unwrap();
        serde_saphyr::from_multiple(&yaml.replace("${KEELSON_IMAGE_URL}", &self.cloud.image.url)).unwrap()
    }

    /// Applies the manifests in order, waits for all of them, and returns their names.
    pub async fn converge(&self, manifests: &[Value]) -> Vec<String> {
        let mut objects = Vec::new();
        for manifest in manifests {
            objects.push(self.apply(manifest).await);
        }
        for object in &objects {
            self.ready(object).await;
        }
        objects
    }

    /// A managed Network with nothing set. Returns its ID once it is ready.
    pub async fn network(&self, name: &str) -> String {
        let object = format!("Network/{name}");
        self.declare(&object, json!({})).await;
        self.ready(&object).await
    }

    /// Imports what a Server needs, and makes `Port/web`. Returns a `spec.resource` that uses them.
    pub async fn server_resource(&self) -> Value {
        let imports = [
            ("Flavor/tiny", "m1.tiny"),
            ("Image/blank", "blank"),
            ("Network/private", "private"),
            ("Subnet/private", "private-subnet"),
        ];
        for (object, name) in imports {
            self.import(object, json!({"filter": {"name": name}})).await;
        }
        self.port("web").await;
        json!({"flavorRef": "tiny", "imageRef": "blank", "ports": [{"portRef": "web"}]})
    }

    /// A Port on the network that [`server_resource`](Self::server_resource) imports. Returns its ID.
    pub async fn port(&self, name: &str) -> String {
        let object = format!("Port/{name}");
        self.declare(&object, json!({"networkRef": "private", "addresses": [{"subnetRef": "private"}]})).await;
        self.ready(&object).await
    }
}

pub fn subnet_of(network: &str) -> Value {
    json!({"networkRef": network, "ipVersion": 4, "cidr": "10.1.0.0/24"})
}

pub fn image_from(download: &Value) -> Value {
    json!({"content": {"diskFormat": "raw", "download": download}})
}
