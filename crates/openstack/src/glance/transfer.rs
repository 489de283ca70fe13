//! Gets an image's content into Glance, in constant memory.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use async_compression::tokio::bufread::{BzDecoder, GzipDecoder, XzDecoder};
use bytes::Bytes;
use futures::{Stream, TryStreamExt};
use keelson_engine::{Class, Failure, Job, Progress};
use keelson_http::Error;
use parking_lot::Mutex;
use reqwest::{Body, Method, Response};
use sha2::digest::DynDigest;
use tokio::io::{AsyncBufRead, AsyncRead};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::io::{ReaderStream, StreamReader};
use url::Url;

use super::Image;
use super::spec::{Algorithm, Compression, Download, Hash};
use crate::framework::prelude::*;

const CHUNK_BYTES: usize = 256 << 10;
/// An xz header says how much memory to allocate. `xz -9` asks for 65 MiB.
const MAX_XZ_MEMORY: u64 = 128 << 20;
/// After the last byte, Glance may copy the whole image to its store before it answers.
const STORE_PATIENCE: Duration = Duration::from_mins(30);

pub(super) fn job(api: Api, id: String, download: Download, attempt: u64) -> Job {
    let progress = Progress::default();
    progress.set("Starting image upload");
    let report = progress.clone();
    let work = async move {
        if api.is_pcd() {
            // An older catalog may lack the admin Glance, and no server boots from what the public one stores.
            api.refresh_catalog().await?;
        }
        // Glance and we may not reach the same hosts, and Glance does not say why it failed. So we take turns.
        let glance_may_fetch = download.hash.is_none() && download.decompress.is_none() && attempt % 2 == 1;
        if glance_may_fetch && start_web_download(&api, &id, &download.url).await? {
            report.set("Web download in progress");
            return await_web_download(&api, &id).await;
        }
        let _slot = api.transfer_slot().await;
        stream(&api, &id, download, report).await
    };
    Job { progress, work: Box::pin(work) }
}

fn transient(message: impl Into<String>) -> Failure {
    Failure::new(Class::Transient, message)
}

fn too_large(limit: u64) -> Failure {
    Failure::new(Class::Invalid, format!("the content is over the limit of {limit} bytes that --max-image-size sets"))
}

/// Returns whether Glance took the work on.
async fn start_web_download(api: &Api, id: &str, url: &str) -> Result<bool, Error> {
    let start = async {
        let info = api.call(&Service::IMAGE, &Call::get(&["info", "import"])).await?;
        if !info["import-methods"]["value"].as_array().is_some_and(|methods| methods.contains(&"web-download".into())) {
            return Ok(false);
        }
        let import = Call::post(&["images", id, "import"], json!({"method": {"name": "web-download", "uri": url}}));
        api.call(&Service::IMAGE, &import).await.map(|_| true)
    };
    match start.await {
        // A Glance without imports, or one that may not fetch this URL, still takes uploads.
        Err(Error { status: Some(400 | 403 | 404), .. }) => Ok(false),
        started => started,
    }
}

async fn await_web_download(api: &Api, id: &str) -> Result<(), Failure> {
    let started = Instant::now();
    loop {
        sleep((started.elapsed() / 6).clamp(Duration::from_millis(100), Duration::from_secs(15))).await;
        let image = api.get(&Image::COLLECTION, id).await?.unwrap_or_default();
        let has = |property: &str| image[property].as_str().is_some_and(|text| !text.is_empty());
        let running = has("os_glance_import_task") || has("os_glance_importing_to_stores");
        match image["status"].as_str() {
            Some("importing" | "uploading") => {}
            Some("queued") if running || (!has("os_glance_failed_import") && started.elapsed() < CATCH_UP) => {}
            Some("queued") => return Err(transient("Glance could not download the content")),
            _ => return Ok(()),
        }
    }
}

/// What the body, which the HTTP client owns, tells the job.
struct Flow {
    deadline: Instant,
    sent: u64,
    failure: Option<String>,
}

async fn stream(api: &Api, id: &str, download: Download, progress: Progress) -> Result<(), Failure> {
    let patience = api.patience();
    let (call, response) =
        fetch(api, &download.url).await.map_err(|error| error.context("cannot download the content"))?;
    let limit = api.max_image_bytes();
    if response.content_length().is_some_and(|length| length > limit) {
        return Err(too_large(limit));
    }
    let source = StreamReader::new(Box::pin(verified(call, response, download.hash, progress)));
    let flow = Arc::new(Mutex::new(Flow { deadline: Instant::now() + patience, sent: 0, failure: None }));

    // The body is chunked and ends in an error if anything is wrong, so Glance never sees it complete.
    let chunks = ReaderStream::with_capacity(decompressed(source, download.decompress), CHUNK_BYTES);
    let body = futures::stream::try_unfold((chunks, flow.clone()), move |(mut chunks, flow)| async move {
        let chunk = chunks.try_next().await.inspect_err(|error| flow.lock().failure = Some(error.to_string()))?;
        flow.lock().deadline = Instant::now() + if chunk.is_some() { patience } else { STORE_PATIENCE };
        flow.lock().sent += chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        if flow.lock().sent > limit {
            return Err(io::Error::from(io::ErrorKind::FileTooLarge));
        }
        Ok(chunk.map(|chunk| (chunk, (chunks, flow))))
    });
    let stalled = async {
        while let Some(left) = { flow.lock().deadline }.checked_duration_since(Instant::now()) {
            sleep(left).await;
        }
    };
    let path = ["images", id, "file"];
    let uploaded = tokio::select! {
        uploaded = api.upload(&Service::IMAGE, &path, Body::wrap_stream(body)) => uploaded,
        () = stalled => return Err(transient(format!("the transfer made no progress for {patience:?}"))),
    };
    if flow.lock().sent > limit {
        return Err(too_large(limit));
    }
    let failure = flow.lock().failure.take();
    match (failure, uploaded) {
        (Some(cause), _) => Err(transient(format!("cannot download the content: {cause}"))),
        (None, Err(error @ Error { status: Some(400 | 415), .. })) => {
            Err(Failure::new(Class::Invalid, format!("invalid configuration uploading content: {error}")))
        }
        (None, uploaded) => Ok(uploaded?),
    }
}

