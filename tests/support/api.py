"""A small HTTP service on loopback, which keeps collections of JSON records."""

import itertools
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Api:
    def __init__(self):
        self.collections = {"contacts": {}, "people": {}}
        #: Takes the method, key and body of a request. A status that it returns is sent in place of the answer.
        self.interfere = lambda method, key, body: None
        self.url = None
        self._ids = itertools.count(9001)

    def drop(self, name):
        del self.collections[name]

    def connection(self):
        return json.dumps({"conn_type": "generic", "host": self.url, "password": "token"})

    def answer(self, method, path, body):
        name, _, key = path.lstrip("/").partition("/")
        key, records = unquote(key), self.collections.get(name)
        if status := self.interfere(method, key, body):
            return status, None
        if records is None:
            return 404, None
        if method == "POST":
            new = next(self._ids)
            records[str(new)] = {**body, "id": new}
            return 201, {"id": new}
        if not key:
            return 200, list(records.values())
        if method == "PUT":
            records[key] = body
        if key not in records:
            return 404, None
        return 200, records.pop(key) if method == "DELETE" else records[key]


@contextmanager
def serve():
    api = Api()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
            status, answer = api.answer(self.command, self.path, body)
            data = json.dumps(answer).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else data)

        do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        api.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield api
        finally:
            server.shutdown()
