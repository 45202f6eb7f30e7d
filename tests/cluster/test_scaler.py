"""The example controller, as a user would run it. Writes are counted in the server's audit log."""

import os
import socket
import subprocess
import unittest
from http import HTTPStatus

import control_plane
from client import HOST
from control_plane import FOLDER, wait_for
from relay import relay

LIVE = {"requests": {"cpu": "500m", "memory": "1Gi"}, "limits": {"memory": "2Gi"}}
OTHER = {"requests": {"cpu": "10m"}}
SANITIZER_STATUS = 99
ENVIRONMENT = os.environ | {
    "no_proxy": HOST,
    "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
    "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
}


def template(**resources_by_container):
    containers = [
        {"name": name, "image": "unused", "resources": resources}
        for name, resources in resources_by_container.items()
    ]
    return {"metadata": {"labels": {"app": "agent"}}, "spec": {"containers": containers}}


class ScalerTest(unittest.TestCase):
    def setUp(self):
        self.cluster = control_plane.shared()
        self.namespace = self.cluster.new_namespace()
        self.configmaps = f"/api/v1/namespaces/{self.namespace}/configmaps"
        daemonsets = f"/apis/apps/v1/namespaces/{self.namespace}/daemonsets"
        self.daemonset = f"{daemonsets}/agent"
        spec = {
            "selector": {"matchLabels": {"app": "agent"}},
            "template": template(other=OTHER, agent=LIVE),
        }
        self.cluster.call("POST", daemonsets, {"metadata": {"name": "agent"}, "spec": spec})
        self.token = self.cluster.folder / f"{self.namespace}.token"
        self.token.write_text(self.cluster.tokens["scaler"] + "\r\n")
        self.log = self.cluster.folder / f"{self.namespace}.log"

    def command(self, **changes):
        options = {
            "server": self.cluster.url,
            "ca_file": self.cluster.certificate,
            "token_file": self.token,
            "namespace": self.namespace,
            "daemonset": "agent",
            "container": "agent",
            "configmap": "policy",
            "requests": "cpu=0.5,memory=1024Mi",
            "interval": 0.05,
        } | changes
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value]
        return [FOLDER / "scaler", *flags]

    def start(self, **changes):
        with open(self.log, "w") as log:
            process = subprocess.Popen(self.command(**changes), stderr=log, env=ENVIRONMENT)
        self.addCleanup(control_plane.kill, process)
        return process

    def stop(self, process):
        self.assertIsNone(process.poll(), self.log.read_text())
        process.terminate()
        self.assertEqual(process.wait(timeout=30), 0, self.log.read_text())

    def assert_one_pass(self, status, message, **changes):
        command = [*self.command(**changes), "--once"]
        done = subprocess.run(
            command, capture_output=True, text=True, env=ENVIRONMENT, timeout=30, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(message, done.stderr)

    def set_policy(self, **data):
        policy = {"metadata": {"name": "policy"}, "data": data}
        if self.cluster.exchange("PUT", f"{self.configmaps}/policy", policy)[0] != HTTPStatus.OK:
            self.cluster.call("POST", self.configmaps, policy)

    def live(self):
        pod = self.cluster.call("GET", self.daemonset)["spec"]["template"]["spec"]
        return {container["name"]: container["resources"] for container in pod["containers"]}

    def writes(self):
        return self.cluster.scaler_requests(self.namespace, "patch", "daemonsets")

    def let_it_run(self):
        """Waits out the pass under way, and three whole ones."""

        def passes():
            return len(self.cluster.scaler_requests(self.namespace, "get", "configmaps"))

        enough = passes() + 5
        wait_for(lambda: passes() >= enough, "the scaler to poll")

    def wait_for_log(self, text):
        wait_for(lambda: text in self.log.read_text(), f"{text!r} in {self.log}")

    def test_equal_values_cause_no_write(self):
        scaler = self.start(limits="memory=2147483648")
        self.let_it_run()
        self.stop(scaler)
        self.assertEqual(self.writes(), [])
        self.assertEqual(self.log.read_text(), "")

    def test_a_change_causes_one_write_even_if_the_server_rounds_it(self):
        scaler = self.start()
        self.set_policy(requests="cpu=0.30000000000000004\r\n", limits="cpu=1.5")
        self.let_it_run()
        self.stop(scaler)
        self.assertEqual(self.writes(), [HTTPStatus.OK])
        agent = {
            "requests": {"cpu": "301m", "memory": "1Gi"},
            "limits": {"cpu": "1500m", "memory": "2Gi"},
        }
        self.assertEqual(self.live(), {"other": OTHER, "agent": agent})

    def test_the_flags_apply_again_once_the_configmap_is_gone(self):
        self.set_policy(requests="cpu=1")
        self.assert_one_pass(0, "patched")
        self.cluster.call("DELETE", f"{self.configmaps}/policy")
        self.assert_one_pass(0, "patched")
        self.assertEqual(self.live()["agent"], LIVE)

    def test_drift_is_undone(self):
        scaler = self.start(configmap=None, limits="memory=2Gi")
        drift = {"spec": {"template": template(agent={}, other=OTHER)}}
        self.cluster.call("PATCH", self.daemonset, drift)
        self.wait_for_log("patched")
        self.stop(scaler)
        self.assertEqual(self.live(), {"other": OTHER, "agent": LIVE})

    def test_a_bad_policy_writes_nothing_until_it_is_mended(self):
        scaler = self.start()
        for policy, message in [
            ({"requests": "cpu=1", "limits": "memory=6GiB"}, "try 6Gi"),
            ({"requests": "cpu=1,memory=Mi"}, "ConfigMap's requests, byte 14"),
            ({"request": "cpu=1"}, "only the keys requests and limits"),
        ]:
            self.set_policy(**policy)
            self.wait_for_log(message)
        self.assertEqual(self.writes(), [])
        self.set_policy(requests="cpu=1")
        self.let_it_run()
        self.stop(scaler)
        self.assertEqual(self.writes(), [HTTPStatus.OK])

    def test_a_policy_that_the_server_refuses_is_reported(self):
        self.assert_one_pass(1, "less than or equal to memory limit", requests="memory=3Gi")
        self.assertEqual(self.live()["agent"], LIVE)

    def test_a_conflict_is_retried_and_keeps_the_other_write(self):
        edits = [{"spec": {"template": template(other={}, agent=LIVE)}}]

        def write_first(method):
            if method == "PATCH" and edits:
                self.cluster.call("PATCH", self.daemonset, edits.pop())

        with relay(self.cluster, write_first) as url:
            scaler = self.start(server=url, requests="cpu=2")
            self.wait_for_log("patched")
            self.let_it_run()
            self.stop(scaler)
        self.assertEqual(self.writes(), [HTTPStatus.CONFLICT, HTTPStatus.OK])
        self.assertEqual(self.live()["other"], {})
        self.assertEqual(self.live()["agent"]["requests"]["cpu"], "2")

    def test_it_survives_a_server_restart(self):
        self.set_policy(requests="cpu=1")
        scaler = self.start()
        self.let_it_run()
        self.cluster.stop_server()
        try:
            self.wait_for_log(self.cluster.url)
        finally:
            self.cluster.start_server()
        self.let_it_run()
        self.assertEqual(self.writes(), [HTTPStatus.OK])
        self.set_policy(requests="cpu=2")
        self.let_it_run()
        self.stop(scaler)
        self.assertEqual(self.writes(), [HTTPStatus.OK] * 2)
        self.assertEqual(self.live()["agent"]["requests"]["cpu"], "2")

    def test_a_rotated_token_is_picked_up(self):
        self.token.write_text("expired")
        scaler = self.start(requests="cpu=1")
        self.wait_for_log("status 401")
        self.token.write_text(self.cluster.tokens["scaler"])
        self.wait_for_log("patched")
        self.stop(scaler)

    def test_an_untrusted_server_gets_no_request(self):
        self.assert_one_pass(1, "certificate", ca_file=None)
        self.assertEqual(self.cluster.scaler_requests(self.namespace, "get", "configmaps"), [])

    def test_a_silent_server_times_out(self):
        with socket.create_server((HOST, 0)) as silent:
            url = f"https://{HOST}:{silent.getsockname()[1]}"
            self.assert_one_pass(1, "Timeout", server=url, timeout=0.2)

    def test_what_is_missing_is_named(self):
        self.assert_one_pass(1, "no container named typo", container="typo")
        self.assert_one_pass(1, '"typo" not found', daemonset="typo")
        self.assert_one_pass(1, "No such file", token_file=self.cluster.folder / "absent")
        self.assertEqual(self.writes(), [])

    def test_bad_options_are_refused(self):
        self.assert_one_pass(2, "--server is missing", server=None)
        self.assert_one_pass(2, "https://", server=self.cluster.url.replace("https", "http"))
        self.assert_one_pass(2, "--limits, byte", limits="memory=1K")
        self.assert_one_pass(2, "--interval", interval="soon")
        self.assert_one_pass(2, "--namespace", namespace="a/b")
