//! The probes and the metrics.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use k8s_openapi::api::authentication::v1::{TokenReview, TokenReviewSpec};
use k8s_openapi::api::authorization::v1::{NonResourceAttributes, SubjectAccessReview, SubjectAccessReviewSpec};
use keelson_engine::Metrics;
use kube::api::PostParams;
use kube::{Api, Client};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::SetOnce;
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::CryptoProvider;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;
use tokio_rustls::server::TlsStream;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

pub async fn serve_probes(address: SocketAddr, synced: Arc<SetOnce<()>>) -> anyhow::Result<()> {
    let ready = async move || {
        if synced.initialized() {
            (StatusCode::OK, "ok")
        } else {
            (StatusCode::SERVICE_UNAVAILABLE, "caches are not synced")
        }
    };
    let routes = Router::new().route("/healthz", get("ok")).route("/readyz", get(ready));
    tokio::spawn(axum::serve(listen(address, "probes").await?, routes).into_future());
    Ok(())
}

/// With `reviewer`, over HTTPS and only to the callers that its API server allows.
pub async fn serve_metrics(address: SocketAddr, metrics: Arc<Metrics>, reviewer: Option<Client>) -> anyhow::Result<()> {
    let secure = reviewer.is_some();
    let scrape = async move |headers: HeaderMap| {
        if let Some(client) = reviewer {
            authorize(client, &headers).await?;
        }
        let text = metrics.encode().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
        Ok::<_, StatusCode>(([(CONTENT_TYPE, OPEN_METRICS)], text))
    };
    let (listener, routes) = (listen(address, "metrics").await?, Router::new().route("/metrics", get(scrape)));
    if secure {
        tokio::spawn(axum::serve(TlsListener::self_signed(listener)?, routes).into_future());
    } else {
        tokio::spawn(axum::serve(listener, routes).into_future());
    }
    Ok(())
}

async fn listen(address: SocketAddr, what: &str) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot serve {what} on {address}"))?;
    tracing::info!("serving {what} on {}", listener.local_addr()?);
    Ok(listener)
}

async fn authorize(client: Client, headers: &HeaderMap) -> Result<(), StatusCode> {
    let unavailable = |error: kube::Error| {
        tracing::warn!(%error, "cannot review a request for metrics");
        StatusCode::SERVICE_UNAVAILABLE
    };
    let token = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    let spec = TokenReviewSpec { token: Some(token.ok_or(StatusCode::UNAUTHORIZED)?.into()), audiences: None };
    let review = TokenReview { spec, ..TokenReview::default() };
    let review = Api::all(client.clone()).create(&PostParams::default(), &review).await.map_err(unavailable)?;
    let user = review.status.filter(|status| status.authenticated == Some(true)).and_then(|status| status.user);
    let user = user.ok_or(StatusCode::UNAUTHORIZED)?;
    let spec = SubjectAccessReviewSpec {
        user: user.username,
        uid: user.uid,
        groups: user.groups,
        extra: user.extra,
        non_resource_attributes: Some(NonResourceAttributes {
            path: Some("/metrics".into()),
            verb: Some("get".into()),
        }),
        resource_attributes: None,
    };
    let review = SubjectAccessReview { spec, ..SubjectAccessReview::default() };
    let review = Api::all(client).create(&PostParams::default(), &review).await.map_err(unavailable)?;
    review.status.is_some_and(|status| status.allowed).then_some(()).ok_or(StatusCode::FORBIDDEN)
}

struct TlsListener {
    tcp: TcpListener,
    acceptor: TlsAcceptor,
    /// Run side by side, so that a silent caller holds up no other.
    handshakes: JoinSet<Option<(TlsStream<TcpStream>, SocketAddr)>>,
}

impl TlsListener {
    fn self_signed(tcp: TcpListener) -> anyhow::Result<Self> {
        let provider = CryptoProvider::get_default().context("no TLS provider is installed")?;
        let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
        let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
        let config = ServerConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.der().clone()], key)?;
        Ok(Self { tcp, acceptor: Arc::new(config).into(), handshakes: JoinSet::new() })
    }
}

impl axum::serve::Listener for TlsListener {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            tokio::select! {
                (stream, peer) = axum::serve::Listener::accept(&mut self.tcp) => {
                    let handshake = tokio::time::timeout(HANDSHAKE_TIMEOUT, self.acceptor.accept(stream));
                    self.handshakes.spawn(async move { Some((handshake.await.ok()?.ok()?, peer)) });
                }
                Some(finished) = self.handshakes.join_next() => {
                    if let Ok(Some(connection)) = finished {
                        return connection;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> std::io::Result<SocketAddr> {
        self.tcp.local_addr()
    }
}
