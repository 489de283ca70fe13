//! Where each service is.

use serde::Deserialize;
use url::Url;

use super::CloudConfig;

const RESMGR: &[&str] = &["resmgr"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Service {
    /// Its types in a catalog, the preferred first.
    pub types: &'static [&'static str],
    /// Added to an endpoint that names no version.
    pub version: &'static str,
    /// The `OpenStack-API-Version` of every call.
    pub microversion: Option<&'static str>,
}

impl Service {
    pub const BLOCK_STORAGE: Self = Self::new(&["block-storage", "volumev3", "volume"], "v3/%(project_id)s");
    pub const COMPUTE: Self = Self { microversion: Some("compute 2.71"), ..Self::new(&["compute"], "v2.1") };
    pub const IDENTITY: Self = Self::new(&["identity"], "v3");
    pub const IMAGE: Self = Self::new(&["image"], "v2");
    pub const NETWORK: Self = Self::new(&["network"], "v2.0");
    pub const SHARED_FILE_SYSTEM: Self = Self::new(&["shared-file-system", "sharev2"], "v2");
    /// PCD's resource manager. Its two versions are used side by side.
    pub const RESMGR_V1: Self = Self::new(RESMGR, "v1");
    pub const RESMGR_V2: Self = Self::new(RESMGR, "v2");

    pub const fn new(types: &'static [&'static str], version: &'static str) -> Self {
        Self { types, version, microversion: None }
    }

    pub fn name(&self) -> &'static str {
        self.types.first().copied().unwrap_or_default()
    }

    /// A setting for this service, such as `image_interface`.
    fn setting<'a>(&self, config: &'a CloudConfig, name: &str) -> Option<&'a str> {
        self.types.iter().find_map(|kind| config.get(&[&format!("{}_{name}", kind.replace('-', "_"))]))
    }
}

#[derive(Debug, Default, Deserialize)]
pub(super) struct Catalog(Vec<Entry>);

#[derive(Debug, Deserialize)]
struct Entry {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    endpoints: Vec<Endpoint>,
}

#[derive(Debug, Deserialize)]
struct Endpoint {
    interface: String,
    region: Option<String>,
    region_id: Option<String>,
    url: String,
}

impl Catalog {
    pub fn is_pcd(&self) -> bool {
        self.0.iter().any(|entry| RESMGR.contains(&&*entry.kind))
    }

    /// The versioned base URL of a service.
    pub fn locate(&self, service: &Service, config: &CloudConfig, project: Option<&str>) -> Result<Url, String> {
        let address = match service.setting(config, "endpoint_override") {
            Some(address) => address,
            None => self.search(service, config)?,
        };
        let with_project = |text: &str| {
            let placeholders = ["%(project_id)s", "%(tenant_id)s", "$(project_id)s", "$(tenant_id)s"];
            placeholders.iter().fold(text.to_owned(), |text, it| text.replace(it, project.unwrap_or_default()))
        };
        let mut url = parse_url(&with_project(address))
            .map_err(|cause| format!("the endpoint of {} {cause}", service.types.join(" or ")))?;
        let mut path = url.path().trim_end_matches('/').to_owned();
        if service.types == RESMGR {
            let root = ["/v1", "/v2"].iter().find_map(|version| path.strip_suffix(version)).unwrap_or(&path);
            path = format!("{root}/{}", service.version);
        } else if !path.split('/').any(is_version) {
            path = format!("{path}/{}", with_project(service.version));
        }
        url.set_path(path.trim_end_matches('/'));
        Ok(url)
    }

    fn search(&self, service: &Service, config: &CloudConfig) -> Result<&str, String> {
        const INTERFACE: &[&str] = &["interface", "endpoint_type"];
        let own = INTERFACE.iter().find_map(|name| service.setting(config, name));
        match own {
            // PCD's public Glance keeps uploads where no hypervisor can reach them.
            None if *service == Service::IMAGE && self.is_pcd() => {
                self.offered(service, config, "admin").or_else(|_| self.offered(service, config, "public"))
            }
            None if service.types == RESMGR => self.offered(service, config, "public"),
            _ => self.offered(service, config, own.or(config.get(INTERFACE)).unwrap_or("public")),
        }
    }

    fn offered(&self, service: &Service, config: &CloudConfig, interface: &str) -> Result<&str, String> {
        let interface = interface.to_lowercase();
        let interface = interface.trim_end_matches("url");
        let region = service.setting(config, "region_name").or(config.get(&["region_name"]));
        let all: Vec<&Endpoint> = (service.types.iter())
            .flat_map(|kind| self.0.iter().filter(move |entry| entry.kind == *kind))
            .flat_map(|entry| &entry.endpoints)
            .collect();
        let in_region =
            |it: &Endpoint| region.is_none() || [it.region_id.as_deref(), it.region.as_deref()].contains(&region);
        all.iter().find(|it| it.interface == interface && in_region(it)).map(|it| it.url.as_str()).ok_or_else(|| {
            let describe =
                |it: &&Endpoint| format!("{} in {}", it.interface, it.region_id.as_deref().unwrap_or("no region"));
            let offered =
                if all.is_empty() { "none".into() } else { all.iter().map(describe).collect::<Vec<_>>().join(", ") };
            let place = region.map(|region| format!(" in region {region}")).unwrap_or_default();
            format!(
                "the catalog has no {interface} endpoint for {}{place}; it has {offered}",
                service.types.join(" or ")
            )
        })
    }
}

