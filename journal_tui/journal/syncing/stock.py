"""What a place holds of one campaign, and how far those parcels reach."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from journal_tui.errors import StorageError
from journal_tui.journal.merging.versions import covers, joined_version
from journal_tui.journal.syncing.jottings import jot, recall
from journal_tui.storage.places import parcels
from journal_tui.storage.places.opening import open_place
from journal_tui.storage.places.parcels import Label, Version
from journal_tui.storage.places.place import ATTACHED, Listed, Place, PlaceError, Watch, working_folder
from journal_tui.storage.thinning import DAY

_LONGEST_WAIT = 120


class _Seen(Struct, array_like=True):
    stamp: str
    checked: float
    label: Label | None
    whole: bool
    found: float = 0
    """When it was first seen as it is."""
    senseless: bool = False


@contextmanager
def visiting(
    journal: Path, address: str, watch: Watch = lambda percent: None
) -> Iterator[tuple[Place, Path]]:
    """The place and its working folder, for one process at a time. SQLite's lock ends with a killed one."""
    folder = working_folder(journal, address)
    try:
        folder.parent.mkdir(exist_ok=True, mode=0o700)
        folder.mkdir(exist_ok=True)
        lock = sqlite3.connect(folder / "lock", timeout=_LONGEST_WAIT, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"A sync needs to write in {folder.parent}, and can't.") from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = off")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise PlaceError("Another sync with that place is still under way.") from error
        yield open_place(journal, address, watch), folder


def in_order(labels: Mapping[str, Label], start: Version) -> tuple[list[str], Version]:
    """The parcels that lead on from a version, each after those that it builds on, and where they end."""
    order: list[str] = []
    while True:
        ready = [
            path
            for path, label in labels.items()
            if covers(start, label.since) and not covers(start, label.until)
        ]
        if not ready:
            return order, start
        order.append(max(ready, key=lambda path: sum(labels[path].until.values())))
        start = joined_version(start, labels[order[-1]].until)


class Stock:
    """A parcel is read through when it is new or has changed, and then once a day in case it has rotted."""

    def __init__(self, place: Place, folder: Path, campaign: str, files: Mapping[str, Listed]) -> None:
        self.files = {
            path: each
            for path, each in files.items()
            if campaign in (top := path.partition("/")[0])
            and not top.startswith(ATTACHED)
            and path.isprintable()
        }
        self._place, self._campaign, self._memory = place, campaign, folder / f"seen-{campaign}.json"
        self._before = recall(self._memory, dict[str, _Seen]) or {}
        self._seen: dict[str, _Seen] = {}
        now = time.time()
        for path, listed in self.files.items():
            seen = self._before.get(path)
            if seen and seen.stamp == listed.stamp and 0 <= now - seen.checked < DAY:
                self._seen[path] = seen
            elif not path.rpartition("/")[2].startswith((".", "~")):  # someone is still writing those
                self._seen[path] = self._examine(path, listed, now)
                self._seen[path].found = seen.found if seen and seen.stamp == listed.stamp else now
        self._label_by_twins()

    @property
    def sound(self) -> dict[str, Label]:
        return {path: seen.label for path, seen in self._seen.items() if seen.label and seen.whole}

    @property
    def labels(self) -> list[Label]:
        """Of half-copied parcels too."""
        return [seen.label for seen in self._seen.values() if seen.label]

    @property
    def reach(self) -> Version:
        """All that a newcomer could take from the place."""
        return in_order(self.sound, {})[1]

    def has_more_than(self, version: Version) -> bool:
        """A broken parcel counts for a day, and is then given up."""
        coming = any(_is_awaited(seen, version) for seen in self._broken.values())
        return coming or not all(covers(version, label.until) for label in self.sound.values())

    def remarks(self, version: Version) -> list[str]:
        """A parcel that may yet come whole is named once, and one that won't at every sync."""
        said = []
        for path, seen in self._broken.items():
            if seen.senseless:
                said.append(f"Passed over {path}, whose changes can't be read.")
            elif _is_had(seen, version):
                said.append(f"You have all that is in the damaged file {path}. It can be deleted.")
            elif not _is_awaited(seen, version):
                said.append(f"{path} is still damaged, and can be deleted. Its writer will send it again.")
            elif path not in self._before or seen.stamp != self._before[path].stamp:
                said.append(f"Passed over {path}, which is damaged or not all there yet.")
        return said

    def forget(self, paths: Iterable[str]) -> None:
        """They are being removed."""
        for path in paths:
            self._seen.pop(path, None)

    def changes(self, paths: list[str]) -> dict[str, bytes]:
        """Without any that has gone, or been damaged, since it was examined."""
        found = {}
        for path in paths:
            if parcels.is_whole(data := self._place.read(path)):
                found[path] = parcels.changes_in(data)
            else:
                del self._seen[path]
        return found

    def distrust(self, path: str) -> None:
        """It is as it was written, but what it holds makes no sense."""
        self._seen[path] = msgspec.structs.replace(self._seen[path], label=None, whole=False, senseless=True)

    def remember(self) -> None:
        if self._seen != self._before:
            jot(self._memory, self._seen)

    @property
    def _broken(self) -> dict[str, _Seen]:
        return {path: seen for path, seen in self._seen.items() if not seen.whole and ".changes" in path}

    def _label_by_twins(self) -> None:
        """What a broken parcel should hold is known from any whole one that has, or had, its name."""
        every = sorted([*self._before.items(), *self._seen.items()], key=lambda each: each[1].whole)
        known = {parcels.first_name(path): seen.label for path, seen in every if seen.label}
        for path, seen in self._broken.items():
            if not seen.senseless:
                self._seen[path] = msgspec.structs.replace(seen, label=known.get(parcels.first_name(path)))

    def _examine(self, path: str, listed: Listed, now: float) -> _Seen:
        data = self._place.read(path, parcels.LONGEST_LABEL) if listed.size <= parcels.LARGEST else b""
        if parcels.looks_like_one(data) and len(data) < listed.size:
            data = self._place.read(path)
        if parcels.is_newer(data):
            raise PlaceError(
                "Someone at this place has a newer version of journal-tui; upgrade to go on syncing."
            )
        label = parcels.label_of(data)
        label = label if label and label.campaign == self._campaign else None
        whole = label is not None and parcels.is_whole(data)
        return _Seen(listed.stamp, now if data else 0, label, whole)


def _is_had(seen: _Seen, version: Version) -> bool:
    return seen.label is not None and covers(version, seen.label.until)


def _is_awaited(seen: _Seen, version: Version) -> bool:
    return not (seen.senseless or _is_had(seen, version)) and time.time() - seen.found < DAY
