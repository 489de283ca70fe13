//! The programs that can be fetched, and their pinned versions.

pub struct Package {
    /// On conda-forge or in Debian, the package's name there.
    pub name: &'static str,
    pub version: &'static str,
    pub programs: &'static [&'static str],
    /// Tried in order.
    pub sources: &'static [Source],
}

/// In a URL, `{version}`, `{program}`, `{os}` (linux, darwin), `{goarch}` (amd64, arm64), `{arch}` (x86_64, aarch64)
/// and `{mixedarch}` (x86_64, arm64) are filled in.
pub enum Source {
    CondaForge,
    /// Unpacked and not installed, so that it needs no root and starts no service.
    Debian,
    /// A Go package that [`GO_MOD`] pins.
    Go(&'static str),
    /// Built with Go too, and kept with its manifests.
    ClusterApi,
    Pip,
    Binary(&'static str),
    /// An archive with the programs in its one top-level folder.
    Tarball(&'static str),
}

pub const GO_MOD: &str = include_str!("../../go-tools/go.mod");
pub const GO_SUM: &str = include_str!("../../go-tools/go.sum");

const KUBERNETES_VERSION: &str = "1.34.3";
const KUBERNETES_SOURCES: &[Source] =
    &[Source::CondaForge, Source::Binary("https://dl.k8s.io/release/v{version}/bin/{os}/{goarch}/{program}")];

pub const PACKAGES: &[Package] = &[
    Package {
        name: "kubernetes-server",
        version: KUBERNETES_VERSION,
        programs: &["kube-apiserver", "kube-controller-manager"],
        sources: KUBERNETES_SOURCES,
    },
    Package {
        name: "kubernetes-client",
        version: KUBERNETES_VERSION,
        programs: &["kubectl"],
        sources: KUBERNETES_SOURCES,
    },
    Package {
        name: "etcd",
        version: "3.4.16",
        programs: &["etcd"],
        sources: &[
            Source::CondaForge,
            Source::Tarball(
                "https://github.com/etcd-io/etcd/releases/download/v{version}/etcd-v{version}-{os}-{goarch}.tar.gz",
            ),
        ],
    },
    Package {
        name: "kuttl",
        version: "0.26.0",
        programs: &["kubectl-kuttl"],
        sources: &[
            Source::Go("github.com/kudobuilder/kuttl/cmd/kubectl-kuttl"),
            Source::Binary(
                "https://github.com/kudobuilder/kuttl/releases/download/v{version}/{program}_{version}_{os}_{mixedarch}",
            ),
        ],
    },
    Package {
        name: "cluster-api",
        version: "1.14.2",
        programs: &[super::cluster_api::CORE_MANAGER, "clusterctl"],
        sources: &[Source::ClusterApi],
    },
    Package { name: "check-jsonschema", version: "0.39.0", programs: &["check-jsonschema"], sources: &[Source::Pip] },
    Package {
        name: "kubernetes-helm",
        version: "4.2.0",
        programs: &["helm"],
        sources: &[Source::CondaForge, Source::Tarball("https://get.helm.sh/helm-v{version}-{os}-{goarch}.tar.gz")],
    },
    Package {
        name: "shellcheck",
        version: "0.11.0",
        programs: &["shellcheck"],
        sources: &[
            Source::CondaForge,
            Source::Tarball(
                "https://github.com/koalaman/shellcheck/releases/download/v{version}/shellcheck-v{version}.{os}.{arch}.tar.gz",
            ),
        ],
    },
    Package { name: "actionlint", version: "1.7.12", programs: &["actionlint"], sources: &[Source::CondaForge] },
    // The version of the language that Argo CD runs.
    Package { name: "lua", version: "5.1.5", programs: &["lua"], sources: &[Source::CondaForge] },
    Package {
        name: "prometheus",
        version: "2.42.0",
        programs: &["promtool"],
        sources: &[
            Source::Debian,
            Source::Tarball(
                "https://github.com/prometheus/prometheus/releases/download/v{version}/prometheus-{version}.{os}-{goarch}.tar.gz",
            ),
        ],
    },
    Package { name: "ruff", version: "0.16.9", programs: &["ruff"], sources: &[Source::CondaForge, Source::Pip] },
    Package { name: "mypy", version: "2.3.0", programs: &["mypy"], sources: &[Source::CondaForge, Source::Pip] },
];
