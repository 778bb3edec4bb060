"""Datasworn's collections of oracles, and the tables that we make by putting two of its own together."""

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.formats.datasworn.text import Data, id_of, ids_in, name_of, rules_text, walk
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.plugins.datasworn.links import canonical, plain

CURSED_DIE = "cursed-die:"
"""Before a table's key: the same, rolled with Sundered Isles' cursed die."""
_PAIRS = (("action", "theme"), ("descriptor", "focus"), ("aspect", "focus"))


class Shelf(Struct, omit_defaults=True):
    """A collection of oracles."""

    key: str
    name: str
    parent: str = ""
    about: str = ""
    columns: bool = False
    """Its tables are one oracle, of which one column is rolled: that of the region, say."""
    tables: dict[str, str] = {}
    """Each one's own short name, by its key."""


def read_shelves(package: Data, older: dict[str, Shelf], tables: Data) -> dict[str, Shelf]:
    """By Datasworn id, over those of the package's ruleset. Only `tables` that there still are are listed."""
    shelves = {
        known: replace(shelf, tables={key: name for key, name in shelf.tables.items() if key in tables})
        for known, shelf in older.items()
    }
    for key, node, path in walk(package.get("oracles")):
        parent = ""
        for collection in path:
            known = (known for known in ids_in(collection.get("enhances")) if known in older)
            own = next(known, canonical(id_of(collection, f"{parent}/{collection['key']}")))
            shelves.setdefault(own, _shelf(collection, parent))
            parent = own
        if (table := id_of(node, "/".join((*(each["key"] for each in path), key)))) in tables:
            shelves[parent].tables[table] = name_of(node, key)
    return shelves


def _shelf(collection: Data, parent: str) -> Shelf:
    about = clean_line(plain(rules_text(collection.get("summary"))))
    columns = str(collection.get("oracle_type")).startswith("table_shared_text")
    return Shelf(collection["key"], name_of(collection, collection["key"]), parent, about, columns)


def paired_tables(shelves: dict[str, Shelf]) -> Data:
    """Such as Action and Theme, which are nearly always rolled together."""
    found = {}
    for shelf in shelves.values():
        keys = {slug(key.rpartition("/")[2]): key for key in shelf.tables}
        for first, second in _PAIRS:
            if first in keys and second in keys:
                title = f"{shelf.tables[keys[first]]} and {shelf.tables[keys[second]]}"
                rows = [{"low": 1, "text": f"[[{keys[first]}]] [[{keys[second]}]]"}]
                found[f"{first}-and-{second}"] = {"title": title, "rows": rows}
    return found


def cursed_tables(package: Data, tables: Data) -> Data:
    """On a 10 of the cursed die, a table's cursed version takes its place or is added to it."""
    nodes = {id_of(node): node for _, node, _ in walk(package.get("oracles"))}
    found = {}
    for key, node in nodes.items():
        cursed = _tag(node, "cursed_by")
        if key in tables and cursed in tables:
            added = _tag(nodes.get(cursed, {}), "curse_behavior") == "add_result"
            usual = f"[[{key}]]"
            found[CURSED_DIE + key] = {
                "title": f"Cursed die: {tables[key]['title']}",
                "rows": [
                    {"low": 1, "high": 9, "text": usual},
                    {
                        "low": 10,
                        "text": f"{usual}; cursed: [[{cursed}]]" if added else f"Cursed: [[{cursed}]]",
                    },
                ],
            }
    return found


def _tag(node: Data, name: str) -> str:
    return next(
        (
            str(tags[name])
            for tags in (node.get("tags") or {}).values()
            if isinstance(tags, dict) and name in tags
        ),
        "",
    )
