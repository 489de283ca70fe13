use crate::framework::prelude::*;

one_of!(Visibility: "public private shared community");
one_of!(ContainerFormat: "ami ari aki bare ovf ova docker compressed");
one_of!(DiskFormat: "ami ari aki vhd vhdx vmdk raw qcow2 vdi ploop iso");
one_of!(Architecture: "aarch64 alpha armv7l cris i686 ia64 lm32 m68k microblaze microblazeel mips mipsel mips64 mips64el \
                       openrisc parisc parisc64 ppc ppc64 ppcemb s390 s390x sh4 sh4eb sparc sparc64 unicore32 x86_64 \
                       xtensa xtensaeb");
one_of!(Hypervisor: "hyperv ironic lxc qemu uml vmware xen");
one_of!(Distro: "arch centos debian fedora freebsd gentoo mandrake mandriva mes msdos netbsd netware openbsd opensolaris \
                 opensuse rocky rhel sled ubuntu windows");
one_of!(Bus: "scsi virtio uml xen ide usb lxc");
one_of!(CpuPolicy: "shared dedicated");
one_of!(ThreadPolicy: "prefer isolate require");
one_of!(ScsiModel: "virtio-scsi");
one_of!(VifModel: "e1000 e1000e ne2k_pci pcnet rtl8139 virtio vmxnet3");

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Spec {
    pub name: Option<Name>,
    #[serde(default)]
    pub tags: Tags,
    /// Whether Glance refuses to delete the image. False when unset.
    pub protected: Option<bool>,
    /// Who can see the image. Left alone when unset.
    pub visibility: Option<Visibility>,
    /// What Nova should know to run the image.
    #[schemars(transform = immutable)]
    pub(super) properties: Option<Properties>,
    /// The image's bytes.
    #[schemars(transform = immutable)]
    pub(super) content: Option<Content>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Content {
    #[schemars(extend("default" = "bare"))]
    pub container_format: Option<ContainerFormat>,
    pub disk_format: DiskFormat,
    pub download: Download,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(super) struct Download {
    /// Where to fetch the content. Without `hash` and `decompress`, Glance fetches it itself if it can.
    #[schemars(url, length(max = 2048))]
    pub url: String,
    /// The compression to undo on the way to Glance.
    pub decompress: Option<Compression>,
    /// The hash of the bytes as downloaded, before decompression.
    #[schemars(transform = immutable)]
    pub hash: Option<Hash>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Compression {
    Xz,
    Gz,
    Bz2,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(super) struct Hash {
    pub algorithm: Algorithm,
    /// In lower-case hexadecimal.
    #[schemars(length(min = 1, max = 1024), pattern(r"^[0-9a-f]+$"))]
    pub value: String,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Algorithm {
    Md5,
    Sha1,
    Sha256,
    Sha512,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Properties {
    architecture: Option<Architecture>,
    hypervisor_type: Option<Hypervisor>,
    /// The smallest root disk that the image runs on.
    #[serde(rename = "minDiskGB")]
    #[schemars(range(min = 1))]
    min_disk_gb: Option<i32>,
    /// The least memory that the image runs in.
    #[serde(rename = "minMemoryMB")]
    #[schemars(range(min = 1))]
    min_memory_mb: Option<i32>,
    hardware: Option<Hardware>,
    operating_system: Option<OperatingSystem>,
}

/// Each field is the Glance property of the same name with `hw_` in front.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all(deserialize = "camelCase"))]
struct Hardware {
    #[schemars(range(min = 1))]
    cpu_sockets: Option<i32>,
    #[schemars(range(min = 1))]
    cpu_cores: Option<i32>,
    #[schemars(range(min = 1))]
    cpu_threads: Option<i32>,
    cpu_policy: Option<CpuPolicy>,
    cpu_thread_policy: Option<ThreadPolicy>,
    cdrom_bus: Option<Bus>,
    disk_bus: Option<Bus>,
    scsi_model: Option<ScsiModel>,
    vif_model: Option<VifModel>,
    #[schemars(length(max = 255))]
    rng_model: Option<String>,
    qemu_guest_agent: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct OperatingSystem {
    distro: Option<Distro>,
    #[schemars(length(max = 255))]
    version: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    pub name: Option<Name>,
    pub visibility: Option<Visibility>,
    /// Has all of these tags.
    #[serde(default)]
    pub tags: Tags,
}

impl Properties {
    /// Glance takes every property but its own two as text.
    pub fn add_to(&self, image: &mut Value) {
        image["min_disk"] = json!(self.min_disk_gb);
        image["min_ram"] = json!(self.min_memory_mb);
        image["architecture"] = json!(self.architecture);
        image["hypervisor_type"] = json!(self.hypervisor_type);
        if let Some(system) = &self.operating_system {
            image["os_distro"] = json!(system.distro);
            image["os_version"] = json!(system.version);
        }
        for (name, value) in attributes(json!(self.hardware)).as_object().into_iter().flatten() {
            image[format!("hw_{name}")] = value.as_str().map_or_else(|| value.to_string(), str::to_owned).into();
        }
    }
}
