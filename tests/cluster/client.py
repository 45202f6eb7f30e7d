"""A small client for an API server on 127.0.0.1. Any thread may use it."""

import functools
import http.client
import json
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HOST = "127.0.0.1"


def collection(body: Json) -> str:
    """The path to which an object is posted."""
    version, kind = body["apiVersion"], body["kind"].lower()
    namespace = body["metadata"].get("namespace")
    return "/".join(
        [
            "/api/v1" if version == "v1" else f"/apis/{version}",
            *(["namespaces", namespace] if namespace else []),
            kind + ("es" if kind.endswith("s") else "s"),
        ]
    )


def path_of(body: Json) -> str:
    return f"{collection(body)}/{body['metadata']['name']}"


class Client:
    def __init__(self, port: int, certificate: Path, token: str) -> None:
        self.port = port
        self.url = f"https://{HOST}:{port}"
        self.certificate = certificate
        self.authorization = {"Authorization": f"Bearer {token}"}
        self.connections: dict[int, http.client.HTTPSConnection] = {}  # By thread.

    @functools.cached_property
    def release(self) -> int:
        """The server's minor version."""
        return int(self.call("GET", "/version")["minor"])

    def connect(self, timeout: float | None = 60) -> http.client.HTTPSConnection:
        trust = ssl.create_default_context(cafile=self.certificate)
        return http.client.HTTPSConnection(HOST, self.port, context=trust, timeout=timeout)

    def disconnect(self) -> None:
        while self.connections:
            self.connections.popitem()[1].close()

    def exchange(self, method: str, path: str, body: Any = None) -> tuple[int, bytes]:
        """Sends a tree as JSON, or bytes as YAML, and returns the status and the reply's bytes."""
        media = "json"
        if isinstance(body, bytes):
            media = "yaml"
        elif body is not None:
            if method == "PATCH":
                media = "json-patch+json" if isinstance(body, list) else "merge-patch+json"
            body = json.dumps(body).encode()
        thread = threading.get_ident()
        if thread not in self.connections:
            self.connections[thread] = self.connect()
        connection = self.connections[thread]
        headers = self.authorization | {"Content-Type": f"application/{media}"}
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """Like exchange, but insists on success and decodes the reply."""
        status, reply = self.exchange(method, path, body)
        if status >= http.HTTPStatus.MULTIPLE_CHOICES:
            raise RuntimeError(f"{method} {path}: {status} {reply.decode()}")
        return json.loads(reply)

    def create(self, body: Json) -> Any:
        created = self.call("POST", collection(body), body)
        if body["kind"] == "Node":  # The server taints a new node as not ready.
            taints = body.get("spec", {}).get("taints")
            return self.call("PATCH", path_of(body), {"spec": {"taints": taints}})
        return created

    def new_namespace(self) -> Any:
        body = {"metadata": {"generateName": "test-"}}
        return self.call("POST", "/api/v1/namespaces", body)["metadata"]["name"]

    @contextmanager
    def watch(self, path: str, handle: Callable[[bytes], object]) -> Iterator[None]:
        """For the length of a `with` block, a thread hands over each line of a watch."""
        with closing(self.connect(timeout=None)) as connection:
            query = "watch&resourceVersion=0&timeoutSeconds=86400"
            connection.request("GET", f"{path}?{query}", headers=self.authorization)
            response = connection.getresponse()
            is_over = threading.Event()

            def follow() -> None:
                while (line := response.readline()) and not is_over.is_set():
                    handle(line)

            with ExitStack() as cleanup:
                follower = cleanup.enter_context(ThreadPoolExecutor(1)).submit(follow)
                cleanup.callback(socket.socket.shutdown, connection.sock, socket.SHUT_RD)
                cleanup.callback(is_over.set)
                try:
                    yield
                finally:
                    if follower.done():
                        raise RuntimeError(f"{path} ended early") from follower.exception()
