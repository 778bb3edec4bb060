"""Two edits of one text, joined sentence by sentence, and word by word where both changed the same one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from journal_tui.prose.diff import difference
from journal_tui.prose.matching import linked_groups
from journal_tui.prose.sentences import UNSPACED_STOPS, ends_a_sentence, link_sentences, sentences, unmoved
from journal_tui.prose.splices import Splice, Splices, apply

_WORD = re.compile(r"\w+")


class _Change(NamedTuple):
    """What one edit made of some whole sentences, by their indexes."""

    start: int
    end: int
    text: str
    reworded: bool
    """Some of their words are left, so another edit may still apply to them."""


def merge_words(base: str, one: str, other: str) -> str | None:
    """With both edits, or None if they quarrel over the same words. It is the same in either order."""
    if other in (base, one):
        return one
    if one == base:
        return other
    # With a space before it, a first sentence is like the rest.
    space = "" if ends_a_sentence(sentences(base or one)[0], UNSPACED_STOPS) else " "
    old, first, second = (sentences(text and space + text) for text in (base, one, other))
    _follow_moves(old, first, second)
    _follow_moves(old, second, first)
    merged, done = "", 0
    for changes in _overlapping(sorted({*_changes(old, first), *_changes(old, second)})):
        start, end = changes[0].start, max(change.end for change in changes)
        if (text := _joined(old, changes, start, end)) is None:
            return None
        merged, done = merged + "".join(old[done:start]) + text, end
    merged += "".join(old[done:])
    return merged.removeprefix(space) if merged.strip() and not _doubles(merged, first, second) else None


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


def _follow_moves(old: list[str], mover: list[str], editor: list[str]) -> None:
    """A sentence that one only moved and the other reworded gets its new wording in all three."""
    links = link_sentences(old, mover)
    if not (moved := {link.old: link.new for link in set(links) - set(unmoved(links)) if link.verbatim}):
        return
    edited = link_sentences(old, editor)
    for (was, *more), (now, *parts) in linked_groups((link.old, link.new) for link in edited):
        if was in moved and not more:
            wording = "".join(editor[now : max([now, *parts]) + 1]).strip()
            for side, at in ((old, was), (mover, moved[was])):
                side[at] = side[at].replace(side[at].strip(), wording)


def _changes(old: list[str], new: list[str]) -> Iterator[_Change]:
    links = unmoved(link_sentences(old, new))
    done = written = 0
    for earlier, later in [*linked_groups((link.old, link.new) for link in links), ([len(old)], [len(new)])]:
        if come := "".join(new[written : later[0]]):
            yield _Change(done, earlier[0], come, reworded=False)
        else:
            yield from (_Change(at, at + 1, "", reworded=False) for at in range(done, earlier[0]))
        done, written = earlier[-1] + 1, later[-1] + 1
        if (text := "".join(new[later[0] : written])) != "".join(old[earlier[0] : done]):
            yield _Change(earlier[0], done, text, reworded=True)


def _overlapping(changes: list[_Change]) -> list[list[_Change]]:
    """In groups. Those that only touch are apart, unless both are additions."""
    groups: list[list[_Change]] = []
    for change in changes:
        if groups and any(change.start < each.end or change.end == each.start for each in groups[-1]):
            groups[-1].append(change)
        else:
            groups.append([change])
    return groups


def _joined(old: list[str], changes: list[_Change], start: int, end: int) -> str | None:
    if len(changes) == 1:
        return changes[0].text
    if start == end:
        first, second = (change.text for change in changes)
        if second.startswith(first):  # one went on from what both had written
            return second
        if not ends_a_sentence(first):  # its writer may be in the middle of it
            first, second = second, first
        return first + second if ends_a_sentence(first) else None
    if not all(change.reworded for change in changes):
        return None
    splices = set[Splice]()
    for change in changes:
        offset = sum(map(len, old[start : change.start]))
        own = difference("".join(old[change.start : change.end]), change.text)
        splices.update(Splice(each.start + offset, each.end + offset, each.text) for each in own)
    return _spliced("".join(old[start:end]), sorted(splices))


def _spliced(base: str, splices: Splices) -> str | None:
    joined: Splices = []
    for splice in splices:
        last = joined[-1] if joined else None
        if last and last.start == splice.end and _both_add_sentences(base, last, splice):
            if splice.text.startswith(last.text):
                joined.pop()
        elif last and _quarrel(base, last, splice):
            return None
        joined.append(splice)
    return apply(base, joined)[0]


def _doubles(merged: str, *sides: list[str]) -> bool:
    """As when both have moved one sentence, or added it, in different places."""
    ours, first, second = (Counter(map(str.strip, each)) for each in (sentences(merged), *sides))
    return any(first[text] and second[text] for text in ours - (first | second))


def _quarrel(base: str, first: Splice, second: Splice) -> bool:
    if first.end != second.start:
        return first.end > second.start
    if first.start == second.end:
        return True
    left, right = first.text or base[first.start : first.end], second.text or base[second.start : second.end]
    touching = (first.text or base[: first.start])[-1:] + (second.text or base[second.end :])[:1]
    glued = (left[-1] + right[0]).isalnum() or (len(touching) == 2 and touching.isalnum())
    return glued or not set(_WORD.findall(first.text)).isdisjoint(_WORD.findall(second.text))


def _both_add_sentences(base: str, first: Splice, second: Splice) -> bool:
    """At one place between sentences, so that neither addition needs to come first."""
    before = base[max(0, first.start - 20) : first.start]
    ends = [before, first.text, second.text] if first.start else [first.text, second.text]
    return all(ends_a_sentence(text) for text in ends)
