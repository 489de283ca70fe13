use axum::Router;
use axum::http::HeaderMap;
use axum::response::Redirect;
use axum::routing::get;
use tokio::net::TcpListener;

use super::*;
use crate::{Effect, MAX_REPLY_BYTES};

async fn fetch(path: &str, request_timeout: Duration) -> Result<Reply, Error> {
    let app = Router::new()
        .route("/hang", get(std::future::pending::<()>))
        .route("/huge", get(async || vec![0_u8; MAX_REPLY_BYTES + 1]))
        .route("/moved", get(async || Redirect::temporary("/huge")));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = Url::parse(&format!("http://{}{path}", listener.local_addr().unwrap())).unwrap();
    tokio::spawn(async { axum::serve(listener, app).await });
    let client = Transport::new(Settings { request_timeout, ..Settings::default() }).client(Tls::default())?;
    client.send("test", "test", client.request(Method::GET, url)).await
}

#[tokio::test]
async fn a_timeout_may_still_be_running() {
    let error = fetch("/hang", Duration::from_millis(500)).await.err().unwrap();
    assert!(error.message.ends_with("/hang: timed out"), "{error}");
    assert_eq!(error.effect, Effect::InFlight);
}

#[tokio::test]
async fn a_reply_past_the_limit_is_refused() {
    let error = fetch("/huge", Duration::from_mins(1)).await.err().unwrap();
    assert!(error.message.ends_with("the reply is over 32 MiB"), "{error}");
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    assert_eq!(fetch("/moved", Duration::from_mins(1)).await.unwrap().status, 307);
}

#[tokio::test]
async fn a_closed_fence_keeps_a_write_from_being_sent() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = Url::parse(&format!("http://{}", listener.local_addr().unwrap())).unwrap();
    let client =
        Transport::new(Settings { fence: Fence::closed(), ..Settings::default() }).client(Tls::default()).unwrap();
    let error = client.send("test", "test", client.request(Method::POST, url)).await.err().unwrap();
    assert!(error.message.ends_with("not the leader") && error.effect == Effect::None, "{error}");
}

#[tokio::test]
async fn a_closed_fence_lets_only_the_login_through() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = Url::parse(&format!("http://{}/login", listener.local_addr().unwrap())).unwrap();
    tokio::spawn(async { axum::serve(listener, Router::new().fallback(async || "")).await });
    let client =
        Transport::new(Settings { fence: Fence::closed(), ..Settings::default() }).client(Tls::default()).unwrap();
    assert_eq!(client.send("test", "test", client.login(url.clone())).await.unwrap().status, 200);
    for write in [client.request(Method::DELETE, url.clone()), client.login(url.join("networks").unwrap())] {
        assert!(client.send("test", "test", write).await.is_err());
    }
}

#[test]
fn a_bad_ca_bundle_is_an_error_and_not_a_fallback() {
    let junk = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for pem in ["not a certificate", junk] {
        let tls = Tls { roots: Some(pem.as_bytes()), skip_verification: false };
        let error = Transport::new(Settings::default()).client(tls).err().unwrap();
        assert!(error.message.starts_with("the CA bundle"), "{error}");
    }
}

/// A server on `host` that answers with the `Authorization` it got, and redirects `/moved` to `target`.
async fn server(host: &str, target: String) -> u16 {
    let authorization = async |headers: HeaderMap| format!("{:?}", headers.get("authorization"));
    let app = Router::new().route("/", get(authorization)).route("/moved", get(async move || Redirect::to(&target)));
    let listener = TcpListener::bind((host, 0)).await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(async { axum::serve(listener, app).await });
    port
}

async fn download(url: String, denied: &[&str]) -> Result<String, Error> {
    let addresses =
        AddressPolicy { denied: denied.iter().map(|it| it.parse().unwrap()).collect(), allowed: Vec::new() };
    let client = Transport::new(Settings { addresses, ..Settings::default() }).downloader(None)?;
    let (_, response) = client.transfer("test", client.request(Method::GET, url.parse().unwrap())).await?;
    Ok(response.text().await.unwrap())
}

#[tokio::test]
async fn a_denied_address_is_refused_as_written_after_resolution_and_after_a_redirect() {
    let port = server("127.0.0.1", String::new()).await;
    let mut urls = vec![format!("http://127.0.0.1:{port}/"), format!("http://localhost:{port}/")];
    for target in urls.clone() {
        urls.push(format!("http://127.0.0.2:{}/moved", server("127.0.0.2", target).await));
    }
    for url in urls {
        assert_eq!(download(url.clone(), &[]).await.unwrap(), "None");
        let error = download(url, &["127.0.0.1/32", "::1/128"]).await.unwrap_err();
        assert!(error.message.contains("is in a range that the operator denies"), "{error}");
        assert_eq!(error.effect, Effect::None);
    }
}

#[tokio::test]
async fn a_downloads_password_does_not_follow_a_redirect_to_another_origin() {
    let other = format!("http://127.0.0.1:{}/", server("127.0.0.1", String::new()).await);
    let port = server("127.0.0.1", other).await;
    assert!(download(format!("http://me:pw@127.0.0.1:{port}/"), &[]).await.unwrap().contains("Basic"));
    assert_eq!(download(format!("http://me:pw@127.0.0.1:{port}/moved"), &[]).await.unwrap(), "None");
}
