"""The manual's webhook, behind the API server, and registered with its own rules."""

import base64
import json
import runpy
import unittest
from contextlib import ExitStack
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import control_plane
import namespaces
from client import Json, collection, path_of
from control_plane import wait_for
from kubelets import Kubelets
from objects import make, node, workload
from relay import serving

WEBHOOK = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/python/webhook.py"))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = json.dumps(WEBHOOK["review"](review["request"])).encode()
        self.send_response_only(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)


def spec(memory: str, **more: object) -> Json:
    app = {"name": "app", "image": "unused", "resources": {"limits": {"memory": memory}}}
    return {"containers": [app], "nodeName": "webhook", **more}


class WebhookTest(unittest.TestCase):
    def setUp(self) -> None:
        self.cluster = control_plane.shared()
        self.namespace = self.cluster.new_namespace()
        self.stack = ExitStack()
        self.addCleanup(self.stack.close)
        self.stack.enter_context(namespaces.present(self.cluster, [node("webhook", 1000, {})]))

    def register(self, *more_rules: Json) -> None:
        url = self.stack.enter_context(serving(self.cluster, Handler))
        trust = base64.b64encode(self.cluster.certificate.read_bytes()).decode()
        hook = {
            "name": "amounts.example.com",
            "clientConfig": {"url": url, "caBundle": trust},
            "rules": [*WEBHOOK["RULES"], *more_rules],
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": self.namespace}},
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
        }
        configuration = make("ValidatingWebhookConfiguration", "amounts", webhooks=[hook])
        self.stack.enter_context(namespaces.present(self.cluster, [configuration]))
        large = self.pod("probe", "32Gi")
        wait_for(lambda: self.refusal("POST", collection(large), large), "the webhook")

    def pod(self, name: str, memory: str) -> Json:
        return make("Pod", name, self.namespace, spec=spec(memory))

    def refusal(self, method: str, path: str, body: Json | None = None) -> str:
        """The webhook's reason for refusing a dry run, if it does."""
        status, reply = self.cluster.exchange(method, f"{path}?dryRun=All", body)
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return ""
        message: str = json.loads(reply)["message"]
        self.assertIn('"amounts.example.com" denied the request', message)
        return message

    def complete_jobs(self, *more_rules: Json) -> None:
        """One of the two is older than the house rule, and breaks it."""

        def start(name: str, memory: str) -> Json:
            job = workload("Job", name, self.namespace, spec(memory, restartPolicy="Never"))
            self.cluster.create(job)
            return job

        def status(job: Json) -> Json:
            return dict(self.cluster.call("GET", path_of(job))["status"])

        self.stack.enter_context(self.cluster.controllers("job"))
        older = start("older", "32Gi")
        wait_for(lambda: status(older).get("active"), "the older Job's pod")
        self.register(*more_rules)
        newer = start("newer", "1Gi")
        with Kubelets(self.cluster).running(self.namespace):
            # A Job completes only after its controller has removed a finalizer from its pod.
            wait_for(lambda: "completionTime" in status(older), "the older Job to complete")
            wait_for(lambda: "completionTime" in status(newer), "the newer Job to complete")

    def test_jobs_complete(self) -> None:
        self.complete_jobs()

    def test_jobs_complete_even_if_it_is_sent_every_request(self) -> None:
        everything = {field: ["*"] for field in ("apiGroups", "apiVersions", "operations")}
        self.complete_jobs(everything | {"resources": ["*/*"]})

    def test_only_what_breaks_the_house_rule_is_refused(self) -> None:
        older = self.cluster.create(self.pod("older", "32Gi"))
        self.register()
        small = self.cluster.create(self.pod("small", "1Gi"))
        large = self.pod("large", "17Gi")
        self.assertIn("16Gi", self.refusal("POST", collection(large), large))

        for memory, is_refused in ("2Gi", False), ("17Gi", True):
            amounts = {"memory": memory}
            small["spec"]["containers"][0]["resources"] = {"requests": amounts, "limits": amounts}
            refusal = self.refusal("PUT", f"{path_of(small)}/resize", small)
            self.assertEqual(bool(refusal), is_refused, refusal)

        label = {"metadata": {"labels": {"a": "b"}}}
        self.assertEqual(self.refusal("PATCH", path_of(older), label), "")
        self.assertEqual(self.refusal("DELETE", path_of(older)), "")

    def test_a_slip_reaches_the_client_as_a_warning(self) -> None:
        self.register()
        slip = self.pod("slip", "512")
        connection = self.cluster.connect()
        self.addCleanup(connection.close)
        headers = self.cluster.authorization | {"Content-Type": "application/json"}
        connection.request("POST", collection(slip), json.dumps(slip), headers)
        response = connection.getresponse()
        self.assertEqual(response.status, HTTPStatus.CREATED, response.read())
        self.assertIn("512Mi", response.getheader("Warning", ""))
