"""cmd.exe: its switches, and its exit status.

Linux hands a program words, not a command line. So callers that hold the line pass it whole:
`--line "/c ..."` (WinRM, and cmd itself) or `-c COMMAND` (sshd).
"""

import os
import re

from . import disk
from .builtins import say
from .interpreter import LONGEST_LINE, Exit, Interpreter
from .syntax import Unsupported

UNSUPPORTED = 250


def main(arguments):
    disk.log_in()
    try:
        return run(command_line(arguments))
    except Unsupported as what:
        say(f"The lab's cmd does not support {what}", 2)
        return UNSUPPORTED


def command_line(arguments):
    if arguments[:1] == ["--line"]:
        return arguments[1]
    if arguments[:1] == ["-c"]:
        return f'/s /c "{arguments[1]}"'
    return " ".join(f'"{each}"' if re.search(r"\s", each) else each for each in arguments)


def run(line):
    if len("cmd.exe " + line) > LONGEST_LINE:
        say("The command line is too long.", 2)
        return 1
    match = re.fullmatch(r"((?:\s*/[dqs])*)\s*/c\s*([^\n]*)(?s:.*)", line, re.I)
    if not match:
        raise Unsupported("anything but [/d] [/q] [/s] /c COMMAND: " + line)
    switches, command = match[1].lower(), match[2].rstrip("\r")
    if command.startswith('"') and ("/s" in switches or not is_quoted_program(command)):
        command = "".join(command[1:].rsplit('"', 1))
    interpreter = Interpreter(echo="/q" not in switches)
    try:
        interpreter.line(command)
    except Exit:
        pass
    # A Linux exit status has eight bits. A failure must stay one.
    status = 1 if interpreter.errorlevel == 9009 else interpreter.errorlevel
    return status % 256 or (255 if status else 0)


def is_quoted_program(command):
    """The one case in which /c keeps the quotes."""
    match = re.fullmatch(r'"([^"&<>()@^|]*\s[^"&<>()@^|]*)"[^"]*', command)
    return match is not None and os.path.isfile(disk.real(match[1]))
