"""What the chart makes of its values."""

import unittest

from support import CHART, attempt, only, render, run


class Values(unittest.TestCase):
    def test_the_chart_passes_lint(self) -> None:
        run("helm", "lint", "--strict", CHART)

    def test_a_bad_value_is_named(self) -> None:
        for values, cause in {
            "clouds: {opnstack: {enabled: false}}": "opnstack",
            "replicas: many": "replicas",
            "watchNamespaces: [Team_A]": "watchNamespaces",
            "defaultResyncPeriod: 10": "defaultResyncPeriod",
            "denyAddresses: [example.test]": "denyAddresses",
            "metrics: {enabled: false, serviceMonitor: {enabled: true}}": "need metrics.enabled",
            "clouds: {openstack: &no {enabled: false}, pcd: *no, oxide: *no, ovirt: *no}": "every cloud is switched off",
        }.items():
            with self.subTest(values):
                refused = attempt("helm", "template", CHART, "--values=-", stdin=values)
                self.assertNotEqual(refused.returncode, 0)
                self.assertIn(cause, refused.stderr)

    def test_a_number_for_a_string_in_a_file_from_windows(self) -> None:
        values = "\ufeffimage: {tag: 20260101}\r\npodLabels: {build: 1234567}\r\nwatchNamespaces: [1234567, a, a]\r\n"
        objects = render(values=values)
        template = only(objects, "Deployment")["spec"]["template"]
        self.assertEqual(template["metadata"]["labels"]["build"], "1234567")
        self.assertEqual(template["spec"]["containers"][0]["image"], "localhost/keelson:20260101")
        roles = [
            it["metadata"] for it in objects if it["kind"] == "Role" and it["metadata"]["name"] == "keelson-manager"
        ]
        self.assertCountEqual([role["namespace"] for role in roles], ["1234567", "a"])

    def test_the_pod_takes_its_settings(self) -> None:
        digest = "sha256:" + "0" * 64
        values = f"""
            image: {{digest: "{digest}"}}
            extraArgs: ["--watch-filter=a: b"]
            extraEnv: [{{name: NO_PROXY, value: .svc}}]
            extraVolumes: [{{name: ca, emptyDir: {{}}}}]
            extraVolumeMounts: [{{name: ca, mountPath: /ca}}]
            podSecurityContext: {{runAsUser: null}}
            serviceAccount: {{create: false, name: mine}}
        """
        spec = only(render(values=values), "Deployment")["spec"]["template"]["spec"]
        (container,) = spec["containers"]
        self.assertEqual(container["image"], f"localhost/keelson@{digest}")
        self.assertEqual(container["args"][-1], "--watch-filter=a: b")
        self.assertEqual([it[0]["name"] for it in (container["env"], container["volumeMounts"])], ["NO_PROXY", "ca"])
        self.assertEqual((spec["volumes"][0]["name"], spec["serviceAccountName"]), ("ca", "mine"))
        self.assertNotIn("runAsUser", spec["securityContext"])

    def test_the_ports_are_those_that_the_operator_listens_on(self) -> None:
        objects = render("--set=metrics.port=9443,metrics.serviceMonitor.enabled=true")
        template = only(objects, "Deployment")["spec"]["template"]
        (container,) = template["spec"]["containers"]
        ports = {port["name"]: port["containerPort"] for port in container["ports"]}
        for probe in ("livenessProbe", "readinessProbe"):
            self.assertIn(
                f"--health-probe-bind-address=:{ports[container[probe]['httpGet']['port']]}", container["args"]
            )
        service, monitor = only(objects, "Service"), only(objects, "ServiceMonitor")["spec"]
        (port,) = service["spec"]["ports"]
        self.assertIn(f"--metrics-bind-address=:{ports[port['targetPort']]}", container["args"])
        self.assertEqual(monitor["endpoints"][0]["port"], port["name"])
        self.assertLessEqual(monitor["selector"]["matchLabels"].items(), service["metadata"]["labels"].items())
        self.assertLessEqual(service["spec"]["selector"].items(), template["metadata"]["labels"].items())

    def test_a_release_can_do_without_any_cluster_wide_object(self) -> None:
        objects = render("--set=watchNamespaces={a},rbac.aggregate=false,metrics.secure=false")
        self.assertEqual([it["kind"] for it in objects if "namespace" not in it["metadata"]], [])
