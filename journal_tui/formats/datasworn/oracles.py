"""Datasworn's oracles, as random tables. A table's key is its Datasworn id."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from journal_tui.dice.tables import LINK as TABLE_LINK
from journal_tui.dice.terms import as_single_dice
from journal_tui.formats.datasworn.text import Data, id_of, ids_in, name_of, rules_text, walk
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.plugins.datasworn.links import LINK, canonical, plain

MOST_REPEATS = 10
_SLOT = re.compile(r"\{\{\w+[:>]([^{}]+)\}\}")
_ONLY_AN_INSTRUCTION = re.compile(r"roll (?:again|twice|(?:two|three) times)\.?", re.IGNORECASE)

Index = dict[str, list[str]]
"""Table keys, by the id of the table or of a collection that holds it."""


class _Oracle(NamedTuple):
    key: str
    node: Data
    names: tuple[str, ...]
    """From its outermost collection to its own."""
    parents: tuple[Data, ...] = ()


def read_oracles(package: Data, base: Data) -> tuple[Data, Index]:
    """The tables of a package over those of its base pack, and their index."""
    oracles = [oracle for oracle in _find(package) if any(map(row_range, oracle.node.get("rows") or ()))]
    index: Index = {known: list(keys) for known, keys in base.get("oracles", {}).items()}
    replaced = _replacements(oracles, index)
    kept = {key: table for key, table in base.get("tables", {}).items() if key not in replaced}
    index = {known: [replaced.get(key, key) for key in keys] for known, keys in index.items()}
    for oracle in oracles:
        index[canonical(oracle.key)] = [oracle.key]
        for parent in oracle.parents[-1:]:
            for known in (canonical(id_of(parent)), *ids_in(parent.get("enhances"))):
                index.setdefault(known, []).append(oracle.key)
    titles = _titles(oracles, {table["title"] for table in kept.values()})
    tables = {oracle.key: _table(oracle, titles[oracle.key], index) for oracle in oracles}
    tables |= {key: _relinked(table, replaced) for key, table in kept.items() if key not in tables}
    return tables, {known: list(dict.fromkeys(filter(None, keys))) for known, keys in index.items()}


def site_cards(package: Data, kind: str) -> Data:
    """Delve's themes or domains, each with the keys of its two tables."""
    return {
        slug(key): {"name": name_of(site, key), "about": clean_line(plain(rules_text(site.get("summary"))))}
        | {part: f"{id_of(site, key)}/{part}" for part in ("features", "dangers")}
        for key, site in (package.get(kind) or {}).items()
    }


def _find(package: Data) -> Iterator[_Oracle]:
    for key, node, path in walk(package.get("oracles")):
        names = (*(name_of(parent, parent["key"]) for parent in path), name_of(node, key))
        yield _Oracle(id_of(node, "/".join((*(parent["key"] for parent in path), key))), node, names, path)
    for key, owner, _ in (*walk(package.get("moves")), *walk(package.get("assets"))):
        abilities = owner.get("abilities") or ()
        moves = [move for ability in abilities for move in (ability.get("moves") or {}).values()]
        for holder in (owner, *abilities, *moves):
            if isinstance(tables := holder.get("oracles"), dict):
                for own, node in tables.items():
                    names = tuple(dict.fromkeys((name_of(owner, key), name_of(node, own))))
                    # A move that replaces another replaces the tables printed in it.
                    olds = (
                        old.replace(":", ".oracle_rollable:", 1) for old in ids_in(holder.get("replaces"))
                    )
                    replaces = [*ids_in(node.get("replaces")), *(f"{old}.{own}" for old in olds)]
                    yield _Oracle(id_of(node, f"{key}/{own}"), node | {"replaces": replaces}, names)
    for kind in ("site_themes", "site_domains"):
        for key, site in (package.get(kind) or {}).items():
            for part in ("features", "dangers"):
                node = {"rows": site.get(part), "oracle_type": "column"}
                yield _Oracle(f"{id_of(site, key)}/{part}", node, (name_of(site, key), part.title()))


