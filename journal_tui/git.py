"""Running the user's own git, which knows their credentials, so that it never waits for an answer."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from journal_tui.background import AWAY_FROM_THE_TERMINAL
from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.process_trees import ending_its_tree, has_ended
from journal_tui.prose.text import clean_line

PATIENCE = 120.0
PROTOCOLS = ("https", "http", "ssh", "git", "file")

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]+)(://|::)")
_LIKE_SCP = re.compile(r"([^\s/:@]+@[^\s/:]+|[^\s/:\\]+\.[A-Za-z]{2,}):.|[^\s/:\\]{2,}:.*\.git/?(#.*)?$")
_NEVER_ASK = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_ALLOW_PROTOCOL": ":".join(PROTOCOLS),
    "LC_ALL": "C",
}
# Set when we are run from a git hook, and they would point git at the user's own repository.
_ELSEWHERE = re.compile(r"GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|.*OBJECT_DIRECTOR.*)")
_WANTS_PASSWORD = re.compile(r"could not read (Username|Password)|Authentication failed|Permission denied \(")
_OTHER_HOST_KEY = re.compile(r"HOST IDENTIFICATION HAS CHANGED|REVOKED HOST KEY")


class GitFailed(Refusal):
    def __init__(self, said: str) -> None:
        super().__init__(_cause(said))
        self.said = said


class GitStopped(Refusal):
    """It took too long."""


def is_git_address(text: str) -> bool:
    """A URL, `user@host:path`, or the path of a repository that ends in `.git`."""
    if os.path.lexists(text):
        return text.rstrip("/\\").endswith(".git") and Path(text, "HEAD").is_file()
    return bool(_SCHEME.match(text) or _LIKE_SCP.match(text))


def check_address(address: str) -> None:
    """Refuses what git or ssh would take for an option, or for a program to run."""
    scheme = _SCHEME.match(address)
    if scheme and (scheme[2] == "::" or scheme[1] not in PROTOCOLS):
        known = ", ".join(f"{protocol}://" for protocol in PROTOCOLS)
        raise Refusal(f"A git URL starts with {known} or user@host:, not “{scheme[0]}”.")
    if not address.isprintable() or re.match(r"(\w+://)?([^/@]*@)?-", address):
        raise Refusal(f"“{without_password(address)}” is not a git URL.")


def check_folder(folder: Path) -> None:
    """Refuses one among git's own files, where nothing would carry what is written."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100
    for each in folder.parents if folder.name.endswith(".git") else (folder, *folder.parents):
        if all(os.path.lexists(each / name) for name in ("HEAD", "objects", "refs")):
            where = "is" if each == folder else "is inside"
            address = each if each.name.endswith(".git") else each.as_uri()
            raise Refusal(f"That folder {where} a bare git repository. To sync through it, name “{address}”.")


def without_password(text: str) -> str:
    return clean_line(re.sub(r"(https?://)[^/\s]*@", r"\1", text))


def run_git(
    folder: Path,
    *arguments: str,
    given: bytes = b"",
    watch: Callable[[int], None] = lambda percent: None,
    patience: float | None = None,
    while_it_talks: bool = False,
) -> bytes:
    """Returns what it prints. `watch` is told often how much has been received, and may raise to stop it.

    `while_it_talks`, patience runs out only in silence: a transfer that is getting on reports its progress.
    """
    patience = patience or PATIENCE
    deadline = time.monotonic() + patience
    environment = {key: value for key, value in os.environ.items() if not _ELSEWHERE.fullmatch(key)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        feed, output, errors = (Path(scratch, name) for name in ("in", "out", "errors"))
        feed.write_bytes(given)
        try:
            with feed.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
                # With no terminal, ssh can't ask for a passphrase either.
                git = subprocess.Popen(
                    ["git", *arguments],
                    cwd=folder,
                    env=environment | _NEVER_ASK,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    **AWAY_FROM_THE_TERMINAL,
                )
        except FileNotFoundError:
            raise Refusal("This needs the program git, which isn't installed.") from None
        except OSError as error:
            raise Refusal(f"Could not run git: {reason(error)}.") from error
        with ending_its_tree(git):
            heard = 0
            while not has_ended(git):
                if while_it_talks and heard != (heard := errors.stat().st_size):
                    deadline = time.monotonic() + patience
                if time.monotonic() > deadline:
                    raise GitStopped(f"git was stopped, as it had not finished after {patience:g} seconds.")
                received = re.findall(rb"Receiving objects: +(\d+)%", errors.read_bytes())
                watch(min(99, int(received[-1])) if received else 0)
        if git.returncode:
            raise GitFailed(errors.read_text(encoding="utf-8", errors="replace"))
        return output.read_bytes()


def _cause(errors: str) -> str:
    if _WANTS_PASSWORD.search(errors):
        return (
            "The repository isn't there, or it needs a password or key that git doesn't have;"
            " check the address, and that `git clone` works on it without asking anything."
        )
    if _OTHER_HOST_KEY.search(errors):
        return (
            "ssh no longer trusts this host's key, so it may not be the host that you know;"
            " run `git ls-remote` on the address in a terminal to read why, and ask whoever keeps the host."
        )
    if "Host key verification failed" in errors:
        return (
            "ssh doesn't know this host yet, and can't ask you from here; run `git ls-remote` on the address"
            " once in a terminal, and answer yes if the fingerprint is the host's."
        )
    lines = [line for line in errors.splitlines() if line.strip()]
    causes = [line for line in lines if re.match("fatal:|error:|ssh:", line)] or lines[-1:]
    said = without_password(causes[0] if causes else "it failed").removeprefix("fatal: ")
    return f"git says: {said[:300].rstrip('.')}."
