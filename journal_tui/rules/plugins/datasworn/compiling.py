"""A game that was read from Datasworn, as a pack of format 2 that is built on mechanics.toml."""

import tomllib
from pathlib import Path

from journal_tui.rules.heading import PackHeading
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.datasworn.book import ANYONE, Asset, Book, Control
from journal_tui.rules.plugins.datasworn.links import Data, plain, quoted, verbatim

_QUIET_GROUPS = ("session", "scene-challenge", "")
_HIDDEN = {"type": "list", "shown": False}


def compile_pack(source: Pack, whole: bool = True) -> Data:
    """`source` is in format 1. Unless `whole`, the moves have only what the picker needs."""
    book, pack = Book(source), tomllib.loads(Path(__file__).with_name("mechanics.toml").read_text("utf-8"))
    heading = {key: source[key] for key in PackHeading.__struct_fields__ if key in source}
    groups = _groups(book)
    pack["sheet"] = {
        key: rule | {"for": ANYONE} | ({"each": groups[key]} if key in groups else {})
        for key, rule in pack["sheet"].items()
        if groups.get(key, True)
    }
    pack["values"] |= {key: "[]" for key, members in groups.items() if not members}
    pack["values"]["runs-dry"] = "sacrifice-resources" in book.moves
    pack["values"]["by-initiative"] = any(
        "initiative" in move.text for move in book.moves.values() if move.group == "combat"
    )
    kinds = (move.track for move in book.moves.values() if move.roll == "progress" and move.track)
    pack["values"]["track-kinds"] = f"[{', '.join(map(quoted, dict.fromkeys(kinds)))}]"
    pack["catalogs"] |= {
        "all-assets": {key: _asset(book.asset(key)) for key in book.asset_data},
        "datasworn": {
            "book": {"format-1": {key: part for key, part in source.items() if key not in heading}}
        },
    }
    moves = {action: compile_move(book, action, whole) for action in book.actions}
    return heading | pack | {"format": 2, "moves": moves}


def _groups(book: Book) -> dict[str, Data]:
    return {
        "stats": {key: {} for key in book.stats},
        "meters": {
            key: {"name": m.label.capitalize(), "min": m.low, "max": m.high, "start": m.start}
            | {"facts": {"shared": m.shared}}
            for key, m in book.meters.items()
        },
        "marks": {
            key: {"name": i.label, "facts": {"label": i.label, "blocks": list(i.blocks), "shared": i.shared}}
            for key, i in book.impacts.items()
        },
        "legacies": {
            key: {"name": legacy.label.capitalize(), "facts": {"earns": legacy.earns}}
            for key, legacy in book.legacies.items()
        },
    }


def _asset(asset: Asset) -> Data:
    fields = {key: _control(asset, key, control) for key, control in asset.controls.items()}
    for number, ability in enumerate(asset.abilities, 1):
        box = {"type": "flag", "name": f"Ability {number}", "about": plain(ability.text), "shown": False}
        fields[str(number)] = box | {"start": ability.enabled}
    burdens = [
        f"if(field(it, {quoted(key)}).value = {'true' if value is True else quoted(str(value))},"
        f" field(it, {quoted(key)}).label)"
        for key, control in asset.controls.items()
        for value in control.impact
    ]
    numbers = list(range(1, len(asset.abilities) + 1))
    boxes = (f"it.{number}" for number in numbers)
    fields = {key: rule | {"stored": f"{{id}}.{key}"} for key, rule in fields.items()}
    fields["_boxes"] = _HIDDEN | {"value": f"[{', '.join(boxes)}]"}
    fields["_burdens"] = _HIDDEN | {"value": f"[{', '.join(burdens)}]"}
    first = plain(asset.requirement or (asset.abilities[0].text if asset.abilities else "")).split("\n")[0]
    about = " · ".join(filter(None, (asset.group, first)))
    return {
        "name": asset.name,
        "title": asset.name,
        "about": about,
        "impact": asset.impact,
        "fields": fields,
    } | {"numbers": numbers}


def _control(asset: Asset, key: str, control: Control) -> Data:
    rule: Data = {"name": control.label, "type": control.kind}
    rule |= {"when": f"it.{control.ability}"} if control.ability else {}
    if control.kind == "number":
        raised = [f"if(it.{n}, {a.raises[key]})" for n, a in enumerate(asset.abilities, 1) if key in a.raises]
        high = f"max([{', '.join(raised)}]) or {control.high or 999}" if raised else control.high
        rule |= {"min": 0} | ({"type": "meter", "max": high, "key-figure": False} if high else {})
    if control.kind == "choice":
        rule["options"] = list(control.choices)
    start = verbatim(str(control.start)) if control.kind == "text" else control.start
    start = quoted(str(start)) if start and isinstance(start, str) and control.kind != "text" else start
    return rule | ({"start": start} if start else {}) | ({"tone": "bad"} if control.kind == "flag" else {})


def compile_move(book: Book, action: str, whole: bool = True) -> Data:
    move = book.actions[action]
    values: Data = {
        key: quoted(text) for key, text in (("track-kind", move.track), ("group", move.group)) if text
    }
    found: Data = {"name": move.name, "about": move.trigger, "for": ANYONE, "values": values}
    if move.asset:
        lack = f"it needs ability {move.ability} of the asset {verbatim(book.asset(move.asset).name)}"
        found |= {"when": "granted", "needs": {"granted": lack}}
        values |= {"own-asset": quoted(move.asset), "own-ability": move.ability}
    elif move.group in _QUIET_GROUPS:
        found["minor"] = "not of-kind" if move.track else True
    if move.roll != "none":
        decisive = move.roll == "progress" and move.key == "take-decisive-action"
        found["roll"] = "decisive" if decisive else move.roll
    if move.roll == "legacy":
        keys = [source.key for approach in move.approaches for source in approach.sources] or book.legacies
        values["scored"] = f"[{', '.join(f'field({quoted(key)})' for key in keys)}]"
    if not whole:
        return found
    from journal_tui.rules.plugins.datasworn.procedures import procedure

    return found | procedure(book, move)