fn is_version(segment: &str) -> bool {
    segment.strip_prefix('v').is_some_and(|number| number.split('.').all(|part| part.parse::<u8>().is_ok()))
}

/// The error completes a sentence about the URL, and never quotes it.
pub(super) fn parse_url(text: &str) -> Result<Url, String> {
    if !["http://", "https://"].iter().any(|scheme| text.to_lowercase().starts_with(scheme)) {
        return Err("has to begin with https:// or http://".into());
    }
    Url::parse(text).map_err(|error| format!("is not a URL: {error}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn locate(service: &Service, settings: &str) -> Result<String, String> {
        let endpoint = |interface, region, url| json!({"interface": interface, "region_id": region, "url": url});
        let catalog = Catalog::deserialize(json!([
            {"type": "network", "endpoints": [
                endpoint("public", "one", "http://one/networking/"),
                endpoint("public", "two", "http://two/v2.0"),
                endpoint("internal", "one", "http://inside"),
            ]},
            {"type": "volumev3", "endpoints": [endpoint("public", "one", "http://one/volume/v3/p")]},
        ]));
        let config = CloudConfig::parse(format!("clouds: {{c: {{{settings}}}}}").as_bytes(), "c").unwrap();
        catalog.unwrap().locate(service, &config, Some("p")).map(String::from)
    }

    #[test]
    fn settings_choose_the_endpoint() {
        for (service, settings, url) in [
            (Service::NETWORK, "", "http://one/networking/v2.0"),
            (Service::NETWORK, "region_name: two", "http://two/v2.0"),
            (Service::NETWORK, "interface: internal", "http://inside/v2.0"),
            (Service::NETWORK, "endpoint_type: internalURL", "http://inside/v2.0"),
            (Service::NETWORK, "interface: admin, network_interface: internal", "http://inside/v2.0"),
            (Service::BLOCK_STORAGE, "", "http://one/volume/v3/p"),
            (Service::BLOCK_STORAGE, "block_storage_endpoint_override: 'http://o'", "http://o/v3/p"),
            (Service::COMPUTE, "compute_endpoint_override: 'http://o/v2.1/%(project_id)s/'", "http://o/v2.1/p"),
        ] {
            assert_eq!(locate(&service, settings).as_deref(), Ok(url), "{settings}");
        }
    }

    #[test]
    fn one_resmgr_override_serves_both_versions() {
        for (base, service, url) in [
            ("https://h/resmgr/", Service::RESMGR_V2, "https://h/resmgr/v2"),
            ("https://h/resmgr/v2", Service::RESMGR_V1, "https://h/resmgr/v1"),
            ("https://h/resmgr/v1//", Service::RESMGR_V2, "https://h/resmgr/v2"),
            ("https://h/v3", Service::RESMGR_V1, "https://h/v3/v1"),
            ("https://v2", Service::RESMGR_V1, "https://v2/v1"),
        ] {
            assert_eq!(locate(&service, &format!("resmgr_endpoint_override: '{base}'")).as_deref(), Ok(url));
        }
    }

    #[test]
    fn only_pcd_prefers_the_admin_glance() {
        for (other, interfaces, settings, host) in [
            ("resmgr", &["public", "admin"][..], "", "admin"),
            ("resmgr", &["internal", "admin"], "interface: internal", "admin"),
            ("resmgr", &["internal", "public"], "interface: internal", "public"),
            ("resmgr", &["public", "admin"], "image_interface: public", "public"),
            ("resmgr", &["public", "admin"], "image_endpoint_override: 'http://mine'", "mine"),
            ("dns", &["admin", "public"], "", "public"),
        ] {
            let endpoints: Vec<_> =
                interfaces.iter().map(|it| json!({"interface": it, "url": format!("http://{it}")})).collect();
            let catalog = Catalog::deserialize(json!([{"type": other}, {"type": "image", "endpoints": endpoints}]));
            let config = CloudConfig::parse(format!("clouds: {{c: {{{settings}}}}}").as_bytes(), "c").unwrap();
            assert_eq!(catalog.unwrap().locate(&Service::IMAGE, &config, None).unwrap().host_str(), Some(host));
        }
    }

    #[test]
    fn a_miss_lists_what_there_is() {
        assert_eq!(
            locate(&Service::BLOCK_STORAGE, "region_name: two").unwrap_err(),
            "the catalog has no public endpoint for block-storage or volumev3 or volume in region two; it has public in one"
        );
    }
}
