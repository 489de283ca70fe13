use reqwest::Response;
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::{Effect, Error};

pub const MAX_REPLY_BYTES: usize = 32 << 20;

pub struct Reply {
    /// The method and URL, fit for a message.
    pub call: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub async fn read(call: String, mut response: Response) -> Result<Self, Error> {
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| Error::transport(&call, error))? {
            if body.len() + chunk.len() > MAX_REPLY_BYTES {
                return Err(Error::bad_reply(format!("{call}: the reply is over {} MiB", MAX_REPLY_BYTES >> 20)));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(Self { call, status: response.status().as_u16(), headers: std::mem::take(response.headers_mut()), body })
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn json(&self) -> Result<Value, Error> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Error::bad_reply(format!("{}: the reply is not JSON: {error}", self.call)))
    }

    /// This reply as a failure, in the cloud's own words.
    pub fn error(&self, reason: &str, request_id: Option<&str>) -> Error {
        Error {
            message: format!("{} answered {}: {reason}", self.call, self.status),
            effect: Effect::of_status(self.status),
            status: Some(self.status),
            request_id: request_id.map(str::to_owned),
        }
    }
}
