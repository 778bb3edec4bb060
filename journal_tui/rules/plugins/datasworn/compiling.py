"""A game that was read from Datasworn, as a pack of format 2 that extends the mechanics in data/sworn."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache

from msgspec.structs import asdict

from journal_tui.paths import bundled
from journal_tui.prose.phrases import capital
from journal_tui.rules.heading import Data, heading_of
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.datasworn.aids import FALLS, Clause, read_aids
from journal_tui.rules.plugins.datasworn.book import (
    ANYONE,
    Asset,
    Book,
    BookMove,
    Control,
    Impact,
    Legacy,
    Meter,
)
from journal_tui.rules.plugins.datasworn.effects import Teller
from journal_tui.rules.plugins.datasworn.links import listed, plain, quoted, targets, verbatim

_HIDDEN = {"type": "list", "shown": False}
_REPAIR_POINTS = re.compile(r"(?m)^([\w ]+?)\s*\|\s*(\d) points?\s*\|\s*(\d) point")


@cache
def _mechanics() -> Data:
    files = sorted((bundled("data") / "sworn").glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


def compile_pack(source: Pack, whole: bool = True) -> Data:
    """`source` is in format 1. Unless `whole`, the moves have only what the picker needs."""
    book, base = Book(source), _mechanics()
    heading = heading_of(source)
    groups: Data = {"stats": list(book.stats), "meters": _group(book.meters)}
    groups |= {"marks": _group(book.impacts), "legacies": _group(book.legacies)}
    sheet = {
        key: rule | {"for": ANYONE} | ({"each": groups[key]} if key in groups else {})
        for key, rule in base["sheet"].items()
        if groups.get(key, True)
    }
    every = book.moves.values()
    values = {key: "[]" for key, members in groups.items() if not members} | {
        "by-initiative": any("initiative" in move.text for move in every if move.group == "combat"),
        "track-kinds": listed(dict.fromkeys(m.track for m in every if m.roll == "progress" and m.track)),
        "suffer-moves": listed(action for action, move in book.moves.items() if move.group == "suffer"),
    }
    repairs = _REPAIR_POINTS.findall(book.moves["repair"].text) if "repair" in book.moves else []
    catalogs = {
        "all-assets": {key: _asset(asset) for key, asset in book.asset_data.items()},
        "situations": {
            slug(name): {"name": name, "strong": int(a), "weak": int(b)} for name, a, b in repairs
        },
        "datasworn": {"book": {"format-1": {key: source[key] for key in source if key not in heading}}},
    }
    rolls = {
        key: roll | {"ask": roll.get("ask", {}) | _aids(book, key, key)}
        for key, roll in base["rolls"].items()
    }
    moves = {action: compile_move(book, action, whole) for action in book.moves}
    ours = {key: move for key, move in base["moves"].items() if "name" in move and key not in moves}
    return heading | {
        "sheet": sheet,
        "creation": base["creation"],
        "values": base["values"] | values,
        "catalogs": base["catalogs"] | source.get("lists", {}) | catalogs,
        "rolls": rolls,
        "steps": base["steps"],
        "moves": moves | {key: move | {"for": ANYONE} for key, move in ours.items()},
    }


def _group(members: Mapping[str, Meter | Impact | Legacy]) -> Data:
    return {key: {"name": capital(each.label), "facts": asdict(each)} for key, each in members.items()}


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
    facts = {"title": asset.name, "impact": asset.impact, "numbers": numbers}
    return {"name": asset.name, "about": about, "fields": fields} | facts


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


def _aids(book: Book, roll: str, *ids: str) -> Data:
    """The tick boxes of the abilities that bear on the move with these ids."""
    boxes, rolled = {}, {(move.asset, move.ability) for move in book.moves.values() if move.roll != "none"}
    for key, asset in book.asset_data.items():
        for number, ability in enumerate(asset.abilities, 1):
            aids = read_aids(ability.text, ids, (key, number) in rolled) if ability.bears_on(ids) else ()
            when = f"{quoted(key)} in assets.id and {quoted(f'{key}.{number}')} in aids()"
            for letter, aid in zip(("", "b", "c"), aids, strict=False):
                if (box := _tick_box(book, key, aid)) and (roll == "action" or not box["add"]):
                    boxes[f"{key}-{number}{letter}"] = box | {"type": "flag", "first": True, "when": when}
    return boxes


def _tick_box(book: Book, key: str, aid: list[Clause]) -> Data:
    """Nothing, if it speaks of a number that no sheet has."""
    asset, teller = book.asset(key), Teller(book, BookMove(name="", key=""), _mechanics()["steps"])
    numbers = {name: f"field({quoted(name)})" for name in (*book.stats, *book.meters)}
    numbers |= {name: f"control({quoted(name)})" for name in book.every_meter if name not in numbers}
    numbers |= {name: f"field(find(assets, {quoted(key)}), {quoted(name)})" for name in asset.controls}
    numbers |= {str(digit): str(digit) for digit in range(10)} | {"momentum": "momentum"}
    adds, steps = list[Data](), list[Data]()
    for _, parts, only in aid:
        gift = parts.get("gain") or parts.get("cost") or parts.get("owe") or ""
        named = {parts.get("add", "0"), parts.get("under", "0"), *re.findall(r"[+-]\d (?!harm)(\w+)", gift)}
        if not named <= numbers.keys():
            return {}
        if "add" in parts:
            adds.append({"add": numbers[parts["add"]], "reason": verbatim(asset.name)})
        elif "reroll" in parts:
            test = FALLS[only] + (f" and dice < {numbers[parts['under']]}" if "under" in parts else "")
            steps.append({"when": test, "let": {"rerolls": f"[rerolls, {quoted(parts['reroll'])}]"}})
        elif "was" in parts:
            steps.append({"let": {f"{parts['was']}-counts-as": quoted(parts["now"])}})
        else:
            stage = "costs" if "cost" in parts and not only else "gifts"
            given = teller.plainly(gift)
            if re.search("progress|harm$", gift):  # only a move with a kind of track can tell which is meant
                given = [{"when": "track-kind", "effects": given, "else": [{"write": f"{capital(gift)}."}]}]
            effects = [{"when": FALLS[only], "effects": given}]
            steps.append({"special": "put-off", "note": stage, "options": {"gift": {"effects": effects}}})
    label = " and ".join(each.words + (f" on a {each.only}" if each.only else "") for each in aid)
    return {"name": f"{asset.name}: {label}", "about": capital(label), "add": adds, "effects": steps}


def compile_move(book: Book, action: str, whole: bool = True) -> Data:
    """What the file says of it, around what data/sworn/moves.toml has under its key."""
    move, steps = book.moves[action], _mechanics()["steps"]
    known = _mechanics()["moves"].get(move.key, {})
    values = known.get("values", {}) | {"track-kind": quoted(move.track), "group": quoted(move.group)}
    found: Data = {"name": move.name, "about": move.trigger, "for": ANYONE, "values": values}
    found |= {"roll": move.roll} if move.roll != "none" else {}
    if move.asset:
        lack = f"it needs ability {move.ability} of the asset {verbatim(book.asset(move.asset).name)}"
        found |= {"when": "granted", "needs": {"granted": lack}}
        values |= {"own-asset": quoted(move.asset), "own-ability": move.ability}
    elif move.group in ("session", "scene-challenge"):
        found["minor"] = "not of-kind" if move.track else True
    if move.roll == "legacy":
        keys = [source.key for approach in move.approaches for source in approach.sources] or book.legacies
        values["scored"] = f"each({listed(keys)}, field(former, it))"
        values["on-each"] = any(approach.method == "all" for approach in move.approaches)
    if not whole:
        return found
    teller, more = Teller(book, move, steps), known.get("on", {})
    values["tables"] = listed(book.tables(move.oracles))
    if move.roll == "none":
        values["links"] = listed(book.linked(targets(move.text)))
        text = [*_consulting(book, move), {"when": "not answered", "effects": teller.outcome(move.text)}]
    else:
        text, found["ask"] = (
            [{"do": f"before-{move.roll}"}],
            known.get("ask", {}) | _aids(book, move.roll, *move.ids),
        )
        found["on"] = {
            result: {"effects": teller.outcome(said, more.get(result, {}).get("effects", ()))}
            for result, said in move.outcomes.items()
        }
    found["effects"] = [*known.get("effects", ()), {"when": "not done", "effects": text}]
    return found | {"after": [*known.get("after", ()), {"do": "wrap-up"}]}


def _consulting(book: Book, move: BookMove) -> list[Data]:
    """The choice among the tables of a move with no roll, such as Pay the Price."""
    if not (keys := book.tables(move.oracles)):
        return []
    labels = {key: book.table_title(key).rpartition(": ")[2] for key in keys}
    tables = {slug(label): {"name": label, "table": key} for key, label in labels.items()}
    tables = tables if len(keys) > 1 else {"roll": {"name": "Roll on the table", "table": keys[0]}}
    usual = move.key if move.key in tables else list(tables)[len(tables) // 2]  # its own, or even odds
    ask = {
        "prompt": "{move-name}",
        "options": tables | {"decide": {"name": "Decide without rolling"}},
        "default": "decide" if "you may roll" in move.text else usual,
    }
    by_odds, by_table = ({"ask": {"oracle": ask | {"id": key}}} for key in ("odds", "table"))
    return [
        by_odds | {"when": "setting('odds')", "else": [by_table]},
        {"when": "oracle.table", "special": "consult"},
    ]
