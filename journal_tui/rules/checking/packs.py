"""Every problem with a pack's data, whatever its system."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from journal_tui.dice.coverage import table_problems
from journal_tui.dice.tables import read_table
from journal_tui.errors import Refusal
from journal_tui.rules.catalog import PACK_FORMAT, SYSTEMS, load_system, system_of
from journal_tui.rules.checking import format2
from journal_tui.rules.checking.problems import ANY_KEY, Keys, Problem, Problems, unknown
from journal_tui.rules.checking.shapes import Fitted
from journal_tui.rules.format1 import checks
from journal_tui.rules.heading import PackHeading
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack
from journal_tui.story.world import World

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_EXAMPLES = {"format": str(PACK_FORMAT), "id": '"my-game"', "title": '"My Game"'}


def id_problem(pack_id: object) -> str:
    """An id becomes a file name, on any system."""
    if isinstance(pack_id, str) and _ID.fullmatch(pack_id) and not _DEVICE.fullmatch(pack_id):
        return ""
    return (
        f"“{pack_id}” can't be a pack's id: use up to 64 small letters, digits and hyphens, as in “my-game”."
    )


def format_problem(pack: Pack) -> str:
    version = pack.get("format")
    if isinstance(version, int) and version > PACK_FORMAT:
        return f"This pack is in format {version}, which needs a newer version of journal-tui."
    return ""


def find_problems(pack: Pack, shipped: Mapping[str, Any] | None = None) -> list[Problem]:
    """`shipped` has the tables and decks that every campaign has, which the pack's moves may use."""
    if newer := format_problem(pack):
        return [Problem(("format",), newer)]
    problems = [*_heading(pack), *_tables(pack.get("tables", {}))]
    version, system = _version(pack), system_of(pack)
    whole = {**pack, "format": version, "id": "pack", "title": "Pack", "system": system}
    if system not in SYSTEMS[version]:
        return problems
    if version > 1:
        sound = not any(problem.keys[:1] == ("tables",) for problem in problems)
        tables = pack.get("tables", {}) if isinstance(pack.get("tables"), dict) else {}
        stand_ins = tables if sound else {key: {"rows": ["-"]} for key in tables}
        return problems + format2.find_problems(whole | {"tables": stand_ins}, shipped or {})
    if system == "moves":
        return problems + checks.find_problems(whole | {"tables": {}})
    if system == "freeform":
        advice = "A freeform pack of format 1 would ignore “{}”. Write format = 2 to give it rules."
        return problems + [
            Problem((key,), advice.format(key)) for key in pack if key not in PackHeading.__struct_fields__
        ]
    if system == "board":
        from journal_tui.rules.plugins.board.pack import BoardPack

        if misfits := Fitted(whole | {"tables": {}}, BoardPack).problems:
            return problems + misfits
    return problems + list(_loading(whole))


def _version(pack: Pack) -> int:
    version = pack.get("format")
    return version if type(version) is int and version in SYSTEMS else 1 if "system" in pack else PACK_FORMAT


def _heading(pack: Pack) -> Iterator[Problem]:
    for key, example in _EXAMPLES.items():
        if key not in pack:
            yield Problem((), f"The pack has no {key}. Add a line such as {key} = {example} at the top.")
    if "format" in pack and (type(pack["format"]) is not int or pack["format"] < 1):
        yield Problem(("format",), f"format must be the number {PACK_FORMAT}.")
    if "id" in pack and (message := id_problem(pack["id"])):
        yield Problem(("id",), message)
    if "title" in pack and not (isinstance(pack["title"], str) and pack["title"].strip()):
        yield Problem(("title",), "title must be some text in quotes.")
    yield from unknown(
        ("system",), f"system of format {_version(pack)}", system_of(pack), SYSTEMS[_version(pack)]
    )


def _tables(tables: Any) -> Iterator[Problem]:
    if not isinstance(tables, dict):
        yield Problem(("tables",), "tables must hold tables, each under a heading such as [tables.weather].")
        return
    for key, data in tables.items():
        try:
            clauses = table_problems(read_table(key, data))
        except Refusal as refusal:
            yield Problem(("tables", key, *_keys_in(str(refusal))), str(refusal))
        else:
            yield from (Problem(("tables", key), f"In the table “{key}”, {clause}.") for clause in clauses)


def _loading(pack: Pack) -> Iterator[Problem]:
    try:
        load_system(pack).offers(GameState(World({}), {}), None, None)
    except Problems as found:
        yield from found.problems
    except (msgspec.ValidationError, Refusal) as error:
        yield Problem(_keys_in(str(error)), f"{str(error).rstrip('.')}.")


def _keys_in(error: str) -> Keys:
    """The place that one of msgspec's messages names, as in "unknown field `x` - at `$.rows[2]`"."""
    place, unknown = re.search(r"at `\$(.*?)`", error), re.search(r"unknown field `(.*?)`", error)
    parts = re.findall(r"\.([^.\[]+)|\[(\d+|\.\.\.)\]", place[1] if place else "")
    keys = [name or (ANY_KEY if index == "..." else int(index)) for name, index in parts]
    return (*keys, *([unknown[1]] if unknown else []))
