//! Streams an image from a URL into a disk, through an image transfer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use futures::{StreamExt, TryStreamExt, stream};
use keelson_http::{Error, public_url};
use reqwest::header::{CONTENT_LENGTH, CONTENT_TYPE};
use reqwest::{Body, Method, Response};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::xml::Tree;
use super::{Api, Call, Refusal};

/// How long a download or an upload may move no byte.
const STALL: Duration = Duration::from_mins(2);
/// How long the engine may take over one step, such as allocating the disk or verifying the image.
const PATIENCE: Duration = Duration::from_mins(30);
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);
const HEADER_BYTES: usize = 32;
const SECTOR: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    /// `cow` or `raw`.
    pub format: &'static str,
    pub file_size: u64,
    /// What the guest sees.
    pub virtual_size: u64,
}

impl Image {
    fn inspect(header: &[u8], file_size: u64) -> Result<Self, &'static str> {
        let packed: [&[u8]; 4] = [b"\x1f\x8b\x08", b"\xfd7zXZ\0", b"BZh", b"\x28\xb5\x2f\xfd"];
        if header.starts_with(b"QFI\xfb") {
            let size =
                header.get(24..32).and_then(|size| size.try_into().ok()).ok_or("its qcow2 header is cut short")?;
            Ok(Self { format: "cow", file_size, virtual_size: u64::from_be_bytes(size) })
        } else if packed.iter().any(|magic| header.starts_with(magic)) {
            Err("it is compressed, and has to be raw or qcow2")
        } else if file_size == 0 {
            Err("it is empty")
        } else {
            let virtual_size = file_size.checked_next_multiple_of(SECTOR).ok_or("it is too large")?;
            Ok(Self { format: "raw", file_size, virtual_size })
        }
    }
}

/// A download that has been read as far as the image's header.
pub struct Source {
    pub image: Image,
    head: Bytes,
    rest: Response,
}

impl Source {
    pub async fn open(api: &Api, url: &str) -> Result<Self, Error> {
        let url = Url::parse(url).map_err(|error| Error::unsent(format!("url is not valid: {error}")))?;
        let unusable = |why: &str| Error::unsent(format!("cannot use the image {}: {why}", public_url(&url)));
        let opening = async {
            let client = api.0.downloader()?;
            let (call, mut rest) = client.transfer("download", client.request(Method::GET, url.clone())).await?;
            if rest.status() != 200 {
                return Err(unusable(&format!("its server answered {}", rest.status())));
            }
            let size = rest.content_length().ok_or_else(|| unusable("its server sends no Content-Length"))?;
            let mut head = BytesMut::new();
            while head.len() < HEADER_BYTES
                && let Some(chunk) = rest.chunk().await.map_err(|error| Error::transport(&call, error))?
            {
                head.extend_from_slice(&chunk);
            }
            Ok(Self { image: Image::inspect(&head, size).map_err(unusable)?, head: head.freeze(), rest })
        };
        timeout(STALL, opening).await.map_err(|_| unusable("its server does not answer"))?
    }
}

pub enum Failed {
    /// The engine verified the image and refused it.
    Rejected,
    Other(Error),
}

