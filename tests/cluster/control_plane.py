"""An etcd and a kube-apiserver on 127.0.0.1, with controllers and a scheduler on demand."""

import atexit
import functools
import http
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

from client import HOST, Client, Json

# Holds the built examples. `./dev cluster` sets it.
FOLDER = Path(os.environ["QUANTITY_CLUSTER_DIR"])
QUANTITY = FOLDER.parent / "prefix/bin/quantity"

# Records each of the scaler's requests, so that tests count what the server itself saw.
AUDIT_POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "rules": [{"level": "Metadata", "users": ["scaler"]}],
}


def wait_for(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)


def free_ports(count: int) -> list[int]:
    listeners = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def kill(process: "subprocess.Popen[Any]") -> None:
    process.kill()
    process.wait()


class ControlPlane(Client):
    """Keeps its data, keys and logs in `folder`. Call start, and stop even if start fails."""

    def __init__(self, folder: Path) -> None:
        port, self.etcd_port, self.peer_port = free_ports(3)
        self.folder = folder
        self.key = folder / "apiserver.key"
        self.tokens = {user: secrets.token_hex(16) for user in ("admin", "scaler")}
        super().__init__(port, folder / "apiserver.crt", self.tokens["admin"])
        self.processes: dict[str, subprocess.Popen[bytes]] = {}

    def start(self) -> None:
        accounts = "".join(f"{token},{user},{user}\n" for user, token in self.tokens.items())
        (self.folder / "tokens.csv").write_text(accounts)
        (self.folder / "audit-policy.json").write_text(json.dumps(AUDIT_POLICY))
        (self.folder / "kubeconfig.json").write_text(json.dumps(self.kubeconfig()))
        subprocess.run(
            ["openssl", "genrsa", "-out", self.folder / "accounts.key", "2048"],
            check=True,
            capture_output=True,
        )
        self.start_etcd()
        self.start_server()

    def stop(self) -> None:
        self.disconnect()
        for name in list(self.processes):
            kill(self.processes.pop(name))

    def kubeconfig(self) -> Json:
        server = {"server": self.url, "certificate-authority": self.certificate.name}
        return {
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": "test", "user": {"token": self.tokens["admin"]}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }

    def spawn(self, program: str, *flags: str) -> None:
        with open(self.folder / f"{program}.log", "ab") as log:
            self.processes[program] = subprocess.Popen(
                [program, *flags], cwd=self.folder, stdout=log, stderr=log
            )

    def start_etcd(self) -> None:
        clients = f"http://{HOST}:{self.etcd_port}"
        peers = f"http://{HOST}:{self.peer_port}"
        self.spawn(
            "etcd",
            "--data-dir=etcd",
            "--unsafe-no-fsync",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        )

    def start_server(self) -> None:
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers=http://{HOST}:{self.etcd_port}",
            f"--bind-address={HOST}",
            f"--advertise-address={HOST}",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            "--enable-priority-and-fairness=false",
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

    def stop_server(self) -> None:
        kill(self.processes.pop("kube-apiserver"))

    @contextmanager
    def component(self, program: str, *flags: str) -> Iterator[None]:
        self.spawn(program, "--secure-port=0", *flags)
        try:
            yield
        finally:
            kill(self.processes.pop(program))

    def controllers(self, *names: str) -> AbstractContextManager[None]:
        """Runs the named controllers for the length of a `with` block."""
        return self.component(
            "kube-controller-manager",
            "--controllers=" + ",".join(f"{name}-controller" for name in names),
            "--kubeconfig=kubeconfig.json",
            "--leader-elect=false",
            "--kube-api-qps=1000",
            "--kube-api-burst=1000",
            "--pvclaimbinder-sync-period=2s",
            "--resource-quota-sync-period=5s",  # A create that fails leaves its charge until then.
        )

    def scheduler(self) -> AbstractContextManager[None]:
        """Runs the scheduler for the length of a `with` block.

        It misses some events that make room for a pod, and so tries all of them again every 30 s.
        """
        config = {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "clientConnection": {"kubeconfig": "kubeconfig.json", "qps": 1000, "burst": 1000},
            "leaderElection": {"leaderElect": False},
            "podMaxBackoffSeconds": 1,
        }
        (self.folder / "scheduler.json").write_text(json.dumps(config))
        patience = "--pod-max-in-unschedulable-pods-duration=1s"
        return self.component("kube-scheduler", "--config=scheduler.json", patience)

    def require_running(self) -> None:
        for name, process in self.processes.items():
            if process.poll() is not None:
                raise RuntimeError(f"{name} ended:\n{(self.folder / f'{name}.log').read_text()}")

    def is_ready(self) -> bool:
        self.require_running()
        self.disconnect()
        try:
            return self.exchange("GET", "/readyz")[0] == http.HTTPStatus.OK
        except OSError:
            return False

    def scaler_requests(self, namespace: str, verb: str, resource: str) -> list[int]:
        """The status code of each such request that the scaler has made."""
        complete_lines = (self.folder / "audit.log").read_text().split("\n")[:-1]
        return [
            event["responseStatus"]["code"]
            for event in map(json.loads, complete_lines)
            if event["verb"] == verb
            and event["objectRef"]["namespace"] == namespace
            and event["objectRef"]["resource"] == resource
        ]


@contextmanager
def started() -> Iterator[ControlPlane]:
    """A new control plane. Its logs are kept until the next one starts."""
    folder = FOLDER / "state"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    # unittest lets only this exception end a run, and exit handlers then run.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cluster = ControlPlane(folder)
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.stop()


@functools.cache
def shared() -> ControlPlane:
    """The one control plane of all the tests. It is stopped at exit."""
    cleanup = ExitStack()
    atexit.register(cleanup.close)
    return cleanup.enter_context(started())
