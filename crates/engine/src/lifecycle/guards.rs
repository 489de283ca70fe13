//! Guards: finalizers that keep a referenced object while anything names it.

use std::collections::BTreeSet;

use serde_json::json;

use crate::engine::Engine;
use crate::{Failure, Guard, Key, Object};

/// Returns whether the guard is in place. An object that is being deleted can take no new one.
/// `siblings` are the other guards of the referrer's kind.
pub(super) async fn place(
    engine: &Engine,
    key: &Key,
    guard: Guard,
    siblings: &[Guard],
    label: Option<&str>,
) -> Result<bool, Failure> {
    let in_place = || engine.cluster.cache().is_guarded(key, guard.finalizer);
    if in_place() {
        return Ok(true);
    }
    // One referrer writes, and the others find it done.
    let _turn = engine.locks.lock(format!("guard {key} {}", guard.manager)).await;
    if let Some(target) = engine.cluster.get(key).filter(|target| !target.terminating && !in_place()) {
        // An apply drops whatever its manager applied before and leaves out now.
        let kept = siblings.iter().filter(|it| it.manager == guard.manager && target.has_finalizer(it.finalizer));
        let finalizers: BTreeSet<_> = kept.chain([&guard]).map(|it| it.finalizer).collect();
        let mut metadata = json!({"finalizers": finalizers});
        let shared = target.allowed_namespaces.is_some() || engine.options.allow_cross_namespace_secrets;
        if let Some(label) = label.filter(|_| !shared) {
            metadata["labels"] = json!({label: ""});
        }
        engine.cluster.apply(&target, guard.manager, metadata).await?;
    }
    Ok(in_place())
}

/// Removes from a terminating object the guards that no referrer needs any more.
pub(super) async fn lift(engine: &Engine, object: &Object) -> Result<(), Failure> {
    let own = engine.cluster.kind(object.key.kind).map(|kind| kind.descriptor().finalizer);
    let counts = |referrer: &Key| engine.options.may_use(object, &referrer.namespace);
    let unneeded: Vec<&str> = (object.finalizers.iter().map(String::as_str))
        .filter(|&finalizer| Some(finalizer) != own && engine.guards.contains(finalizer))
        .filter(|finalizer| engine.cluster.cache().begin_lifting(&object.key, finalizer, counts))
        .collect();
    if !unneeded.is_empty() {
        engine.cluster.remove_finalizers(object, &unneeded).await?;
    }
    Ok(())
}
