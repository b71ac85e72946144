"""Runs command lines and batch files."""

import contextlib
import os
import re
import shutil
import subprocess

from . import builtins, disk, syntax
from .builtins import Failed, say
from .syntax import Unsupported

LONGEST_LINE = 8191
CONDITION = re.compile(r'\s+(not\s+)?(?:(errorlevel|exist|defined)\s+("[^"]*"|\S+)|(\S+?)\s*==\s*(\S+))\s+(.*)', re.I)


class Exit(Exception):
    """Ends cmd."""


class EndOfBatch(Exit):
    """Ends the batch file, or cmd when there is none."""


class Interpreter:
    def __init__(self, echo):
        self.errorlevel = 0
        self.echo = echo
        self.depth = 0

    def line(self, line, arguments=None):
        computed = {"errorlevel": str(self.errorlevel), "cd": disk.shown(os.getcwd())}
        line = syntax.expand(line, computed, arguments).lstrip()
        if len(line) > LONGEST_LINE:
            say("The input line is too long.", 2)
            self.errorlevel = 255
            raise Exit
        if not line or line.startswith(":"):
            return
        if arguments is not None and self.echo and not line.startswith("@"):
            say(f"\r\n{disk.shown(os.getcwd())}>{line} ")
        if re.match(r"@?rem\b", line, re.I):
            return
        if self.holds(line):
            self.sequence(re.sub(r"^@?if" + CONDITION.pattern, r"\6", line, flags=re.I))

    def holds(self, line):
        """Whether the `if` that starts the line, if any, lets the rest of it run."""
        start = re.match(r"@?if(?=\s)", line, re.I)
        if not start:
            return True
        match = CONDITION.match(line, start.end())
        if not match:
            raise Unsupported(line)
        negated, kind, subject, left, right, _ = match.groups()
        tests = {
            "errorlevel": lambda: self.errorlevel >= int(subject),
            "exist": lambda: os.path.exists(disk.real(subject)),
            "defined": lambda: syntax.variable(subject) in os.environ,
            "": lambda: left == right,
        }
        return tests[(kind or "").lower()]() != bool(negated)

    def sequence(self, line):
        succeeded, skipping = True, False
        for operator, text, redirections in syntax.parse(line):
            # && binds tighter than ||, so a skipped alternative is skipped whole.
            skipping = {"&": False, "&&": skipping or not succeeded, "||": succeeded}[operator]
            if not skipping:
                succeeded = self.redirected(text, redirections)

    def redirected(self, text, redirections):
        with contextlib.ExitStack() as undo:
            try:
                for redirection in redirections:
                    redirect(*redirection, undo)
                return self.command(text.lstrip("@ \t"))
            except Failed as failure:
                say(str(failure), 2)
            except (FileNotFoundError, NotADirectoryError):
                say("The system cannot find the path specified.", 2)
            except (PermissionError, IsADirectoryError):
                say("Access is denied.", 2)
        self.errorlevel = 1
        return False

    def command(self, text, called=False):
        if not text:
            return True
        word = "echo" if text.lower().startswith("echo.") else syntax.words(text)[0]
        name, rest = word.lower(), text[len(word) :]
        if name == "echo":
            self.echo_command(rest)
        elif name == "exit":
            self.exit_command(rest)
        elif name == "call" and not rest.strip().startswith(":"):
            return self.command(rest.strip(), called=True)
        elif name in builtins.COMMANDS:
            builtins.COMMANDS[name](rest)
            self.errorlevel = 0
        elif name in builtins.MISSING or name in ("if", "call", "rem"):
            raise Unsupported(text)
        else:
            self.program(word, rest, called)
            return self.errorlevel == 0
        return True

    def echo_command(self, rest):
        if rest.strip().lower() in ("on", "off"):
            self.echo = rest.strip().lower() == "on"
        else:
            say(rest[1:] if rest.strip() else f"ECHO is {'on' if self.echo else 'off'}.")

    def exit_command(self, rest):
        match = re.fullmatch(r"\s*(/b)?\s*(-?\d+)?\s*", rest, re.I)
        if not match:
            raise Unsupported("exit" + rest)
        self.errorlevel = int(match[2] or self.errorlevel)
        raise EndOfBatch if match[1] else Exit

    def program(self, word, rest, called):
        path = find(word.replace('"', ""))
        if path is None:
            say(f"'{word}' is not recognized as an internal or external command,", 2)
            say("operable program or batch file.", 2)
            self.errorlevel = 9009
        elif path.lower().endswith((".cmd", ".bat")):
            self.batch(path, [word, *syntax.words(rest)])
            if not called and self.depth:
                raise EndOfBatch  # Without `call`, one batch file never returns to another.
        elif os.path.realpath(path) == os.path.join(disk.BIN, "cmd"):
            self.errorlevel = subprocess.call([path, "--line", rest])
        else:
            arguments = syntax.program_arguments(rest)
            if not path.startswith(disk.BIN):
                arguments = [disk.real(each) if disk.has_drive(each) else each for each in arguments]
            self.errorlevel = subprocess.call([path, *arguments])

    def batch(self, path, arguments):
        with open(path, "rb") as file:
            lines = os.fsdecode(file.read()).replace("\r", "").split("\n")
        self.depth += 1
        with contextlib.suppress(EndOfBatch):
            for line in lines:
                self.line(line, arguments)
        self.depth -= 1


def redirect(stream, mode, target, undo):
    saved = os.dup(stream)
    undo.callback(os.close, saved)
    undo.callback(os.dup2, saved, stream)
    if target.startswith("&"):
        os.dup2(int(target[1]), stream)
    else:
        with open(disk.real(target), {"<": "rb", ">": "wb", ">>": "ab"}[mode]) as file:
            os.dup2(file.fileno(), stream)


def find(name):
    """A program or batch file on the disk, or else a Linux program on PATH."""
    for extension in ("", ".exe", ".bat", ".cmd"):
        path = disk.real(name + extension)
        if os.path.isfile(path):
            if not path.lower().endswith((".exe", ".bat", ".cmd")):
                raise Unsupported("opening a file with its associated program: " + name)
            return path
    return None if re.search(r"[\\/]", name) else shutil.which(name.lower())
