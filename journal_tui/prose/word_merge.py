"""Two edits of one text, joined sentence by sentence, and word by word where both changed the same one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product, takewhile
from typing import NamedTuple

from journal_tui.prose.diff import difference
from journal_tui.prose.matching import linked_groups, words_of
from journal_tui.prose.paragraphs import SIGN
from journal_tui.prose.sentences import (
    CLOSERS,
    STOPS,
    UNSPACED_STOPS,
    ends_a_sentence,
    link_sentences,
    sentences,
    unmoved,
)
from journal_tui.prose.splices import Splice, Splices, apply

_WORD = re.compile(r"\w+")
_OPENERS = "\"'“‘„«»([*_「『"


class _Change(NamedTuple):
    """What one edit made of some whole sentences, by their indexes."""

    start: int
    end: int
    text: str
    reworded: bool
    """Some of their words are left, so another edit may still apply to them."""


def merge_words(base: str, one: str, other: str) -> str | None:
    """With both edits, or None if they quarrel over the same words. It is the same in either order."""
    return _merged(base, one, other, one_wins=False)


def with_undisputed(base: str, own: str, other: str) -> str:
    """`own`, with what the other edit did to the sentences that they don't quarrel over.

    Not if that moved one, since half of a move would lose the sentence or double it.
    """
    links = link_sentences(sentences(base), sentences(other))
    if links != unmoved(links):
        return merge_words(base, own, other) or own
    return _merged(base, own, other, one_wins=True) or own


def taken_back(after: str, before: str, now: str) -> str:
    """`now`, less as much of the edit from `before` to `after` as still stands in it."""
    if now == after:
        return before
    since, back = difference(after, now), difference(after, before)
    standing = [each for each in back if not any(_quarrel(after, *sorted((each, later))) for later in since)]
    if standing != back and before.count(SIGN) != after.count(SIGN):
        return now  # half of a conflict would read as plain prose
    result = apply(after, sorted([*since, *standing]))[0]
    # Half of a move would lose a sentence, or double it.
    was, did, has, gets = map(_sentences_in, (before, after, now, result))
    return now if any(has[text] != gets[text] for text in was if was[text] == did[text]) else result


def _sentences_in(text: str) -> Counter[str]:
    return Counter(each.strip() for line in text.splitlines() for each in sentences(line))


def _merged(base: str, one: str, other: str, one_wins: bool) -> str | None:
    if other in (base, one):
        return one
    if one == base:
        return other
    # With a space before it, a first sentence is like the rest.
    space = "" if ends_a_sentence(sentences(base or one)[0], UNSPACED_STOPS) else " "
    old, first, second = (sentences(text and space + text) for text in (base, one, other))
    _follow_moves(old, first, second)
    _follow_moves(old, second, first)
    own, changes = set(_changes(old, first)), list[_Change]()
    for group in _overlapping(sorted({*own, *_changes(old, second)})):
        if (joined := _joined(old, group)) and changes and _shuts_out(old, changes[-1], joined):
            joined = _let_in(old, changes[-1], joined)
            changes = changes[:-1] if joined else changes
        if joined:
            changes.append(joined)
        elif one_wins:
            changes += (change for change in group if change in own)
        else:
            return None
    for change in reversed(changes):
        old[change.start : change.end] = [change.text]
    merged = "".join(old).removeprefix(space)
    is_sound = merged.strip() and not _doubles(merged, first, second) and not _unpairs(merged, one, other)
    return merged if is_sound else None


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
    changes: list[_Change] = []
    for change in _each_change(old, new):
        if changes and _belong_together(old, last := changes[-1], change):
            changes[-1] = _Change(last.start, change.end, last.text + change.text, reworded=True)
        else:
            changes.append(change)
    for change in changes:  # a deletion sentence by sentence, so that another may add between them
        ats = range(change.start, change.end)
        yield from [change] if change.text else (_Change(at, at + 1, "", reworded=False) for at in ats)


def _each_change(old: list[str], new: list[str]) -> Iterator[_Change]:
    links = unmoved(link_sentences(old, new))
    done = written = 0
    for earlier, later in [*linked_groups((link.old, link.new) for link in links), ([len(old)], [len(new)])]:
        between = _Change(done, earlier[0], "".join(new[written : later[0]]), reworded=False)
        done, written = earlier[-1] + 1, later[-1] + 1
        for change in between, _Change(earlier[0], done, "".join(new[later[0] : written]), reworded=True):
            if change.text != "".join(old[change.start : change.end]):
                yield change


def _belong_together(old: list[str], first: _Change, second: _Change) -> bool:
    """Whether a reworded sentence has passed words or a quotation mark to its neighbour, or taken a mark."""
    if first.end != second.start or first.reworded == second.reworded:
        return False
    kept, beside = (first, second) if first.reworded else (second, first)
    was, edge = "".join(old[kept.start : kept.end]), _closing if first.reworded else _opening
    lost = set(words_of(was)).difference(words_of(kept.text))
    return edge(was) != edge(kept.text) or 0 < len(lost) <= 2 * len(lost.intersection(words_of(beside.text)))


def _opening(sentence: str) -> str:
    return "".join(takewhile(_OPENERS.__contains__, sentence.lstrip()))


def _closing(sentence: str) -> str:
    return "".join(takewhile(CLOSERS.__contains__, reversed(sentence.rstrip())))


def _overlapping(changes: list[_Change]) -> list[list[_Change]]:
    """In groups. Those that only touch are apart, unless both are additions."""
    groups: list[list[_Change]] = []
    for change in changes:
        if groups and any(change.start < each.end or change.end == each.start for each in groups[-1]):
            groups[-1].append(change)
        else:
            groups.append([change])
    return groups


def _joined(old: list[str], changes: list[_Change]) -> _Change | None:
    start, end = changes[0].start, max(change.end for change in changes)
    if len(changes) == 1:
        return changes[0]
    if start == end:
        first, second = (change.text for change in changes)
        if second.startswith(first):  # one went on from what both had written
            return changes[1]
        if ends_a_sentence(second) and not ends_a_sentence(first):  # its writer may be in the middle of it
            first, second = second, first
        return _Change(start, end, first + second, reworded=False)
    if not all(change.reworded for change in changes):
        return None
    edits = []
    for change in changes:
        offset = sum(map(len, old[start : change.start]))
        own = difference("".join(old[change.start : change.end]), change.text)
        edits.append({Splice(each.start + offset, each.end + offset, each.text) for each in own})
    text = None if _nests(edits) else _spliced("".join(old[start:end]), sorted(set().union(*edits)))
    return None if text is None else _Change(start, end, text, reworded=True)


def _shuts_out(old: list[str], last: _Change, addition: _Change) -> bool:
    """Whether one has added to a speech just where the other has ended it."""
    if not last.end == addition.start == addition.end:
        return False
    was, now = _open_marks("".join(old[: last.end])), _open_marks("".join(old[: last.start]) + last.text)
    return any(before and not after for before, after in zip(was, now, strict=True))


def _let_in(old: list[str], last: _Change, addition: _Change) -> _Change | None:
    was = "".join(old[last.start : last.end])
    inside = was + addition.text + last.text.removeprefix(was)
    return last._replace(text=inside) if was and last.text.startswith(was) else None


def _nests(edits: list[set[Splice]]) -> bool:
    """Whether two have each begun an emphasis or a quotation, one inside the other."""
    for mark, (one, other) in product('*_"“”', permutations(edits, 2)):
        ours, theirs = (
            [each.start for each in own if mark in each.text] for own in (one - other, other - one)
        )
        if ours and any(min(ours) < at < max(ours) for at in theirs):
            return True
    return False


def _spliced(base: str, splices: Splices) -> str | None:
    joined: Splices = []
    for splice in splices:
        last = joined[-1] if joined else None
        if last and last.start == splice.end and all(_adds_sentences(base, each) for each in (last, splice)):
            if splice.text.startswith(last.text):
                joined.pop()
        elif last and (_quarrel(base, last, splice) or _cuts_off(base, last, splice)):
            return None
        joined.append(splice)
    return apply(base, joined)[0]


def _cuts_off(base: str, first: Splice, second: Splice) -> bool:
    """Whether one goes on with a speech that the other ends in another way, as with ", she said"."""
    return second.start - first.end <= 1 and any(
        _adds_sentences(base, addition)
        and not set(STOPS + CLOSERS).isdisjoint(other.text + base[other.start : other.end])
        and other.text not in set(STOPS)
        for addition, other in ((first, second), (second, first))
    )


def _unpairs(merged: str, one: str, other: str) -> bool:
    """Whether it has a quotation, a bracket or an emphasis open that neither of them has."""
    marks = zip(*map(_open_marks, (merged, one, other)), strict=True)
    return any(now and not (was or also) for now, was, also in marks)


def _open_marks(text: str) -> list[int]:
    """For each kind of mark that goes in pairs, how many are left open."""
    return [text.count(mark) % 2 for mark in '"*'] + [text.count(a) - text.count(b) for a, b in ("“”", "()")]


def _doubles(merged: str, *sides: list[str]) -> bool:
    """As when both have moved one sentence, or added it, in different places."""
    ours, first, second = map(_sentences_in, (merged, *map("".join, sides)))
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


def _adds_sentences(base: str, splice: Splice) -> bool:
    """Whole ones, after another or at the start of a speech. " she said." after a question is none."""
    before = base[max(0, splice.start - 20) : splice.start]
    if splice.start != splice.end or not ends_a_sentence(splice.text):
        return False
    if splice.text[-1].isspace():
        return not (rest := before.rstrip(_OPENERS).strip()) or ends_a_sentence(rest)
    return ends_a_sentence(before) and sentences(before + splice.text)[: len(own := sentences(before))] == own
