"""A real MinIO, and a relay in front of it that records requests and can drop them."""

import http.client
import os
import socket
import subprocess
from contextlib import closing, contextmanager

from support.loopback import Answer, Server

KEYS = {"AWS_ACCESS_KEY_ID": "worker-tests", "AWS_SECRET_ACCESS_KEY": "the-secret-of-the-tests"}


@contextmanager
def running(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    settings = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "MINIO_ROOT_USER": KEYS["AWS_ACCESS_KEY_ID"],
        "MINIO_ROOT_PASSWORD": KEYS["AWS_SECRET_ACCESS_KEY"],
        "MINIO_UPDATE": "off",
        "MINIO_BROWSER": "off",
        "MINIO_CALLHOME_ENABLE": "off",
    }
    command = ["minio", "server", "--address", address, str(folder / "data")]
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert any(line.startswith("API:") for line in server.stdout), "MinIO did not start"
            yield address
        finally:
            server.kill()


class Relay(Server):
    def __init__(self, address):
        super().__init__()
        self._address = address

    def answer(self, request):
        # The Host header is passed on unchanged, so the signature still holds.
        headers = {name: value for name, value in request.headers.items() if name != "Expect"}
        with closing(http.client.HTTPConnection(self._address)) as connection:
            connection.request(request.method, request.path, request.body, headers)
            response = connection.getresponse()
            kept = {name: value for name, value in response.getheaders() if name != "Transfer-Encoding"}
            return Answer(response.status, response.read(), kept)
