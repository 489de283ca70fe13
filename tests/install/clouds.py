"""An example for each cloud, in a namespace of its own."""

import os
from dataclasses import dataclass
from string import Template

from support import CHECKOUT, TIMEOUT, attempt, create, get, run


@dataclass(frozen=True)
class Example:
    file: str
    secret: str
    kinds: str
    condition: str = "Available"

    def kubectl(self, namespace: str, *arguments: str) -> None:
        manifests = Template((CHECKOUT / self.file).read_text()).safe_substitute(os.environ, NAMESPACE=namespace)
        run("kubectl", "--namespace", namespace, *arguments, "-f-", stdin=manifests)

    def apply(self, namespace: str) -> None:
        run("kubectl", "create", "namespace", namespace)
        create(get("secret", self.secret) | {"metadata": {"name": self.secret, "namespace": namespace}})
        self.kubectl(namespace, "create", "--validate=false")

    def converge(self, namespace: str) -> None:
        objects = ("--namespace", namespace, self.kinds)
        if attempt("kubectl", "wait", "--all", f"--for=condition={self.condition}", TIMEOUT, *objects).returncode:
            raise AssertionError(f"{self.file} did not converge:\n{run('kubectl', 'get', *objects)}")

    def delete(self, namespace: str) -> None:
        self.kubectl(namespace, "delete", "--ignore-not-found", TIMEOUT)


EXAMPLES = {
    "openstack": Example("examples/openstack/zero-to-vm.yaml", "openstack-clouds", "openstack"),
    "pcd": Example("examples/pcd/zero-to-vm.yaml", "openstack-clouds", "pcd,openstack"),
    "oxide": Example("tests/install/oxide.yaml", "oxide-credentials", "oxideclusters,oxidemachines", "Ready"),
    "ovirt": Example("examples/ovirt/single-vm.yaml", "ovirt-credentials", "ovirt"),
}
