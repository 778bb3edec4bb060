"""Two edits of one text, joined word by word."""

import re

from journal_tui.prose.diff import difference
from journal_tui.prose.splices import Splice, Splices, apply

_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"""[.!?…。！？][\s"'”’»)\]*_」』]*\Z""")


def merge_words(base: str, one: str, other: str) -> str | None:
    """With both edits, or None if they quarrel over the same words. It is the same in either order."""
    if other in (base, one):
        return one
    if one == base:
        return other
    joined: Splices = []
    for splice in sorted({*difference(base, one), *difference(base, other)}):
        last = joined[-1] if joined else None
        if last and last.start == splice.end and _both_add_sentences(base, last, splice):
            if splice.text.startswith(last.text):  # one went on from what both had written
                joined.pop()
        elif last and _quarrel(base, last, splice):
            return None
        joined.append(splice)
    return apply(base, joined)[0]


def taken_back(after: str, before: str, now: str) -> str:
    """`now`, less as much of the edit from `before` to `after` as still stands in it."""
    if now == after:
        return before
    since = difference(after, now)
    standing = [
        splice
        for splice in difference(after, before)
        if not any(_quarrel(after, *sorted((splice, later))) for later in since)
    ]
    return apply(after, sorted([*since, *standing]))[0]


def _quarrel(base: str, first: Splice, second: Splice) -> bool:
    if first.end != second.start:
        return first.end > second.start
    if first.start == second.end:
        return True
    left, right = first.text or base[first.start : first.end], second.text or base[second.start : second.end]
    glued = left[-1].isalnum() and right[0].isalnum()
    return glued or not set(_WORD.findall(first.text)).isdisjoint(_WORD.findall(second.text))


def _both_add_sentences(base: str, first: Splice, second: Splice) -> bool:
    """At one place between sentences, so that neither addition needs to come first."""
    before = base[max(0, first.start - 20) : first.start]
    ends = [before, first.text, second.text] if first.start else [first.text, second.text]
    return all(_SENTENCE_END.search(text) for text in ends)
