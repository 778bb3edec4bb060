"""Keeping what a file hides from its readers, as a note that ours don't see either."""

import re

from journal_tui.prose.notes import NOTE_MARK


def as_note(text: str) -> str:
    """Percent signs are kept apart, or they would close it."""
    words = re.sub(r"%(?=%|\Z)", "% ", text.strip())
    return f"{NOTE_MARK}{words}{NOTE_MARK}" if words else ""
