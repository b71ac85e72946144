"""Serves app.py in the background. It stands where systemd and an application server would.

usage: service.py restart ADDRESS PORT | service.py stop
"""

import fcntl
import logging
import os
import runpy
import signal
import socketserver
import sys
import threading
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

LOG = "service.log"


class Server(socketserver.ThreadingMixIn, WSGIServer):
    pass


class Handler(WSGIRequestHandler):
    def log_request(self, code="-", size="-"):
        logging.info("%s %s %s", self.command, self.path, code)


def stop(pid_file):
    """Returns once the old server, which holds the file's lock, has answered its open requests and ended."""
    try:
        fcntl.flock(pid_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        pid_file.seek(0)
        os.kill(int(pid_file.read()), signal.SIGTERM)
        fcntl.flock(pid_file, fcntl.LOCK_EX)


def start(pid_file, address, port):
    """Returns once the new server listens."""
    app = runpy.run_path("app.py")
    server = make_server(address, int(port), app["application"], Server, Handler)
    logging.info("serving %s", app["RELEASE"])
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
    if pid := os.fork():
        pid_file.truncate(0)
        print(pid, file=pid_file, flush=True)
        return
    os.setsid()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(LOG, os.O_WRONLY | os.O_APPEND), stream)
    threading.Thread(target=server.serve_forever).start()
    signal.sigwait({signal.SIGTERM})
    server.shutdown()
    server.server_close()
    logging.info("stopped")


def main(command, *listen):
    logging.basicConfig(filename=LOG, level=logging.INFO, format="%(created).3f %(message)s")
    logging.info("asked to %s", command)
    with open("service.pid", "a+") as pid_file:
        stop(pid_file)
        if command == "restart":
            start(pid_file, *listen)


if __name__ == "__main__":
    main(*sys.argv[1:])
