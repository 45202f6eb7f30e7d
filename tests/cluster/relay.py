"""HTTPS servers of the tests' own, such as one that lets a test act ahead of a request."""

import ssl
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from client import HOST


@contextmanager
def serving(cluster, handler):
    """Yields the URL of a server that has the API server's certificate."""
    identity = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    identity.load_cert_chain(cluster.certificate, cluster.key)
    with HTTPServer((HOST, 0), handler) as server:
        server.socket = identity.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"https://{HOST}:{server.server_port}"
        finally:
            server.shutdown()


def relay(cluster, before):
    """Serves for the API server. `before(method)` runs ahead of each request that is passed on."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            before(self.command)
            with closing(cluster.connect()) as upstream:
                upstream.request(self.command, self.path, body, dict(self.headers))
                response = upstream.getresponse()
                reply = response.read()
            self.send_response_only(response.status)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        do_GET = do_PATCH = forward

    return serving(cluster, Handler)
