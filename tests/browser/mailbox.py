"""Stands in for Discord: a server on loopback that keeps what is posted to it."""

import json
from collections import defaultdict
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread


class Mailbox(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Slot)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.messages = defaultdict(list)

    def __enter__(self):
        Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Slot(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.messages[self.path].append(body["content"])
        self.send_response_only(HTTPStatus.NO_CONTENT)
        self.end_headers()
