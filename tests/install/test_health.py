"""The health checks for Argo CD and Flux, evaluated against sample statuses."""

import json
import re
import unittest
from fnmatch import fnmatchcase

from support import CHECKOUT, TIMEOUT, Json, attempt, crds, create, only, parse, program, run

# The object's generation is 2. A condition is its type, status, reason and, if it is older, generation.
STANDARD = {
    "Available True Success, Progressing False Success": "Healthy",
    "Available True Success 1, Progressing False Success 1": "Progressing",
    "Available False Progressing, Progressing True Progressing": "Progressing",
    "Available True Success, Progressing True Progressing": "Progressing",
    "Available Unknown TransientError, Progressing True TransientError": "Progressing",
    "Available False UnrecoverableError, Progressing False UnrecoverableError": "Degraded",
    "Available True Success, Progressing False InvalidConfiguration": "Degraded",
    "Available False InvalidConfiguration 1, Progressing False InvalidConfiguration 1": "Progressing",
    "Available True Success, Progressing Unknown Paused": "Suspended",
    "": "Progressing",
}
OXIDE = {
    "Ready True InstanceRunning, Paused False NotPaused": "Healthy",
    "Ready True InstanceRunning 1, Paused False NotPaused 1": "Progressing",
    "Ready False WaitingForBootstrapData, Paused False NotPaused": "Progressing",
    "Ready Unknown TransientError, Paused False NotPaused": "Progressing",
    "Ready False InstanceDeleted, Paused False NotPaused": "Degraded",
    "Ready False InvalidConfiguration, Paused False NotPaused": "Degraded",
    "Paused True Paused": "Suspended",
    "": "Progressing",
}


def status(sample: str) -> Json:
    conditions = []
    for condition in filter(None, sample.split(", ")):
        name, value, reason, generation, *_ = (*condition.split(), "2")
        conditions.append({"type": name, "status": value, "reason": reason, "observedGeneration": int(generation)})
    return {"conditions": conditions}


def samples_by_kind() -> dict[str, dict[str, str]]:
    """For each `group/Kind` that has conditions."""
    found = {}
    for crd in crds().values():
        (version,) = crd["spec"]["versions"]
        if "conditions" in version["schema"]["openAPIV3Schema"]["properties"]["status"].get("properties", {}):
            kind = crd["spec"]["names"]["kind"]
            found[f"{crd['spec']['group']}/{kind}"] = OXIDE if kind.startswith("Oxide") else STANDARD
    return found


def lua(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {lua(item)}" for key, item in value.items()) + "}"
    return "{" + ", ".join(map(lua, value)) + "}" if isinstance(value, list) else json.dumps(value)


def argo_health(script: str, sample: str) -> str:
    obj = {"metadata": {"generation": 2}} | ({"status": status(sample)} if sample else {})
    # Argo CD gives a script few of Lua's libraries.
    check = f"setfenv(assert(loadstring([==[{script}]==])), {{obj = {lua(obj)}, ipairs = ipairs}})"
    return run(program("lua"), "-", stdin=f"io.write({check}().status)")


def cel_schema(expressions: Json) -> Json:
    """A schema that refuses an object with the name of each expression that is true of it."""

    def record(**properties: Json) -> Json:
        return {"type": "object", "properties": properties}

    def with_self(expression: str) -> str:
        """Flux has the object's fields as variables, and a rule has them under `self`."""
        return re.sub(r"(?<![.\w])(status|metadata)\.", r"self.\1.", expression)

    text, number = {"type": "string", "maxLength": 64}, {"type": "integer"}
    condition = record(type=text, status=text, reason=text, observedGeneration=number)
    schema = record(
        metadata=record(generation=number),
        status=record(conditions={"type": "array", "maxItems": 8, "items": condition}),
    )
    rules = [
        {"rule": f"!({with_self(expression)})", "message": f"<{name}>"} for name, expression in expressions.items()
    ]
    return record(spec=schema | {"x-kubernetes-validations": rules})


class Health(unittest.TestCase):
    def test_argo_cd(self) -> None:
        config = only(parse((CHECKOUT / "config/argocd/argocd-cm.yaml").read_text()), "ConfigMap")
        (patterns,) = parse("apiVersion: v1\nkind: Any\n" + config["data"]["resource.customizations"])
        checks = {}
        for kind, samples in samples_by_kind().items():
            (script,) = (value["health.lua"] for pattern, value in patterns.items() if fnmatchcase(kind, pattern))
            checks[script, samples is OXIDE] = samples
        for (script, _), samples in checks.items():
            self.assertEqual({sample: argo_health(script, sample) for sample in samples}, samples)

    def test_flux(self) -> None:
        (patch,) = parse((CHECKOUT / "config/flux/health-checks.yaml").read_text())
        by_kind = {f"{it['apiVersion'].split('/')[0]}/{it['kind']}": it for it in patch["spec"]["healthCheckExprs"]}
        self.assertEqual(by_kind.keys(), samples_by_kind().keys())
        checks = {
            (by_kind[kind]["current"], by_kind[kind]["failed"], samples is OXIDE): samples
            for kind, samples in samples_by_kind().items()
        }
        for index, ((current, failed, _), samples) in enumerate(checks.items()):
            schema = cel_schema({"Healthy": current, "Degraded": failed})
            # Flux has only these two verdicts, and waits otherwise.
            expected = {sample: re.findall("Healthy|Degraded", health) for sample, health in samples.items()}
            self.assertEqual(self.true_of(list(samples), schema, f"check{index}.example.test"), expected)

    def true_of(self, samples: list[str], schema: Json, group: str) -> dict[str, list[str]]:
        version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}
        spec = {
            "group": group,
            "names": {"kind": "Sample", "plural": "samples"},
            "scope": "Cluster",
            "versions": [version],
        }
        crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec}
        create(crd | {"metadata": {"name": f"samples.{group}"}})
        run("kubectl", "wait", "--for=condition=Established", TIMEOUT, f"crd/samples.{group}")
        verdicts = {}
        for sample in samples:
            manifest = {"apiVersion": f"{group}/v1", "kind": "Sample", "metadata": {"name": "it"}}
            body = json.dumps(manifest | {"spec": {"metadata": {"generation": 2}, "status": status(sample)}})
            done = attempt("kubectl", "create", f"--raw=/apis/{group}/v1/samples?dryRun=All", "-f-", stdin=body)
            verdicts[sample] = re.findall(r"<(Healthy|Degraded)>", done.stderr)
            self.assertEqual(bool(verdicts[sample]), done.returncode != 0, done.stderr)
        return verdicts
