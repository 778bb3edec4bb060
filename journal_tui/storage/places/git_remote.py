"""A git remote as a place, through a bare mirror of our own.

Nothing is checked out and nothing is merged: a change is one commit on top of the remote's default branch,
made again if someone else got there first.
"""

import os
import re
import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from journal_tui.files import remove_folder
from journal_tui.git import GitFailed, GitStopped, run_git, without_password
from journal_tui.storage.places.place import INBOX, Listed, Offline, PlaceError, Watch, is_on_this_computer

LONGEST_SILENCE = 20.0

_THEIRS, _OURS = "refs/place/theirs", "refs/place/ours"
_TRIES = 8
_OVERTAKEN = re.compile(r"fetch first|non-fast-forward|cannot lock|failed to update|old value")
_UNREACHABLE = re.compile(
    r"not resolve|unreachable|timed out|Connection (refused|reset|closed)|Failed to connect|No route"
)


class GitRemote:
    def __init__(self, address: str, mirror: Path, watch: Watch) -> None:
        """Only one process may use a mirror at a time."""
        self._address, self._mirror, self._watch = address, mirror, watch
        self._branch = self._commit = ""
        self._tree: dict[str, Listed] = {}

    def files(self, wanted: Callable[[str], bool]) -> dict[str, Listed]:
        had_mirror = (self._mirror / "ready").exists()
        try:
            self._catch_up()
        except PlaceError:
            if not had_mirror or (self._mirror / "ready").exists():
                raise
            self._catch_up()
        return {path: each for path, each in self._tree.items() if "/" in path and wanted(path.split("/")[0])}

    def read(self, path: str, most: int = -1) -> bytes:
        try:
            data = self._git("cat-file", "blob", self._tree[path].stamp)
        except GitFailed as failure:
            raise self._start_afresh(failure) from failure
        return data if most < 0 else data[:most]

    def change(self, added: Mapping[str, bytes], removed: Collection[str]) -> None:
        for attempt in range(1, _TRIES + 1):
            try:
                self._git("fast-import", "--quiet", "--force", given=self._commit_of(added, removed))
            except GitFailed as failure:
                raise self._start_afresh(failure) from failure
            try:
                self._git("push", "--progress", "--no-verify", "--", self._address, f"{_OURS}:{self._branch}")
                return
            except GitFailed as failure:
                if attempt == _TRIES or not _OVERTAKEN.search(failure.said):
                    raise self._explain(failure) from failure
            time.sleep(os.urandom(1)[0] / 1000)
            self._catch_up()

    def _git(self, *arguments: str, given: bytes = b"", repository: str = ".") -> bytes:
        try:
            return run_git(
                self._mirror,
                f"--git-dir={repository}",
                *("-c", "core.looseCompression=0"),  # what is large is compressed already
                *arguments,
                given=given,
                watch=self._watch,
                patience=LONGEST_SILENCE,
                while_it_talks=True,
            )
        except GitStopped as stopped:
            raise Offline(
                f"Git gave no answer for {LONGEST_SILENCE:g} seconds; it may be waiting for a password."
            ) from stopped

    def _catch_up(self) -> None:
        try:
            self._make_mirror()
            self._find_branch()
        except GitFailed as failure:
            raise self._explain(failure) from failure
        try:
            self._tree = self._fetched() if self._commit else {}
        except GitFailed as failure:
            raise self._start_afresh(failure) from failure

    def _make_mirror(self) -> None:
        ready = self._mirror / "ready"
        if not ready.exists() or not (self._mirror / "HEAD").exists():
            remove_folder(self._mirror)
            self._mirror.mkdir(parents=True)
            self._git("init", "--quiet", "--bare", "--template=")
            ready.touch()
        for left_by_a_kill in self._mirror.glob("refs/place/*.lock"):
            left_by_a_kill.unlink(missing_ok=True)

    def _find_branch(self) -> None:
        listing = self._git("ls-remote", "--symref", "--", self._address, "HEAD", "refs/heads/*")
        rows = [line.split("\t") for line in os.fsdecode(listing).splitlines() if "\t" in line]
        heads = {name: commit for commit, name in rows if name.startswith("refs/heads/")}
        default = [target[5:] for target, name in rows if name == "HEAD" and target.startswith("ref: ")]
        known = (
            name
            for name in (*default, "refs/heads/main", "refs/heads/master", *sorted(heads))
            if name in heads
        )
        self._branch = next(known, "") or self._unborn_branch()
        self._commit = heads.get(self._branch, "")

    def _unborn_branch(self) -> str:
        """Only cloning tells which branch an empty remote expects."""
        clone = self._mirror / "empty.git"
        remove_folder(clone)
        self._git("clone", "--quiet", "--bare", "--template=", "--", self._address, clone.name)
        return os.fsdecode(self._git("symbolic-ref", "HEAD", repository=clone.name)).strip()

    def _fetched(self) -> dict[str, Listed]:
        held = self._git("for-each-ref", "--format=%(objectname)", _THEIRS, _OURS).decode().split()
        if self._commit not in held:
            self._git("fetch", "--progress", "--no-tags", "--", self._address, f"+{self._branch}:{_THEIRS}")
            self._commit = self._git("rev-parse", _THEIRS).decode().strip()
        tree = {}
        for line in self._git("ls-tree", "-r", "-l", "-z", self._commit).split(b"\0")[:-1]:
            facts, _, path = line.partition(b"\t")
            mode, _, blob, size = facts.decode().split()
            if mode.startswith("100"):
                tree[path.decode(errors="surrogateescape")] = Listed(int(size), blob)
        return tree

    def _commit_of(self, added: Mapping[str, bytes], removed: Collection[str]) -> bytes:
        """In the language of `git fast-import`."""
        if not any(path.startswith(f"{INBOX}/") for path in self._tree):
            added = {**added, f"{INBOX}/.gitkeep": b""}
        who = f"journal-tui <journal-tui@localhost> {int(time.time())} +0000"
        parent = f"from {self._commit}\n" if self._commit else ""
        parts = [
            f"reset {_OURS}\ncommit {_OURS}\ncommitter {who}\ndata 16\nSync a campaign\n{parent}".encode()
        ]
        parts += [b"D %s\n" % _quoted(path) for path in removed]
        for path, data in added.items():
            parts += [b"M 100644 inline %s\ndata %d\n" % (_quoted(path), len(data)), data, b"\n"]
        return b"".join(parts)

    def _start_afresh(self, failure: GitFailed) -> PlaceError:
        """The mirror may be to blame, as after a power cut, so the next try makes another."""
        error = self._explain(failure)
        if not isinstance(error, Offline):
            (self._mirror / "ready").unlink(missing_ok=True)
        return error

    def _explain(self, failure: GitFailed) -> PlaceError:
        unplugged = is_on_this_computer(self._address) and not Path(self._address).exists()
        address = without_password(self._address)
        if unplugged or _UNREACHABLE.search(failure.said):
            return Offline(f"{address} can't be reached; {failure}")
        return PlaceError(f"Could not use {address}. {failure}")


def _quoted(path: str) -> bytes:
    return b'"%s"' % b"".join(b"\\%03o" % byte for byte in path.encode(errors="surrogateescape"))