def _replacements(oracles: list[_Oracle], index: Index) -> dict[str, str]:
    """The base's tables that give way, each with its successor's key, or "" if it has none."""
    replaced: dict[str, str] = {}
    for oracle in oracles:
        for parent in oracle.parents:
            own = canonical(id_of(parent)).partition(":")[2]
            for old in ids_in(parent.get("replaces")):
                path = f"oracle_rollable:{old.partition(':')[2]}"
                for known in index:
                    if known.startswith(f"{path}/"):
                        replaced.setdefault(index[known][0] if index[known] else "", "")
                twin = path + canonical(oracle.key).partition(":")[2].removeprefix(own)
                replaced |= dict.fromkeys(index.get(twin, ()), oracle.key)
        for old in ids_in(oracle.node.get("replaces")):
            replaced |= dict.fromkeys(index.get(old, ()), oracle.key)
    return replaced


def _relinked(table: Data, replaced: dict[str, str]) -> Data:
    def relink(link: re.Match[str]) -> str:
        return f"[[{replaced[link[1]]}|{link[2]}]]" if replaced.get(link[1]) else link[0]

    return table | {"rows": [row | {"text": TABLE_LINK.sub(relink, row["text"])} for row in table["rows"]]}


def _titles(oracles: list[_Oracle], taken: set[str]) -> dict[str, str]:
    """As short as will tell each from the others. A column means little without its collection."""
    lengths = {o.key: 2 if str(o.node.get("oracle_type")).startswith("column") else 1 for o in oracles}
    while True:
        titles = {oracle.key: ": ".join(oracle.names[-lengths[oracle.key] :]) for oracle in oracles}
        counts = Counter([*titles.values(), *taken])
        shared = [o.key for o in oracles if counts[titles[o.key]] > 1 and lengths[o.key] < len(o.names)]
        if not shared:
            return titles
        lengths |= {key: lengths[key] + 1 for key in shared}


def _table(oracle: _Oracle, title: str, index: Index) -> Data:
    rows = []
    for row in oracle.node["rows"]:
        if span := row_range(row):
            high = {"high": span[1]} if span[1] != span[0] else {}
            rows.append({"low": span[0], **high, "text": _row_text(row, oracle.key, index)})
    table: Data = {"title": title, "rows": rows}
    if dice := oracle.node.get("dice"):
        table["dice"] = as_single_dice(dice)
    if about := oracle.node.get("summary"):
        table["about"] = clean_line(plain(rules_text(about)))
    return table


def row_range(row: Data) -> tuple[int, int] | None:
    """A row without one is there only to be read."""
    span = row.get("roll") or row
    return None if span.get("min") is None else (int(span["min"]), int(span.get("max") or span["min"]))


def _row_text(row: Data, own: str, index: Index) -> str:
    def link(target: str, words: str) -> str:
        keys = index.get(canonical(target), ())
        return f"[[{keys[0]}|{words}]]" if len(keys) == 1 else words

    def fill(slot: re.Match[str]) -> str:
        """Version 0.0.10 names some tables by where they stood before they were moved beside this one."""
        beside = f"{own.rpartition('/')[0]}/{slot[1].rpartition('/')[2]}"
        return link(slot[1] if canonical(slot[1]) in index else beside, "…")

    text = rules_text(row.get("text"))
    rolls = [roll for roll in row.get("oracle_rolls") or () if roll.get("auto")]
    rolls += [{"oracle": row["embed_table"]}] if row.get("embed_table") else []
    wanted = [
        canonical(roll.get("oracle") or own)
        for roll in rolls
        for _ in range(min(roll.get("number_of_rolls") or 1, MOST_REPEATS))
    ]
    if template := (row.get("template") or {}).get("text"):
        text, wanted = _SLOT.sub(fill, template), []

    def roll_in_place(found: re.Match[str]) -> str:
        if found[2] not in wanted:
            return found[1]
        wanted.remove(found[2])
        return link(found[2], found[1])

    text = LINK.sub(roll_in_place, text)
    more = "; ".join(filter(None, (link(target, "") for target in wanted)))
    if more:
        text = more if _ONLY_AN_INSTRUCTION.fullmatch(text) else f"{text} → {more}"
    details = (plain(rules_text(row.get(key))) for key in ("text2", "text3"))
    return clean_line(" — ".join(filter(None, (text, *details))))
