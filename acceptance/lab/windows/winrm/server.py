"""A stand-in for the WinRM service of a Windows host, on 127.0.0.1."""

import argparse
import http.server
import os
import signal
import ssl
import sys

from shell import disk

from . import authentication
from .connection import Connection
from .shells import Shells


class Server(http.server.ThreadingHTTPServer):
    request_queue_size = 128


def main(arguments):
    options = parse(arguments)
    os.environ["WINDOWS_DISK"] = options.disk
    disk.log_in()
    authentication.register_account(options)
    # Before the port opens, as whoever waits for the port reads ca.pem next.
    context = tls(options.disk) if options.https else None
    shells = Shells(options.max_shells, os.path.join(options.disk, "shells"))
    server = Server(("127.0.0.1", options.port), Connection)
    server.options, server.shells = options, shells
    if context:
        server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    print("listening", server.server_address[1], flush=True)
    try:
        server.serve_forever()
    finally:
        shells.close()


def parse(arguments):
    parser = argparse.ArgumentParser(prog="serve", description=__doc__)
    parser.add_argument("--disk", required=True, type=os.path.realpath, help="the folder whose C/ is drive C:")
    parser.add_argument("--port", required=True, type=int, help="0 picks a free one")
    parser.add_argument("--https", action="store_true", help="with a certificate signed by DISK/ca.pem")
    parser.add_argument("--auth", choices=["basic", "ntlm"], default="basic")
    parser.add_argument("--encrypted", action="store_true", help="over HTTP, accept only messages sealed by NTLM")
    parser.add_argument("--user", default="Administrator")
    parser.add_argument("--password", default="lab-password")
    parser.add_argument("--max-shells", type=int, default=30)
    parser.add_argument("--max-envelope", type=int, default=153600, help="in bytes")
    return parser.parse_args(arguments)


def tls(folder):
    """The certificate is kept with the disk, so that a host has the same one after a restart."""
    certificate = os.path.join(folder, "server.pem")
    if not os.path.exists(certificate):
        import trustme

        authority = trustme.CA()
        authority.cert_pem.write_to_path(os.path.join(folder, "ca.pem"))
        authority.issue_cert("127.0.0.1", "localhost").private_key_and_cert_chain_pem.write_to_path(certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return context
