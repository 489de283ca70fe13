"""The ways to install without Helm."""

import json
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import pod
from clouds import EXAMPLES
from support import CHECKOUT, KEELSON, SANDBOX, TIMEOUT, attempt, await_crds, crds, only, parse, run

IMAGE = "registry.example.test/platform/keelson"
VERSION = run(KEELSON, "--version").split()[1]


class Manifests(unittest.TestCase):
    release: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        cls.release = folder / f"infrastructure-oxide/v{VERSION}"
        run("tools/manifests", SANDBOX, cls.release, IMAGE)

    def serve(self, manifests: str, cloud: str, *clouds: str) -> None:
        # Client-side, which copies each object into an annotation of limited size.
        run("kubectl", "apply", "-f-", stdin=manifests)
        await_crds(*clouds)
        deployment = only(parse(manifests), "Deployment")
        self.assertEqual(deployment["spec"]["template"]["spec"]["containers"][0]["image"], f"{IMAGE}:{VERSION}")
        namespace = f"{cloud}-without-helm"
        with pod.running(deployment["metadata"]["namespace"], deployment["metadata"]["name"]):
            EXAMPLES[cloud].apply(namespace)
            EXAMPLES[cloud].converge(namespace)
            EXAMPLES[cloud].delete(namespace)
        run("kubectl", "delete", "--wait=false", "-f-", stdin=manifests)
        run("kubectl", "wait", "--for=delete", TIMEOUT, "crd", *crds(*clouds))

    def test_install_yaml_is_the_kustomize_build_and_works(self) -> None:
        manifests = (self.release / "install.yaml").read_text()
        self.assertEqual(manifests, run("kubectl", "kustomize", "config/default").replace("localhost/keelson", IMAGE))
        self.serve(manifests, "openstack")

    def test_clusterctl_takes_the_provider_and_it_works(self) -> None:
        url = str(self.release / "infrastructure-components.yaml")
        config = self.release.parents[1] / "clusterctl.yaml"
        config.write_text(json.dumps({"providers": [{"name": "oxide", "type": "InfrastructureProvider", "url": url}]}))
        for component in parse(Path(url).read_text()):
            self.assertEqual(component["metadata"]["labels"]["cluster.x-k8s.io/provider"], "infrastructure-oxide")
        os.environ["CLUSTERCTL_DISABLE_VERSIONCHECK"] = "true"
        provider = ("--config", config, f"--infrastructure=oxide:v{VERSION}", "--target-namespace=elsewhere")
        self.serve(run("clusterctl", "generate", "provider", *provider), "oxide", "oxide")

    def test_the_packaged_chart_names_the_image(self) -> None:
        rendered = run("helm", "template", self.release / f"keelson-{VERSION}.tgz", "--set=crds.install=false")
        self.assertIn(f'image: "{IMAGE}:{VERSION}"', rendered)

    def test_an_image_with_a_tag_is_refused(self) -> None:
        refused = attempt("tools/manifests", SANDBOX, self.release, f"{IMAGE}:1")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("without a tag", refused.stderr)

    def test_the_dockerfile_builds_what_make_dist_does(self) -> None:
        (command,) = re.findall(r"^RUN (cargo build .*)", pod.DOCKERFILE, re.MULTILINE)
        self.assertIn(f"\t{command}\n", (CHECKOUT / "Makefile").read_text())
        (rust,) = re.findall(r"^FROM rust:([0-9.]+)", pod.DOCKERFILE, re.MULTILINE)
        self.assertIn(f'rust-version = "{rust}"', (CHECKOUT / "Cargo.toml").read_text())
