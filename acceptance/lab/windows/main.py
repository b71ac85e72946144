"""Starts one of the stand-in host's programs, for the launchers beside this file."""

import importlib
import sys

PROGRAMS = {"serve": "winrm.server", "cmd": "shell.cmd", "powershell": "shell.powershell"}

sys.exit(importlib.import_module(PROGRAMS[sys.argv[1]]).main(sys.argv[2:]))
