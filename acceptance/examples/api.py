"""Stand-ins for the services that the examples call, on loopback. They keep everything in memory.

usage: api.py monitoring|changes|web PORT
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer


class Service(BaseHTTPRequestHandler):
    def answer(self, status, value=None):
        body = b"" if value is None else json.dumps(value).encode() + b"\n"
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def body(self):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))

    def names(self):
        """What follows the collection in the path: /changes/ID/result gives ID and result."""
        return self.path.split("/")[2:]


class Monitoring(Service):
    """GET /targets; PUT and DELETE /targets/NAME, with a token. The first PUT fails."""

    targets = {}
    failures = [503]

    def authorized(self):
        return self.headers["Authorization"] == "Bearer example-token"

    def do_GET(self):
        self.answer(200, self.targets)

    def do_PUT(self):
        target = self.body()
        if not self.authorized():
            self.answer(401)
        elif self.failures:
            self.answer(self.failures.pop())
        else:
            self.targets[self.names()[0]] = target
            self.answer(204)

    def do_DELETE(self):
        if not self.authorized():
            self.answer(401)
        else:
            self.answer(204 if self.targets.pop(self.names()[0], None) else 404)


class Changes(Service):
    """GET /changes; GET and PUT /changes/ID; PUT /changes/ID/FIELD."""

    changes = {}

    def do_GET(self):
        found = self.changes.get(self.names()[0]) if self.names() else self.changes
        self.answer(404 if found is None else 200, found)

    def do_PUT(self):
        value = self.body()
        name, *field = self.names()
        if not field:
            self.answer(200, self.changes.setdefault(name, value))
        elif name in self.changes:
            self.changes[name][field[0]] = value
            self.answer(200, self.changes[name])
        else:
            self.answer(404)


class Web(Service):
    """A web server that is slow to start: its first two answers are failures."""

    failures = [503, 503]

    def do_GET(self):
        self.answer(self.failures.pop() if self.failures else 200)


if __name__ == "__main__":
    services = {"monitoring": Monitoring, "changes": Changes, "web": Web}
    if len(sys.argv) != 3 or sys.argv[1] not in services:
        sys.exit(__doc__)
    # The lab's instances have many addresses, and the lab has no network but loopback.
    address = "0.0.0.0" if "LAB_LIB" in os.environ else "127.0.0.1"
    HTTPServer((address, int(sys.argv[2])), services[sys.argv[1]]).serve_forever()
