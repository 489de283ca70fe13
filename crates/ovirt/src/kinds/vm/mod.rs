//! A VM and nothing else. Its disks, NICs and running are other kinds.

mod cloud_init;
mod parts;
mod spec;
#[cfg(test)]
mod tests;
mod update;

use keelson_engine::SECRET;

use self::parts::{PARTS, Parts};
use self::spec::{Cpu, Filter, Observed, Spec};
use self::update::{NEXT_RUN, OS_SENT};
use super::template::VERSION;
use crate::framework::prelude::*;

const BLANK: &str = "00000000-0000-0000-0000-000000000000";
/// Where a read puts the attachments of a VM that is about to be deleted.
const ATTACHED: &str = "attached";

pub struct Vm;

/// A clone gives Blank as its `template`.
fn source_template(vm: &Value) -> Option<String> {
    vm.filled("original_template/id").or_else(|| vm.filled("template/id"))
}

async fn template_id(api: &Api, Want { spec, inputs }: &Want<'_, Spec>) -> Result<String, Halt> {
    let Some(key) = spec.template.as_deref() else {
        return Ok(inputs.optional_id(TEMPLATE, spec.template_ref.as_deref())?.unwrap_or(BLANK).to_owned());
    };
    let mut found = lookup::TEMPLATES.matching(api, key).await?;
    if let Some(version) = spec.template_version.filter(|_| !found.is_empty()) {
        found.retain(|template| template.number(VERSION) == Some(version));
        if found.is_empty() {
            return Err(Halt::transient(format!("the template {key:?} has no version {version}")));
        }
    }
    let template = lookup::TEMPLATES.only(key, found)?;
    if template.text("status") == "locked" {
        return Err(Halt::polling(format!("Waiting for the template {key:?} to be unlocked")));
    }
    Ok(template.text("id").to_owned())
}

