"""Running the user's own `git`, so that it can never wait for a person."""

import os
import re
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired

from journal_tui.storage.places.place import Offline, PlaceError

LONGEST_SILENCE = 20.0
"""Seconds. A transfer that is getting anywhere reports its progress."""

_NO_QUESTIONS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",  # its complaints are told apart by their words
}
_OF_ANOTHER_REPOSITORY = re.compile(
    r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|QUARANTINE_PATH|.*OBJECT_DIRECTOR.*)"
)


class GitFailed(Exception):
    """Its text is what git said."""


def git(*arguments: str, repository: Path, given: bytes = b"") -> bytes:
    """With no terminal to ask on, and stopped once it has been silent for too long."""
    kept = {name: value for name, value in os.environ.items() if not _OF_ANOTHER_REPOSITORY.fullmatch(name)}
    command = ["git", f"--git-dir={repository}", *arguments]
    with tempfile.TemporaryFile() as said, tempfile.TemporaryFile() as input_file:
        input_file.write(given)
        input_file.seek(0)
        try:
            child = Popen(
                command,
                stdin=input_file,
                stdout=PIPE,
                stderr=said,
                env=kept | _NO_QUESTIONS,
                start_new_session=True,
            )
        except OSError as error:
            raise PlaceError("A git remote needs the git program, which could not be started.") from error
        try:
            output = _wait(child, said.fileno())
        except BaseException:
            _stop(child)
            raise
        if child.returncode:
            said.seek(0)
            raise GitFailed(
                f"{said.read()[-4000:].decode(errors='replace')}\n{output[-500:].decode(errors='replace')}"
            )
    return output


def _wait(child: "Popen[bytes]", said: int) -> bytes:
    heard = 0
    while True:
        try:
            return child.communicate(timeout=LONGEST_SILENCE)[0]
        except TimeoutExpired:
            if heard == (heard := os.fstat(said).st_size):
                raise Offline(
                    f"Git gave no answer for {LONGEST_SILENCE:.0f} seconds; it may be waiting for a password."
                ) from None


def _stop(child: "Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGTERM)  # ssh too; on this signal git clears its locks away
        with suppress(TimeoutExpired):
            child.wait(1)
        child.kill()
    child.wait()
    if child.stdout:
        child.stdout.close()
