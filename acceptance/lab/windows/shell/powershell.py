"""powershell.exe: real PowerShell 7, started so that it sees drive C:."""

import base64
import os
import signal

from . import disk

TAKE_A_VALUE = {"-executionpolicy", "-ep", "-inputformat", "-outputformat", "-windowstyle"}


def main(arguments):
    disk.log_in()
    os.environ.update(
        XDG_CONFIG_HOME=os.path.join(os.path.dirname(disk.BIN), "config"),
        XDG_CACHE_HOME=os.path.join(os.environ["WINDOWS_DISK"], "powershell"),
        XDG_DATA_HOME=os.path.join(os.environ["WINDOWS_DISK"], "powershell"),
        WINDOWS_FOLDER=disk.shown(os.getcwd()),
        POWERSHELL_TELEMETRY_OPTOUT="1",
        POWERSHELL_UPDATECHECK="Off",
        DOTNET_EnableDiagnostics="0",
        TERM="dumb",
    )
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    pwsh = os.environ["LAB_TOOLS"] + "-powershell/bin/pwsh"
    os.execv(pwsh, [pwsh, *translate(arguments)])


def translate(arguments):
    if not arguments:
        return []
    first, *rest = arguments
    option = first.lower()
    if abbreviates(option, "-noprofile", 4):
        return translate(rest)  # The profile is what maps the drive.
    if rest and (abbreviates(option, "-encodedcommand", 2) or option == "-ec"):
        return [first, with_windows_paths(rest[0]), *translate(rest[1:])]
    if rest and abbreviates(option, "-file", 2):
        return [first, disk.real(rest[0]), *rest[1:]]
    if abbreviates(option, "-command", 2):
        return arguments
    if option in TAKE_A_VALUE:
        return [first, *rest[:1], *translate(rest[1:])]
    if option.startswith("-"):
        return [first, *translate(rest)]
    return ["-Command", *arguments]  # Windows PowerShell's default; PowerShell 7's is -File.


def abbreviates(option, name, least):
    return len(option) >= least and name.startswith(option)


def with_windows_paths(encoded):
    """Terraform's uploads ask .NET for full paths, and .NET on Linux knows no drives: PowerShell answers instead."""
    script = base64.b64decode(encoded).decode("utf-16-le")
    script = script.replace(
        "[System.IO.Path]::GetFullPath(", "$ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath("
    )
    return base64.b64encode(script.encode("utf-16-le")).decode()
