"""Who is on one TCP connection. `check` takes a request's Authorization header, and raises Refused."""

import base64
import os
import socket

import spnego


class Refused(Exception):
    """A 401, with this as its WWW-Authenticate header."""


class Basic:
    context = None

    def __init__(self, options):
        self.user, self.password = options.user, options.password

    def check(self, header):
        user, _, password = token(header, "basic").decode(errors="replace").partition(":")
        if (user.lower(), password) != (self.user.lower(), self.password):
            raise Refused('Basic realm="WSMAN"')


class Ntlm:
    """Under the Negotiate scheme, bare or inside SPNEGO. A handshake holds for its connection and no other."""

    def __init__(self, options):
        self.context = None

    def check(self, header):
        if header is None and self.context and self.context.complete:
            return None
        given = token(header, "negotiate")
        if not given:
            self.context = None
            raise Refused("Negotiate")
        if self.context is None or self.context.complete:
            if given.startswith(b"NTLMSSP"):
                self.context = spnego.server(protocol="ntlm", options=spnego.NegotiateOptions.use_ntlm)
            else:
                self.context = spnego.server(options=spnego.NegotiateOptions.use_negotiate)
        try:
            answer = self.context.step(given)
        except Exception as error:  # A malformed token fails in the library with any type at all.
            self.context = None
            raise Refused("Negotiate") from error
        challenge = "Negotiate " + base64.b64encode(answer).decode() if answer else None
        if not self.context.complete:
            raise Refused(challenge)
        return challenge


def token(header, scheme):
    name, _, encoded = (header or "").partition(" ")
    try:
        return base64.b64decode(encoded, validate=True) if name.lower() == scheme else b""
    except ValueError:
        return b""


def register_account(options):
    """Tells the NTLM library of the one account, under each name that a client may give this machine."""
    os.environ["NTLM_USER_FILE"] = os.path.join(options.disk, "accounts")
    with open(os.environ["NTLM_USER_FILE"], "w", encoding="utf-8") as file:
        for domain in ("", ".", "LAB", socket.gethostname()):
            print(f"{domain}:{options.user}:{options.password}", file=file)
