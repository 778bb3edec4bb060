"""Running one of our own commands in a child process, which outlives the terminal."""

import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen


def start_command(journal: Path, *arguments: str, keep_errors: bool = False) -> "Popen[bytes]":
    command = [sys.executable, "-P", "-m", "journal_tui", "--db", str(journal), *arguments]
    errors = PIPE if keep_errors else DEVNULL
    return Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=errors, start_new_session=True)
