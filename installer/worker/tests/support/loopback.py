"""A small HTTP server on 127.0.0.1 that can be told to misbehave."""

import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


@dataclass
class Answer:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    # Closes the connection after this many bytes of the body.
    cut_at: int | None = None


class Server:
    def __init__(self):
        self.requests = []
        self._faults = []
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def answer(self, request):
        raise NotImplementedError

    def interfere(self, method, text, fault, times=1):
        """Answers the next matching requests with `fault(request)`. None hangs up."""
        self._faults += [(method, text, fault)] * times

    def fail(self, method, text, status, times=1, **headers):
        self.interfere(method, text, lambda _: Answer(status, headers=headers), times)

    def cut(self, text, at):
        def cut_short(request):
            answer = self.answer(request)
            answer.cut_at = at
            return answer

        self.interfere("GET", text, cut_short)

    def seen(self, method, text):
        return [request for request in self.requests if request.method == method and text in request.path]

    def handle(self, request):
        with self._lock:
            self.requests.append(request)
            fault = next((f for f in self._faults if f[0] == request.method and f[1] in request.path), None)
            if fault:
                self._faults.remove(fault)
        return fault[2](request) if fault else self.answer(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.owner.handle(Request(self.command, self.path, self.headers, body))
        self.close_connection = answer is None or answer.cut_at is not None
        if answer:
            self.send_response_only(answer.status)
            for name, value in ({"Content-Length": len(answer.body)} | answer.headers).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(answer.body[: answer.cut_at])

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = serve

    def log_message(self, *_):
        pass