impl From<Error> for Failed {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// Fills a disk. `report` is given the percentage sent.
pub async fn upload(api: &Api, disk: &str, url: &str, report: impl Fn(u64)) -> Result<(), Failed> {
    cancel_transfers(api, disk).await?;
    let format = wait_until_unlocked(api, disk).await?.text("format").to_owned();
    let source = Source::open(api, url).await?;
    if source.image.format != format {
        return Err(Error::unsent(format!("the image is no longer in the disk's format, {format}")).into());
    }
    let path = begin(api, disk, &format).await?;
    if let Err(error) = send(api, &path, source, report).await {
        // If this fails too, the next upload or the disk's deletion cancels it.
        let _ = api.send(&Call::action(format!("{path}/cancel"))).await;
        return Err(error.into());
    }
    api.send(&Call::action(format!("{path}/finalize"))).await?;
    let ended = || async {
        // Engines before 4.4.7 forget a transfer when it ends, and leave the disk to tell how.
        let transfer = api.get(&path, "image_transfer").await?;
        let phase = transfer.as_ref().map_or("finished_success", |transfer| transfer.text("phase"));
        Ok(phase.starts_with("finished").then(|| phase == "finished_success"))
    };
    if !poll("verify the image", ended).await? {
        return Err(Failed::Rejected);
    }
    wait_until_unlocked(api, disk).await?;
    Ok(())
}

/// An upload that was cut off keeps its disk locked until it is cancelled.
pub async fn cancel_transfers(api: &Api, disk: &str) -> Result<(), Error> {
    for transfer in api.list("imagetransfers", "image_transfer").await? {
        let ending = ["final", "finished", "cancelled"].iter().any(|it| transfer.text("phase").starts_with(it));
        if !ending && [transfer.text("disk/id"), transfer.text("image/id")].contains(&disk) {
            api.send(&Call::action(format!("imagetransfers/{}/cancel", transfer.text("id")))).await?;
        }
    }
    Ok(())
}

async fn wait_until_unlocked(api: &Api, disk: &str) -> Result<Value, Error> {
    let unlocked = || async {
        match api.get(&format!("disks/{disk}"), "disk").await? {
            Some(found) if found.text("status") == "locked" => Ok(None),
            Some(found) if found.text("status") == "ok" => Ok(Some(found)),
            _ => Err(Error::unsent("the engine gave the disk up after an unfinished upload")),
        }
    };
    poll("unlock the disk", unlocked).await
}

/// Returns the path of a new transfer.
async fn begin(api: &Api, disk: &str, format: &str) -> Result<String, Error> {
    let transfer = json!({"image_transfer": {"disk": {"id": disk}, "direction": "upload", "format": format}});
    let call = Call::post("imagetransfers", transfer);
    let begun = || async {
        match api.send(&call).await {
            // The lock of the job that made the disk outlives the status `ok`.
            Err(error) if Refusal::of(&error) == Refusal::Busy => Ok(None),
            reply => Ok(Some(format!("imagetransfers/{}", reply?.text("image_transfer/id")))),
        }
    };
    poll("accept the transfer", begun).await
}

async fn send(api: &Api, path: &str, source: Source, report: impl Fn(u64)) -> Result<(), Error> {
    let ready = || async {
        let transfer = api.require(path, "image_transfer").await?;
        match transfer.text("phase") {
            "initializing" => Ok(None),
            "transferring" => Ok(Some(transfer)),
            phase => Err(Error::unsent(format!("the image transfer is {phase}"))),
        }
    };
    let target = reachable_url(api, &poll("prepare the transfer", ready).await?).await?;

    let (size, sent) = (source.image.file_size, Arc::new(AtomicU64::new(0)));
    let counter = sent.clone();
    let chunks = stream::iter([Ok(source.head)]).chain(source.rest.bytes_stream()).inspect_ok(move |chunk| {
        counter.fetch_add(chunk.len() as u64, Ordering::Relaxed);
    });
    let request = (api.0.client.request(Method::PUT, target))
        .header(CONTENT_LENGTH, size)
        .header(CONTENT_TYPE, "application/octet-stream")
        .body(Body::wrap_stream(chunks.map_err(reqwest::Error::without_url)));
    let mut putting = std::pin::pin!(api.0.client.transfer_with_ticket("ovirt-imageio", request));
    let mut moved = (0, Instant::now());
    loop {
        if let Ok(reply) = timeout(Duration::from_secs(1), &mut putting).await {
            let reply = reply.map_err(|error| error.context("cannot copy the image"))?;
            // The body may quote the ticket.
            return if reply.is_success() { Ok(()) } else { Err(reply.error("the upload was refused", None)) };
        }
        let now = sent.load(Ordering::Relaxed);
        if now != moved.0 {
            moved = (now, Instant::now());
            report(now.saturating_mul(100) / size.max(1));
        } else if moved.1.elapsed() > if now < size { STALL } else { PATIENCE } {
            return Err(Error::unsent(format!("the upload stalled after {now} of {size} bytes")));
        }
    }
}

/// The host's URL if it answers, and otherwise that of the engine's proxy.
async fn reachable_url(api: &Api, transfer: &Value) -> Result<Url, Error> {
    let mut failure = Error::unsent("the image transfer has no URL");
    for url in ["transfer_url", "proxy_url"].iter().filter_map(|field| Url::parse(transfer.text(field)).ok()) {
        let probe = api.0.client.request(Method::OPTIONS, url.clone()).timeout(PROBE_TIMEOUT);
        failure = match api.0.client.transfer_with_ticket("ovirt-imageio", probe).await {
            Ok(reply) if reply.is_success() => return Ok(url),
            Ok(reply) => reply.error("it takes no upload", None),
            Err(error) => error,
        };
    }
    Err(failure)
}

async fn poll<T, F>(what: &str, check: impl Fn() -> F) -> Result<T, Error>
where
    F: Future<Output = Result<Option<T>, Error>>,
{
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(done) = check().await? {
            return Ok(done);
        }
        sleep((start.elapsed() / 6).clamp(Duration::from_millis(200), Duration::from_secs(5))).await;
    }
    Err(Error::unsent(format!("the engine did not {what} in time")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_gives_the_format_and_the_guests_size() {
        let qcow2 = [&b"QFI\xfb"[..], &[0; 20], &(10_u64 << 30).to_be_bytes()].concat();
        assert_eq!(Image::inspect(&qcow2, 700), Ok(Image { format: "cow", file_size: 700, virtual_size: 10 << 30 }));
        assert_eq!(Image::inspect(&[0; 32], 700), Ok(Image { format: "raw", file_size: 700, virtual_size: 1024 }));
    }

    #[test]
    fn what_would_not_boot_is_refused() {
        assert_eq!(Image::inspect(b"QFI\xfb", 4), Err("its qcow2 header is cut short"));
        assert_eq!(Image::inspect(b"\xfd7zXZ\0", 99), Err("it is compressed, and has to be raw or qcow2"));
        assert_eq!(Image::inspect(b"", 0), Err("it is empty"));
    }
}
