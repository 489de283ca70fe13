"""A release's life on the real API server."""

import base64
import functools
import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import pod
from clouds import EXAMPLES
from support import CHART, TIMEOUT, await_crds, can, crds, create, eventually, get, installed_crds, run

NAMESPACE = "operators"
NAME = "blue-keelson"
OPERATOR = f"system:serviceaccount:{NAMESPACE}:{NAME}"
NETWORKS = "networks.openstack.k-orc.cloud"
VMS = "vms.ovirt.keelson.dev"
ONLY_OPENSTACK = [f"--set=clouds.{cloud}.enabled=false" for cloud in ("pcd", "oxide", "ovirt")]


def helm(verb: str, *arguments: str | Path) -> None:
    run("helm", verb, "blue", "--namespace", NAMESPACE, *arguments)


class Release(unittest.TestCase):
    def test_install_upgrade_uninstall_and_install_again(self) -> None:
        run("kubectl", "create", "namespace", NAMESPACE)
        run("kubectl", "label", "namespace", NAMESPACE, "pod-security.kubernetes.io/enforce=restricted")
        self.install_an_older_chart_for_one_cloud()
        self.upgrade_to_every_cloud()
        self.check_the_pod_is_admitted()
        self.check_permissions()
        self.uninstall_and_lose_nothing()
        self.install_for_some_namespaces()
        helm("uninstall")
        self.take_over_a_crd()
        helm("uninstall")
        run("kubectl", "delete", TIMEOUT, "crd", *crds())

    def install_an_older_chart_for_one_cloud(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            older = Path(shutil.copytree(CHART, f"{folder}/keelson"))
            networks = older / "generated/crd/openstack.k-orc.cloud_networks.yaml"
            networks.write_text(networks.read_text().replace(" mtu:", " formerField:"))
            helm("install", older, *ONLY_OPENSTACK)
        await_crds("openstack")
        installed = installed_crds()
        self.assertEqual(installed.keys(), crds("openstack").keys())
        self.assertIn("formerField", str(installed[NETWORKS]["spec"]))
        with pod.running(NAMESPACE, NAME):
            self.assertFalse(can(OPERATOR, "list clusters.cluster.x-k8s.io"))
            EXAMPLES["openstack"].apply("openstack")
            EXAMPLES["openstack"].converge("openstack")

    def upgrade_to_every_cloud(self) -> None:
        extras = "metrics.dashboard.enabled=true,log.format=json,defaultResyncPeriod=10m,denyAddresses={10.96.0.0/12}"
        helm("upgrade", CHART, "--reset-values", f"--set={extras},allowAddresses={{10.96.7.7}},adoptByName=true")
        await_crds()
        installed = installed_crds()
        for name, crd in crds().items():
            self.assertEqual(installed[name]["spec"]["versions"], crd["spec"]["versions"], name)
            self.assertLessEqual(
                crd["metadata"].get("labels", {}).items(), installed[name]["metadata"]["labels"].items()
            )
        # A Secret holds 1 MiB. This fails while there is still time to do something about it.
        release = get("secret", "--namespace", NAMESPACE, "sh.helm.release.v1.blue.v2")["data"]["release"]
        self.assertLess(len(base64.b64decode(release)), 768 * 1024)

        eventually("the wider role", lambda: can(OPERATOR, f"list {VMS}"))
        with pod.running(NAMESPACE, NAME) as operator:
            for cloud in ("pcd", "oxide", "ovirt"):
                EXAMPLES[cloud].apply(cloud)
            for cloud, example in EXAMPLES.items():
                example.converge(cloud)
            self.check_metrics(operator)
            with self.subTest("as a user other than root, in an empty root"):
                if not pod.can_change_root():
                    self.skipTest("neither chroot nor a user namespace is allowed here")
                process = Path(f"/proc/{operator.process.pid}")
                self.assertNotRegex((process / "status").read_text(), r"\nUid:\t0\t")
                self.assertEqual((process / "mountinfo").read_text(), "", "it can see the machine's file systems")

    def check_metrics(self, operator: pod.Pod) -> None:
        """Every series that the dashboard and the alerts read is served."""
        run("kubectl", "create", "serviceaccount", "scraper")
        role = f"--clusterrole={NAME}-metrics-reader"
        run("kubectl", "create", "clusterrolebinding", "scraper", role, "--serviceaccount=default:scraper")
        token = run("kubectl", "create", "token", "scraper").strip()
        scraped = eventually("a scrape", lambda: pod.fetch(f"https://{operator.address('metrics')}/metrics", token))
        served = set(re.findall(r"^keelson_\w+", scraped, re.MULTILINE))
        for file in (CHART / "files").iterdir():
            self.assertEqual(set(re.findall(r"keelson_\w+", file.read_text())) - served, set(), file.name)

    def check_the_pod_is_admitted(self) -> None:
        template = get("deployment", NAME, "--namespace", NAMESPACE)["spec"]["template"]
        manifest = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "it", "namespace": NAMESPACE}}
        create(manifest | {"spec": template["spec"]}, "--dry-run=server")
        with self.assertRaisesRegex(AssertionError, "violates PodSecurity"):
            create(manifest | {"spec": template["spec"] | {"securityContext": {}}}, "--dry-run=server")

    def check_permissions(self) -> None:
        for action in (
            "create secrets",
            "delete secrets",
            f"create {NETWORKS}",
            f"delete {VMS}",
            "patch machines.cluster.x-k8s.io",
            "update leases/keelson --namespace kube-system",
            f"update leases/other --namespace {NAMESPACE}",
        ):
            self.assertFalse(can(OPERATOR, action), action)
        for role in ("view", "edit", "admin"):
            run("kubectl", "create", "rolebinding", role, f"--clusterrole={role}", f"--user={role}")
        for user, action in (("view", "list"), ("edit", "create"), ("admin", "delete")):
            eventually(f"{user} to {action}", functools.partial(can, user, f"{action} {VMS}"))
        self.assertFalse(can("view", f"create {VMS}"))
        self.assertFalse(can("admin", f"patch {VMS} --subresource=status"))

    def uninstall_and_lose_nothing(self) -> None:
        helm("uninstall")
        kinds = (
            "deployments,services,configmaps,pdb,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings"
        )
        self.assertEqual(run("kubectl", "get", kinds, "-A", "-oname", "--selector=app.kubernetes.io/instance=blue"), "")
        kept = {name for name, crd in installed_crds().items() if "deletionTimestamp" not in crd["metadata"]}
        self.assertEqual(kept, crds().keys())
        self.assertNotIn("deletionTimestamp", get(VMS, "demo", "--namespace=ovirt")["metadata"])

    def install_for_some_namespaces(self) -> None:
        run("kubectl", "create", "namespace", "orc-system")
        helm("install", CHART, f"--set=watchNamespaces={{{','.join(EXAMPLES)}}},orcLeaseNamespace=orc-system")
        eventually("the role for ORC's Lease", lambda: can(OPERATOR, "create leases --namespace=orc-system"))
        with pod.running(NAMESPACE, NAME):
            for scope in ("--all-namespaces", "--namespace=default", f"--namespace={NAMESPACE}"):
                self.assertFalse(can(OPERATOR, f"list secrets {scope}"), scope)
            # Only the operator can lift the finalizers.
            for cloud, example in EXAMPLES.items():
                example.kubectl(cloud, "delete", "--wait=false")
            for cloud, example in EXAMPLES.items():
                example.delete(cloud)

    def take_over_a_crd(self) -> None:
        """As from ORC, whose CRDs have the same names."""
        run("kubectl", "delete", TIMEOUT, "crd", NETWORKS)
        foreign = json.dumps(crds()[NETWORKS]).replace('"mtu":', '"formerField":')
        run("kubectl", "apply", "--server-side", "-f-", stdin=foreign)
        with self.assertRaisesRegex(AssertionError, "invalid ownership metadata"):
            helm("install", CHART, *ONLY_OPENSTACK)
        helm("install", CHART, *ONLY_OPENSTACK, "--take-ownership", "--force-conflicts")
        self.assertEqual(get("crd", NETWORKS)["spec"]["versions"], crds()[NETWORKS]["spec"]["versions"])
