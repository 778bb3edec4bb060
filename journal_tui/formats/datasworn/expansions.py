"""Several expansions of one ruleset, played as one game."""

from collections.abc import Sequence

from journal_tui.formats.datasworn.text import Data
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.datasworn.book import SYSTEM, source_of
from journal_tui.rules.plugins.datasworn.links import canonical


def ruleset_of(source: Pack) -> str:
    return str(source.get("ruleset", source["id"]))


def expands(game: Pack, companion: Pack) -> bool:
    if game.get("system") != SYSTEM or companion.get("system") != SYSTEM:
        return False
    return companion["id"] != ruleset_of(source_of(companion)) == ruleset_of(source_of(game))


def with_expansions(game: Pack, companions: Sequence[Pack]) -> tuple[Pack, list[Pack]]:
    """The game with the companions that expand its ruleset, in format 1; and the other companions."""
    others = [companion for companion in companions if not expands(game, companion)]
    for companion in companions:
        if expands(game, companion):
            game = _combined(source_of(game), source_of(companion))
    return game, others


def _package(known: str) -> str:
    return canonical(known).rpartition(":")[2].partition("/")[0]


def _combined(game: Data, more: Data) -> Data:
    """Each holds the ruleset, less what it replaces. Where both replace one thing, the game's stands."""
    ruleset = ruleset_of(game)
    assets, renamed = _members(game["assets"], more["assets"], ruleset, more["id"])
    theirs = {
        action: move | {"asset": renamed[move["asset"]]} if move.get("asset") in renamed else move
        for action, move in more["moves"].items()
    }
    tables = {
        key: more["tables"].get(key, table) if _package(key) == ruleset else table
        for key, table in game["tables"].items()
        if _package(key) != ruleset or key in more["tables"]
    }
    tables |= {key: table for key, table in more["tables"].items() if _package(key) != ruleset}
    index = {
        known: [key for key in dict.fromkeys([*game["oracles"].get(known, ()), *keys]) if key in tables]
        for known, keys in (game["oracles"] | more["oracles"]).items()
    }
    shelves = more.get("shelves", {}) | game.get("shelves", {})
    for known, shelf in shelves.items():
        held = shelf.get("tables", {}) | more.get("shelves", {}).get(known, {}).get("tables", {})
        shelves[known] = shelf | {"tables": {key: name for key, name in held.items() if key in tables}}
    own_truths = more.get("truths-from") == more["id"] and game.get("truths-from", ruleset) == ruleset
    return {
        **game,
        **{
            part: game.get(part, {}) | more.get(part, {})
            for part in ("meters", "impacts", "legacies", "articles")
        },
        **{
            part: "; ".join(dict.fromkeys(f"{game[part]}; {more[part]}".split("; ")))
            for part in ("credit", "licence")
        },
        **({part: more[part] for part in ("truths", "truths-from")} if own_truths and more["truths"] else {}),
        "stats": list(dict.fromkeys([*game["stats"], *more["stats"]])),
        "lists": game.get("lists", {})
        | {key: game.get("lists", {}).get(key, {}) | cards for key, cards in more.get("lists", {}).items()},
        "moves": _members(game["moves"], theirs, ruleset, more["id"])[0],
        "assets": assets,
        "tables": tables,
        "oracles": index,
        "shelves": shelves,
    }


def _members(ours: Data, theirs: Data, ruleset: str, expansion: str) -> tuple[Data, dict[str, str]]:
    """The moves or assets of both, and the new keys of those of `theirs` whose own were taken."""
    found = {key: each for key, each in ours.items() if key in theirs or _package(each["ids"][0]) != ruleset}
    renamed = {}
    for key, member in theirs.items():
        if _package(member["ids"][0]) == ruleset:
            continue
        if key not in found or _package(found[key]["ids"][0]) == ruleset:
            found[key] = member
        elif set(found[key]["ids"]).isdisjoint(member["ids"]):
            renamed[key] = f"{key}-{expansion.replace('_', '-')}"
            found[renamed[key]] = member
    return found, renamed
