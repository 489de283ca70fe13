"""The alerts and the dashboard's queries, evaluated by Prometheus' own engine."""

import json
import tempfile
import unittest
from pathlib import Path

from support import Json, only, program, render, run

RELEASE = 'job="keelson", namespace="ops"'
NETWORKS = 'group="openstack.k-orc.cloud", kind="Network"'

# A leader and a standby, sampled each minute for three hours.
HEALTHY = {
    'keelson_leader{pod="a"}': "1x180",
    'keelson_leader{pod="b"}': "0x180",
    'keelson_queue_depth{pod="a"}': "3x180",
    'keelson_queue_depth{pod="b"}': "500x180",
    f'keelson_objects{{pod="a", {NETWORKS}, state="settled"}}': "7x180",
    f'keelson_objects{{pod="b", {NETWORKS}, state="settled"}}': "7x180",
    'keelson_objects{pod="a", group="infrastructure.cluster.x-k8s.io", state="settled"}': "2x180",
    'keelson_cloud_calls_total{pod="a", service="network", status="200"}': "0+60x180",
    'keelson_cloud_calls_total{pod="a", service="network", status="404"}': "0+60x180",
    'keelson_cloud_calls_total{pod="a", service="network", status="503"}': "0+6x180",
}
FAULTS = {
    "KeelsonHasNoLeader": {'keelson_leader{pod="a"}': "1x60 0x120"},
    "KeelsonObjectsFailed": {f'keelson_objects{{pod="a", {NETWORKS}, state="failed"}}': "1x180"},
    "KeelsonObjectsStuck": {f'keelson_objects{{pod="a", {NETWORKS}, state="deleting"}}': "1x180"},
    "KeelsonCloudCallsFailing": {'keelson_cloud_calls_total{pod="a", service="network", status="error"}': "0+60x180"},
    "KeelsonQueueBacklog": {'keelson_queue_depth{pod="a"}': "500x180"},
}


def case(series: dict[str, str], expected: dict[str, int]) -> Json:
    """After three hours of these series, each query has its value."""
    return {
        "interval": "1m",
        "input_series": [{"series": it.replace("{", f"{{{RELEASE}, "), "values": series[it]} for it in series],
        "promql_expr_test": [
            {"expr": query, "eval_time": "3h", "exp_samples": [{"labels": "{}", "value": value}]}
            for query, value in expected.items()
        ],
    }


def evaluate(rules: Json, cases: list[Json]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.json").write_text(json.dumps(rules))
        Path(folder, "test.json").write_text(json.dumps({"rule_files": ["rules.json"], "tests": cases}))
        run(program("promtool"), "test", "rules", Path(folder, "test.json"))


class Monitoring(unittest.TestCase):
    def test_each_alert_fires_on_its_fault_and_on_no_other(self) -> None:
        rules = only(render("--namespace=ops", "--set=metrics.prometheusRule.enabled=true"), "PrometheusRule")["spec"]
        self.assertCountEqual([rule["alert"] for rule in rules["groups"][0]["rules"]], FAULTS)
        firing = 'count(ALERTS{alertstate="firing"%s}) or vector(0)'
        cases = [
            case(HEALTHY | fault, {firing % "": 1, firing % f', alertname="{alert}"': 1})
            for alert, fault in FAULTS.items()
        ]
        evaluate(rules, [case(HEALTHY, {firing % "": 0}), *cases])

    def test_the_dashboards_queries_run_and_count_no_standby(self) -> None:
        dashboard = json.loads(
            only(render("--set=metrics.dashboard.enabled=true"), "ConfigMap")["data"]["keelson.json"]
        )
        queries = {
            panel["title"]: panel["targets"][0]["expr"].replace("$namespace", ".*").replace("$__rate_interval", "5m")
            for panel in dashboard["panels"]
        }
        rules = [{"record": f"panel_{index}", "expr": query} for index, query in enumerate(queries.values())]
        expected = {"Leaders": 1, "Objects": 9, "Failed objects": 0, "Queue depth": 3}
        evaluate(
            {"groups": [{"name": "dashboard", "rules": rules}]},
            [case(HEALTHY, {queries[title]: value for title, value in expected.items()})],
        )
