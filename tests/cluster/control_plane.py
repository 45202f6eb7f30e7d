"""An etcd and a kube-apiserver on 127.0.0.1, and a small client for them."""

import atexit
import functools
import http.client
import json
import os
import secrets
import shutil
import signal
import socket
import ssl
import subprocess
import time
from pathlib import Path

HOST = "127.0.0.1"
# Holds the built scaler. `./dev cluster` sets it.
FOLDER = Path(os.environ["QUANTITY_CLUSTER_DIR"])

# Records each of the scaler's requests, so that tests count what the server itself saw.
AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [{"level": "Metadata", "users": ["scaler"]}],
}


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)


def free_ports(count):
    listeners = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def kill(process):
    process.kill()
    process.wait()


class ControlPlane:
    """Keeps its data, keys and logs in `folder`. Call start, and stop even if start fails."""

    def __init__(self, folder):
        self.folder = folder
        self.port, self.etcd_port, self.peer_port = free_ports(3)
        self.url = f"https://{HOST}:{self.port}"
        self.certificate = folder / "apiserver.crt"
        self.key = folder / "apiserver.key"
        self.tokens = {user: secrets.token_hex(16) for user in ("admin", "scaler")}
        self.processes = {}
        self.connection = None

    def start(self):
        accounts = "".join(f"{token},{user},{user}\n" for user, token in self.tokens.items())
        (self.folder / "tokens.csv").write_text(accounts)
        (self.folder / "audit-policy.json").write_text(json.dumps(AUDIT_POLICY))
        subprocess.run(
            ["openssl", "genrsa", "-out", self.folder / "accounts.key", "2048"],
            check=True,
            capture_output=True,
        )
        self.start_etcd()
        self.start_server()

    def stop(self):
        if self.connection:
            self.connection.close()
        for name in list(self.processes):
            kill(self.processes.pop(name))

    def spawn(self, program, *flags):
        with open(self.folder / f"{program}.log", "ab") as log:
            self.processes[program] = subprocess.Popen(
                [program, *flags], cwd=self.folder, stdout=log, stderr=log
            )

    def start_etcd(self):
        clients = f"http://{HOST}:{self.etcd_port}"
        peers = f"http://{HOST}:{self.peer_port}"
        self.spawn(
            "etcd",
            "--data-dir=etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        )

    def start_server(self):
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers=http://{HOST}:{self.etcd_port}",
            f"--bind-address={HOST}",
            f"--advertise-address={HOST}",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            "--cert-dir=.",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=AlwaysAllow",
            "--disable-admission-plugins=ServiceAccount",
            "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key",
            f"--service-account-issuer={self.url}",
            "--audit-policy-file=audit-policy.json",
            "--audit-log-path=audit.log",
        )
        wait_for(self.is_ready, f"kube-apiserver, whose log is in {self.folder}")

    def stop_server(self):
        kill(self.processes.pop("kube-apiserver"))

    def is_ready(self):
        for name, process in self.processes.items():
            if process.poll() is not None:
                raise RuntimeError(f"{name} ended:\n{(self.folder / f'{name}.log').read_text()}")
        try:
            if self.connection:
                self.connection.close()
            self.connection = self.connect()
            return self.exchange("GET", "/readyz")[0] == http.HTTPStatus.OK
        except OSError:
            return False

    def connect(self):
        trust = ssl.create_default_context(cafile=self.certificate)
        return http.client.HTTPSConnection(HOST, self.port, context=trust, timeout=30)

    def exchange(self, method, path, body=None):
        """Sends JSON as the administrator, and returns the status and the reply's bytes."""
        media = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self.tokens['admin']}", "Content-Type": media}
        self.connection.request(method, path, body and json.dumps(body).encode(), headers)
        response = self.connection.getresponse()
        return response.status, response.read()

    def call(self, method, path, body=None):
        """Like exchange, but insists on success and decodes the reply."""
        status, reply = self.exchange(method, path, body)
        if status >= http.HTTPStatus.MULTIPLE_CHOICES:
            raise RuntimeError(f"{method} {path}: {status} {reply.decode()}")
        return json.loads(reply)

    def new_namespace(self):
        body = {"metadata": {"generateName": "test-"}}
        return self.call("POST", "/api/v1/namespaces", body)["metadata"]["name"]

    def scaler_requests(self, namespace, verb, resource):
        """The status code of each such request that the scaler has made."""
        complete_lines = (self.folder / "audit.log").read_text().split("\n")[:-1]
        return [
            event["responseStatus"]["code"]
            for event in map(json.loads, complete_lines)
            if event["verb"] == verb
            and event["objectRef"]["namespace"] == namespace
            and event["objectRef"]["resource"] == resource
        ]


@functools.cache
def shared():
    """The one control plane of this run. It is stopped at exit, and its logs are kept."""
    folder = FOLDER / "state"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    cluster = ControlPlane(folder)
    atexit.register(cluster.stop)
    # unittest lets only this exception end a run, and exit handlers then run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cluster.start()
    return cluster
