"""The kubelet's part: runs a Deployment's container as a process, in a root that holds no more than the image's."""

import contextlib
import functools
import json
import os
import re
import shutil
import ssl
import subprocess
import tempfile
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import CHECKOUT, KEELSON, PATIENCE, attempt, can, eventually, get, run

DOCKERFILE = (CHECKOUT / "Dockerfile").read_text()
(ENTRYPOINT,) = json.loads(re.findall(r"^ENTRYPOINT (.*)", DOCKERFILE, re.MULTILINE)[0])
UID, GID = re.findall(r"^USER (\d+):(\d+)", DOCKERFILE, re.MULTILINE)[0]
# What the base image has of all that a Rust program may link with.
BASE_LIBRARIES = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s))\.so\.\d+")
CA_ROOTS = "/etc/ssl/certs/ca-certificates.crt"
ACCOUNT = "var/run/secrets/kubernetes.io/serviceaccount"


def enter(root: Path) -> list[str]:
    """The command that runs another in `root`, as the image's user."""
    if os.getuid() == 0:
        return [shutil.which("chroot") or "/usr/sbin/chroot", f"--userspec={UID}:{GID}", str(root)]
    return [shutil.which("unshare") or "/usr/bin/unshare", f"--map-user={UID}", f"--map-group={GID}", f"--root={root}"]


@functools.cache
def can_change_root() -> bool:
    try:
        return attempt(*enter(Path("/")), "true").returncode == 0
    except FileNotFoundError:
        return False


def fill(root: Path) -> None:
    files = {ENTRYPOINT: str(KEELSON), CA_ROOTS: ssl.get_default_verify_paths().cafile or CA_ROOTS}
    for library in re.findall(r"(/\S+) \(0x", run("ldd", KEELSON)):
        if not BASE_LIBRARIES.fullmatch(Path(library).name):
            raise AssertionError(f"keelson needs {library}, which the image does not have")
        files[library] = library
    for inside, source in files.items():
        target = root / inside.lstrip("/")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)


def fetch(url: str, token: str = "") -> str | None:
    """The body of a successful reply."""
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
    direct = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=unverified)
    )
    try:
        with direct.open(urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"})) as reply:
            return str(reply.read().decode())
    except urllib.error.HTTPError:
        return None


@dataclass
class Pod:
    process: subprocess.Popen[bytes]
    log: Path

    def logged(self, pattern: str) -> str:
        def look() -> re.Match[str] | None:
            if self.process.poll() is not None:
                raise AssertionError(f"the operator exited with {self.process.returncode}")
            return re.search(pattern, self.log.read_text())

        return eventually(f"{pattern} in the log", look)[0]

    def address(self, server: str) -> str:
        return self.logged(rf"(?<=serving {server} on )[0-9.:]+")


def start(namespace: str, account: str, arguments: list[str], folder: Path) -> Pod:
    cluster = json.loads(run("kubectl", "config", "view", "-ojson"))["clusters"][0]["cluster"]
    token = run("kubectl", "create", "token", "--namespace", namespace, account).strip()
    if can_change_root():
        root = folder / "root"
        fill(root)
        (root / ACCOUNT).mkdir(parents=True)
        certificate = Path(cluster["certificate-authority"]).read_text()
        for name, content in {"token": token, "namespace": namespace, "ca.crt": certificate}.items():
            (root / ACCOUNT / name).write_text(content)
        for path in (root, *root.rglob("*")):
            path.chmod(0o555)
        host, port = cluster["server"].removeprefix("https://").split(":")
        command = [*enter(root), ENTRYPOINT]
        environment = {"KUBERNETES_SERVICE_HOST": host, "KUBERNETES_SERVICE_PORT": port}
    else:
        config = {
            "clusters": [{"name": "pod", "cluster": cluster}],
            "users": [{"name": "pod", "user": {"token": token}}],
            "contexts": [{"name": "pod", "context": {"cluster": "pod", "user": "pod", "namespace": namespace}}],
            "current-context": "pod",
        }
        (folder / "kubeconfig").write_text(json.dumps(config))
        command, environment = [str(KEELSON)], {"KUBECONFIG": str(folder / "kubeconfig")}
    log = folder / "log"
    with log.open("w") as output:
        return Pod(subprocess.Popen(command + arguments, env=environment, stdout=output, stderr=output), log)


@contextlib.contextmanager
def running(namespace: str, name: str) -> Iterator[Pod]:
    """Yields once the Deployment's probes pass and it leads. It must stop cleanly, and be refused nothing."""
    spec = get("deployment", name, "--namespace", namespace)["spec"]["template"]["spec"]
    (container,) = spec["containers"]
    account = spec["serviceAccountName"]
    # A Role, where there is one, and the ClusterRoles take effect a moment after they are stored.
    watched = [it for it in container["args"] if it.startswith("--namespace=")] or ["--all-namespaces"]
    for action in (f"update leases/keelson -n {namespace}", *(f"watch secrets {scope}" for scope in watched)):
        eventually(action, functools.partial(can, f"system:serviceaccount:{namespace}:{account}", action))
    # The one change: a pod has a network of its own, and this process has to stay on loopback.
    arguments = [re.sub(r"-address=:\d+$", "-address=127.0.0.1:0", it) for it in container["args"]]

    with tempfile.TemporaryDirectory() as folder:
        pod = start(namespace, account, arguments, Path(folder))
        try:
            for probe in ("livenessProbe", "readinessProbe"):
                url = f"http://{pod.address('probes')}{container[probe]['httpGet']['path']}"
                eventually(probe, functools.partial(fetch, url))
            pod.logged("became the leader")
            yield pod
            pod.process.terminate()
            if pod.process.wait(PATIENCE) != 0 or "is forbidden: User " in pod.log.read_text():
                raise AssertionError("the operator was refused something, or did not stop cleanly")
        except BaseException as error:
            error.add_note("The end of the operator's log:\n" + "\n".join(pod.log.read_text().splitlines()[-30:]))
            raise
        finally:
            pod.process.kill()
            pod.process.wait()
