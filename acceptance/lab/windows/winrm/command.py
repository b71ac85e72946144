"""One running command: its processes, its input, and the output that no client has fetched yet."""

import contextlib
import os
import queue
import signal
import subprocess
import threading

# With this much waiting, a command blocks until a client receives some.
BUFFERED = 1 << 20


class Command:
    def __init__(self, arguments, folder, environment):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            arguments, cwd=folder, env=environment, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self.changed = threading.Condition()
        self.output = {"stdout": bytearray(), "stderr": bytearray()}
        self.input = queue.SimpleQueue()
        self.input_ended = self.terminated = False
        self.exit_code = None
        self.readers = [background(self.read, name) for name in self.output]
        background(self.write)
        background(self.wait)

    def read(self, name):
        with getattr(self.process, name) as stream:
            while data := stream.read1(65536):
                with self.changed:
                    self.changed.wait_for(lambda: len(self.output[name]) < BUFFERED or self.terminated)
                    if self.terminated:
                        return
                    self.output[name] += data
                    self.changed.notify_all()

    def write(self):
        with contextlib.suppress(BrokenPipeError), self.process.stdin as stream:
            while (data := self.input.get()) is not None:
                stream.write(data)
                stream.flush()

    def wait(self):
        # Not reaped yet: its id must go on naming this session, and no other, until terminate().
        ended = os.waitid(os.P_PID, self.process.pid, os.WEXITED | os.WNOWAIT)
        for reader in self.readers:
            reader.join()
        with self.changed:
            self.exit_code = ended.si_status if ended.si_code == os.CLD_EXITED else 1
            self.changed.notify_all()
            self.changed.wait_for(lambda: self.terminated)
        self.process.wait()

    def send(self, data, end):
        self.input.put(data)
        if end:
            self.input_ended = True
            self.input.put(None)

    def receive(self, names, room, timeout):
        """At most `room` bytes by stream, and the exit code once all is fetched. None if nothing happened in time."""
        with self.changed:

            def waiting():
                return any(self.output[name] for name in names)

            if not self.changed.wait_for(lambda: waiting() or self.exit_code is not None, timeout):
                return None
            taken = {}
            for name in names:
                taken[name] = bytes(self.output[name][:room])
                del self.output[name][:room]
                room -= len(taken[name])
            self.changed.notify_all()
            return taken, None if waiting() else self.exit_code

    def terminate(self):
        """Ends every process in the command's session, as Windows ends those in its job."""
        with self.changed:
            while not self.terminated and (members := session(self.process.pid)):
                for member in members:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(member, signal.SIGKILL)
            self.terminated = True
            self.changed.notify_all()
        self.input.put(None)


def session(leader):
    members = []
    for name in filter(str.isdecimal, os.listdir("/proc")):
        with contextlib.suppress(OSError), open(f"/proc/{name}/stat", "rb") as file:
            state, _, _, owner = file.read().rpartition(b")")[2].split()[:4]
            if int(owner) == leader and state != b"Z":
                members.append(int(name))
    return members


def background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
