"""In archives of version 1: which version of a row came from which.

A stamp such as "3-9f2c41d07a6b" is a generation and a digest of the row's fields. A row's history is the
stamps of every version that it has taken in, and the greatest is its own. No clock or copy id is involved,
so a restored backup or a copied journal file can't claim work that it hasn't seen.
"""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from journal_tui.journal.campaign import Campaign

RowFields = dict[str, Any]

_MEMORY = "local/archive"
_VERSIONS_KEPT = 8
_encode = msgspec.json.Encoder(order="sorted").encode


class ArchivedRow(NamedTuple):
    fields: RowFields
    history: tuple[str, ...] = ()

    @property
    def live(self) -> bool:
        return bool(self.fields.get("shelf", "live") == "live")

    def knows(self, other: "ArchivedRow") -> bool:
        return other.history[-1] in self.history


ArchivedRows = dict[str, ArchivedRow]
Tables = dict[str, ArchivedRows]
"""A whole campaign: rows by kind, then by what identifies them in every copy."""


def digest(value: object, length: int = 12) -> str:
    return sha256(_encode(value)).hexdigest()[:length]


def in_order(*histories: tuple[str, ...] | list[str]) -> tuple[str, ...]:
    stamps = {stamp for history in histories for stamp in history}
    return tuple(sorted(stamps, key=lambda stamp: (len(stamp), stamp)))


def stamped(item: ArchivedRow) -> ArchivedRow:
    """With a new stamp, if the fields are no longer those of its latest."""
    generation, _, latest = (item.history[-1] if item.history else "0-").partition("-")
    present = digest(item.fields)
    if present == latest:
        return item
    return ArchivedRow(item.fields, (*item.history, f"{int(generation) + 1}-{present}"))


class _Past(Struct, array_like=True):
    history: tuple[str, ...] = ()
    versions: dict[str, RowFields] = {}
    shared: str = ""
    """The latest version that another copy is known to have. It is never dropped."""


class Memory:
    """Each row's history as of the last such archive, and the versions that a merge may start from."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        row = campaign.read.setting(_MEMORY)
        try:
            self._rows = msgspec.json.decode(row.value if row else "{}", type=dict[str, _Past])
        except msgspec.DecodeError:
            self._rows = {}  # without it, a merge only keeps both versions more often

    def __bool__(self) -> bool:
        return bool(self._rows)

    def passages(self) -> Iterator[str]:
        """Every remembered version of each."""
        for kind, _, fields in self._versions():
            if kind == "entries" and fields["kind"] == "prose":
                yield "\n".join(fields["body"])

    def earlier_fields(self) -> Iterator[tuple[str, str, Any]]:
        """A row's key, a field and a value that it has had, in the merge's terms."""
        for kind, key, fields in self._versions():
            if kind != "entries":
                yield from ((key, name, value) for name, value in fields.items() if value)
            elif fields["kind"] != "prose":
                yield key, "card", [fields["kind"], fields["body"]]

    def _versions(self) -> Iterator[tuple[str, str, RowFields]]:
        for name, past in self._rows.items():
            kind, _, key = name.partition("/")
            yield from ((kind, key, fields) for fields in past.versions.values())

    def history(self, kind: str, key: str) -> tuple[str, ...]:
        past = self._rows.get(f"{kind}/{key}")
        return past.history if past else ()

    def base(self, kind: str, key: str, theirs: ArchivedRow) -> RowFields | None:
        """The latest version here that the other copy has taken in too."""
        versions = self._rows.get(f"{kind}/{key}", _Past()).versions
        return next((versions[stamp] for stamp in reversed(theirs.history) if stamp in versions), None)

    def note(self, state: Tables) -> None:
        for kind, items in state.items():
            for key, item in items.items():
                stamp = item.history[-1]
                past = self._rows.setdefault(f"{kind}/{key}", _Past(shared=stamp))
                if past.history != item.history:
                    past.history = in_order(past.history, item.history)
                past.shared = in_order([past.shared, stamp])[-1]
                past.versions[stamp] = item.fields
                if item.fields.get("shelf") == "gone" and stamp == past.history[-1]:
                    past.versions = {stamp: item.fields}  # what was deleted for good must not linger here
                elif len(past.versions) > _VERSIONS_KEPT:
                    kept = in_order(in_order(list(past.versions))[-_VERSIONS_KEPT:], [past.shared])
                    past.versions = {each: past.versions[each] for each in kept if each in past.versions}

    def save(self) -> None:
        self._campaign.set_setting(_MEMORY, self._rows)
