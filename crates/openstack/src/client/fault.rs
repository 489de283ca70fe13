//! The cloud's own words for a failure. Each service wraps them differently.

use keelson_http::{Reply, redact};
use serde_json::Value;

const MAX_CHARS: usize = 1000;

pub(super) fn request_id(reply: &Reply) -> Option<&str> {
    reply.header("x-openstack-request-id").or_else(|| reply.header("x-compute-request-id"))
}

/// Secrets are hidden before anything is cut or folded, which could leave a part of one.
pub(super) fn reason<'a>(body: &[u8], secrets: impl Iterator<Item = &'a str>) -> String {
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let inner = json.as_object().and_then(|fields| fields.values().find(|inner| inner["message"].is_string()));
    let fault = inner.unwrap_or(&json);
    let text = match (fault["type"].as_str(), fault["message"].as_str().or(fault["description"].as_str())) {
        (Some(kind), Some(message)) => format!("{kind}: {message}"),
        (None, Some(message)) => message.to_owned(),
        _ => String::from_utf8_lossy(body).into_owned(),
    };
    let text = redact(&text, secrets.map(str::as_bytes));
    let text = if text.contains("</") || text.contains("<br") { without_markup(&text) } else { text };
    let folded: String = text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(MAX_CHARS).collect();
    if folded.is_empty() { "no reason given".into() } else { folded }
}

fn without_markup(html: &str) -> String {
    let mut pieces = html.split('<');
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_service_is_unwrapped_and_secrets_are_hidden() {
        for (body, expected) in [
            (r#"{"NeutronError": {"type": "OverQuota", "message": "Too many."}}"#, "OverQuota: Too many."),
            (r#"{"itemNotFound": {"code": 404, "message": "No such server."}}"#, "No such server."),
            (r#"{"message": "No image<br /><br />\n", "code": "404 Not Found"}"#, "No image"),
            ("<html><h1>Bad  Gateway</h1></html>", "Bad Gateway"),
            (r#"{"error": {"message": "bad password \"a  b\""}}"#, "bad password \"[redacted]\""),
            (r#"{"code": 500, "title": "Error", "description": "It broke"}"#, "It broke"),
            ("", "no reason given"),
        ] {
            assert_eq!(reason(body.as_bytes(), ["a  b"].into_iter()), expected);
        }
    }
}
