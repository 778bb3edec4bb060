"""How each kind of field is merged when it has been changed in several copies at once."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial, reduce
from operator import or_
from typing import Any

from journal_tui.journal.campaign import COMPANION, OWN, PACK
from journal_tui.journal.merging.registers import UNKNOWN, Merge
from journal_tui.journal.merging.state import Key, Side
from journal_tui.prose.matching import words_of
from journal_tui.prose.word_merge import merge_words, with_undisputed
from journal_tui.story.rows import encode

VAGUE = "\0"
"""Starts a paragraph that only stands in for a shared version, whose real words nobody has."""

MergeText = Callable[[str | None, str, str, tuple[str, str]], str]
"""For a field of many paragraphs: the base if known, two texts, and their writers."""

_LINES = ("title", "status", "synopsis", "pronouns", "part")
_PAGES = ("notes", "secrets", "beats")
_UNDISPUTED = ("place", "gap", "as_of", "order", "writer", "origin", "retired", "about", "fork")
_ABSENT: Any = object()


def merge_for(key: Key, field: str, merge_text: MergeText) -> Merge:
    if field in _PAGES:
        return partial(_pages, merge_text)
    if field in _UNDISPUTED:
        return first
    if field == "meta":
        return lambda base, sides: _members(base, sides)[:1]
    if is_pack(key) and field == "value":
        return _pack
    if key.kind == "setting" and key.name.startswith(OWN) and field == "value":
        return _whole
    return {"shelf": shelf, "card": _card, "synopsis": words}.get(field, _members)


def is_pack(key: Key) -> bool:
    return key.kind == "setting" and (key.name == PACK or key.name.startswith(COMPANION))


def shown(field: str, sides: list[Side]) -> Any:
    """What a field reads as. While it is in dispute, a line has room for every side."""
    if field in _LINES and len(sides) > 1:
        return " / ".join(side.value for side in sides)
    return sides[0].value if sides else None


def words(base: Any, sides: list[Side]) -> list[Side]:
    """New words outlive a deletion that didn't know of them."""
    changed = _changed(base, sides)
    sides = [side for side in changed if side.value is not None]
    if len(sides) < 2:
        return sides or changed[:1] or [Side(base, "")]
    if base is UNKNOWN:
        return sides
    if not isinstance(base, str) or base.startswith(VAGUE):
        longest = max(sides, key=lambda side: len(side.value))
        goes_on = all(f"{longest.value} ".startswith(f"{side.value.rstrip()} ") for side in sides)
        return [longest] if goes_on else sides
    text = sides[0].value
    for side in sides[1:]:
        if (text := merge_words(base, text, side.value)) is None:
            return sides
    return [Side(text, " and ".join(dict.fromkeys(side.writer for side in sides)))]


def paragraph(base: Any, sides: list[Side]) -> list[Side]:
    """One that was written in outlives a deletion, even if it has since been put back as it was."""
    merged, standing = words(base, sides), [side for side in sides if side.value is not None]
    return standing[:1] if standing and merged[0].value is None else merged


def narrowed(base: Any, sides: list[Side]) -> dict[Side, str]:
    """The sides of a conflict over words, each with all that is undisputed, so that no choice drops that.

    One that quarrels with no other is then in all the rest, and is left out.
    """
    as_written = {side: side.value for side in sides}
    if len(sides) < 2 or not isinstance(base, str) or base.startswith(VAGUE):
        return as_written
    found = {}
    for side in sides:
        others = [each.value for each in sides if each is not side]
        if any(merge_words(base, side.value, other) is None for other in others):
            found[side] = reduce(partial(with_undisputed, base), others, side.value)
    was, now = (
        reduce(or_, (Counter(words_of(text)) for text in texts.values()), Counter[str]())
        for texts in (as_written, found)
    )
    new = was.keys() - set(words_of(base))
    # Two of several may share an edit that came after the base, which would then be made twice.
    doubles = len(sides) > 2 and any(now[word] > was[word] for word in new)
    return found if len(set(found.values())) > 1 and new <= now.keys() and not doubles else as_written


def first(base: Any, sides: list[Side]) -> list[Side]:
    """One of the changes stands, and not a word hangs on which."""
    return sorted(_changed(base, sides) or sides, key=lambda side: side.value is None)[:1]


def in_order(sides: Iterable[Side]) -> list[Side]:
    """One that every copy agrees on."""
    return sorted(sides, key=lambda side: (side.writer, encode(side.value)))


def _changed(base: Any, sides: list[Side]) -> list[Side]:
    """Each value once."""
    found: dict[str, Side] = {}
    for side in sides:
        if side.value != base:
            found.setdefault(encode(side.value), side)
    return in_order(found.values())


def shelf(base: Any, sides: list[Side]) -> list[Side]:
    return [min(sides, key=lambda side: side.value or 0)]


def _card(base: Any, sides: list[Side]) -> list[Side]:
    """A card is taken whole, and a finished move stands before an open one."""
    sides = [side for side in _changed(base, sides) if side.value] or [Side(base, "")]
    return [side for side in sides if side.value[0] == "record"] or sides


def _pages(merge_text: MergeText, base: Any, sides: list[Side]) -> list[Side]:
    merged, *others = _changed(base, sides) or sides[:1]
    for side in others:
        was = None if base is UNKNOWN else base or ""
        text = merge_text(was, merged.value or "", side.value or "", (merged.writer, side.writer))
        merged = Side(text or None, merged.writer)
    return [merged]


def _whole(base: Any, sides: list[Side]) -> list[Side]:
    """Half of one edit to a rule and half of another would be a rule that no one has checked."""
    changed = _changed(base, sides)
    return [side for side in changed if side.value] or changed[:1] or [Side(base, "")]


def _pack(base: Any, sides: list[Side]) -> list[Side]:
    from journal_tui.rules.checking.packs import find_problems

    merged = _members(base, sides)
    whole = [side for side in _changed(base, sides) if side.value]
    return whole if len(whole) > 1 and any(find_problems(side.value) for side in merged) else merged


def _members(base: Any, sides: list[Side]) -> list[Side]:
    """Lists of words are merged word by word, and tables key by key. Each side wins what is left."""
    changed = _changed(base, sides)
    sides = [side for side in changed if side.value is not None]
    if len(changed) < 2:
        return changed or [Side(base, "")]
    if all(_is_words(side.value) for side in sides):
        old, lists = base if _is_words(base) else [], [side.value or [] for side in changed]
        every = dict.fromkeys(word for own in lists for word in own)
        kept = [word for word in every if word not in old or all(word in own for own in lists)]
        return [Side(kept or None, sides[0].writer)]
    merged: list[Side] = []
    for value, writer in sides:
        for other in changed:
            value = _member(base, value, {} if other.value is None else other.value)
        merged += [] if any(value == each.value for each in merged) else [Side(value, writer)]
    return merged


def _member(base: Any, own: Any, other: Any) -> Any:
    """A change outlives a removal."""
    if other in (own, base):
        return own
    if own == base or own is _ABSENT:
        return other
    if not (isinstance(own, dict) and isinstance(other, dict)):
        return own
    was = base if isinstance(base, dict) else {}
    joined = {key: _member(*(side.get(key, _ABSENT) for side in (was, own, other))) for key in own | other}
    return {key: value for key, value in joined.items() if value is not _ABSENT}


def _is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)
