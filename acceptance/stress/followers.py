"""The measuring half of `followers`. One thread serves all followers, and checks them only after the timing.

usage: followers.py WORKER_PID
"""

import http.client
import io
import itertools
import json
import os
import re
import selectors
import socket
import statistics
import sys
import time
from collections import namedtuple
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

FOLLOWERS = int(os.environ.get("FOLLOWERS", 200))
ROUNDS = int(os.environ.get("ROUNDS", 3))
BULK_KB = int(os.environ.get("BULK_KB", 2000))
SLOWEST_RATIO = 1.2
PATIENCE = 60
API = urlsplit(os.environ["SUTLER_URL"])
AUTHORIZATION = "Bearer " + os.environ["SUTLER_TOKEN"]

Load = namedtuple("Load", "name runs readers stalled")
Sample = namedtuple("Sample", "seconds lag worker_cpu own_cpu")

LOADS = [
    Load("one run", 1, 0, 0),
    Load("one run", 1, FOLLOWERS, 0),
    Load("one run", 1, FOLLOWERS - FOLLOWERS // 4, FOLLOWERS // 4),
    Load("four runs", 4, 0, 0),
    Load("four runs", 4, FOLLOWERS, 0),
]
run_ids = (f"followed-{number}" for number in itertools.count(1))


def call(method, path, document=None):
    connection = http.client.HTTPConnection(API.hostname, API.port, timeout=PATIENCE)
    headers = {"Authorization": AUTHORIZATION, "Content-Type": "application/json"}
    connection.request(method, "/v1/" + path, None if document is None else json.dumps(document), headers)
    answer = connection.getresponse()
    body = answer.read()
    connection.close()
    if answer.status >= 300:
        sys.exit(f"{method} {path}: {answer.status} {body.decode()}")
    return body


def await_phase(run, phase):
    deadline = time.monotonic() + PATIENCE
    while (found := json.loads(call("GET", f"runs/{run}")))["phase"] != phase:
        if found["phase"] == "ended" or time.monotonic() > deadline:
            sys.exit(f"{run} did not come to {phase}: {found}")
        time.sleep(0.2)
    return found


class Follower:
    """Follows a log as events or as text, and keeps the answer's bytes as they came."""

    def __init__(self, run, events, stalled):
        self.run, self.events, self.pieces = run, events, []
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        if stalled:
            # Otherwise loopback's buffers would take the whole log, and the worker would never have to wait.
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        self.socket.connect((API.hostname, API.port))
        self.socket.sendall(
            f"GET /v1/runs/{run}/log?follow=true HTTP/1.1\r\nHost: {API.netloc}\r\nAuthorization: {AUTHORIZATION}\r\n"
            f"Accept: {'text/event-stream' if events else 'text/plain'}\r\nConnection: close\r\n\r\n".encode()
        )
        self.receive()
        if not self.pieces[0].startswith(b"HTTP/1.1 200"):
            sys.exit(f"A follower of {run} was refused: {self.pieces[0].decode()}")

    def receive(self):
        self.pieces.append(self.socket.recv(256 * 1024))
        return bool(self.pieces[-1])

    def makefile(self, _mode):
        """Lets http.client read the kept bytes as it would a socket."""
        return io.BytesIO(b"".join(self.pieces))

    def text(self):
        answer = http.client.HTTPResponse(self)
        answer.begin()
        body = answer.read()
        if not self.events:
            return body
        *events, end, _ = body.split(b"\n\n")
        if not re.search(rb"^event: ?end$", end, re.MULTILINE):
            sys.exit(f"A follower of {self.run} got no end.")
        return b"".join(lines_of(event) for event in events)


def lines_of(event):
    _, found, data = (b"\n" + event).partition(b"\ndata: ")
    return data.replace(b"\ndata: ", b"\n") + b"\n" if found else b""


def read_to_the_end(followers):
    with selectors.DefaultSelector() as selector:
        for follower in followers:
            selector.register(follower.socket, selectors.EVENT_READ, follower)
        while selector.get_map():
            for key, _ in selector.select(PATIENCE) or sys.exit("The logs fell silent."):
                if not key.data.receive():
                    selector.unregister(key.fileobj)


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(load, worker):
    runs = list(itertools.islice(run_ids, load.runs))
    for run in runs:
        order = {"source": {"catalog": "followed"}, "variables": {"bulk_kb": BULK_KB}, "approval": "always"}
        call("PUT", f"runs/{run}", {"kind": "apply", "stack": run, **order})
    for run in runs:
        await_phase(run, "awaiting_approval")
    followers = [
        Follower(runs[n % len(runs)], events=n // len(runs) % 2 == 0, stalled=n >= load.readers)
        for n in range(load.readers + load.stalled)
    ]

    began, worker_cpu, own_cpu = time.time(), cpu_seconds(worker), time.process_time()
    for run in runs:
        call("POST", f"runs/{run}/approve", {})
    read_to_the_end(followers[: load.readers])
    read = time.time()
    ended = [await_phase(run, "ended") for run in runs]
    end = max(datetime.fromisoformat(run["endedAt"]).timestamp() for run in ended)
    sample = Sample(end - began, max(0, read - end), cpu_seconds(worker) - worker_cpu, time.process_time() - own_cpu)

    # Those that stalled have lost nothing either.
    read_to_the_end(followers[load.readers :])
    logs = {run: call("GET", f"runs/{run}/log") for run in runs}
    if any(run["result"]["status"] != "succeeded" or len(logs[run["id"]]) < BULK_KB * 1000 for run in ended):
        sys.exit(f"A run did not do its work: {ended}")
    for follower in followers:
        follower.socket.close()
        if follower.text() != logs[follower.run]:
            sys.exit(f"A follower of {follower.run} did not get the log as it is.")
    return sample


def main(worker):
    # The worker's JVM compiles the code of runs and of followers.
    measure(LOADS[-1], worker)
    rounds = [[measure(load, worker) for load in LOADS] for _ in range(ROUNDS)]

    row = "{:<10} {:>8} {:>8} {:>8} {:>6} {:>7} {:>14} {:>17}".format
    print(row("load", "reading", "stalled", "seconds", "ratio", "lag, s", "worker CPU, s", "followers CPU, s"))
    worst = 0
    for load, samples in zip(LOADS, zip(*rounds)):
        median = Sample(*map(statistics.median, zip(*samples)))
        if not load.readers:
            alone = median.seconds
        worst = max(worst, median.seconds / alone)
        figures = median.seconds, median.seconds / alone, *median[1:]
        print(row(load.name, load.readers, load.stalled, *(f"{figure:.2f}" for figure in figures)))
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) // 1024
    print(f"Every follower got the whole log. The worker's peak was {peak} MiB.")
    if worst > SLOWEST_RATIO:
        sys.exit(f"Missed: a ratio is above {SLOWEST_RATIO}.")


if __name__ == "__main__":
    main(int(sys.argv[1]))
