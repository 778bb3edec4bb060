"""Stand-ins for other programs, on any system."""

import shutil
import subprocess
import sys


def stand_in(monkeypatch, program, script):
    """Runs a Python script wherever `program` is started, and returns a list that collects those processes.

    A script on the PATH would not do, as Windows starts only an `.exe` by its bare name.
    """
    which, started = shutil.which, []

    class Popen(subprocess.Popen):
        def __init__(self, command, *more, **named):
            if command[0] == program:
                command = [sys.executable, "-c", f"import os, sys, time\n{script}", *command[1:]]
                started.append(self)
            super().__init__(command, *more, **named)

    monkeypatch.setattr(subprocess, "Popen", Popen)
    monkeypatch.setattr(shutil, "which", lambda name: name if name == program else which(name))
    return started
