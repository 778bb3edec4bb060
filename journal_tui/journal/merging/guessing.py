"""What two copies must have started from, where nothing records it.

A guess takes something for deleted or replaced only if the copy that lacks it is known to have had it.
"""

from collections.abc import Container
from typing import Any

from journal_tui.journal.merging.chapter_places import Claim, Place, settle
from journal_tui.journal.merging.guessing_text import guessed_text
from journal_tui.journal.merging.marks import Past, mark
from journal_tui.journal.merging.state import Key, Part, State, ThingFields
from journal_tui.prose.paragraphs import spell_parts

_NOWHERE = [None, 1_000_000]
"""A place that no chapter has, so that both copies seem to have moved it."""


def guessed(
    known: State, one: State, two: State, pasts: tuple[Past, Past], sure: Container[str] = ()
) -> State:
    """`known` is as much of the start as is recorded, and it is all of it in the chapters in `sure`."""
    base = State(dict(known.things), {}, known.disputes)
    for key in [key for key in one.things if key in two.things and key not in known.things]:
        base.things[key] = _fields(key, one, two, pasts)
    same = {
        uid
        for uid, parts in one.texts.items()
        if uid in two.texts and spell_parts(parts) == spell_parts(two.texts[uid])
    }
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


def _in_reading_order(state: State) -> list[str]:
    """Each line before its branches."""
    places = {uid: state.things.get(Key("chapter", uid), {}).get("place", _NOWHERE) for uid in state.texts}
    claims = {uid: Claim(Place(*place), False, (False, 0)) for uid, place in places.items()}
    return list(settle(claims, gone=()))


def _as_one(state: State, order: list[str], marked: Container[str]) -> list[Part]:
    """With a mark at the start of some of the chapters."""
    marks = {uid: [Key("chapter", uid)] if uid in marked else [] for uid in order}
    return [part for uid in order for part in (*marks[uid], *state.texts.get(uid, ()))]


def _fields(key: Key, one: State, two: State, pasts: tuple[Past, Past]) -> ThingFields:
    """Where they differ, the start had the value that the other copy is known to have had."""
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
