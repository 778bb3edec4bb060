"""What two copies must have started from, where nothing records it.

A guess takes something for deleted or replaced only if the copy that lacks it is known to have had it.
"""

from collections.abc import Container
from itertools import accumulate, pairwise
from typing import Any

from journal_tui.journal.merging.lines import Claim, Place, settle
from journal_tui.journal.merging.state import Key, Part, State, ThingFields, digest, lines_of
from journal_tui.journal.merging.values import VAGUE
from journal_tui.prose.matching import Strand, is_distinct, match
from journal_tui.prose.paragraphs import Paragraph

Past = Container[str]
"""The `mark` of each paragraph and field that a copy once had."""

NOVEL = "novel"
"""Marked with a paragraph that its copy is known to have added, however like another it is."""

_NOWHERE = [None, 1_000_000]


def mark(*value: Any) -> str:
    return digest(value, 5)


def guessed(
    known: State, one: State, two: State, pasts: tuple[Past, Past], sure: Container[str] = ()
) -> State:
    """`known` is as much of the start as is recorded, and it is all of it in the chapters in `sure`."""
    base = State(dict(known.things), {}, known.disputes)
    for key in [key for key in one.things if key in two.things and key not in known.things]:
        base.things[key] = _fields(key, one, two, pasts)
    same = {uid for uid, parts in one.texts.items() if parts == two.texts.get(uid)}
    base.texts = known.texts | {uid: one.texts[uid] for uid in same}
    # The others are compared as one text, since either copy may have split or merged them.
    orders = [[uid for uid in _in_reading_order(side) if uid not in same] for side in (one, two)]
    both = [uid for uid in orders[0] if uid in two.texts]
    was, ours, theirs = (
        _as_one(s, order, set(both)) for s, order in zip((known, one, two), (both, *orders), strict=True)
    )
    # The copy that hasn't merged a chapter away says what stood in it.
    if any(two.texts[uid] and not one.texts[uid] for uid in both):
        ours, theirs, pasts = theirs, ours, (pasts[1], pasts[0])
    parts: list[Part] = []
    for part in guessed_text(
        was, ours, theirs, pasts, any(uid not in sure for order in orders for uid in order)
    ):
        if isinstance(part, Key) and part.kind == "chapter":
            parts = base.texts[part.name] = []
        else:
            parts.append(part)
    return base


def guessed_text(
    known: list[Part],
    one: list[Part],
    two: list[Part],
    pasts: tuple[Past, Past] = ((), ()),
    alike: bool = True,
) -> list[Part]:
    """With `alike`, two paragraphs that are much alike, and in one place, are taken for versions of one."""
    lines = [lines_of(parts) for parts in (known, one, two)]
    if lines[1] == lines[2]:
        return one
    old = [match(lines[0], side) for side in lines[1:]]
    fresh = [[at for at in range(len(side)) if at not in old[n]] for n, side in enumerate((one, two))]
    found = match([lines[1][at] for at in fresh[0]], [lines[2][at] for at in fresh[1]], by_place=False)
    pairs = {fresh[1][second]: fresh[0][first] for second, first in found.items()}
    chapters = [list(accumulate(side, _chapter_of, initial=Key("chapter", "")))[1:] for side in (one, two)]
    anchors = _anchors(lines[1], lines[2]), _anchors(lines[2], lines[1])
    shared: list[dict[int, Part]] = [{}, {}]
    twins: dict[int, int] = {}
    for second, first in pairs.items():
        beside = any(pairs.get(second + step) == first + step for step in (-1, 1))
        in_place = beside or chapters[0][first] == chapters[1][second]
        same_gap = beside or anchors[0][first] == anchors[1][second]
        forerunner = _forerunner(one[first], two[second], pasts, alike and same_gap)
        if forerunner and (in_place or _is_distinct(one[first])):
            shared[0][first], twins[second] = forerunner, first
    for n, side in enumerate((one, two)):
        for at in fresh[n]:
            part, paired = side[at], at in (twins if n else shared[0])
            if not paired and isinstance(part, Paragraph) and mark(part.text) in pasts[1 - n]:
                shared[n] |= {at: part} if _is_distinct(part) else {}
    # Each goes after whatever stands above it in the copy that it is from.
    start = (-1, -1)
    following = dict(pairwise([start, *((-1, at) for at in range(len(known))), start]))
    for n, side in enumerate((one, two)):
        above = start
        for at in range(len(side)):
            if at in shared[n]:
                following[n, at], following[above] = following[above], (n, at)
                above = n, at
            elif at in old[n] or (n and at in twins):
                above = (-1, old[n][at]) if at in old[n] else (0, twins[at])
    parts, (n, at) = [], following[start]
    while (n, at) != start:
        parts.append(known[at] if n < 0 else shared[n][at])
        n, at = following[n, at]
    return parts


def _in_reading_order(state: State) -> list[str]:
    """Each line before its branches."""
    places = {uid: state.things.get(Key("chapter", uid), {}).get("place", _NOWHERE) for uid in state.texts}
    claims = {uid: Claim(Place(*place), False, (False, 0)) for uid, place in places.items()}
    return list(settle(claims, gone=()))


def _as_one(state: State, order: list[str], marked: Container[str]) -> list[Part]:
    """With a mark at the start of some of the chapters."""
    marks = {uid: [Key("chapter", uid)] if uid in marked else [] for uid in order}
    return [part for uid in order for part in (*marks[uid], *state.texts.get(uid, ()))]


def _forerunner(one: Part, two: Part, pasts: tuple[Past, Past], alike: bool) -> Part | None:
    if isinstance(one, Key) or isinstance(two, Key) or one.texts == two.texts:
        return one
    if not alike or any(mark(NOVEL, part.text) in past for part, past in zip((one, two), pasts, strict=True)):
        return None
    older = [part for part, past in ((one, pasts[1]), (two, pasts[0])) if mark(part.text) in past]
    return older[0] if len(older) == 1 else Paragraph.plain(f"{VAGUE}{one.text} {two.text}", one.gap)


def _fields(key: Key, one: State, two: State, pasts: tuple[Past, Past]) -> ThingFields:
    sides, base = (one.things[key], two.things[key]), ThingFields()
    for name in sorted(sides[0].keys() | sides[1].keys()):
        values: list[Any] = [side.get(name) for side in sides]
        ours, theirs = values
        older = [
            v for v, past in zip(values, pasts[::-1], strict=True) if v and mark(key.name, name, v) in past
        ]
        if name == "place" and len(older) != 1:  # a chapter that the other copy lacks was put there since
            others = zip(values, (two, one), strict=True)
            older = [v for v, other in others if not v[0] or Key("chapter", v[0]) in other.things]
            base[name] = _NOWHERE
        if ours == theirs or len(older) == 1:
            base[name] = ours if ours == theirs else older[0]
    return base


def _anchors(own: list[Strand], other: list[Strand]) -> list[Strand | None]:
    """For each line, the nearest above it that the other copy has too."""
    common = set(other)
    found: list[Strand | None] = [None]
    for line in own:
        found.append(line if line in common else found[-1])
    return found


def _chapter_of(above: Key, part: Part) -> Key:
    return part if isinstance(part, Key) and part.kind == "chapter" else above


def _is_distinct(part: Part) -> bool:
    return isinstance(part, Key) or is_distinct(part.text)
