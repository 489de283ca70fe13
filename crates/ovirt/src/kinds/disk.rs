use keelson_engine::{Class, Failure, Job, Progress, text_type};

use crate::client::upload::{self, Failed, Source};
use crate::framework::prelude::*;

/// A note on a disk that was made for an image and does not hold it yet. An empty disk is `ok` too, and
/// one without this note is never written to.
const UNFILLED: &str = "unfilled";
const STORAGE_DOMAINS: &str = "storage_domains/storage_domain";

pub struct Disk;

text_type!(Format, "enum": ["cow", "raw"]);
text_type!(ImageUrl, "maxLength": 2048, "pattern": "^https?://");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("has(self.sizeGiB) || has(self.url)", "sizeGiB or url is required"))]
#[schemars(transform = Rule("!has(self.format) || !has(self.url)", "format may not be set with url"))]
pub struct Spec {
    name: Option<Name>,
    description: Option<Text>,
    #[schemars(transform = immutable)]
    storage_domain: NameOrId,
    /// A smaller disk grows to this size. A disk never shrinks.
    #[serde(rename = "sizeGiB")]
    #[schemars(range(min = 1, max = 1_048_576))]
    size_gib: Option<i32>,
    /// A raw or qcow2 image to fill a new disk with. The disk gets its format.
    #[schemars(transform = immutable)]
    url: Option<ImageUrl>,
    /// When unset it is `cow`, or `raw` for a shareable disk.
    #[schemars(transform = immutable)]
    format: Option<Format>,
    /// Allocate space as it is used. When unset it is true, except for a raw disk on block storage.
    #[schemars(transform = immutable)]
    sparse: Option<bool>,
    /// Several VMs may attach the disk. It has to be raw.
    shareable: Option<bool>,
    wipe_after_delete: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Filter {
    name: ExactName,
    storage_domain: Option<NameOrId>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    name: Option<String>,
    description: Option<String>,
    status: Option<String>,
    format: Option<String>,
    sparse: bool,
    shareable: bool,
    /// Rounded up.
    #[serde(rename = "sizeGiB")]
    size_gib: Option<i64>,
    size_bytes: Option<i64>,
    #[serde(rename = "storageDomainID")]
    storage_domain: Option<String>,
}

impl Spec {
    fn size(&self) -> Option<i64> {
        self.size_gib.map(|size| i64::from(size) * GIB)
    }

    fn diff<'a>(&self, have: &'a Value) -> Diff<'a> {
        Diff::new(have)
            .field("name", "alias", &self.name)
            .field("description", "description", &self.description)
            .field("shareable", "shareable", self.shareable)
            .field("wipeAfterDelete", "wipe_after_delete", self.wipe_after_delete)
    }

    fn is_unfilled(&self, have: &Have<'_>) -> bool {
        self.url.is_some() && have.is_noted(UNFILLED)
    }
}

/// The VMs that a disk is attached to.
fn users(disk: &Value) -> Option<String> {
    let ids: Vec<&str> = disk.all("vms/vm").iter().map(|vm| vm.text("id")).collect();
    (!ids.is_empty()).then(|| ids.join(", "))
}

fn plan_upload(have: &Have<'_>) -> Result<Plan, Halt> {
    if let Some(vms) = users(have.body) {
        return Err(Halt::transient(format!("the image is not uploaded over a disk that is attached to the VM {vms}")));
    }
    Ok(match (&have.inputs.job, have.body.text("status")) {
        (Some(Ok(_)), _) => Plan::default(),
        // A cancelled transfer leaves the disk useless. It is made again.
        (_, "illegal") => Plan::from_iter([step("status", "illegal", (), Call::delete(&have.path))]),
        _ => Plan::from_iter([change("url", (), "uploaded", None, note(UNFILLED, ()))]),
    })
}

