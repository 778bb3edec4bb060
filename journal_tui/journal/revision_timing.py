"""When typing leaves a revision behind: at a pause, now and then, and before words are deleted."""

import time
from collections import Counter

from journal_tui.storage import revisions
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import Entry

PAUSE = 300
"""Seconds without a save after which the text so far is kept as a revision."""
LONGEST_STRETCH = 1800
"""Seconds of nonstop writing between revisions."""
LARGE_DELETION = 20
"""Words whose loss, at once or in saves that follow one another, keeps a revision from before it."""
SMALL_DELETION = 3
"""Words whose loss in one save does the same. Fewer are a slip being put right."""
_LARGE = "before a deletion"
_STEP = 1000


class Reviser:
    def __init__(self, reader: Reader, chapter: int) -> None:
        self._reader, self._chapter = reader, chapter
        self._saved_at = self._revised_at = 0.0
        self._deleted = 0
        self._before_deleting: list[Entry] = []
        self._kept_as = ""
        """The reason of the revision that has `_before_deleting`, once there is one."""

    def follow_save(self, before: list[Entry], after: list[Entry]) -> None:
        """Call it inside the save's transaction."""
        now = time.time()
        self._revised_at = self._revised_at or revisions.last_made(self._reader, self._chapter)
        paused = now - max(self._saved_at, self._revised_at) > PAUSE
        if reason := self._follow_deletion(before, after):
            revisions.cut(self._reader, self._chapter, reason, self._before_deleting)
            self._revised_at, self._kept_as = now, reason
        elif paused or now - self._revised_at > LONGEST_STRETCH:
            revisions.cut(self._reader, self._chapter, revisions.AT_A_PAUSE, before)
            self._revised_at = now
        self._saved_at = now

    def _follow_deletion(self, before: list[Entry], after: list[Entry]) -> str:
        """Why a revision is due, if one is. A key that is held down needs one, from before all its saves."""
        went, came = _turnover(before, after)
        gone, come = went.total(), came.total()
        if gone <= come and gone < SMALL_DELETION:  # a word being typed replaces its own first half
            self._deleted = 0
            return ""
        newer = gone >= SMALL_DELETION and (gone >= LARGE_DELETION or not _hold(self._before_deleting, went))
        if newer or not self._deleted:
            self._before_deleting, self._kept_as, self._deleted = before, "", 0
        self._deleted += gone if gone >= LARGE_DELETION or gone <= come else gone - come
        if self._deleted >= LARGE_DELETION:
            return _LARGE if self._kept_as != _LARGE else ""
        return revisions.BEFORE_A_SMALL_DELETION if gone >= SMALL_DELETION and not self._kept_as else ""


def _hold(entries: list[Entry], words: Counter[str]) -> bool:
    passages = [entry.body for entry in entries if entry.kind == "prose"]
    return all(any(word in each for each in passages) for word in words)


def _turnover(before: list[Entry], after: list[Entry]) -> tuple[Counter[str], Counter[str]]:
    """Words gone and words come. Only changed paragraphs are split, since this runs at every save."""
    old, new = ({entry.body for entry in entries if entry.kind == "prose"} for entries in (before, after))
    was, now = (Counter("\n".join(bodies).split("\n")) for bodies in (old - new, new - old))
    changed = _differing(*(" ".join(lines.elements()) for lines in (was - now, now - was)))
    gone, come = (Counter(_words(text)) for text in changed)
    return gone - come, come - gone


def _differing(old: str, new: str) -> tuple[str, str]:
    """Less most of what they share at either end, which matters in a very long paragraph."""
    head = tail = _STEP
    shortest = min(len(old), len(new))
    while head < shortest and old[head - _STEP : head] == new[head - _STEP : head]:
        head += _STEP
    while head + tail < shortest and old.endswith(
        new[-tail : len(new) - tail + _STEP], 0, len(old) - tail + _STEP
    ):
        tail += _STEP
    return old[head - _STEP : len(old) - tail + _STEP], new[head - _STEP : len(new) - tail + _STEP]


def _words(text: str) -> list[str]:
    """Chinese and Japanese have no spaces, so there each character counts."""
    return [part for word in text.split() for part in (word if max(word) >= "\u3000" else (word,))]
