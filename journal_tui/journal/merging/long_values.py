"""Values by the Loro peer and the counter of the operation that wrote each.

They are kept in pages, and a page stays as MessagePack until it is needed, since a sync reads very few.
"""

from contextlib import suppress

import msgspec
from msgspec import Raw

from journal_tui.journal.merging.versions import Version

_PAGE = 1024
"""Counters to a page. It is part of the file format."""

_Page = dict[int, bytes]
Pages = dict[tuple[int, int], Raw]
"""By peer and page number."""

_read_page = msgspec.msgpack.Decoder(_Page).decode


class LongValues:
    def __init__(self, pages: Pages | None = None) -> None:
        self._unread: Pages = pages or {}
        self._read: dict[tuple[int, int], _Page] = {}

    def get(self, peer: int, counter: int) -> bytes:
        return self._page((peer, counter // _PAGE))[counter]

    def put(self, peer: int, counter: int, value: bytes) -> None:
        self._page((peer, counter // _PAGE))[counter] = value

    def add(self, pages: Pages, known: Version) -> None:
        """Like its operation, a value that is `known` is never replaced."""
        for key, page in pages.items():
            if key in self._read or key in self._unread:
                first = known.get(f"{key[0]:016x}", 0)
                self._page(key).update({at: value for at, value in _values_in(page).items() if at >= first})
            else:
                self._unread[key] = page

    def between(self, since: Version, until: Version) -> Pages:
        pages = Pages()
        for device, end in until.items():
            start = since.get(device, 0)
            for number in range(start // _PAGE, (end - 1) // _PAGE + 1) if start < end else ():
                page = self._page(key := (int(device, 16), number))
                if wanted := {at: value for at, value in page.items() if start <= at < end}:
                    pages[key] = Raw(msgspec.msgpack.encode(wanted))
        return pages

    def _page(self, key: tuple[int, int]) -> _Page:
        if key not in self._read:
            self._read[key] = _values_in(self._unread.pop(key)) if key in self._unread else {}
        return self._read[key]


def _values_in(page: Raw) -> _Page:
    """None if no version of ours wrote it."""
    with suppress(msgspec.DecodeError):
        return _read_page(page)
    return {}
