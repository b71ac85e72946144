"""Drive C:, which is the folder $WINDOWS_DISK/C, and the environment of whoever logs in."""

import os
import re

BIN = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(__file__))), "bin")
PROFILE = r"C:\Users\Administrator"
VARIABLES = {
    "USERPROFILE": PROFILE,
    "LOCALAPPDATA": PROFILE + r"\AppData\Local",
    "TEMP": PROFILE + r"\AppData\Local\Temp",
    "TMP": PROFILE + r"\AppData\Local\Temp",
    "ProgramData": r"C:\ProgramData",
    "SystemDrive": "C:",
    "SystemRoot": r"C:\Windows",
    "ComSpec": r"C:\Windows\System32\cmd.exe",
    "COMPUTERNAME": "LAB",
    "USERNAME": "Administrator",
    "OS": "Windows_NT",
}


def root():
    return os.path.join(os.path.realpath(os.environ["WINDOWS_DISK"]), "C")


def log_in():
    """Lays out the disk and sets the variables, unless a parent process has."""
    if "WINDOWS_LOGGED_IN" in os.environ:
        return
    for folder in (VARIABLES["TEMP"], r"C:\ProgramData", r"C:\Windows\Temp", r"C:\Windows\System32"):
        os.makedirs(os.path.join(root(), folder[3:].replace("\\", "/")), exist_ok=True)
    # PowerShell minds letter case here, and C:/windows/temp is the default place for scripts over SSH.
    links = {"windows": "Windows", "Windows/temp": "Temp", "Windows/System32/cmd.exe": BIN + "/cmd"}
    for link, target in links.items():
        try:
            os.symlink(target, os.path.join(root(), link))
        except FileExistsError:
            pass
    os.environ.update(VARIABLES, WINDOWS_DISK=os.path.dirname(root()), WINDOWS_LOGGED_IN="1")
    os.environ["PATH"] = BIN + os.pathsep + os.environ["PATH"]
    if not on_disk(os.getcwd()):
        os.chdir(real(PROFILE))


def on_disk(path):
    return (path + "/").startswith(root() + "/")


def has_drive(path):
    return re.match(r"[Cc]:[\\/]", path) is not None


def real(path):
    """The Linux path for a Windows one, in any letter case. One that PowerShell has resolved stays as it is."""
    path = path.replace('"', "").replace("\\", "/")
    if path.lower() == "nul":
        return os.devnull
    if on_disk(os.path.realpath(path)) and os.path.isabs(path):
        return path
    if re.match(r"[ABD-Zabd-z]:", path):
        raise FileNotFoundError(path)
    found = root() if re.match(r"[Cc]:/|/", path) else os.getcwd()
    for name in re.sub(r"^[Cc]:", "", path).split("/"):
        if name == "..":
            found = found if found == root() else os.path.dirname(found)
        elif name not in ("", "."):
            names = os.listdir(found) if os.path.isdir(found) else []
            if name not in names:
                name = next((other for other in names if other.lower() == name.lower()), name)
            found = os.path.join(found, name)
    return found


def shown(path):
    """The Windows path for a Linux one."""
    return "C:\\" + path[len(root()) + 1 :].replace("/", "\\") if on_disk(path) else path
