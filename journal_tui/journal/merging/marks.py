"""Short digests, by which a copy can tell another what it once had without sending it."""

from collections.abc import Container
from typing import Any

from journal_tui.journal.merging.state import digest

Past = Container[str]
"""The `mark` of each paragraph and field that a copy once had."""

NOVEL = "novel"
"""Marked with a paragraph that its copy is known to have added, however like another it is."""

MARK_SIZE = 5
"""In bytes."""


def mark(*value: Any) -> str:
    return digest(value, MARK_SIZE)
