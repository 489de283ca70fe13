//! What ORC's users rely on and no suite shows, and the right behaviour where ORC has a defect.

mod errors;
mod kinds;
mod references;
mod resync;

use keelson_sim::control::{Action, Answer, Fault};
use serde_json::Value;

/// Makes the cloud give this answer to each read of one resource.
fn reads_as(id: &str, body: &Value) -> Fault {
    let answer = Answer { body: Some(body.to_string()), ..Answer::status(200) };
    Fault::new(Action::Refuse(answer)).method("GET").path(&format!("/{id}$"))
}

/// Each condition as `type status reason`.
fn brief(object: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{} {} {}", it["type"], it["status"], it["reason"]).replace('"', "");
    crate::harness::items(&object["status"]["conditions"]).iter().map(line).collect()
}
