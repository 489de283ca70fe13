"""The tools, as the tests of an installation call them. They run under `keelson-sandbox exec --bare --cluster-api`."""

import functools
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

CHECKOUT = Path(__file__).resolve().parents[2]
CHART = CHECKOUT / "charts/keelson"
KEELSON = Path(shutil.which("keelson") or "keelson").resolve()
SANDBOX = KEELSON.with_name("keelson-sandbox")
PATIENCE = int(os.environ.get("KEELSON_TEST_PATIENCE", "300"))
TIMEOUT = f"--timeout={PATIENCE}s"

Json = dict[str, Any]
T = TypeVar("T")


def attempt(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=CHECKOUT, check=False)


def run(*command: str | Path, stdin: str = "") -> str:
    done = attempt(*command, stdin=stdin)
    if done.returncode != 0:
        raise AssertionError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@functools.cache
def program(name: str) -> str:
    return run(SANDBOX, "fetch", name).strip()


def eventually(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.25)
    return found


def parse(manifests: str) -> list[Json]:
    """Reads YAML with kubectl's parser, which is Argo CD's and Flux's too."""
    text = run("kubectl", "patch", "--local", "--type=merge", "--patch={}", "-ojson", "-f-", stdin=manifests)
    objects = []
    while text := text.lstrip():
        found, end = json.JSONDecoder().raw_decode(text)
        objects.append(found)
        text = text[end:]
    return objects


def render(*flags: str, values: str = "") -> list[Json]:
    return parse(
        run("helm", "template", "keelson", CHART, "--set=crds.install=false", "--values=-", *flags, stdin=values)
    )


def only(objects: list[Json], kind: str) -> Json:
    (found,) = (it for it in objects if it["kind"] == kind)
    return found


def get(*arguments: str) -> Json:
    found: Json = json.loads(run("kubectl", "get", "-ojson", *arguments))
    return found


def create(manifest: Json, *flags: str) -> None:
    run("kubectl", "create", "--validate=false", "-f-", *flags, stdin=json.dumps(manifest))


def can(user: str, action: str) -> bool:
    """`action` is what `kubectl auth can-i` takes."""
    done = attempt("kubectl", "auth", "can-i", "--as", user, *action.split())
    answer = done.stdout.split()[:1]
    if answer not in (["yes"], ["no"]):
        raise AssertionError(done.stderr)
    return answer == ["yes"]


@functools.cache
def crds(*clouds: str) -> dict[str, Json]:
    """The CRDs that the binary prints, by name."""
    printed = parse(run(KEELSON, "crds", *(f"--cloud={cloud}" for cloud in clouds)))
    return {crd["metadata"]["name"]: crd for crd in printed}


def installed_crds() -> dict[str, Json]:
    return {crd["metadata"]["name"]: crd for crd in get("--ignore-not-found", "crd", *crds())["items"]}


def await_crds(*clouds: str) -> None:
    run("kubectl", "wait", "--for=condition=Established", TIMEOUT, "crd", *crds(*clouds))
