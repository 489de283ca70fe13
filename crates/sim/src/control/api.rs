//! The control layer over HTTP. Bodies are read as JSON whatever their media type, to suit `curl -d`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use bytes::Bytes;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::Control;

type Refusal = (StatusCode, String);

fn refusal(cause: impl std::fmt::Display) -> Refusal {
    (StatusCode::BAD_REQUEST, format!("{cause}\n"))
}

pub fn routes(control: Control) -> Router {
    type With = State<Control>;
    let calls = get(async |control: With| Json(control.calls())).delete(async |control: With| control.clear_calls());
    let faults = get(async |control: With| Json(control.faults()))
        .post(async |control: With, body: Bytes| {
            control.inject(serde_json::from_slice(&body).map_err(refusal)?).map_err(refusal)
        })
        .delete(async |control: With| control.clear_faults());
    Router::new()
        .route("/calls", calls)
        .route("/faults", faults)
        .route("/hung", get(async |control: With| Json(control.hung())))
        .route("/release", post(async |control: With| control.release()))
        .with_state(control)
}

/// The routes that show a cloud's own settings and state.
pub fn inspect<S>(settings: Arc<Mutex<S>>, state: impl Fn() -> Value + Clone + Send + Sync + 'static) -> Router
where
    S: Serialize + DeserializeOwned + Send + 'static,
{
    let read = async |settings: State<Arc<Mutex<S>>>| Json(json!(*settings.lock()));
    let change = async |settings: State<Arc<Mutex<S>>>, body: Bytes| patch(&mut *settings.lock(), &body);
    Router::new()
        .route("/settings", get(read).patch(change))
        .route("/state", get(move || std::future::ready(Json(state()))))
        .with_state(settings)
}

fn patch<S: Serialize + DeserializeOwned>(settings: &mut S, body: &[u8]) -> Result<Json<Value>, Refusal> {
    let mut merged = json!(settings);
    for (name, value) in serde_json::from_slice::<Map<String, Value>>(body).map_err(refusal)? {
        merged[name] = value;
    }
    *settings = serde_json::from_value(merged.clone()).map_err(refusal)?;
    Ok(Json(merged))
}
