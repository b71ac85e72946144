"""HTTP on one TCP connection: authentication, sealing and size limits, around the SOAP exchange."""

import contextlib
import http.server
import sys

from . import authentication, sealing
from .soap import Fault, Request

SOAP = "application/soap+xml;charset=UTF-8"


class Connection(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.options = self.server.options
        self.login = (authentication.Ntlm if self.options.auth == "ntlm" else authentication.Basic)(self.options)
        with contextlib.suppress(OSError):  # A client may hang up, or refuse the certificate.
            super().handle()

    def do_POST(self):
        self.challenge = None
        if not self.headers.get("Content-Length", "").isdecimal():
            self.close_connection = True
            return self.refuse(411, "no Content-Length")
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.partition("?")[0].lower() != "/wsman":
            return self.refuse(404, self.path)
        try:
            self.challenge = self.login.check(self.headers["Authorization"])
        except authentication.Refused as refusal:
            self.challenge = str(refusal)
            return self.refuse(401, refusal.__cause__) if refusal.__cause__ else self.respond(401)
        if not body and self.login.context:
            return self.respond(200)  # A handshake by itself, as clients do before they seal.
        return self.exchange(self.headers.get("Content-Type", ""), body)

    def exchange(self, content_type, body):
        sealed = content_type.startswith("multipart/encrypted") and self.login.context
        if sealed:
            try:
                body = sealing.unseal(self.login.context, content_type, body)
            except ValueError as error:
                return self.refuse(400, error)
        elif self.options.encrypted and not self.options.https:
            self.challenge = "Negotiate"
            return self.refuse(401, "unencrypted traffic is not allowed")
        elif content_type.replace(" ", "").lower() != SOAP.lower():
            return self.refuse(415, content_type)
        if len(body) > self.options.max_envelope:
            return self.refuse(413, f"an envelope of {len(body)} bytes")
        status, reply = self.answer(body)
        if sealed:
            return self.respond(status, sealing.seal(self.login.context, reply), sealing.CONTENT_TYPE)
        return self.respond(status, reply, SOAP)

    def answer(self, document):
        request = None
        try:
            request = Request(document)
            request.check(self.options.max_envelope)
            return 200, self.server.shells.answer(request)
        except Fault as fault:
            if fault.subcode != "w:TimedOut":
                print(f"fault {fault.subcode}: {fault}", file=sys.stderr)
            return 500, fault.envelope(request and request.id)

    def refuse(self, status, why):
        print(f"refused with {status}: {why}", file=sys.stderr)
        self.respond(status)

    def respond(self, status, body=b"", content_type=None):
        self.send_response(status)
        for name, value in (("WWW-Authenticate", self.challenge), ("Content-Type", content_type)):
            if value:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *_):
        """Only refusals and faults are logged."""
