"""The errors that a writer sees. Each message is one plain sentence that names the cause."""

from collections.abc import Iterable


class JournalError(Exception):
    """Something was refused or failed, and nothing changed."""


class Refusal(JournalError):
    """The request itself is wrong: an unknown name, an illegal move, bad input."""


class StorageError(JournalError):
    """The journal file could not be read or written."""


class Damaged(StorageError):
    """The file is damaged, or is no journal."""


class Locked(StorageError):
    """Another process is writing."""


def suggestion(given: str, known: Iterable[str]) -> str:
    """A question that names the likely intended word, with a leading space; or nothing."""
    from difflib import get_close_matches

    by_folded = {word.casefold(): word for word in known}
    close = get_close_matches(given.casefold(), by_folded, n=1)
    return f" Did you mean “{by_folded[close[0]]}”?" if close else ""
