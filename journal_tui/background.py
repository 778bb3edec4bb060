"""Running one of our own commands in a child process, which outlives the terminal."""

import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

AWAY_FROM_THE_TERMINAL: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0),  # Windows ignores the other
}
"""For `Popen`: the child can't draw there or read keys, and isn't ended by Ctrl+C or a closed window."""


def start_command(journal: Path, *arguments: str, keep_errors: bool = False) -> "Popen[bytes]":
    command = [sys.executable, "-P", "-m", "journal_tui", "--db", str(journal), *arguments]
    errors = PIPE if keep_errors else DEVNULL
    return Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=errors, **AWAY_FROM_THE_TERMINAL)
