"""The commands of cmd.exe that need only files and variables. Each takes the rest of its line."""

import os
import shutil

from . import disk
from .syntax import Unsupported, variable, words


class Failed(Exception):
    """A command's own complaint, after which the script goes on."""


def say(text, stream=1):
    os.write(stream, os.fsencode(text) + b"\r\n")


def paths(text, switches=()):
    found = [word for word in words(text) if word.lower() not in switches]
    for word in found:
        if (word.startswith("/") and not disk.on_disk(word)) or "*" in word or "?" in word:
            raise Unsupported(word)
    if not found:
        raise Failed("The syntax of the command is incorrect.")
    return [disk.real(word) for word in found]


def set_(text):
    text = text.lstrip()
    if text.startswith('"'):
        text = text[1:].rsplit('"', 1)[0]
    name, equals, value = text.partition("=")
    if text.startswith("/") or not name or not equals:
        raise Unsupported("set " + text)
    if value:
        os.environ[variable(name)] = value
    else:
        os.environ.pop(variable(name), None)


def cd(text):
    if text.strip():
        os.chdir(paths(text, ["/d"])[0])
    else:
        say(disk.shown(os.getcwd()))


def mkdir(text):
    for path in paths(text):
        if os.path.exists(path):
            raise Failed(f"A subdirectory or file {disk.shown(path)} already exists.")
        os.makedirs(path)


def type_(text):
    for path in paths(text):
        if not os.path.exists(path):
            raise Failed("The system cannot find the file specified.")
        with open(path, "rb") as source, open(1, "wb", closefd=False) as output:
            shutil.copyfileobj(source, output)


def delete(text):
    for path in paths(text, ["/f", "/q"]):
        if os.path.exists(path):
            os.remove(path)
        else:
            say("Could Not Find " + disk.shown(path), 2)  # Not a failure, to cmd.exe.


def copy(text):
    found = paths(text, ["/y", "/b"])
    if len(found) != 2:
        raise Unsupported("copy" + text)
    shutil.copy(*found)
    say("        1 file(s) copied.")


COMMANDS = {
    "set": set_,
    "cd": cd,
    "chdir": cd,
    "mkdir": mkdir,
    "md": mkdir,
    "type": type_,
    "del": delete,
    "erase": delete,
    "copy": copy,
}

# Refused by name, so that a Linux program of the same name never answers for one.
MISSING = """assoc break chcp cls color date dir endlocal find for ftype goto mklink more move path pause ping popd
prompt pushd rd ren rename rmdir setlocal shift shutdown sort start time timeout title ver verify vol""".split()
