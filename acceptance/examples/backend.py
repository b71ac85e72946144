"""A state server for Terraform's http backend, on loopback. It keeps one state, in memory."""

import sys
from http.server import BaseHTTPRequestHandler, HTTPServer


class Backend(BaseHTTPRequestHandler):
    state = b""

    def do_GET(self):
        self.answer(Backend.state)

    def do_POST(self):
        Backend.state = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(b"")

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


HTTPServer(("127.0.0.1", int(sys.argv[1])), Backend).serve_forever()
