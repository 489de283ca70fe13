//! Objects that exist because another object's spec asks for them.

use serde_json::Value;

use super::Pass;
use crate::Halt;

impl Pass<'_> {
    /// Creates the wanted companions and deletes the rest. A terminating object wants none.
    pub(super) async fn sync_companions(&self) -> Result<(), Halt> {
        let mut waits = Vec::new();
        for companion in &self.declaration.companions {
            let key = self.object.key.sibling(companion.kind, &companion.name);
            let wanted = companion.spec.as_ref().filter(|_| !self.object.terminating);
            let Some(existing) = self.engine.cluster.get(&key) else {
                if let Some(spec) = wanted {
                    self.engine.cluster.create_owned(&key, spec, &self.object).await?;
                }
                continue;
            };
            // A field that the user added, such as a resync period, is no reason to replace it.
            let spec = existing.spec::<Value>().unwrap_or_default();
            let fits = wanted.and_then(Value::as_object).is_some_and(|it| it.iter().all(|(key, it)| spec[key] == *it));
            if existing.is_owned_by(&self.object.key) && (existing.terminating || !fits) {
                if !existing.terminating {
                    self.engine.cluster.delete(&existing).await?;
                }
                waits.push(Halt::for_object(companion.kind, &companion.name, "deleted"));
            } else if wanted.is_some() && !fits {
                // The name is taken by an object that is not ours to delete.
                waits.push(Halt::for_object(companion.kind, &companion.name, "deleted"));
            }
        }
        Halt::all(waits)
    }
}