async fn fetch(api: &Api, url: &str) -> Result<(String, Response), Error> {
    let url = Url::parse(url).map_err(|error| Error::unsent(format!("bad URL: {error}")))?;
    let client = api.downloader()?;
    let reply = timeout(api.patience(), client.transfer("download", client.request(Method::GET, url))).await;
    let (call, response) = reply.map_err(|_| Error::unsent("timed out"))??;
    if response.status() != 200 {
        return Err(Error::unsent(format!("{call} answered {}", response.status())));
    }
    Ok((call, response))
}

/// The download's bytes, ending in an error unless there were some and their hash is right.
fn verified(
    call: String,
    response: Response,
    hash: Option<Hash>,
    progress: Progress,
) -> impl Stream<Item = io::Result<Bytes>> {
    let total = response.content_length().map_or_else(|| "?".into(), |bytes| (bytes >> 20).to_string());
    let check = hash.map(|hash| (hasher(hash.algorithm), hash.value));
    let start = (response, check, 0, Arc::new((call, total, progress)));
    futures::stream::try_unfold(start, |(mut response, mut check, received, about)| async move {
        let (call, total, progress) = &*about;
        let chunk = response.chunk().await.map_err(|error| io::Error::other(Error::transport(call, error)))?;
        let Some(chunk) = chunk else {
            return match check.map(|(hasher, expected)| (hex::encode(hasher.finalize()), expected)) {
                Some((actual, expected)) if actual != expected => {
                    Err(io::Error::other(format!("hash mismatch: got {actual}, expected {expected}")))
                }
                _ if received == 0 => Err(io::Error::other(format!("{call} gave no bytes"))),
                _ => Ok(None),
            };
        };
        if let Some((hasher, _)) = &mut check {
            hasher.update(&chunk);
        }
        let received = received + chunk.len();
        progress.set(format!("Downloaded {}MB/{total}MB", received >> 20));
        Ok(Some((chunk, (response, check, received, about))))
    })
}

fn hasher(algorithm: Algorithm) -> Box<dyn DynDigest + Send> {
    match algorithm {
        Algorithm::Md5 => Box::new(md5::Md5::default()),
        Algorithm::Sha1 => Box::new(sha1::Sha1::default()),
        Algorithm::Sha256 => Box::new(sha2::Sha256::default()),
        Algorithm::Sha512 => Box::new(sha2::Sha512::default()),
    }
}

/// Reading several members also makes a decoder read to the source's end, where the hash is checked.
fn decompressed(
    source: impl AsyncBufRead + Send + 'static,
    how: Option<Compression>,
) -> Pin<Box<dyn AsyncRead + Send>> {
    macro_rules! whole {
        ($decoder:expr) => {{
            let mut decoder = $decoder;
            decoder.multiple_members(true);
            Box::pin(decoder)
        }};
    }
    match how {
        None => Box::pin(source),
        Some(Compression::Gz) => whole!(GzipDecoder::new(source)),
        Some(Compression::Bz2) => whole!(BzDecoder::new(source)),
        Some(Compression::Xz) => whole!(XzDecoder::with_mem_limit(source, MAX_XZ_MEMORY)),
    }
}

#[cfg(test)]
mod tests {
    use async_compression::tokio::bufread::{BzEncoder, GzipEncoder, XzEncoder};

    use super::*;

    const CONTENT: &[u8] = b"the content of an image";

    async fn read_all(reader: impl AsyncRead) -> io::Result<Vec<u8>> {
        ReaderStream::new(reader).map_ok(Vec::from).try_concat().await
    }

    #[tokio::test]
    async fn every_decoder_gives_the_content_and_meets_an_error_after_it() {
        for (how, packed) in [
            (Compression::Gz, read_all(GzipEncoder::new(CONTENT)).await.unwrap()),
            (Compression::Bz2, read_all(BzEncoder::new(CONTENT)).await.unwrap()),
            (Compression::Xz, read_all(XzEncoder::new(CONTENT)).await.unwrap()),
        ] {
            let unpack = |chunks: Vec<io::Result<Bytes>>| {
                read_all(decompressed(StreamReader::new(futures::stream::iter(chunks)), Some(how)))
            };
            let packed = Bytes::from(packed);
            assert_eq!(unpack(vec![Ok(packed.clone())]).await.unwrap(), CONTENT);
            let mismatch = unpack(vec![Ok(packed.clone()), Err(io::Error::other("hash mismatch"))]).await;
            assert_eq!(mismatch.unwrap_err().to_string(), "hash mismatch");
            assert!(unpack(vec![Ok(packed.slice(..packed.len() - 6))]).await.is_err(), "a cut file passed");
        }
    }
}