#[async_trait]
impl OvirtKind for Disk {
    const DESCRIPTOR: Descriptor = descriptor!(DISK, "disk");
    const DESCRIPTION: &'static str = "A virtual disk, blank or filled from an image.";
    const PATH: &'static [&'static str] = &["disks"];
    const ELEMENT: &'static str = "disk";
    /// Without this the engine leaves out the VMs that use the disk.
    const READ_QUERY: &'static str = "?all_content=true";
    const COLUMNS: &'static [Column] = &[("GiB", ".status.resource.sizeGiB")];
    type Spec = Spec;
    type Filter = Filter;
    type Observed = Observed;

    fn search(filter: &Filter, _inputs: &Inputs) -> Result<Query, Halt> {
        Ok(Query { place: filter.storage_domain.as_deref().map(str::to_owned), ..Query::named(&filter.name) })
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let place = Some(want.spec.storage_domain.0.clone());
        let query = Query { place, ..Query::named(want.name(want.spec.name.as_deref())) };
        Ok(Identity { proof: Proof::ChosenId, unique: false, ..query.identity() })
    }

    async fn find(api: &Api, query: &Query) -> Result<(Option<String>, Vec<Value>), Halt> {
        let mut found = lookup::DISKS.named(api, query.name.as_deref().unwrap_or_default()).await?;
        if let Some(place) = query.place.as_ref().filter(|_| !found.is_empty()) {
            let domain = lookup::STORAGE_DOMAINS.id(api, place).await?;
            found.retain(|disk| disk.all(STORAGE_DOMAINS).iter().any(|it| it.text("id") == domain));
        }
        Ok((None, found))
    }

    fn create(want: &Want<'_, Spec>, token: &str) -> Result<Call, Halt> {
        let mut disk = want.spec.diff(&Value::Null).members;
        disk["id"] = token.into();
        disk["alias"] = want.name(want.spec.name.as_deref()).into();
        Ok(Call::post("disks", json!({"disk": disk})))
    }

    fn first_notes(want: &Want<'_, Spec>, token: &str) -> Notes {
        note(UNFILLED, want.spec.url.as_ref().map(|_| token))
    }

    async fn admit(api: &Api, Want { spec, .. }: &Want<'_, Spec>) -> Result<Amendment, Halt> {
        let domain = lookup::STORAGE_DOMAINS.one(api, &spec.storage_domain).await?;
        let image = match &spec.url {
            Some(url) => Some(Source::open(api, url).await?.image),
            None => None,
        };
        let usual = if spec.shareable == Some(true) { "raw" } else { "cow" };
        let format = image.map(|image| image.format).or(spec.format.as_deref()).unwrap_or(usual);
        let on_block = matches!(domain.text("storage/type"), "iscsi" | "fcp");
        let members = json!({
            "storage_domains": {"storage_domain": {"id": domain["id"]}},
            "format": format,
            "sparse": spec.sparse.unwrap_or(format == "cow" || !on_block),
            // The engine checks an image against the disk's size, so the disk grows only after the upload.
            "provisioned_size": image.map_or_else(|| json!(spec.size()), |image| json!(image.virtual_size)),
            "initial_size": image.filter(|_| format == "cow").map(|image| image.file_size),
        });
        Ok(members.into())
    }

    fn observe(Have { body, .. }: &Have<'_>) -> Observed {
        let size_bytes = body.number("provisioned_size");
        Observed {
            name: body.filled("alias"),
            description: body.filled("description"),
            status: body.filled("status"),
            format: body.filled("format"),
            sparse: body.flag("sparse"),
            shareable: body.flag("shareable"),
            size_gib: size_bytes.map(|size| size.saturating_add(GIB - 1) / GIB),
            size_bytes,
            storage_domain: body.all(STORAGE_DOMAINS).first().and_then(|domain| domain.filled("id")),
        }
    }

    fn assess(spec: Option<&Spec>, have: &Have<'_>) -> Assessment {
        if spec.is_some_and(|spec| spec.is_unfilled(have)) {
            let progress = have.inputs.job.clone().and_then(Result::ok).unwrap_or_default();
            return unavailable(Halt::polling(format!("Uploading the image{progress}")));
        }
        let size = have.body.number("provisioned_size").unwrap_or_default();
        let larger = spec.and_then(Spec::size).is_some_and(|wanted| size >= wanted + GIB);
        let warning = larger.then(|| ("CannotShrink", format!("The disk has {} GiB, and cannot shrink", size / GIB)));
        match have.body.text("status") {
            // A LUN has no status.
            "ok" | "" => Assessment { warning, ..available() },
            "illegal" => unavailable(Halt::transient("the engine reports the disk as illegal")),
            _ => unavailable(not_ready()),
        }
    }

    fn plan(spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        if spec.is_unfilled(have) {
            return plan_upload(have);
        }
        // Storage may round a size up.
        let growth = spec.size().filter(|wanted| have.body.number("provisioned_size").is_some_and(|it| it < *wanted));
        let diff = spec.diff(have.body).field("sizeGiB", "provisioned_size", growth);
        if have.body.text("status") == "locked" && !diff.differing.is_empty() {
            return Err(not_ready());
        }
        Ok(diff.plan(&have.path, Self::ELEMENT))
    }

    fn job(api: &Api, spec: &Spec, id: &str) -> Option<Job> {
        let (api, url, id, progress) = (api.clone(), spec.url.clone()?, id.to_owned(), Progress::default());
        let reported = progress.clone();
        let work = async move {
            let uploaded = upload::upload(&api, &id, &url, |percent| reported.set(format!(": {percent}%"))).await;
            uploaded.map_err(|failed| match failed {
                Failed::Rejected => Failure::new(Class::Invalid, "the engine verified the image and rejected it"),
                Failed::Other(error) => error.into(),
            })
        };
        Some(Job { progress, work: Box::pin(work) })
    }

    async fn complete(_api: &Api, reading: &Reading<'_, Spec>, body: &mut Value) -> Result<(), Halt> {
        body[UNFILLED] = reading.notes.get(UNFILLED).is_some_and(|note| note == reading.id).into();
        Ok(())
    }

    fn plan_delete(_spec: &Spec, have: &Have<'_>) -> Result<Plan, Halt> {
        match users(have.body) {
            // The engine would take the disk from under a stopped VM.
            Some(vms) => Err(Halt::polling(format!("Waiting for the disk to be detached from the VM {vms}"))),
            None => Ok(Plan::default()),
        }
    }

    async fn deletion(api: &Api, path: String, body: &Value) -> Result<Call, Halt> {
        if body.text("status") != "locked" {
            return Ok(Call::delete(path));
        }
        // Any other disk's transfer is somebody else's, such as a backup.
        if body[UNFILLED] == true {
            upload::cancel_transfers(api, body.text("id")).await?;
        }
        Err(Halt::polling("Waiting for the disk to be unlocked"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::Case;

    fn disk(status: &str, size: i64) -> Case<Disk> {
        let spec = json!({"storageDomain": "s", "sizeGiB": 2, "url": "https://images.test/a"});
        Case::new(spec, &format!("<status>{status}</status><provisioned_size>{size}</provisioned_size>"))
    }

    #[test]
    fn a_disk_grows_once_it_is_unlocked_and_never_shrinks() {
        let grow = "PUT disks/1 <disk><provisioned_size>2147483648</provisioned_size></disk>";
        assert_eq!(disk("ok", GIB).updates(), [grow]);
        assert_eq!(disk("locked", GIB).updates(), ["Waiting for oVirt resource to be ready"]);
        assert!(disk("ok", 3 * GIB).updates().is_empty());
        assert_eq!(disk("ok", 3 * GIB).assess().warning.unwrap().0, "CannotShrink");
        assert_eq!(disk("ok", 2 * GIB + MIB).assess().warning, None);
    }

    #[test]
    fn only_the_disk_that_was_made_for_an_image_is_written_to() {
        let made = disk("ok", 2 * GIB).noting(UNFILLED, "1");
        assert_eq!((made.updates(), made.assess().available), (vec!["job".to_owned()], false));
        let adopted_after_a_lost_create = disk("ok", 2 * GIB).noting(UNFILLED, "another");
        assert!(adopted_after_a_lost_create.updates().is_empty());
    }

    #[test]
    fn a_disk_that_an_upload_ruined_is_replaced_and_no_other() {
        assert_eq!(disk("illegal", 2 * GIB).noting(UNFILLED, "1").updates(), ["DELETE disks/1"]);
        assert!(disk("illegal", 2 * GIB).updates().is_empty());
    }

    #[test]
    fn an_attached_disk_is_not_deleted() {
        let attached = Case::<Disk>::new(json!({"storageDomain": "s"}), r#"<vms><vm id="9"/></vms>"#);
        assert_eq!(attached.deletion(), ["Waiting for the disk to be detached from the VM 9"]);
    }
}
