//! Passes each request through the log, the latency and the fault rules.

use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::Value;

use super::{Action, Answer, Call, Control};
use crate::server::Line;

const LONGEST_LOGGED_TEXT: usize = 64 * 1024;

pub async fn intercept(
    State(control): State<Control>,
    ConnectInfo(line): ConnectInfo<Line>,
    request: Request,
    next: Next,
) -> Response {
    let (parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, usize::MAX).await else {
        return (StatusCode::BAD_REQUEST, "the request body is incomplete").into_response();
    };
    let (serial, action) = control.admit(describe(&control, &parts, &body));
    let effect = next.run(Request::from_parts(parts, Body::from(body)));

    // A task of its own, because a real cloud finishes a call whose client has gone.
    let outcome = tokio::spawn(async move {
        let latency = control.0.profile.latency();
        if !latency.is_zero() {
            tokio::time::sleep(latency).await;
        }
        let response = perform(&control, action, effect).await?;
        control.answered(serial, response.status().as_u16());
        Some(response)
    });
    match outcome.await {
        Ok(Some(response)) => response,
        Ok(None) => {
            line.cut();
            Response::default()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// Returns the answer, or nothing if the connection is to be dropped.
async fn perform(
    control: &Control,
    action: Option<Action>,
    effect: impl Future<Output = Response> + Send + 'static,
) -> Option<Response> {
    match action {
        None => Some(effect.await),
        Some(Action::Refuse(answer)) => Some(respond(answer)),
        Some(Action::ApplyThenAnswer(answer)) => {
            effect.await;
            Some(respond(answer))
        }
        Some(Action::ApplyThenDrop) => {
            effect.await;
            None
        }
        Some(Action::DropThenApply(delay)) => {
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                effect.await;
            });
            None
        }
        Some(Action::HangBefore) => {
            control.hang().await;
            Some(effect.await)
        }
        Some(Action::HangAfter) => {
            let response = effect.await;
            control.hang().await;
            Some(response)
        }
    }
}

fn respond(answer: Answer) -> Response {
    let status = StatusCode::from_u16(answer.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let body = answer.body.unwrap_or_else(|| status.to_string());
    let media_type = if serde_json::from_str::<Value>(&body).is_ok() { "application/json" } else { "text/plain" };
    let retry_after = answer.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
    (status, [(header::CONTENT_TYPE, media_type)], retry_after, body).into_response()
}

fn describe(control: &Control, request: &Parts, body: &[u8]) -> Call {
    let header = |name| request.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let path = request.uri.path();
    let body = if body.is_empty() || header(header::CONTENT_TYPE) == "application/octet-stream" {
        Value::Null
    } else {
        let text = || str::from_utf8(body).ok().filter(|text| text.len() <= LONGEST_LOGGED_TEXT).into();
        serde_json::from_slice(body).unwrap_or_else(|_| text())
    };
    Call {
        method: request.method.to_string(),
        service: control.0.profile.service(path).into(),
        path: path.into(),
        query: request.uri.query().unwrap_or_default().into(),
        status: None,
        body,
        user_agent: header(header::USER_AGENT).into(),
        write: !request.method.is_safe() && !control.0.profile.is_login(path),
        faulted: false,
    }
}
