//! What the tests of every cloud share. Objects are named as kubectl names them: `"Network/web"`.

mod cluster;
mod namespace;
mod tls;
mod waiting;
mod world;

pub use cluster::Cluster;
pub use namespace::{Namespace, condition};
pub use tls::tls_in_front_of;
pub use waiting::eventually;
pub use world::{Cloud, TEST_AGENT, World};

/// Asserts that a text has a part, and shows both if not.
#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

/// The string in a JSON value.
#[track_caller]
pub fn text(value: &serde_json::Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string")).to_owned()
}

/// The items of a JSON list, which Kubernetes leaves out when it is empty.
pub fn items(list: &serde_json::Value) -> &[serde_json::Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
