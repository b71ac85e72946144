"""How cmd.exe reads a line: variables first, then operators and redirections."""

import os
import re

REDIRECTION = re.compile(r'([012]?)(>>|>|<)\s*(&[12]|(?:"[^"]*"|[^\s"&|<>])+)')
OPERATOR = re.compile(r"&&|\|\||&")


class Unsupported(Exception):
    """Something that cmd.exe does and this stand-in does not."""


def variable(name):
    """The name under which the environment holds it, as names have no letter case."""
    return next((key for key in os.environ if key.lower() == name.lower()), name)


def expand(line, computed, arguments):
    """Replaces %NAME%. `arguments` are a batch file's %0, %1..., and None on a command line."""

    def value(match):
        name = match["name"]
        if name is None:
            return batch_value(match[0][1:], arguments)
        if ":" in name and variable(name.split(":")[0]) in os.environ:
            raise Unsupported(match[0])
        unset = match[0] if arguments is None else ""
        return os.environ.get(variable(name), computed.get(name.lower(), unset))

    named = r"%(?P<name>[^%]+)%"
    return re.sub(named if arguments is None else rf"%%|%\*|%~?\d|%~\w*|{named}|%", value, line)


def batch_value(name, arguments):
    if name in ("", "%"):
        return name
    if name == "*":
        return " ".join(arguments[1:])
    if not re.fullmatch(r"~?\d", name):
        raise Unsupported("%" + name)
    argument = (arguments + [""] * 10)[int(name[-1])]
    return argument.strip('"') if name[0] == "~" else argument


def parse(line):
    """Each command of the line, as (the operator before it, its text, its redirections)."""
    commands, operator, text, redirections = [], "&", "", []
    at, quoted = 0, False
    while at < len(line):
        character, step = line[at], 1
        if quoted or character == '"':
            quoted ^= character == '"'
            text += character
        elif character == "^" and at + 1 < len(line):
            text, step = text + line[at + 1], 2
        elif (match := REDIRECTION.match(line, at)) and not (match[1] and text[-1:].strip()):
            redirections.append((int(match[1] or match[2] != "<"), match[2], match[3]))
            step = len(match[0])
        elif match := OPERATOR.match(line, at):
            commands.append((operator, text, redirections))
            operator, text, redirections, step = match[0], "", [], len(match[0])
        elif character in "|<>^" or (character == "(" and not text.strip()):
            raise Unsupported(f"{character} in: {line}")
        else:
            text += character
        at += step
    return [*commands, (operator, text, redirections)]


def words(text):
    """Splits at spaces outside quotes, and keeps the quotes."""
    return re.findall(r'(?:"[^"]*"?|[^\s"])+', text)


def program_arguments(text):
    """Splits as a Windows program does, where backslashes escape only before a quote."""

    def unquote(match):
        return "\\" * (len(match[1]) // 2) + '"' * (len(match[1]) % 2)

    found = re.findall(r'(?:(?:\\\\)*\\"|\\+|"(?:(?:\\\\)*\\"|\\+|[^"\\])*"?|[^\s"\\])+', text)
    return [re.sub(r'(\\*)"', unquote, word) for word in found]
