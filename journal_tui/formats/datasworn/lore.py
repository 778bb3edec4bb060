"""What a Datasworn file has for reading: its truths, and its NPCs, atlas, rarities and sites as pages."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from journal_tui.dice.tables import RandomTable, TableRow
from journal_tui.formats.datasworn.oracles import row_range
from journal_tui.formats.datasworn.text import Data, full_credit, id_of, name_of, rules_text, walk
from journal_tui.prose.text import clean_line
from journal_tui.rules.plugins.datasworn.links import EMBEDDED, canonical, plain

RANKS = ("troublesome", "dangerous", "formidable", "extreme", "epic")


class TruthOption(Struct, frozen=True, omit_defaults=True):
    summary: str
    text: str
    faces: tuple[int, int] | None = None
    """On a d100."""
    quest: str = ""
    details: list[RandomTable] = []


class Truth(Struct, frozen=True, omit_defaults=True):
    name: str
    options: list[TruthOption]
    question: str = ""
    """What it might mean for one's character."""
    credit: str = ""


class Article(Struct, frozen=True, omit_defaults=True):
    name: str
    group: str
    kind: Literal["npc", "place", "thing"]
    text: str
    """Markdown."""
    facts: dict[str, str] = {}
    credit: str = ""


def _prose(markdown: str | None) -> str:
    return plain(rules_text(markdown)).replace(EMBEDDED, "").strip()


def read_truths(package: Data) -> list[Truth]:
    return [
        Truth(
            name_of(node, key),
            list(map(_option, node["options"])),
            _prose(node.get("your_character")),
            full_credit(node, package),
        )
        for key, node in (package.get("truths") or {}).items()
        if node.get("options")
    ]


def _option(node: Data) -> TruthOption:
    text = _prose(node.get("description"))
    tables = [node["table"]] if node.get("table") else (node.get("oracles") or {}).values()
    details = [
        [
            TableRow(span[0], clean_line(_prose(row.get("text"))), span[1])
            for row in table["rows"]
            if (span := row_range(row))
        ]
        for table in tables
    ]
    return TruthOption(
        clean_line(_prose(node.get("summary"))),
        text,
        row_range(node),
        _prose(node.get("quest_starter")),
        [RandomTable(list(rows)) for rows in details if rows],
    )


def read_articles(package: Data, names: dict[str, str]) -> dict[str, Article]:
    """By Datasworn id. `names` has those of what a rarity or a site may refer to."""
    entries = list(_entries(package))
    cards = [card for kind in ("site_themes", "site_domains") for card in (package.get(kind) or {}).values()]
    names = names | {canonical(id_of(node)): name_of(node, "") for node in (*cards, *(e[1] for e in entries))}
    return {
        canonical(id_of(node, key)): Article(
            name_of(node, key),
            group,
            kind,
            _text(node, names),
            _facts(node, names),
            full_credit(node, package),
        )
        for key, node, group, kind in entries
    }


def _entries(package: Data) -> Iterator[tuple[str, Data, str, Literal["npc", "place", "thing"]]]:
    for key, node, path in walk(package.get("npcs")):
        yield key, node, name_of(path[-1], path[-1]["key"]), "npc"
    for key, node, _ in walk(package.get("atlas")):
        yield key, node, "Atlas", "place"
    for key, node in (package.get("delve_sites") or {}).items():
        yield key, node, "Sites", "place"
    for key, node in (package.get("rarities") or {}).items():
        yield key, node, "Rarities", "thing"


def _rank(node: Data) -> str:
    rank = node.get("rank")
    return RANKS[rank - 1] if rank in (1, 2, 3, 4, 5) else ""


def _facts(node: Data, names: dict[str, str]) -> dict[str, str]:
    facts = {"Rank": _rank(node), "Nature": node.get("nature"), "Experience": node.get("xp_cost")}
    for key in ("asset", "region", "theme", "domain"):
        facts[key.title()] = names.get(canonical(node.get(key) or ""))
    return {label: clean_line(str(value)) for label, value in facts.items() if value}


def _text(node: Data, names: dict[str, str]) -> str:
    parts = [_prose(node.get("summary")), _prose(node.get("description"))]
    lists = {
        key.title(): [_prose(item) for item in node.get(key) or ()]
        for key in ("features", "drives", "tactics")
    }
    lists["Denizens"] = [
        f"{name} ({denizen.get('frequency', '').replace('_', ' ')})"
        for denizen in node.get("denizens") or ()
        if (name := denizen.get("name") or names.get(canonical(denizen.get("npc") or "")))
    ]
    parts += [
        f"## {title}\n\n" + "\n".join(f"- {item}" for item in items)
        for title, items in lists.items()
        if items
    ]
    for key, variant in (node.get("variants") or {}).items():
        parts.append(f"## {name_of(variant, key)} ({_rank(variant)})\n\n{_prose(variant.get('description'))}")
    for title, key in (("Quest starter", "quest_starter"), ("Your truth", "your_truth")):
        parts += [f"## {title}\n\n{_prose(node[key])}"] if node.get(key) else []
    return "\n\n".join(filter(None, parts))
