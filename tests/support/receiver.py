"""A receiver of webhooks on loopback."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from standardwebhooks import Webhook


class Receiver(ThreadingHTTPServer):
    """Gives `answers` in turn, and then 204. An answer is a status, its headers, or "drip"."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/news?key=1"
        self.answers, self.requests, self.closing = [], [], Event()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def verified(self, secret):
        return [Webhook(secret).verify(body, headers) for _, headers, body in self.requests]

    @property
    def messages(self):
        return [json.loads(body) for *_, body in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, dict(self.headers), body))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        if answer == "drip":
            return self.drip()
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        return self.end_headers()

    def drip(self):
        for _ in range(600):
            if self.server.closing.wait(0.05):
                return
            try:
                self.wfile.write(b"H")
            except OSError:
                return

    def log_message(self, *_):
        pass
