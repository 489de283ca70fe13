//! Stands between one operator and everything that it talks to, and makes the cuts.
//!
//! It is the API server in the operator's kubeconfig, and its `HTTP_PROXY`, so a real cloud is cut like a simulated one.

use std::collections::{HashMap, HashSet};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use axum::body::{Body, Bytes, to_bytes};
use axum::http::header::{CONNECTION, CONTENT_LENGTH, CONTENT_TYPE, HOST, TRANSFER_ENCODING};
use axum::http::request::Parts;
use axum::http::{Request, Response};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use parking_lot::{Mutex, MutexGuard};
use regex::Regex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::AbortOnDropHandle;

use super::cut::{Cut, Effect, Fault, Point, Stage};
use super::victim::Victim;

/// What all proxies share.
pub struct Upstream {
    api_server: String,
    http: reqwest::Client,
    variable: Regex,
}

impl Upstream {
    pub fn new(api_server: &str) -> Result<Self> {
        let http = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            // Less than a real cloud's web server keeps a connection for.
            .pool_idle_timeout(Duration::from_secs(1))
            // It reaches only loopback, and checking a signature for every watch took a tenth of a run.
            .tls_danger_accept_invalid_certs(true);
        let variable = Regex::new(r"trial-\d+|[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")?;
        Ok(Self { api_server: api_server.into(), http: http.build()?, variable })
    }
}

#[derive(Default)]
pub struct Ledger {
    pub stage: Stage,
    pub armed: Vec<Cut>,
    pub struck: Vec<Cut>,
    /// Every call so far, with the fault that it met.
    pub calls: Vec<(Instant, Point, Option<Fault>)>,
    /// Writes whose connection has been dropped, and which have yet to land.
    pub late: usize,
    /// The reads that only asked again what had been asked since the last write to the cloud.
    pub polls: HashSet<Point>,
    asked: HashSet<String>,
    seen: HashMap<(Stage, String), u32>,
}

impl Ledger {
    /// Leaves out Events, which trail behind what they tell of.
    pub fn count(&self, effect: Effect) -> usize {
        self.calls.iter().filter(|(_, point, _)| point.effect == effect && !point.call.contains("/events")).count()
    }
}

/// A fault that needs the user's hand. The call waits until the sender is dropped.
pub type Upset = (Fault, oneshot::Sender<()>);

pub struct Proxy {
    pub upstream: Arc<Upstream>,
    pub victim: Victim,
    pub upsets: mpsc::UnboundedSender<Upset>,
    pub lateness: Duration,
    /// Keeps claims from reaching the API server, to show what the judge makes of an operator without them.
    pub strips_claims: bool,
    pub ledger: Mutex<Ledger>,
}

pub async fn listen() -> Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

impl Proxy {
    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock()
    }

    pub fn serve(self: Arc<Self>, listener: TcpListener) -> AbortOnDropHandle<()> {
        AbortOnDropHandle::new(tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let (_, proxy) = (stream.set_nodelay(true), self.clone());
                // A task for each call, which a server finishes even if its client has gone. An error drops the connection.
                let service = service_fn(move |request| {
                    let call = tokio::spawn(proxy.clone().handle(request));
                    async { call.await? }
                });
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        }))
    }

    async fn handle(self: Arc<Self>, request: Request<Incoming>) -> Result<Response<Body>> {
        let (parts, body) = request.into_parts();
        let body = to_bytes(Body::new(body), usize::MAX).await?;
        let Some(fault) = self.admit(&parts) else { return self.forward(parts, body).await };
        match fault {
            Fault::Fail => return refusal(500),
            Fault::Throttle => return refusal(429),
            Fault::Unauthorized => return refusal(401),
            Fault::FailAfter => return self.forward(parts, body).await.and_then(|_| refusal(500)),
            Fault::KillBefore => self.victim.restart()?,
            Fault::KillAfter => self.forward(parts, body).await.and_then(|_| self.victim.restart())?,
            Fault::LoseReply => drop(self.forward(parts, body).await),
            Fault::LandLate => drop(tokio::spawn(async move {
                tokio::time::sleep(self.lateness).await;
                let _ = self.forward(parts, body).await;
                self.ledger().late -= 1;
            })),
            Fault::Restore => {
                self.forward(parts, body).await?;
                self.victim.kill();
                self.upset(fault).await;
            }
            Fault::DeleteMidway => {
                self.upset(fault).await;
                self.forward(parts, body).await?;
            }
        }
        bail!("cut")
    }

    async fn upset(&self, fault: Fault) {
        let (done, handled) = oneshot::channel();
        let _ = self.upsets.send((fault, done));
        let _ = handled.await;
    }

    /// Enters a call in the ledger, and says what is to happen to it.
    fn admit(&self, request: &Parts) -> Option<Fault> {
        let (path, reads) = (request.uri.path(), request.method.is_safe());
        let effect = match request.uri.host() {
            None if reads => return None,
            None => Effect::ClusterWrite,
            Some(_) if reads || path.ends_with("/auth/tokens") || path.ends_with("/oauth/token") => Effect::CloudRead,
            Some(_) => Effect::CloudWrite,
        };
        let path = path.split_once("/namespaces/").map_or(path, |(_, below)| below);
        let call = format!("{} {}", request.method, self.upstream.variable.replace_all(path, "*"));
        let alive = self.victim.is_running();
        let ledger = &mut *self.ledger();
        let nth = *ledger.seen.entry((ledger.stage, call.clone())).and_modify(|nth| *nth += 1).or_insert(1);
        let point = Point { stage: ledger.stage, call, nth, effect };
        if effect == Effect::CloudWrite {
            ledger.asked.clear();
        } else if effect == Effect::CloudRead && !ledger.asked.insert(request.uri.to_string()) {
            ledger.polls.insert(point.clone());
        }
        let due = ledger.armed.iter().position(|cut| alive && cut.strikes(&point));
        let cut = due.map(|index| ledger.armed.remove(index));
        let fault = cut.as_ref().map(|cut| cut.fault);
        ledger.late += usize::from(fault == Some(Fault::LandLate));
        ledger.struck.extend(cut);
        ledger.calls.push((Instant::now(), point, fault));
        fault
    }

    async fn forward(&self, mut request: Parts, mut body: Bytes) -> Result<Response<Body>> {
        let url = match request.uri.host() {
            None => format!("{}{}", self.upstream.api_server, request.uri),
            Some(host) => {
                ensure!(["127.0.0.1", "localhost"].contains(&host), "{host} is not on loopback");
                request.uri.to_string()
            }
        };
        for header in [CONNECTION, CONTENT_LENGTH, HOST, TRANSFER_ENCODING] {
            request.headers.remove(header);
        }
        if self.strips_claims
            && let Ok(mut patch) = serde_json::from_slice::<Value>(&body)
            && let Some(Value::Object(annotations)) = patch.pointer_mut("/metadata/annotations")
        {
            annotations.remove("keelson.dev/claim");
            body = patch.to_string().into();
        }
        let reply = self.upstream.http.request(request.method, url).headers(request.headers).body(body).send().await?;
        let mut response = Response::from(reply).map(Body::new);
        response.headers_mut().remove(TRANSFER_ENCODING);
        Ok(response)
    }
}

/// In the API server's form, which to a cloud's client is as foreign as a load balancer's page.
fn refusal(status: u16) -> Result<Response<Body>> {
    let body = json!({"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": status, "message": "cut"});
    Ok(Response::builder().status(status).header(CONTENT_TYPE, "application/json").body(body.to_string().into())?)
}
