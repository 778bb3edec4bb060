"""What two copies must have started from, where nothing records it.

A guess takes something for deleted or replaced only if the copy that lacks it is known to have had it.
"""

from collections.abc import Container
from typing import Any

from journal_tui.journal.merging.state import Fields, Key, Part, State, digest, lines_of
from journal_tui.journal.merging.values import VAGUE
from journal_tui.prose.matching import is_distinct, match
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
    both = [uid for uid in one.texts if uid in two.texts]
    elsewhere = [_identities([p for parts in side.texts.values() for p in parts]) for side in (one, two)]
    placed = _identities([part for parts in known.texts.values() for part in parts])
    moved = (elsewhere[0] & elsewhere[1]) - placed
    for uid in both:
        sides = known.texts.get(uid, []), one.texts[uid], two.texts[uid]
        base.texts[uid] = guessed_text(*sides, pasts, moved, alike=uid not in sure)
        moved -= _identities(base.texts[uid])
    base.texts |= {uid: parts for uid, parts in known.texts.items() if uid not in base.texts}
    return base


def guessed_text(
    known: list[Part],
    one: list[Part],
    two: list[Part],
    pasts: tuple[Past, Past] = ((), ()),
    moved: Container[object] = (),
    alike: bool = True,
) -> list[Part]:
    """`moved` has what both copies have somewhere, if perhaps not here."""
    lines = [lines_of(parts) for parts in (known, one, two)]
    if lines[1] == lines[2]:
        return one
    old = [match(lines[0], side) for side in lines[1:]]
    fresh = [[at for at in range(len(side)) if at not in old[n]] for n, side in enumerate((one, two))]
    pairs = match([lines[1][at] for at in fresh[0]], [lines[2][at] for at in fresh[1]], by_place=False)
    shared: list[dict[int, Part]] = [{}, {}]
    twins: dict[int, int] = {}
    for second, first in ((fresh[1][a], fresh[0][b]) for a, b in pairs.items()):
        if forerunner := _forerunner(one[first], two[second], pasts, alike):
            shared[0][first], twins[second] = forerunner, first
    for n, side in enumerate((one, two)):
        for at in fresh[n]:
            part, paired = side[at], at in (twins if n else shared[0])
            was_there = (
                isinstance(part, Paragraph) and is_distinct(part.text) and mark(part.text) in pasts[1 - n]
            )
            if not paired and (was_there or _identity(part) in moved):
                shared[n][at] = part
    # Each goes after whatever stands above it in the copy that it is from.
    order: list[tuple[int, int]] = [(-1, at) for at in range(len(known))]
    for n, side in enumerate((one, two)):
        place = 0
        for at in range(len(side)):
            if at in shared[n]:
                order.insert(place, (n, at))
                place += 1
            elif at in old[n] or (n and at in twins):
                place = order.index((-1, old[n][at]) if at in old[n] else (0, twins[at])) + 1
    return [known[at] if n < 0 else shared[n][at] for n, at in order]


def _forerunner(one: Part, two: Part, pasts: tuple[Past, Past], alike: bool) -> Part | None:
    if isinstance(one, Key) or isinstance(two, Key) or one.texts == two.texts:
        return one
    if not alike or any(mark(NOVEL, part.text) in past for part, past in zip((one, two), pasts, strict=True)):
        return None
    older = [part for part, past in ((one, pasts[1]), (two, pasts[0])) if mark(part.text) in past]
    return older[0] if len(older) == 1 else Paragraph.plain(f"{VAGUE}{one.text} {two.text}", one.gap)


def _fields(key: Key, one: State, two: State, pasts: tuple[Past, Past]) -> Fields:
    ours, theirs, base = one.things[key], two.things[key], Fields()
    for name in ours.keys() & theirs.keys():
        sides = ((ours[name], pasts[1], two), (theirs[name], pasts[0], one))
        if name == "place":  # the copy that has it after a chapter unknown to the other has put that there
            older = [
                value for value, _, other in sides if Key("chapter", value[0]) in other.things or not value[0]
            ]
            base[name] = _NOWHERE
        else:
            older = [value for value, past, _ in sides if mark(key.name, name, value) in past]
        if ours[name] == theirs[name] or len(older) == 1:
            base[name] = older[0] if len(older) == 1 else ours[name]
    return dict(sorted(base.items()))


def _identity(part: Part) -> object:
    """A paragraph too short to be told from its like has none."""
    return part if isinstance(part, Key) else part.text if is_distinct(part.text) else None


def _identities(parts: list[Part]) -> set[object]:
    return set(map(_identity, parts)) - {None}
