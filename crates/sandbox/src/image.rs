//! A small disk image on loopback, for Image objects to download.

use std::net::Ipv4Addr;

use anyhow::Result;
use async_compression::tokio::bufread::GzipEncoder;
use axum::Router;
use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::get;
use sha2::{Digest, Sha256};
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

const IMAGE_BYTES: usize = 1 << 20;

/// Serves 1 MiB of zeros at [`url`](Self::url), the same gzipped at that URL plus `.gz`, and an HTML 404 elsewhere.
pub struct ImageServer {
    pub url: String,
    /// Of the image, not of its gzipped form.
    pub sha256: String,
    task: JoinHandle<std::io::Result<()>>,
}

impl ImageServer {
    pub async fn start() -> Result<Self> {
        let image = Bytes::from(vec![0; IMAGE_BYTES]);
        let sha256 = hex::encode(Sha256::digest(&image));
        let mut gzipped = Vec::new();
        GzipEncoder::new(&image[..]).read_to_end(&mut gzipped).await?;
        let routes = Router::new()
            .route("/image.raw", get(async || image))
            .route("/image.raw.gz", get(async || gzipped))
            .fallback(async || (StatusCode::NOT_FOUND, Html("<html><body><h1>Not Found</h1></body></html>")));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}/image.raw", listener.local_addr()?);
        Ok(Self { url, sha256, task: tokio::spawn(axum::serve(listener, routes).into_future()) })
    }
}

impl Drop for ImageServer {
    fn drop(&mut self) {
        self.task.abort();
    }
}
