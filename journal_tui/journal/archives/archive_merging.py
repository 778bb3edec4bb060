"""Joining two copies of a campaign row by row. Either copy, given the other, comes to the same result."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any

from journal_tui.journal.archives.archive_format import KINDS
from journal_tui.journal.archives.archive_history import Fields, Item, Memory, State, digest, in_order
from journal_tui.journal.campaign import PACK
from journal_tui.prose.merge import merge
from journal_tui.rules.checking.packs import find_problems
from journal_tui.rules.interface.supplies import TABLE_PREFIX
from journal_tui.story.rows import encode

_ABSENT: Any = object()
_BETWEEN = " / "
_TOGETHER = {"entries": (("chapter", "position"), ("kind", "body")), "chapters": (("parent", "rank"),)}
"""Fields that mean something only as a pair."""

Settle = Callable[[Any, Any, Any], Any]
"""Given the base and both sides of a value that each has changed, what it becomes."""


class Merger:
    def __init__(self, mine: State, theirs: State, memory: Memory) -> None:
        self.state: State = {kind: dict(mine[kind]) for kind in KINDS}
        self.clashes: list[tuple[str, str]] = []
        """The kind and key of each row of which two versions were kept."""
        self._row = "", ""
        for kind in KINDS:
            for key, other in theirs[kind].items():
                self._row = kind, key
                self.state[kind][key] = self._joined(mine[kind].get(key), other, memory)

    def _joined(self, own: Item | None, other: Item, memory: Memory) -> Item:
        if own is None:
            return other
        if own.history == other.history:
            return own
        history = in_order(own.history, other.history)
        if own.knows(other) or other.knows(own):
            return Item((own if own.knows(other) else other).fields, history)
        first, second = sorted((own.fields, other.fields), key=encode)
        return Item(self._fields(memory.base(*self._row, other) or {}, first, second), history)

    def _fields(self, base: Fields, first: Fields, second: Fields) -> Fields:
        kind = self._row[0]
        if kind == "tallies":
            return {"words": first["words"] + second["words"] - base.get("words", 0)}
        pairs = _TOGETHER.get(kind, ())
        singles = [(name,) for name in first if not any(name in pair for pair in pairs)]
        joined = dict(first)
        spare: Fields = {}
        for names in (*pairs, *singles):
            was, one, two = ([side.get(name, _ABSENT) for name in names] for side in (base, first, second))
            if one == was:
                joined.update(zip(names, two, strict=True))
            elif two not in (one, was):
                joined |= self._settled(names[-1], was[-1], first, second, spare)
        for side in (first, second):
            if side.get("shelf") == "live" and any(side[name] != base.get(name) for name in _words_in(side)):
                joined["shelf"] = "live"  # new work outlives a deletion that didn't know of it
        if "name" in spare and spare["name"] not in joined["aliases"]:
            joined["aliases"] = [*joined["aliases"], spare["name"]]
        if "sheet" in spare:
            note = f"%%The starting sheet in the other copy: {encode(spare['sheet'])}%%"
            joined["notes"] = f"{joined['notes']}\n\n{note}".lstrip("\n")
        return joined

    def _settled(self, name: str, was: Any, first: Fields, second: Fields, spare: Fields) -> Fields:
        """A field that both sides changed. What has no room in it goes into `spare`."""
        one, two = first[name], second[name]
        if name == "body" and not first["kind"] == second["kind"] == "prose":
            return self._card(first, second)
        if name == "body":
            old = "\n".join(was) if isinstance(was, list) else _ABSENT
            return {name: self._text(old, "\n".join(one), "\n".join(two)).split("\n")}
        if name in ("notes", "secrets"):
            return {name: self._text(was, one, two)}
        if name in ("title", "status", "synopsis", "pronouns"):
            return {name: self._line(was, one, two)}
        if isinstance(one, list) and isinstance(two, list):
            old = was if isinstance(was, list) else []
            both = one + [x for x in two if x not in one]
            return {name: [x for x in both if x not in old or (x in one and x in two)]}
        if name in ("facts", "meta"):
            return {name: _nested(was, one, two, self._line if name == "facts" else lambda _w, a, _b: a)}
        if name in ("name", "sheet", "value"):

            def keep_other(_was: Any, kept: Any, _other: Any) -> Any:
                spare[name] = two
                self._clash()
                return kept

            if name == "value" and None in (one, two):  # removed on one side
                return {name: two if one is None else one}
            value = _nested(was, one, two, keep_other)
            if self._row == ("settings", PACK) and find_problems(value):
                value = keep_other(was, one, two)  # each is sound, but they don't fit together
            if "value" in spare:
                self._spare_setting(two)
            return {name: value}
        return {}

    def _text(self, was: Any, one: str, two: str) -> str:
        if was is _ABSENT:
            if one in two or two in one:
                return max(one, two, key=len)
            lines = one.split("\n")
            common = SequenceMatcher(None, lines, two.split("\n")).get_matching_blocks()
            was = "\n".join(line for start, _, size in common for line in lines[start : start + size])
        merged = merge(was, two, one)
        if merged.conflict:
            self._clash()
        return merged.text

    def _line(self, _was: Any, one: str, two: str) -> str:
        self._clash()
        return _BETWEEN.join(filter(None, dict.fromkeys([*one.split(_BETWEEN), *two.split(_BETWEEN)])))

    def _card(self, first: Fields, second: Fields) -> Fields:
        """A finished roll stands before an open one. The other goes to the trash, so it counts only once."""
        kept, other = sorted((first, second), key=lambda side: side["kind"] != "record")
        shelf = "live" if other["kind"] == "prose" else "trash"
        uid = digest([self._row[1], other["body"]], 32)
        self.state["entries"].setdefault(uid, Item(other | {"shelf": shelf}))
        self._clash()
        return {"kind": kept["kind"], "body": kept["body"]}

    def _spare_setting(self, value: Any) -> None:
        mark = f" (other version {digest(value, 4)})"
        key = self._row[1] + mark
        is_table = key.startswith(TABLE_PREFIX) and isinstance(value, dict)
        kept = value | {"title": key.removeprefix(TABLE_PREFIX)} if is_table else value
        self.state["settings"].setdefault(key, Item({"value": kept, "shelf": "live"}))

    def _clash(self) -> None:
        if self._row not in self.clashes:
            self.clashes.append(self._row)


def _words_in(fields: Fields) -> list[str]:
    return [
        name for name in ("body", "title", "synopsis", "notes", "secrets", "facts", "value") if name in fields
    ]


def _nested(was: Any, one: Any, two: Any, settle: Settle) -> Any:
    """Tables are joined key by key, and a change outlives a removal."""
    if two in (one, was):
        return one
    if one == was or one is _ABSENT:
        return two
    if two is _ABSENT:
        return one
    if not (isinstance(one, dict) and isinstance(two, dict)):
        return settle(was, one, two)
    old = was if isinstance(was, dict) else {}
    joined = {
        key: _nested(old.get(key, _ABSENT), one.get(key, _ABSENT), two.get(key, _ABSENT), settle)
        for key in one | two
    }
    return {key: value for key, value in joined.items() if value is not _ABSENT}
