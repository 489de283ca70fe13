//! The `web-download` import method, which fetches from 127.0.0.1 and nowhere else.

use std::time::Duration;

use reqwest::redirect::Policy;
use serde_json::{Value, json};
use url::Url;

use super::change;
use super::content::{Content, require_formats};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result, new_id};

pub const METHOD: &str = "web-download";
const TASK: &str = "os_glance_import_task";
const STORES: &str = "os_glance_importing_to_stores";
const FAILED: &str = "os_glance_failed_import";

pub fn start(cloud: &mut Cloud, request: &Request, image: &Value) -> Result {
    let (body, id, status) = (request.json()?, image.text("id").to_owned(), image.text("status"));
    let (name, uri) = (body["method"].text("name"), body["method"].text("uri"));
    if name != METHOD {
        return Err(Error::bad_request(format!("Unknown import method name '{name}'.")));
    }
    if status != "queued" {
        return Err(Error::conflict(format!("Image with status {status} cannot be target for import")));
    }
    if image.get(TASK).is_some() {
        return Err(Error::conflict("Image has active task"));
    }
    require_formats(image, 409)?;
    let url = Url::parse(uri).ok().filter(is_allowed);
    let url = url.ok_or_else(|| Error::bad_request(format!("URI for web-download does not pass filtering: {uri}")))?;

    // The image is still `queued` for a moment after the answer.
    change(cloud, &id, &json!({TASK: new_id()}));
    let (time, started) = (cloud.settings().image_time, id.clone());
    cloud.after(time / 2, move |cloud| {
        change(cloud, &started, &json!({"status": "importing", STORES: "file", FAILED: ""}));
    });
    let format = image.text("disk_format").to_owned();
    cloud.spawn(download(url), move |cloud, content| {
        let stored = content.ok().and_then(|content| content.describe(&format).ok());
        cloud.after(time, move |cloud| finish(cloud, &id, stored));
    });
    Ok(Reply::empty(202))
}

fn is_allowed(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && url.host_str() == Some("127.0.0.1")
}

async fn download(url: Url) -> reqwest::Result<Content> {
    keelson_http::install_crypto();
    let redirects = Policy::custom(|attempt| {
        if is_allowed(attempt.url()) && attempt.previous().len() < 10 {
            attempt.follow()
        } else {
            attempt.error("the redirect does not pass filtering")
        }
    });
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).redirect(redirects);
    let client = client.read_timeout(Duration::from_mins(1)).build()?;
    let mut response = client.get(url).send().await?.error_for_status()?;
    let mut content = Content::default();
    while let Some(chunk) = response.chunk().await? {
        content.add(&chunk);
    }
    Ok(content)
}

fn finish(cloud: &mut Cloud, id: &str, stored: Option<Value>) {
    let mut outcome = stored.unwrap_or_else(|| json!({"status": "queued", FAILED: "file"}));
    outcome[STORES] = "".into();
    change(cloud, id, &outcome);
    cloud.glance.images.update(id, |image| drop(image.as_object_mut().and_then(|fields| fields.remove(TASK))));
}
