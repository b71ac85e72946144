"""The six operations of [MS-WSMV]'s remote shell."""

import base64
import dataclasses
import os
import threading

from shell import disk

from .command import Command
from .soap import ANONYMOUS, SHELL, TRANSFER, Fault, new_id

TIMED_OUT = 2150858793
NOT_FOUND = 2150858843
TOO_MANY_SHELLS = 2150859173
PIPE_CLOSING = 232
# What a Receive reply needs besides its output.
WRAPPING = 2048


@dataclasses.dataclass
class Shell:
    folder: str
    environment: dict
    streams: list
    commands: dict = dataclasses.field(default_factory=dict)


class Shells:
    def __init__(self, quota, count_file):
        self.quota, self.count_file = quota, count_file
        self.open = {}
        self.lock = threading.Lock()
        self.publish_count()

    def answer(self, request):
        operation = {
            TRANSFER + "/Create": self.create,
            TRANSFER + "/Delete": self.delete,
            SHELL + "/Command": self.command,
            SHELL + "/Send": self.send,
            SHELL + "/Receive": self.receive,
            SHELL + "/Signal": self.signal,
        }.get(request.action)
        if operation is None:
            raise Fault("a:ActionNotSupported", f"The action {request.action} is not supported.")
        return request.reply(operation(request))

    def create(self, request):
        request.body("rsp:Shell")

        def texts(path):
            return [each.text or "" for each in request.all("s:Body/rsp:Shell/rsp:" + path)]

        variables = request.all("s:Body/rsp:Shell/rsp:Environment/rsp:Variable")
        shell = Shell(
            disk.real((texts("WorkingDirectory") or [disk.PROFILE])[0]),
            os.environ | {each.get("Name"): each.text or "" for each in variables},
            " ".join((texts("InputStreams") or ["stdin"]) + (texts("OutputStreams") or ["stdout stderr"])).split(),
        )
        shell_id = new_id()
        with self.lock:
            if len(self.open) >= self.quota:
                reason = f"This user is allowed a maximum number of {self.quota} concurrent shells."
                raise Fault("w:QuotaLimit", reason, TOO_MANY_SHELLS)
            self.open[shell_id] = shell
            self.publish_count()
        resource = f"<w:ResourceURI>{SHELL}/cmd</w:ResourceURI>"
        return (
            f"<x:ResourceCreated><a:Address>{ANONYMOUS}</a:Address><a:ReferenceParameters>{resource}<w:SelectorSet>"
            f'<w:Selector Name="ShellId">{shell_id}</w:Selector></w:SelectorSet></a:ReferenceParameters>'
            f"</x:ResourceCreated><rsp:Shell><rsp:ShellId>{shell_id}</rsp:ShellId></rsp:Shell>"
        )

    def delete(self, request):
        with self.lock:
            for command in self.open.pop(self.shell_id(request)).commands.values():
                command.terminate()
            self.publish_count()
        return ""

    def command(self, request):
        parts = [request.body("rsp:CommandLine/rsp:Command"), *request.all("s:Body/rsp:CommandLine/rsp:Arguments")]
        # Through cmd whatever WINRS_SKIP_CMD_SHELL says, so that a client must do without that option.
        arguments = [disk.BIN + "/cmd", "--line", "/C " + " ".join(part.text or "" for part in parts)]
        command_id = new_id()
        with self.lock:
            shell = self.open[self.shell_id(request)]
            try:
                shell.commands[command_id] = Command(arguments, shell.folder, shell.environment)
            except OSError as error:
                raise Fault("w:InternalError", error.strerror, side="Receiver") from error
        return f"<rsp:CommandResponse><rsp:CommandId>{command_id}</rsp:CommandId></rsp:CommandResponse>"

    def send(self, request):
        request.body("rsp:Send/rsp:Stream")
        for stream in request.all("s:Body/rsp:Send/rsp:Stream"):
            command = self.command_of(request, stream, [stream.get("Name")], {"stdin"})
            if command.input_ended or command.exit_code is not None:
                raise Fault("w:InternalError", "The pipe is being closed.", PIPE_CLOSING, "Receiver")
            try:
                data = base64.b64decode("".join((stream.text or "").split()), validate=True)
            except ValueError as error:
                raise Fault("w:SchemaValidationError", "The stream is not base64.") from error
            command.send(data, stream.get("End") in ("true", "1"))
        return "<rsp:SendResponse/>"

    def receive(self, request):
        desired = request.body("rsp:Receive/rsp:DesiredStream")
        names = (desired.text or "").split()
        command = self.command_of(request, desired, names, {"stdout", "stderr"})
        received = command.receive(names, (request.largest_reply - WRAPPING) // 4 * 3, request.timeout)
        if received is None:
            reason = "The operation did not complete within the time specified in OperationTimeout."
            raise Fault("w:TimedOut", reason, TIMED_OUT, "Receiver")
        output, exit_code = received
        owner = f'CommandId="{desired.get("CommandId")}"'
        parts = [
            f'<rsp:Stream Name="{name}" {owner}>{base64.b64encode(data).decode()}</rsp:Stream>'
            for name, data in output.items()
            if data
        ]
        state = f'<rsp:CommandState {owner} State="{SHELL}/CommandState/'
        if exit_code is None:
            parts.append(state + 'Running"/>')
        else:
            parts += [f'<rsp:Stream Name="{name}" {owner} End="true"/>' for name in names]
            parts.append(f'{state}Done"><rsp:ExitCode>{exit_code}</rsp:ExitCode></rsp:CommandState>')
        return f"<rsp:ReceiveResponse>{''.join(parts)}</rsp:ReceiveResponse>"

    def signal(self, request):
        command = self.command_of(request, request.body("rsp:Signal"))
        code = (request.body("rsp:Signal/rsp:Code").text or "").strip()
        if code.lower() not in [f"{SHELL}/signal/{name}" for name in ("terminate", "ctrl_c", "ctrl_break")]:
            raise Fault("w:InvalidParameter", f"{code} is not a signal.")
        command.terminate()
        return "<rsp:SignalResponse/>"

    def shell_id(self, request):
        shell_id = request.header("w:SelectorSet/w:Selector[@Name='ShellId']", "")
        if shell_id not in self.open:
            raise Fault("w:InvalidSelectors", f"The shell with ShellId {shell_id} was not found.", NOT_FOUND)
        return shell_id

    def command_of(self, request, element, streams=(), allowed=()):
        with self.lock:
            shell = self.open[self.shell_id(request)]
        if allowed and not (streams and set(streams) <= allowed.intersection(shell.streams)):
            raise Fault("w:InvalidParameter", f"The shell has no such streams: {streams}")
        if element.get("CommandId") not in shell.commands:
            raise Fault("w:InvalidParameter", f"The shell has no command {element.get('CommandId')}.")
        return shell.commands[element.get("CommandId")]

    def publish_count(self):
        with open(self.count_file + ".new", "w") as file:
            print(len(self.open), file=file)
        os.replace(self.count_file + ".new", self.count_file)

    def close(self):
        with self.lock:
            for shell in self.open.values():
                for command in shell.commands.values():
                    command.terminate()