#[async_trait]
impl OvirtKind for Vm {
    const DESCRIPTOR: Descriptor = descriptor!(VM, "vm");
    const DESCRIPTION: &'static str = "A virtual machine. A VmStart runs it.";
    const PATH: &'static [&'static str] = &["vms"];
    const ELEMENT: &'static str = "vm";
    const COLUMNS: &'static [Column] = &[("State", ".status.resource.status")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn references(spec: &Spec) -> Vec<Reference> {
        let template = spec.template_ref.as_deref().map(|name| kept::<Self>(TEMPLATE, name));
        let secret = spec.cloud_init.as_ref().and_then(|cloud_init| cloud_init.secret_ref.as_deref());
        template.into_iter().chain(secret.map(|name| Reference::to(SECRET, name))).collect()
    }

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query { place: filter.cluster.as_deref().map(str::to_owned), ..Query::named(&filter.name) })
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let place = Some(want.spec.cluster.0.clone());
        let query = Query { place, ..Query::named(want.name(want.spec.name.as_deref())) };
        Ok(Identity { proof: Proof::ChosenId, ..query.identity() })
    }

    async fn find(api: &Api, query: &Query) -> Result<(Option<String>, Vec<Value>), Halt> {
        let mut found = lookup::VMS.named(api, query.name.as_deref().unwrap_or_default()).await?;
        if let Some(place) = query.place.as_ref().filter(|_| !found.is_empty()) {
            let cluster = lookup::CLUSTERS.id(api, place).await?;
            found.retain(|vm| vm.text("cluster/id") == cluster);
        }
        Ok((None, found))
    }

    fn create(want: &Want<'_, Spec>, token: &str) -> Result<Call, Halt> {
        let spec = want.spec;
        let mut vm = spec.diff(&Value::Null, &Value::Null, spec.os_type()).members;
        vm["id"] = token.into();
        vm["name"] = want.name(spec.name.as_deref()).into();
        vm["type"] = json!(spec.purpose);
        if let Some(cloud_init) = &spec.cloud_init {
            vm["initialization"] = cloud_init.initialization(want.inputs)?;
        }
        Ok(Call::post(if spec.clone == Some(true) { "vms?clone=true" } else { "vms" }, json!({"vm": vm})))
    }

    fn first_notes(want: &Want<'_, Spec>, token: &str) -> Notes {
        note(PARTS, token).into_iter().chain(note(OS_SENT, want.spec.os_type())).collect()
    }

    async fn admit(api: &Api, want: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let cluster = lookup::CLUSTERS.id(api, &want.spec.cluster).await?;
        let mut members = json!({"cluster": {"id": cluster}, "template": {"id": template_id(api, want).await?}});
        if let Some(placement) = &want.spec.placement {
            let mut hosts = Vec::new();
            for host in &placement.hosts {
                hosts.push(json!({"id": lookup::HOSTS.id(api, host).await?}));
            }
            members["placement_policy"] = json!({"affinity": placement.affinity, "hosts": {"host": hosts}});
        }
        Ok(members.into())
    }

    async fn complete(api: &Api, reading: &Reading<'_, Spec>, vm: &mut Value) -> Result<(), Halt> {
        let id = reading.id;
        if vm.flag("next_run_configuration_exists") {
            vm[NEXT_RUN] = api.require(&format!("vms/{id}?next_run=true"), "vm").await?;
        }
        if reading.notes.get(PARTS).is_some_and(|note| note == id) {
            vm[PARTS] = json!(Parts::survey(api, vm).await?);
        }
        if reading.terminating {
            // An absence here must not pass for a VM without disks.
            let attachments = api.require(&format!("vms/{id}/diskattachments"), "disk_attachments").await?;
            vm[ATTACHED] = attachments.all("disk_attachment").into();
        }
        Ok(())
    }

    fn observe(have: &Have<'_>) -> Observed {
        let (vm, cpu) = (have.body, have.body.at("cpu/topology"));
        let mib = |path| vm.number(path).map(|bytes| bytes / MIB);
        Observed {
            name: vm.filled("name"),
            description: vm.filled("description"),
            comment: vm.filled("comment"),
            status: vm.filled("status"),
            cluster: vm.filled("cluster/id"),
            template: source_template(vm),
            host: vm.filled("host/id"),
            cpu: Cpu { sockets: cpu.number("sockets"), cores: cpu.number("cores"), threads: cpu.number("threads") },
            memory_mib: mib("memory"),
            max_memory_mib: mib("memory_policy/max"),
            guaranteed_memory_mib: mib("memory_policy/guaranteed"),
            os_type: vm.filled("os/type"),
            pending_changes: update::pending(vm),
            from_template: Parts::of(have).filter(|parts| *parts != Parts::default()),
        }
    }

    fn assess(spec: Option<&Spec>, have: &Have<'_>) -> Assessment {
        if have.body.text("status") == "image_locked" || (have.is_noted(PARTS) && Parts::of(have).is_none()) {
            return unavailable(not_ready());
        }
        let Some(spec) = spec else { return available() };
        if let Some(name) = spec.unknown_os(have) {
            return unavailable(Halt::invalid(format!("the engine does not know the os.type {name:?}")));
        }
        // A pending change that someone else made to a field that is not managed is no reason to wait.
        let unmet = spec.diff(have.body, have.body, spec.os_type());
        let mut pending = update::pending(have.body);
        pending.retain(|name| unmet.differs(name));
        let restart = format!("Waiting for the VM to restart, which applies: {}", pending.join(", "));
        Assessment { halt: (!pending.is_empty()).then(|| Halt::polling(restart)), ..available() }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        let update = spec.update(have);
        if update.is_some() && have.body.text("status") == "image_locked" {
            return Err(not_ready());
        }
        let mut notes = Parts::of(have).map(|parts| note(PARTS, parts)).unwrap_or_default();
        // The engine knows this name, so a later `other` is drift.
        if spec.os_type() == Some(have.body.text("os/type")) {
            notes.extend(note(OS_SENT, ()));
        }
        Ok(Plan { changes: update.into_iter().collect(), notes })
    }

    /// Deleting a VM destroys its disks, and `detach_only` is refused for most VMs, so the disks that are
    /// not its own are detached first.
    fn plan_delete(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        if have.body.flag("delete_protected") {
            if spec.delete_protected != Some(false) {
                return Err(Halt::polling("The VM is protected from deletion; set deleteProtected to false"));
            }
            return Ok(Diff::new(have.body).field("deleteProtected", "delete_protected", false).plan(&have.path, "vm"));
        }
        let own = Parts::of(have);
        match have.body.text("status") {
            "down" if own.is_some() || !have.is_noted(PARTS) => {}
            "down" | "image_locked" => return Err(Halt::polling("Waiting for the VM's disks to be unlocked")),
            _ => return Err(Halt::polling("Waiting for the VM to be down before deleting it")),
        }
        let own = own.unwrap_or_default().disks;
        let attached = have.body.all(ATTACHED).iter().map(|attachment| attachment.text("id"));
        let detach = |disk| {
            step(
                "attached disks",
                disk,
                (),
                Call::delete(format!("{}/diskattachments/{disk}?detach_only=true", have.path)),
            )
        };
        Ok(attached.filter(|disk| !own.iter().any(|it| it == disk)).map(detach).collect())
    }
}
