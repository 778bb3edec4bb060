"""Every mistake in a pack of format 2: its shape first, then its names, and last how it plays."""

from collections.abc import Iterator, Mapping
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.rules.catalog import load_system
from journal_tui.rules.checking import rehearsal, structure
from journal_tui.rules.checking.names import Names
from journal_tui.rules.checking.problems import Keys, Problem, unknown
from journal_tui.rules.checking.shapes import Fitted
from journal_tui.rules.engine.decks import Deck
from journal_tui.rules.engine.pack import PackRules
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.system import Pack
from journal_tui.story.world import World

_NO_ONE = GameState(World({}), {})


def find_problems(pack: Pack, shipped: Mapping[str, Any], moves: list[str] | None = None) -> list[Problem]:
    """`shipped` has the tables and decks of every campaign. With `moves`, only those are tried out."""
    fitted = Fitted(dict(pack), PackRules)
    game = load_system(fitted.data)
    game.rules.supplies = Supplies([fitted.data], lambda: shipped)
    problems = [problem for table in fitted.tables for problem in structure.table_problems(*table)]
    problems += [*structure.pack_problems(game.rules), *_decks(game)]
    names = Names(game.rules, game.rules.supplies.decks(), game.rules.supplies.tables(_NO_ONE))
    problems += [problem for use in fitted.uses for problem in names.problems(use)]
    problems = fitted.and_unexplained([*problems, *names.unread(fitted.uses, fitted.tables)])
    if not problems:
        places = {use.value: use.keys for use in reversed(fitted.uses) if isinstance(use.value, str)}
        faults = rehearsal.faults(game, moves)
        problems = [Problem(places.get(fault.source, keys), str(fault)) for keys, fault in faults]
    return list(dict.fromkeys(problems))


def _decks(game: Engine) -> Iterator[Problem]:
    for key, rule in game.rules.pack.decks.items():
        try:
            cards = Deck(game.rules.supplies.decks(), key, _NO_ONE).whole
        except Refusal as refusal:
            yield Problem(("decks", key), str(refusal))
            continue
        known = {name: card for card in cards for name in (card.suit, card.rank, card.id) if name}
        named: list[tuple[Keys, str]] = [(("prompts", name), name) for name in rule.prompts]
        named += [(("without", at), name) for at, name in enumerate(rule.without)]
        for keys, name in named if cards or not rule.like else ():
            yield from unknown(("decks", key, *keys), "card, rank or suit of this deck", name, known)
        if len({card.id for card in cards}) < len(cards):
            yield Problem(("decks", key), "Two of this deck's cards have the same name; number them.")
